// The one loop over maps. A map that fails does not stop the others.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline commands {

class MapLoop {
public:
    using Job = std::function<void(std::size_t map)>;

    explicit MapLoop(std::span<const MapLumps> maps);
    explicit MapLoop(std::span<const TileMap> maps);

    // Side by side, in the order of the file; but a map so large that it would keep the other threads waiting at the
    // end goes first. `then` follows each job, even one that failed, and if it throws that ends the loop.
    void run(ThreadPool& pool, const Job& job, const Job& then = {});
    // One map's job, with its share of the progress, for a caller that chooses the order.
    void attempt(std::size_t map, const Job& job);

    [[nodiscard]] std::size_t size() const { return maps_.size(); }
    [[nodiscard]] const std::optional<Diagnostic>& failure(std::size_t map) const { return maps_[map].failure; }
    [[nodiscard]] Diagnostics failures() const;
    // The maps that did not fail, in order.
    [[nodiscard]] std::vector<std::size_t> done() const;

private:
    struct Entry {
        const Origin* origin = nullptr;
        std::size_t weight = 1;  // roughly in lines
        std::optional<Diagnostic> failure;
    };

    std::vector<Entry> maps_;
    std::size_t total_weight_ = 0;
};

}  // namespace cleave::detail::inline commands
