// One command at work on one input: what it reads, where it writes, and the report that it fills.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "commands/run/reporter.hpp"
#include "platform/thread_pool.hpp"
#include "project/project.hpp"

namespace cleave::detail::inline commands {

// The options whose values are not the defaults.
class GivenOptions {
public:
    explicit GivenOptions(const std::vector<const Option*>& options);

    // A warning for each of `names` that was given. `when` ends "does nothing ", as in "to UDMF maps".
    [[nodiscard]] Diagnostics idle(std::initializer_list<std::string_view> names, std::string_view when) const;
    [[nodiscard]] Diagnostics idle_group(std::string_view group, std::string_view when) const;

private:
    struct Given {
        std::string_view name, group;
    };

    std::vector<Given> given_;
};

class Run : public Reporter {
public:
    Run(Reporter reporter, const Project& opened, GivenOptions options, ThreadPool& threads);

    const Project& project;
    const GivenOptions given;
    ThreadPool& pool;

    // The chosen maps. What could not be read is reported.
    [[nodiscard]] Input input();
    // See Project::unsettled_input.
    [[nodiscard]] Input unsettled_input();
    // The same for output that goes by the maps' names: one that a later map replaces is skipped, with a warning.
    [[nodiscard]] Input played_maps();

    void warn_if_given(std::initializer_list<std::string_view> names, std::string_view when) {
        add(given.idle(names, when));
    }
};

// For an output, such as "a plan", that holds one map. If several are chosen, it throws an Error that lists them.
const MapLumps& only_map(const Input& input, std::string_view output);

// Whether `path` ends in `extension`, such as ".png", in any letter case.
bool has_extension(std::string_view path, std::string_view extension);

}  // namespace cleave::detail::inline commands
