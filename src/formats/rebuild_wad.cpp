#include "formats/rebuild_wad.hpp"

#include <algorithm>
#include <numeric>

namespace cleave {

std::vector<MapOutcome> rebuild_maps(const std::vector<MapLumps>& maps, const RebuildOptions& options,
                                     Workers& workers) {
    std::vector<MapOutcome> outcomes(maps.size());

    // Largest first: the threads then finish together, and later maps reuse the memory of earlier ones.
    std::vector<std::size_t> order(maps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{}, [&](std::size_t index) { return maps[index].bytes("LINEDEFS").size(); });
    workers.for_each(maps.size(), [&](std::size_t turn) {
        const MapLumps& map = maps[order[turn]];
        MapOutcome& outcome = outcomes[order[turn]];
        outcome.name = map.name();
        try {
            outcome.built = rebuild_map(map, options, workers);
        } catch (const Error& failure) {
            outcome.failure = failure.what();
        }
    });
    return outcomes;
}

std::vector<NewLumps> new_lumps(const std::vector<MapOutcome>& outcomes) {
    std::vector<NewLumps> lumps;
    lumps.reserve(outcomes.size());
    for (const MapOutcome& outcome : outcomes)
        lumps.push_back(outcome.built ? NewLumps(outcome.built->lumps) : std::nullopt);
    return lumps;
}

RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       Workers& workers) {
    std::vector<MapOutcome> outcomes = rebuild_maps(maps, options, workers);
    return {with_maps_replaced(wad, maps, new_lumps(outcomes)), std::move(outcomes)};
}

}  // namespace cleave
