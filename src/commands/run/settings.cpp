#include "commands/run/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "archive/find_iwad.hpp"
#include "base/suggest.hpp"
#include "commands/run/settings_text.hpp"
#include "commands/run/verb.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"
#include "project/sort_files.hpp"

namespace cleave::detail::inline commands {
namespace {

namespace fs = std::filesystem;

// Empty if there is none. It is named from the current folder if the input is.
std::string find_settings(const std::string& input) {
    const fs::path named(input);
    const fs::path start = kind_at(input) == PathKind::folder ? named : named.parent_path();
    for (fs::path folder = real_path(start.empty() ? "." : start);; folder = folder.parent_path()) {
        const fs::path file = folder / settings_name;
        if (kind_at(file.string()) == PathKind::file)
            return generic_path(named.has_root_directory() ? file : relative_path(file, real_path(".")));
        if (is_top_folder(folder)) return "";
    }
}

std::vector<Option> options_of(const Verb& verb, Command& command, OpenOptions& open) {
    OptionList list;
    verb.declare(list, command, open);
    return std::move(list).take();
}

// Sets options from one file, and names its lines in errors.
class SettingsFile {
public:
    SettingsFile(std::string path, bool is_named)
        : path_(std::move(path)),
          is_named_(is_named),
          folder_(fs::path(path_).parent_path()),
          settings_(parse_settings(FileReader().open(path_).slice(0, max_settings_size + 1).bytes(), path_)) {}

    // All of it, whatever the command, so that a mistake is found when it is made.
    void validate() const {
        std::vector<Verb> verbs = all_verbs();
        OpenOptions open;
        std::map<std::string, std::vector<Option>> options;
        for (Verb& verb : verbs) options[std::string(verb.info.name)] = options_of(verb, verb.info.defaults, open);
        for (const Setting& setting : settings_) {
            if (!is_taken(setting, options)) refuse_unknown(setting, options);
        }
    }

    // Returns the keys that were used.
    std::vector<std::string> apply(Task& task, const std::vector<std::string>& kept) const {
        const Verb verb = verb_of(task.command);
        std::vector<std::string> used;
        for (const Option& option : options_of(verb, task.command, task.open)) {
            const Setting* setting = find(verb.info.name, option.name);
            if (setting == nullptr) setting = find("", option.name);
            if (setting == nullptr || std::ranges::count(kept, option.name) > 0) continue;
            // One at the top may be meant for another command's option of this name.
            if (!try_to_set(option, *setting)) used.push_back(setting->key);
        }
        return used;
    }

private:
    using OptionsByCommand = std::map<std::string, std::vector<Option>>;

    [[nodiscard]] const Setting* find(std::string_view table, std::string_view key) const {
        const auto found = std::ranges::find_if(
            settings_, [&](const Setting& setting) { return setting.table == table && setting.key == key; });
        return found != settings_.end() ? &*found : nullptr;
    }

    [[nodiscard]] Error error_at(const Setting& setting, const std::string& problem) const {
        return settings_error(path_, setting.line, fmt::format("{}: {}", setting.key, problem));
    }

    // False if no command that it is for has such an option. Throws if some have, and none takes its value.
    [[nodiscard]] bool is_taken(const Setting& setting, const OptionsByCommand& options) const {
        std::optional<std::string> refusal;
        for (const auto& [command, own] : options) {
            const auto option = std::ranges::find(own, setting.key, &Option::name);
            if (option == own.end() || (!setting.table.empty() && setting.table != command)) continue;
            const std::optional<std::string> problem = try_to_set(*option, setting);
            if (!problem) return true;
            if (!refusal) refusal = problem;
        }
        if (refusal) throw error_at(setting, *refusal);
        return false;
    }

    [[noreturn]] void refuse_unknown(const Setting& setting, const OptionsByCommand& options) const {
        std::vector<std::string> commands, keys;
        for (const auto& [command, own] : options) {
            commands.push_back(command);
            if (!setting.table.empty() && setting.table != command) continue;
            for (const Option& option : own) {
                if (option.in_settings != Option::InSettings::refused) keys.emplace_back(option.name);
            }
        }
        if (keys.empty()) {
            throw settings_error(
                path_, setting.table_line,
                fmt::format("unknown command [{}]{}", setting.table, did_you_mean(setting.table, commands)));
        }
        if (setting.key == "json" || setting.key == "quiet" || setting.key == "threads")
            throw error_at(setting, "is a choice for one run, so a settings file may not set it");
        throw settings_error(path_, setting.line,
                             fmt::format("unknown key \"{}\"{}{}", setting.key,
                                         setting.table.empty() ? "" : fmt::format(" in [{}]", setting.table),
                                         did_you_mean(setting.key, keys)));
    }

