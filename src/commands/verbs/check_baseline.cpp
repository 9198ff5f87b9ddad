#include "commands/verbs/check_baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "check/baseline/baseline_text.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline commands {
namespace {

namespace fs = std::filesystem;

fs::path real_folder_of(const fs::path& path) {
    return real_path(path.has_parent_path() ? path.parent_path() : ".");
}

// From the baseline's folder, so that it is the same from any other, and on any machine. A link keeps its own name.
std::string name_in_baseline(const std::string& input, const std::string& baseline) {
    fs::path named(input);
    if (!named.has_filename()) named = named.parent_path();
    const bool has_name = named.has_filename() && named.filename() != "." && named.filename() != "..";
    // On Windows, the real path also has the letter case of the disk.
    const fs::path whole =
        has_name && is_link(named.string()) ? real_folder_of(named) / named.filename() : real_path(named);
    return baseline_name(generic_path(relative_path(whole, real_folder_of(baseline))));
}

std::set<std::string> names_in_baseline(const InputLoop& inputs, const std::string& baseline) {
    std::set<std::string> names;
    for (const InputLoop::Entry& entry : inputs.entries()) names.insert(name_in_baseline(entry.task.input, baseline));
    return names;
}

ParsedBaseline read_baseline(const std::string& path, const FileReader& reader) {
    return parse_baseline(reader.open(path).slice(0, max_baseline_size + 1).bytes(), path);
}

// A file may hold a map twice.
std::map<std::string, std::vector<CheckedMap*>> maps_by_name(std::span<CheckedMap> maps) {
    std::map<std::string, std::vector<CheckedMap*>> by_name;
    for (CheckedMap& map : maps) by_name[baseline_name(map.level.name())].push_back(&map);
    return by_name;
}

std::size_t count_all_findings(std::span<const CheckedMap> maps) {
    std::size_t count = 0;
    for (const CheckedMap& map : maps) count += map.findings.size();
    return count;
}

std::string counted_entries(std::size_t count) {
    return fmt::format("{} {}", count, count == 1 ? "entry" : "entries");
}

// An entry that this run ignores may well be true still.
std::size_t count_unignored(const BaselineEntries& entries, const CheckOptions& options) {
    return static_cast<std::size_t>(std::ranges::count_if(entries, [&](const BaselineEntry& entry) {
        return std::ranges::count(options.ignore, entry.code) +
                   std::ranges::count(options.ignore, name_of(entry.kind)) ==
               0;
    }));
}

}  // namespace

BaselineReader::BaselineReader(std::string path, const InputLoop& inputs)
    : path_(std::move(path)), inputs_(names_in_baseline(inputs, path_)) {
    ParsedBaseline parsed = read_baseline(path_, inputs.reader());
    if (parsed.damage) throw Error(*parsed.damage);
    baseline_ = std::move(parsed.baseline);
}

// An input that the baseline does not know may be a moved or renamed version of a file that is no input of this run.
const FileBaseline* BaselineReader::entries_for(const std::string& input, Reporter& reporter) const {
    const std::string name = name_in_baseline(input, path_);
    if (const auto own = baseline_.find(name); own != baseline_.end()) return &own->second;
    std::vector<std::string> earlier, later;
    for (const auto& [file, maps] : baseline_) {
        if (!inputs_.contains(file)) earlier.push_back(file);
    }
    for (const std::string& file : inputs_) {
        if (!baseline_.contains(file)) later.push_back(file);
    }
    if (earlier.size() > 1 || later.size() > 1) {
        const auto has_other_name = [&](const std::string& file) {
            return upper_case(fs::path(file).filename().string()) != upper_case(fs::path(name).filename().string());
        };
        std::erase_if(earlier, has_other_name);
        std::erase_if(later, has_other_name);
    }
    if (earlier.size() != 1 || later.size() != 1) {
        reporter.note(fmt::format("{} is not in {}, so all its findings are new", input, path_));
        return nullptr;
    }
    reporter.note(fmt::format("{} is not in {}, so it takes the entries of {}", input, path_, earlier.front()));
    return &baseline_.at(earlier.front());
}

