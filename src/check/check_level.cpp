#include "check/check_level.hpp"

#include <algorithm>

#include "check/engine_limits.hpp"
#include "check/plan_checks.hpp"
#include "check/special_checks.hpp"
#include "check/stored_nodes.hpp"
#include "check/textures.hpp"
#include "check/things.hpp"
#include "check/views.hpp"

namespace cleave {

void sort_findings(Findings& findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& each) { return std::pair(each.kind, each.code.name()); });
}

Findings check_level(const Level& level, const Art& art, const MapLumps* lumps, const CheckOptions& options) {
    const Regions regions = find_regions(level);
    const Tricks tricks = find_tricks(level, regions);
    const Subject subject{level, regions, tricks, art, lumps, options};
    Findings findings;
    check_specials(subject, findings);
    check_tricks(subject, findings);
    check_plan(subject, findings);
    check_records(subject, findings);
    check_textures(subject, findings);
    check_things(subject, findings);
    check_stored_nodes(subject, findings);
    check_engine_limits(subject, findings);
    check_views(subject, findings);
    sort_findings(findings);
    return findings;
}

}  // namespace cleave