    // Returns what is wrong, if it fails.
    [[nodiscard]] std::optional<std::string> try_to_set(const Option& option, const Setting& setting) const {
        if (option.in_settings == Option::InSettings::refused)
            return "chooses what a run writes or works on, so a settings file may not set it";
        const bool is_list = option.type == Option::Type::list;
        const bool is_path = option.in_settings == Option::InSettings::input_path;
        if (setting.is_array && !is_list && (is_path || option.type != Option::Type::text))
            return "takes one value, and not a list";
        try {
            // An array may also stand for text with commas, such as a position.
            for (const std::string& value :
                 is_list ? setting.values : std::vector{fmt::to_string(fmt::join(setting.values, ","))})
                option.set(is_path ? path_from_folder(option.name, value) : value);
        } catch (const Error& failure) {
            return failure.diagnostic().message;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string path_from_folder(std::string_view option, std::string value) const {
        std::ranges::replace(value, '\\', '/');
        if (value.empty()) throw Error("the path is empty");
        if (std::ranges::any_of(value, [](unsigned char letter) { return letter < ' '; }))
            throw Error("the path has a control character; write / or use single quotes");
        // The file may come with a download: it must not make cleave call on another machine, or wait on a pipe.
        if (value.starts_with("//")) throw Error("a settings file may not name a path on the network");
        std::string path = generic_path(folder_ / value);
        if (option == "iwad" && !fs::path(value).has_parent_path()) path = iwad_by_name(value);
        if (kind_at(path) == PathKind::other) throw Error(fmt::format("{} is not an ordinary file or folder", path));
        // Any bytes pass for a palette, and any folder's pictures for art, so these would copy private files to
        // outputs.
        if (!is_named_ && (option == "palette" || kind_at(path) == PathKind::folder) &&
            !is_within(real_path(path), real_path(folder_)))
            throw Error(fmt::format("{} is outside this file's folder; name it with a flag", path));
        return path;
    }

    // One beside the settings, or else the bare name, which is looked for in the usual places.
    [[nodiscard]] std::string iwad_by_name(const std::string& name) const {
        const fs::path folder = folder_.empty() ? "." : folder_;
        if (std::string beside = generic_path(folder / name); path_exists(beside)) return beside;
        for (const std::string& file : {name, name + ".wad"}) {
            if (std::string found = find_mod_file({generic_path(folder)}, file, FileReader()); !found.empty())
                return found;
        }
        return name;
    }

    std::string path_;
    bool is_named_;  // by the user, who so vouches for it
    fs::path folder_;
    std::vector<Setting> settings_;
};

// A code that is both ignored and fatal is ignored, which would let the file win over the user.
void keep_fatal_codes(Task& task, const std::vector<std::string>& kept) {
    auto* command = std::get_if<CheckCommand>(&task.command);
    if (command == nullptr || std::ranges::count(kept, "fatal") == 0 || std::ranges::count(kept, "ignore") > 0) return;
    for (const std::string& code : command->check.fatal) std::erase(command->check.ignore, code);
}

}  // namespace

std::optional<Diagnostic> apply_project_settings(Task& task, const SettingsOptions& options) {
    const std::string path = options.file.empty() ? find_settings(task.input) : options.file;
    if (path.empty()) return std::nullopt;
    const SettingsFile file(path, !options.file.empty());
    file.validate();
    const std::vector<std::string> used = file.apply(task, options.kept);
    keep_fatal_codes(task, options.kept);
    task.settings = path;
    return diagnostic_at(Diagnostic::Kind::note, "found-settings", {},
                         used.empty() ? fmt::format("Read {}, which adds nothing to this run", path)
                                      : fmt::format("Used {}: {}", path, fmt::join(used, ", ")));
}

}  // namespace cleave::detail::inline commands
