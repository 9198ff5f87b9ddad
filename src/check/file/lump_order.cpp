#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "check/file/file_checks.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr std::array<LumpName, 11> map_lump_order = {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                                     "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                                     "REJECT", "BLOCKMAP", "BEHAVIOR"};

bool is_built_lump(LumpName name) {
    return name == "SEGS" || name == "SSECTORS" || name == "NODES" || name == "REJECT" || name == "BLOCKMAP";
}

// ZDoom passes over the built lumps that are absent, and ends the map at the first lump that is out of turn.
bool is_in_order_for_zdoom(std::span<const Lump> lumps, std::span<const LumpName> order) {
    for (const LumpName name : order) {
        if (!lumps.empty() && lumps.front().name == name) {
            lumps = lumps.subspan(1);
        } else if (!is_built_lump(name)) {
            return false;
        }
    }
    return true;
}

}  // namespace

void check_lump_order(const MapLumps& map, Target target, Findings& findings) {
    if (map.format == MapFormat::udmf) return;
    const std::span<const Lump> lumps = map.lumps.subspan(static_cast<std::size_t>(map.marker - map.lumps.data()) + 1);
    const std::span<const LumpName> order = std::span(map_lump_order).first(map.format == MapFormat::hexen ? 11 : 10);
    const auto [found, wanted] = std::ranges::mismatch(lumps, order, {}, &Lump::name);
    // Where the rest are absent, the checks of nodes and of the engine's limits say what that does.
    if (std::all_of(wanted, order.end(), [&](LumpName name) { return map.find(name) == nullptr; })) return;
    const bool loads_in_zdoom = is_in_order_for_zdoom(lumps, order);
    if (loads_in_zdoom && (target == Target::zdoom || map.find("SSECTORS") == nullptr)) return;

    findings.push_back(
        {.code = "lump-order",
         .kind = error_if(!loads_in_zdoom || target != Target::any),
         .message = fmt::format(
             "The map has {} where {} should be. {} Rebuild the nodes with cleave nodes, which puts the lumps in "
             "order.",
             found != lumps.end() ? printable(found->name.text()) : "nothing", wanted->text(),
             loads_in_zdoom
                 ? "Engines other than ZDoom find lumps by their position, and will stop or read the wrong one."
                 : "Engines find lumps by their position, and will not load the map.")});
}

}  // namespace cleave::detail::inline check
