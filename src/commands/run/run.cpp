#include "commands/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>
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

Run::Run(Reporter reporter, const Project& opened, GivenOptions options, ThreadPool& threads)
    : Reporter(std::move(reporter)), project(opened), given(std::move(options)), pool(threads) {}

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

const MapLumps& only_map(const Input& input, std::string_view output) {
    if (input.maps.size() == 1) return input.maps.front();
    throw Error("several-maps", {.file = input.archive->path()},
                fmt::format("{} holds one map: choose one of {}", output, list_names(input.maps)), "map");
}

bool has_extension(std::string_view path, std::string_view extension) {
    return upper_case(path).ends_with(upper_case(extension));
}

}  // namespace cleave::detail::inline commands
