// Proves that a player sees a fault, by finding a view in which the software renderer shows it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "analysis/visibility/line_of_sight.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "limits/standing_places.hpp"
#include "nodes/engine_tree.hpp"
#include "render/broken_pixels.hpp"
#include "render/renderer.hpp"
#include "render/viewpoints.hpp"

namespace cleave::detail::inline check {

// It has whole coordinates and faces a multiple of 45 degrees, so that a player start can be put there.
struct BrokenView {
    ViewPosition position;
    BrokenPixels pixels;

    [[nodiscard]] bool has_hall_of_mirrors() const;
};

// What the views of one thing have shown.
struct ViewSearch {
    std::optional<BrokenView> broken;
    bool is_in_sight = false;        // from some place where a player can stand
    std::uint32_t most_undrawn = 0;  // in any view, if only a few pixels
};

// It points to all that it is given. The tree is read or built only once there is a view to draw.
class ViewFinder {
public:
    struct Subject {
        const Level& level;
        const Regions& regions;
        const Tricks& tricks;
        const Reach& reach;
        const Art& art;
        const MapLumps* lumps;  // as for played_tree
        ThreadPool* pool;       // may be null
    };
    explicit ViewFinder(const Subject& subject) : subject_(subject) {}

    // Looks for a hall of mirrors in an untextured wall, from the places in `reach`.
    ViewSearch search(const ShownWall& wall, const Reach& reach);
    // The same in the views of one wall, counting all of `run` as broken_by_walls does.
    ViewSearch search(const ShownWall& wall, std::span<const ShownWall> run, const Reach& reach);
    // Whether some view of such a wall has a flat spread over it, and no hall of mirrors.
    bool may_look_whole(const ShownWall& wall);
    // Looks for a hall of mirrors, or the wrong floor or ceiling, at or beyond any of these.
    ViewSearch search(std::span<const SightTarget> targets);

    // "cleave render --at=64,0,90 shows it."
    [[nodiscard]] std::string how_to_see(const BrokenView& view) const;

    const StandingPlaces& places();

private:
    struct Candidate {
        ViewPosition position;
        double floor = 0;  // under the player, which on the edge of a step is not the sector's
    };
    struct Scene {
        Scene(const Subject& subject, ThreadPool& pool);
        PlayedTree played;
        RenderLevel render_level;
        BspTraversal traversal;
        std::optional<Renderer> renderer;  // made for the first broken view that has a masked middle
    };
    using Measure = std::function<BrokenPixels(const TracedFrame&)>;

    std::vector<Candidate> candidates(std::span<const Vantage> vantages, const SightTarget& target,
                                      std::size_t max_count);
    [[nodiscard]] std::vector<Vantage> vantages_of(const SightTarget& target, const Reach& reach) const;
    BrokenPixels draw(Scene& scene, const View& view, const Measure& measure);
    std::optional<BrokenPixels> measure_view(const Candidate& candidate, const Measure& measure);
    void search_among(std::span<const Candidate> candidates, const Measure& measure, ViewSearch& search);

    Subject subject_;
    std::optional<StandingPlaces> places_;
    std::optional<Scene> scene_;
    std::size_t drawsegs_ = 0;  // in all the views so far
};

// The command that draws a view in a tree of played_tree.
std::string render_command(const ViewPosition& position, bool is_stored_tree);

}  // namespace cleave::detail::inline check
