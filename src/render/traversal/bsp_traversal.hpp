// The front-to-back traversal of the tree, which decides what owns each pixel. It needs no art and draws nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/camera.hpp"
#include "render/render_level.hpp"
#include "render/traversal/visible_segs.hpp"

namespace cleave::detail::inline render {

enum class VisplaneId : std::uint32_t {};

// How a drawseg divides a vector of columns. Each is the first row of the next thing down.
template <class Vector>
struct RowsOf {
    Vector top, wall, opening, lower, floor, end;
};
using Rows = RowsOf<Floats>;

// Which of the clips that a drawseg leaves behind hide the sprites beyond it.
struct Silhouette {
    static constexpr double never = 1e30;
    double feet_below = -never, head_above = never;
};

// One open run of a seg's columns.
struct Drawseg {
    const RenderSeg* seg = nullptr;
    SubsectorId subsector{};
    Run columns;
    Vec2 left, right;                 // the seg's ends, in view space
    float scale = 0, scale_step = 0;  // pixels to a map unit, at the first column
    OptionalId<VisplaneId> ceiling, floor;
    Silhouette silhouette;
    std::size_t first_rows = 0;

    [[nodiscard]] float scale_at(int column) const {
        return scale + scale_step * static_cast<float>(column - columns.first);
    }
};

struct Vissprite {
    const RenderLevel::Actor* actor = nullptr;
    const RenderLevel::SpriteRotation* rotation = nullptr;
    Vec2 at;  // in view space
    double scale = 0;
    Run columns;  // not cut to the screen
};

// The result of a traversal. Its drawsegs, rows and sprites are kept only on request.
struct FrameLayout {
    Camera camera;
    FrameCounts counts;
    Table<VisplaneId, VisplaneKeyId> visplanes;
    std::vector<Drawseg> drawsegs;  // near to far
    std::vector<Rows> rows;
    std::vector<Vissprite> sprites;

    [[nodiscard]] int row(const Drawseg& drawseg, int column, Floats Rows::*which) const {
        const auto quad = static_cast<std::size_t>(column / lanes - drawseg.columns.first / lanes);
        return static_cast<int>((rows[drawseg.first_rows + quad].*which)[column % lanes]);
    }
};

class BspTraversal {
public:
    // `wall_counts` saves a third of the time, and gives 0 for the visplanes and the unclaimed pixels.
    enum class Keep : std::uint8_t { wall_counts, counts, everything };

    BspTraversal(const RenderLevel& render_level, Keep keep);

    void set_keep(Keep keep) { keep_ = keep; }
    // To another of make_render_states. The last view then takes half the time again, unless other segs occlude it.
    void set_state(const RenderLevel& render_level);

    // The result is valid until the next call.
    const FrameLayout& run(const View& view, ScreenSize size);
    // Whether the last run entered a sector, or drew a seg that has it behind.
    [[nodiscard]] bool has_met(SectorId sector) const {
        return sector_valid_counts_[number(sector)] == valid_count_ ||
               far_valid_counts_[number(sector)] == valid_count_;
    }

private:
    void start(const View& view, ScreenSize size);
    template <class Vector>
    void traverse(bool has_segs);
    void traverse_with_avx2(bool has_segs);
    void enter(SubsectorId id);
    void add_sprite(const RenderLevel::Actor& actor);
    template <class Vector>
    void add_drawseg(Drawseg drawseg);
    template <class Vector>
    void add_to_planes(Drawseg& drawseg);
    template <class Vector>
    void clip(const Drawseg& drawseg);

    VisplaneId add_visplane(VisplaneKeyId key);
    VisplaneId find_visplane(VisplaneKeyId key);
    VisplaneId check_visplane(VisplaneId current, Run columns);
    ColumnBits* used_columns(OptionalId<VisplaneId> visplane);

    const RenderLevel* render_level_;
    Keep keep_;
    FrameLayout layout_;
    VisibleSegs visible_;
    std::vector<float> open_top_, open_end_;  // the rows that are still open in each column
    std::vector<ColumnBits> has_open_rows_;

    std::size_t words_ = 0;
    std::vector<ColumnBits> used_;  // `words_` for no visplane, and then for each
    Table<VisplaneKeyId, OptionalId<VisplaneId>> first_visplanes_;
    std::vector<std::uint64_t> sector_valid_counts_;  // the traversal that last added each sector's things
    std::vector<std::uint64_t> far_valid_counts_;     // the one that last had it behind a drawseg
    std::uint64_t valid_count_ = 0;

    OptionalId<VisplaneId> floor_, ceiling_;
};

}  // namespace cleave::detail::inline render
