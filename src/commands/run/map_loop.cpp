#include "commands/run/map_loop.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include "base/progress.hpp"

namespace cleave::detail::inline commands {

MapLoop::MapLoop(std::span<const MapLumps> maps) {
    for (const MapLumps& map : maps) {
        maps_.push_back({&map.origin, 1 + map.size("LINEDEFS") / 14 + map.size("TEXTMAP") / 300});
        total_weight_ += maps_.back().weight;
    }
}

MapLoop::MapLoop(std::span<const TileMap> maps) : total_weight_(maps.size()) {
    for (const TileMap& map : maps) maps_.push_back({&map.origin});
}

void MapLoop::run(ThreadPool& pool, const Job& job, const Job& then) {
    const std::size_t large = total_weight_ / (std::size_t{4} * pool.count());
    std::vector<std::size_t> order(maps_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t map) { return std::max(maps_[map].weight, large); });
    pool.for_each(order.size(), [&](std::size_t turn) {
        attempt(order[turn], job);
        if (then) then(order[turn]);
    });
}

void MapLoop::attempt(std::size_t map, const Job& job) {
    Entry& entry = maps_[map];
    const ProgressScope scope(entry.weight, total_weight_);
    try {
        job(map);
    } catch (const Error& failure) {
        entry.failure = failure.diagnostic();
    } catch (const std::bad_alloc&) {
        entry.failure = diagnostic_at(Diagnostic::Kind::error, "out-of-memory", *entry.origin, "out of memory");
    }
}

Diagnostics MapLoop::failures() const {
    Diagnostics all;
    for (const Entry& entry : maps_) {
        if (entry.failure) all.push_back(*entry.failure);
    }
    return all;
}

std::vector<std::size_t> MapLoop::done() const {
    std::vector<std::size_t> maps;
    for (std::size_t map = 0; map < maps_.size(); ++map) {
        if (!maps_[map].failure) maps.push_back(map);
    }
    return maps;
}

}  // namespace cleave::detail::inline commands
