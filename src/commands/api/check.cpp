#include "cleave/check.hpp"

#include "commands/api/art.hpp"
#include "commands/api/call.hpp"
#include "commands/fix_map.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/verbs.hpp"
#include "project/check_map.hpp"

namespace cleave::inline v1 {
namespace {

Finding finding_of(const detail::Finding& found) {
    using enum Finding::Kind;
    return {.kind = found.kind == FindingKind::error     ? error
                    : found.kind == FindingKind::warning ? warning
                                                         : trick,
            .code = std::string(found.code.name()),
            .message = found.message,
            .at = point_of(found.at),
            .vertices = indices_of(found.vertices),
            .lines = indices_of(found.lines),
            .sides = indices_of(found.sides),
            .sectors = indices_of(found.sectors),
            .things = indices_of(found.things),
            .view = found.view ? std::optional(Viewpoint{point_of(found.view->at), found.view->degrees}) : std::nullopt,
            .lump = found.lump,
            .skills = found.skills,
            .open = found.view ? found.view->open : std::vector<OpenSector>()};
}

std::vector<Finding> selected_findings(Findings found, const CheckOptions& options) {
    select_findings(found, options);
    std::vector<Finding> findings;
    for (const detail::Finding& one : found) findings.push_back(finding_of(one));
    return findings;
}

}  // namespace

std::vector<Finding> check(const Map& map, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const CheckOptions checked = validated(options, declare_checks);
        const MapWithArt work(map, art, pool, checked.target);
        const Project* project = Handles::state(work.map).project.get();
        return selected_findings(check_map({project, work.lumps, work.level, work.loaded, work.art}, checked, &pool),
                                 checked);
    });
}

std::vector<Finding> check_file(const File& file, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool&) {
        const CheckOptions checked = validated(options, declare_checks);
        return selected_findings(check_whole_file(Handles::state(file).project, Handles::state(art).arts, checked),
                                 checked);
    });
}

RepairedMap repair(const Map& map, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const MapWithArt work(map, art, pool, options.target);
        FixedMap fixed = fix_map(StoredMap(work.map).lumps(), work.art, validated(options, declare_checks), pool);
        RepairedMap repaired{.warnings = std::move(fixed.warnings)};
        if (fixed.lumps) repaired.lumps = lumps_of(*fixed.lumps);
        for (const detail::Repair& one : fixed.repairs) {
            repaired.repairs.push_back({std::string(one.code), one.message, point_of(one.at), indices_of(one.vertices),
                                        indices_of(one.lines), indices_of(one.sectors)});
        }
        return repaired;
    });
}

}  // namespace cleave::inline v1