void BaselineReader::accept(const CheckedInput& input, Reporter& reporter) {
    const FileBaseline* file = entries_for(input.path, reporter);
    if (file == nullptr) return;
    const std::size_t before = count_all_findings(input.maps);
    const auto checked = maps_by_name(input.maps);
    for (const auto& [name, entries] : *file) {
        if (const auto maps = checked.find(name); maps != checked.end()) {
            unmatched_ += count_unignored(drop_accepted(maps->second, entries), input.options);
        } else if (input.is_whole) {
            unmatched_ += count_unignored(entries, input.options);
        }
    }
    accepted_ += before - count_all_findings(input.maps);
}

std::string BaselineReader::summary() const {
    return fmt::format("{} accepted {}; {} no longer {}", path_, counted(accepted_, "finding"),
                       counted_entries(unmatched_), unmatched_ == 1 ? "matches" : "match");
}

BaselineWriter::BaselineWriter(const std::string& path, const InputLoop& inputs)
    : destination_(inputs.destination(path)) {
    destination_.option = "write-baseline";
    require_safe(destination_, FileKind::other);
    const std::optional<FileStamp> old =
        destination_.output.memory() == nullptr ? file_stamp(destination_.path) : std::nullopt;
    if (!old || old->size == 0) return;
    try {
        // Lines that cannot be read, such as the marks of a merge, are dropped.
        baseline_ = read_baseline(destination_.path, FileReader()).baseline;
    } catch (const Error& failure) {
        throw Error("unsafe-output", {.file = destination_.path},
                    fmt::format("is not replaced, since it {}", failure.diagnostic().message), destination_.option);
    }
    const std::set<std::string> named = names_in_baseline(inputs, destination_.path);
    const fs::path folder = real_folder_of(destination_.path);
    std::erase_if(baseline_, [&](const auto& file) {
        return !named.contains(file.first) && kind_at((folder / file.first).string()) == PathKind::absent;
    });
}

void BaselineWriter::accept(const CheckedInput& input) {
    has_input_ = true;
    accepted_ += count_all_findings(input.maps);
    FileBaseline& file = baseline_[name_in_baseline(input.path, destination_.path)];
    if (input.is_whole) file.clear();
    for (const auto& [name, maps] : maps_by_name(input.maps)) {
        BaselineEntries& entries = file[name];
        if (name == whole_file && !input.is_whole) {
            // What was found in the file may depend on the chosen maps, so its old entries stay.
            drop_accepted(maps, entries);
        } else {
            entries.clear();
        }
        for (CheckedMap* map : maps) {
            std::ranges::move(baseline_entries(*map), std::back_inserter(entries));
            map->findings.clear();
        }
        new_entries_ += entries.size();
    }
}

void BaselineWriter::write(Reporter& reporter) {
    if (!has_input_) return;
    const std::string text = baseline_text(baseline_);
    if (text.size() > max_baseline_size) {
        throw Error({.file = destination_.path},
                    fmt::format("would be larger than the {} MiB that a baseline may be", max_baseline_size >> 20),
                    "ignore");
    }
    write_output(destination_, as_bytes(text));
    std::size_t all_entries = 0;
    for (const auto& [file, maps] : baseline_) {
        for (const auto& [map, entries] : maps) all_entries += entries.size();
    }
    std::string line = fmt::format("Wrote {}: {} accepted, in {}", destination_.path, counted(accepted_, "finding"),
                                   counted_entries(new_entries_));
    if (all_entries > new_entries_)
        line += fmt::format("; kept {} of maps that were not checked", counted_entries(all_entries - new_entries_));
    reporter.note(line);
}

}  // namespace cleave::detail::inline commands
