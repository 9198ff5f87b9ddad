#include "formats/rebuild_wad.hpp"

#include <algorithm>
#include <numeric>

namespace cleave {

RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       Workers& workers) {
    RebuiltWad result{.wad = {.path = wad.path, .is_iwad = wad.is_iwad}, .maps = std::vector<MapOutcome>(maps.size())};

    // Largest first: the threads then finish together, and later maps reuse the memory of earlier ones.
    std::vector<std::size_t> order(maps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{}, [&](std::size_t index) { return maps[index].bytes("LINEDEFS").size(); });
    workers.for_each(maps.size(), [&](std::size_t turn) {
        const MapLumps& map = maps[order[turn]];
        MapOutcome& outcome = result.maps[order[turn]];
        outcome.name = map.name();
        try {
            outcome.built = rebuild_map(map, options, workers);
        } catch (const Error& failure) {
            outcome.failure = failure.what();
        }
    });

    std::vector<Lump>& lumps = result.wad.lumps;
    const auto old_lump = [&](std::size_t index) { return wad.lumps.begin() + static_cast<std::ptrdiff_t>(index); };
    std::size_t copied = 0;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const std::optional<RebuiltMap>& built = result.maps[index].built;
        if (!built) continue;
        lumps.insert(lumps.end(), old_lump(copied), old_lump(maps[index].first));
        lumps.insert(lumps.end(), built->lumps.begin(), built->lumps.end());
        copied = maps[index].first + maps[index].lumps.size();
    }
    lumps.insert(lumps.end(), old_lump(copied), wad.lumps.end());
    return result;
}

}  // namespace cleave
