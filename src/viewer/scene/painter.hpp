// Plans each frame for a graphics card: what to send it, and what to draw.
#pragma once

#include <optional>
#include <vector>

#include "viewer/scene/culling.hpp"
#include "viewer/scene/dressing.hpp"
#include "viewer/scene/lens.hpp"

namespace cleave::detail::inline viewer {

struct FramePlan {
    // Vertices that the card lacks or that have changed: `count` of `fresh`, in turn, go to `first` in its buffer.
    struct Refill {
        std::uint32_t first = 0, count = 0;
    };
    // One draw call.
    struct Stroke {
        Coat coat{};
        SwatchId swatch{};  // of its first triangle; of all of them, if the style is filtered
        std::uint32_t first_index = 0, index_count = 0;
    };

    Lens lens;
    std::vector<SceneryVertex> fresh;
    std::vector<Refill> refills;
    std::vector<SwatchId> swatches;  // all that are drawn, each once
    std::vector<std::uint32_t> indices;
    bool has_new_indices = false;
    std::vector<Stroke> strokes;  // what is solid from near to far, then what is translucent from far to near
};

// A facet gets its place in the card's buffer, of `vertex_count`, when it is first seen.
class SceneryPainter {
public:
    explicit SceneryPainter(Scenery scenery);

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }

    // The moment must be of the same level. The plan holds until the next, and each must be carried out.
    const FramePlan& plan(const View& eye, ScreenSize size, const Moment& moment, const SceneryStyle& style = {},
                          const std::vector<bool>& taken = {});

    // As the card has them.
    [[nodiscard]] const std::vector<SceneryVertex>& vertices() const { return vertices_; }

    // Column by column: a palette index, with 256 added in a hole.
    std::vector<std::uint16_t> texels_of(SwatchId swatch);

private:
    struct Worn {
        Attire attire;
        std::uint32_t first_vertex = 0;
    };
    struct FacetState {
        std::uint32_t frame = 0;  // in which it was last dressed
        std::uint32_t worn = 0;   // from 1; 0 until it is first seen
        bool is_there = false;
    };
    struct Drawn {
        Culler::Seen seen;
        SwatchId swatch{};
        std::uint32_t first_vertex = 0;
    };

    const Worn* dress(FacetId facet, const Dresser& dresser);
    void order(bool by_swatch);
    void add_strokes(Coat coat, bool by_swatch);

    Scenery scenery_;
    Culler culler_;
    View eye_;
    std::uint32_t frame_ = 0;
    Table<FacetId, FacetState> states_;
    Table<SwatchId, std::uint32_t> last_drawn_;  // the frame
    std::vector<Worn> worn_;
    std::vector<SceneryVertex> vertices_;
    std::array<std::vector<Drawn>, 4> drawn_;  // by coat
    std::vector<std::uint32_t> old_indices_;
    FramePlan plan_;
};

}  // namespace cleave::detail::inline viewer
