#include "commands/fix_map.hpp"

#include <algorithm>

#include "check/engine/node_checks.hpp"
#include "formats/read_level.hpp"
#include "nodes/rewrite_map.hpp"

namespace cleave::detail::inline commands {
namespace {

// The code of an error in the map's stored nodes.
std::optional<Code> fault_of_nodes(const MapLumps& map, const Repaired& sound, const Art& art,
                                   const RepairOptions& options) {
    Findings findings;
    check_stored_nodes({sound.level, sound.regions, sound.tricks, art, &map, {}}, findings);
    for (const Finding& finding : findings) {
        if (finding.kind == FindingKind::error && !options.spares(finding.code.name())) return finding.code;
    }
    return std::nullopt;
}

bool is_same(const Lump& a, const Lump& b) {
    return a.name == b.name && std::ranges::equal(a.bytes(), b.bytes());
}

}  // namespace

FixedMap fix_map(const MapLumps& map, const Art& art, const RepairOptions& options, ThreadPool& pool) {
    Repaired repaired = repair_level(read_level(map, pool), art, options);
    const std::optional<Code> code = fault_of_nodes(map, repaired, art, options);
    if (!repaired.repairs.empty()) {
        RebuiltMap built = rewrite_map(map, std::move(repaired.level), !code, pool);
        return {std::move(repaired.repairs), std::move(built.lumps), std::move(built.warnings)};
    }
    if (!code) return {};
    RebuiltMap built = renew_nodes(map, repaired.level, pool);
    // A map may be so broken that no tree suits it.
    if (std::ranges::equal(built.lumps, map.lumps, is_same)) return {};
    return {{{.code = code->name(), .message = "Built new nodes."}}, std::move(built.lumps), std::move(built.warnings)};
}

}  // namespace cleave::detail::inline commands
