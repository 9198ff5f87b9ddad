#include "commands/fix_map.hpp"

#include <algorithm>

#include "check/engine/node_checks.hpp"
#include "check/engine/table_checks.hpp"
#include "check/fix/safe_repairs.hpp"
#include "formats/read_level.hpp"
#include "nodes/rewrite_map.hpp"

namespace cleave::detail::inline commands {
namespace {

// The repairs that mend the errors in a map's nodes and blockmap.
struct Renewals {
    std::optional<Repair> nodes, blockmap;
};

Renewals renewals_for(const CheckContext& context) {
    Findings findings;
    check_stored_nodes(context, findings);
    check_stored_tables(context, findings);
    select_findings(findings, context.options);
    Renewals renewals;
    for (const Finding& finding : findings) {
        const std::string_view code = finding.code.name();
        if (finding.kind != FindingKind::error || code == "stale-reject" || code == "no-nodes") continue;
        if (code == "stale-blockmap") {
            renewals.blockmap = {.code = code, .message = "Built a new blockmap."};
        } else if (!renewals.nodes) {
            renewals.nodes = {.code = code, .message = "Built new nodes."};
        }
    }
    return renewals;
}

bool is_same(const Lump& a, const Lump& b) {
    return a.name == b.name && std::ranges::equal(a.bytes(), b.bytes());
}

}  // namespace

FixedMap fix_map(const MapLumps& map, const Art& art, const CheckOptions& options, ThreadPool& pool) {
    const Level level = read_level(map, pool);
    const Regions regions = find_regions(level);
    const Renewals renewals =
        renewals_for({level, regions, find_tricks(level, regions), art, &map, options, {}, &pool});
    const Renew renew{.nodes = renewals.nodes.has_value(), .blockmap = renewals.blockmap.has_value()};
    Repaired repaired = repair_safely(level, art, renew.nodes ? nullptr : &map, options, &pool);
    const std::optional<Repair>& repair = renew.nodes ? renewals.nodes : renewals.blockmap;
    if (!repaired.repairs.empty()) {
        if (repair) repaired.repairs.push_back(*repair);
        RebuiltMap built = rewrite_map(map, std::move(repaired.level), renew, pool);
        return {std::move(repaired.repairs), std::move(built.lumps), std::move(built.warnings)};
    }
    if (!repair) return {};
    RebuiltMap built = renew_lumps(map, level, renew, pool);
    // A map may be so broken that no tree suits it.
    if (std::ranges::equal(built.lumps, map.lumps, is_same)) return {};
    return {{*repair}, std::move(built.lumps), std::move(built.warnings)};
}

}  // namespace cleave::detail::inline commands
