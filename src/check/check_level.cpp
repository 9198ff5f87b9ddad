#include "check/check_level.hpp"

#include <array>

#include "base/progress.hpp"
#include "check/engine/limit_checks.hpp"
#include "check/engine/node_checks.hpp"
#include "check/engine/play_limit_checks.hpp"
#include "check/engine/table_checks.hpp"
#include "check/engine/view_checks.hpp"
#include "check/geometry/geometry_checks.hpp"
#include "check/route/route_checks.hpp"
#include "check/specials/special_checks.hpp"
#include "check/textures/texture_checks.hpp"
#include "check/things/thing_checks.hpp"

namespace cleave::detail::inline check {

Findings check_level(const Level& level, const Art& art, const MapLumps* lumps, const CheckOptions& options,
                     std::optional<Game> guessed_art, ThreadPool* pool) {
    const double static_share = options.views ? 0.05 : 1;
    const Regions regions = in_progress_scope(static_share / 2, [&] { return find_regions(level); });
    const Tricks tricks = find_tricks(level, regions);
    const CheckContext context{level, regions, tricks, art, lumps, options, guessed_art, pool};
    Findings findings;
    const std::array checks = {check_specials,      check_tricks,      check_geometry,     check_records,
                               check_textures,      check_things,      check_stored_nodes, check_stored_tables,
                               check_engine_limits, check_play_limits, check_routes};
    for (const auto check : checks)
        in_progress_scope(static_share / 2 / checks.size(), [&] { check(context, findings); });
    const ProgressScope views(1 - static_share);
    check_views(context, findings);
    sort_findings(findings);
    return findings;
}

}  // namespace cleave::detail::inline check
