#include "cleave/check.hpp"

#include "check/check_level.hpp"
#include "check/tile_checks.hpp"
#include "commands/api/art.hpp"
#include "commands/api/call.hpp"
#include "commands/fix_map.hpp"
#include "commands/public_values.hpp"
#include "commands/verbs/verbs.hpp"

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
            .things = indices_of(found.things)};
}

Findings findings_in(const MapWithArt& work, const CheckOptions& options, ThreadPool& pool) {
    const auto& project = Handles::state(work.map).project;
    if (const TileMap* tiles = project ? project->tile_map(*work.lumps) : nullptr) return check_tile_map(*tiles);
    return check_level(work.level, work.art, work.lumps, options, work.loaded.guessed_game, &pool);
}

}  // namespace

std::vector<Finding> check(const Map& map, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const CheckOptions checked = validated(options, declare_checks);
        Findings found = findings_in({map, art, pool}, checked, pool);
        select_findings(found, checked);
        std::vector<Finding> findings;
        for (const detail::Finding& one : found) findings.push_back(finding_of(one));
        return findings;
    });
}

RepairedMap repair(const Map& map, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const MapWithArt work(map, art, pool);
        FixedMap fixed =
            fix_map(StoredMap(work.map).lumps(), work.art, {.spared = validated(options, declare_checks).ignore}, pool);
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
