#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "calls.hpp"
#include "json_options.hpp"

namespace cleave::c {
namespace {

struct CommandRequest {
    Command command;
    OpenOptions open;
    Control control;
    SettingsOptions settings;
    bool no_settings = false, to_memory = false;
};

std::vector<Option> options_of(CommandRequest& request) {
    std::vector<Option> options = list_options(request.command, request.open, request.control);
    std::erase_if(options, [](const Option& option) { return option.name == "threads"; });  // a control has them
    options.push_back(text_option("settings", "FILE", request.settings.file,
                                  "The project's settings (default: cleave.toml in the input's folder or above)"));
    options.push_back(flag_option("no-settings", request.no_settings, "Read no settings file"));
    if (std::holds_alternative<ViewCommand>(request.command)) return options;  // which its own program runs
    options.push_back(flag_option("to-memory", request.to_memory, "Return the files, and write none"));
    const std::vector<Option> of_open = list_options(&request.open);
    options.push_back(*std::ranges::find(of_open, "no-iwad-search", &Option::name));
    return options;
}

// An input in memory lies in no project's folder.
bool reads_settings(const CommandRequest& request, const std::string& input, const std::vector<MemoryFile>& in_memory) {
    const auto holds_input = [&](const MemoryFile& file) {
        return file.name == input || file.name.starts_with(input.ends_with('/') ? input : input + '/');
    };
    return !request.no_settings && (!request.settings.file.empty() || std::ranges::none_of(in_memory, holds_input));
}

}  // namespace

void run_command(std::string_view name, const std::vector<std::string>& inputs, std::vector<MemoryFile> in_memory,
                 const char* options, Control control, Result& result) {
    const std::vector<CommandInfo> commands = list_commands();
    CommandRequest request{.command = find_named(std::span(commands), name, "command").defaults,
                           .control = std::move(control)};
    request.settings.kept = set_options(options_of(request), options);
    std::vector<Task> tasks;
    std::set<Diagnostic> notes;
    for (const std::string& input : inputs) {
        Task& task = tasks.emplace_back(Task{input, request.open, request.command});
        if (!reads_settings(request, input, in_memory)) continue;
        if (const std::optional<Diagnostic> note = apply_settings(task, request.settings)) notes.insert(*note);
    }
    if (!tasks.empty()) tasks.front().open.in_memory = std::move(in_memory);
    const Sink sink = request.to_memory ? Sink::memory() : Sink::folder();
    Report report = run(std::move(tasks), sink, request.control);
    report.diagnostics.insert(report.diagnostics.end(), notes.begin(), notes.end());
    result.json = text_of(json_of(report));
    result.keep(sink.files());
}

Json schema_of_commands() {
    Json schema = Json::array();
    for (const CommandInfo& info : list_commands()) {
        CommandRequest request{.command = info.defaults};
        schema.push_back({{"name", info.name},
                          {"summary", info.summary},
                          {"input", info.input},
                          {"takes_several_inputs", info.takes_several_inputs},
                          {"options", schema_of(options_of(request))}});
    }
    return schema;
}

}  // namespace cleave::c
