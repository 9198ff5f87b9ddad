// What an input's cleave.toml sets. The page's forms start from that, and then give every flag themselves.
#include <nlohmann/json.hpp>

#include "calls.hpp"
#include "platform/disk.hpp"

namespace cleave::web {
namespace {

// By name, as text or `true`.
Json values_set_for(Task& task, std::string& file) {
    Control unused;
    const std::vector<Option> options = list_options(task.command, task.open, unused);
    std::vector<std::string> before;
    before.reserve(options.size());
    for (const Option& option : options) before.push_back(option.get());
    apply_settings(task);
    file = task.settings;
    Json values = Json::object();
    for (std::size_t index = 0; index < options.size(); ++index) {
        const Option& option = options[index];
        if (option.get() != before[index] && option.in_settings == Option::InSettings::value)
            values[std::string(option.name)] = option.type == Option::Type::flag ? Json(true) : Json(option.get());
    }
    return values;
}

}  // namespace

void settings(const Request& request, c::Result& result) {
    const auto input = request.arguments.get<std::string>();
    std::string file;
    Json commands = Json::object();
    for (const CommandInfo& info : list_commands()) {
        Task task{.input = input, .command = info.defaults};
        commands[std::string(info.name)] = values_set_for(task, file);
    }

    // A check reads every kind of file. Those that the visitor has not brought are left out.
    Task check{.input = input, .command = CheckCommand()};
    apply_settings(check);
    Json paths = Json::object(), missing = Json::array();
    const auto add = [&](const char* option, const std::string& path) {
        if (!path.empty()) (detail::path_exists(path) ? paths[option] : missing).push_back(path);
    };
    add("iwad", check.open.iwad);
    for (const std::string& path : check.open.files) add("file", path);
    add("palette", check.open.palette);
    add("baseline", std::get<CheckCommand>(check.command).baseline);
    result.json = c::text_of({{"file", file}, {"commands", commands}, {"paths", paths}, {"missing", missing}});
}

}  // namespace cleave::web
