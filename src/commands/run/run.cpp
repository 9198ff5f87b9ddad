#include "commands/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "project/select_maps.hpp"

namespace cleave::detail::inline commands {
namespace {

Diagnostic idle_warning(std::string_view name, std::string_view when) {
    return warning_at("idle-option", {}, fmt::format("does nothing {}", when), name);
}

}  // namespace

GivenOptions::GivenOptions(const std::vector<const Option*>& options) {
    for (const Option* option : options) given_.push_back({option->name, option->group});
}

Diagnostics GivenOptions::idle(std::initializer_list<std::string_view> names, std::string_view when) const {
    Diagnostics warnings;
    for (const std::string_view name : names) {
        if (std::ranges::count(given_, name, &Given::name) > 0) warnings.push_back(idle_warning(name, when));
    }
    return warnings;
}

Diagnostics GivenOptions::idle_group(std::string_view group, std::string_view when) const {
    Diagnostics warnings;
    for (const Given& option : given_) {
        if (option.group == group) warnings.push_back(idle_warning(option.name, when));
    }
    return warnings;
}

Run::Run(const Project& opened, GivenOptions options, Output written, std::string folder, ThreadPool& threads)
    : project(opened),
      given(std::move(options)),
      pool(threads),
      output_(std::move(written)),
      folder_(std::move(folder)) {}

Input Run::input() {
    add(project.warnings());
    add(project.input().failures);
    return project.input();
}

Input Run::unsettled_input() {
    Input input = project.unsettled_input();
    add(project.warnings());
    add(input.failures);
    return input;
}

Input Run::played_maps() {
    Input played = input();
    add(drop_replaced_maps(played));
    if (project.tiles() != nullptr) warn_if_given({"iwad"}, "to tile maps, which bring their own art");
    return played;
}

Destination Run::destination(const std::string& output) const {
    return {folder_.empty() ? output : (std::filesystem::path(folder_) / output).string(), output_};
}

void Run::add(const Diagnostics& diagnostics) {
    report_.diagnostics.insert(report_.diagnostics.end(), diagnostics.begin(), diagnostics.end());
}

void Run::note(std::string message, std::string_view option) {
    add(diagnostic_at(Diagnostic::Kind::note, "summary", {}, std::move(message), option));
}

void Run::add_text(std::string_view line, bool is_essential) {
    report_.text.push_back({printable(line), is_essential});
}

Report Run::finish() && {
    add(output_.warnings());
    Diagnostics& all = report_.diagnostics;
    std::ranges::stable_partition(all, [](const Diagnostic& one) { return one.kind != Diagnostic::Kind::note; });
    if (std::ranges::count(all, Diagnostic::Kind::error, &Diagnostic::kind) > 0)
        report_.status = Report::Status::failed;
    report_.files = output_.written();
    return std::move(report_);
}

const MapLumps& only_map(const Input& input, std::string_view output) {
    if (input.maps.size() == 1) return input.maps.front();
    throw Error("several-maps", {.file = input.archive->path()},
                fmt::format("{} holds one map: choose one of {}", output, list_names(input.maps)), "map");
}

bool has_extension(std::string_view path, std::string_view extension) {
    return upper_case(path).ends_with(upper_case(extension));
}

}  // namespace cleave::detail::inline commands
