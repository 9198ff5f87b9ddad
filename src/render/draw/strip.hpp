// Paints a frame one vertical strip at a time. Walls go into a column-major buffer, which is then transposed for the
// planes and sprites.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "render/draw/draw_columns.hpp"
#include "render/draw/draw_list.hpp"

namespace cleave::detail::inline render {

class Strip {
public:
    void paint(const DrawList& draw_list, int first_column, std::span<std::uint8_t> frame);

private:
    // The columns that one drawseg marked in one visplane.
    struct PlaneMark {
        VisplaneId visplane{};
        const Colormap* tint = nullptr;
        std::size_t drawseg = 0;
        bool is_floor = false;
    };
    // A drawseg that reaches into the strip.
    struct StripSeg {
        std::size_t drawseg = 0;
        Run columns;
        std::bitset<strip_width> masked_done;
    };
    // One column of a wall part or of a sprite.
    struct TextureColumn {
        const IndexedTexture* texture = nullptr;
        std::size_t start = 0;
        double top = 0, step = 0;            // the row where texel 0 starts, and texels to a row
        const Colormap* colormap = nullptr;  // null for the fuzz effect
        bool wraps = false;
    };

    void gather();
    void transpose();
    [[nodiscard]] std::span<std::uint8_t> column_pixels(int column, Run rows);
    [[nodiscard]] std::uint8_t& pixel(int column, int row) {
        return by_row_[static_cast<std::size_t>(row) * strip_width + slot(column)];
    }
    [[nodiscard]] std::size_t slot(int column) const { return static_cast<std::size_t>(column - columns_.first); }
    [[nodiscard]] const Colormap* tint(std::size_t drawseg, OptionalId<VisplaneId> visplane) const;

    [[nodiscard]] TextureColumn wall_column(std::size_t drawseg, const TexturedPart& part, int column) const;
    void paint_wall(const StripSeg& strip_seg);

    [[nodiscard]] Run rows_of(const PlaneMark& mark, int column) const;
    void paint_sky(const PlaneMark& mark);
    void paint_planes();
    void paint_plane(std::span<const PlaneMark> marks);
    void paint_span(const PlaneMark& mark, int row, Run columns);

    void paint_masked(StripSeg& strip_seg, Run columns);
    void clip_sprite(const Vissprite& sprite, Run columns);
    void paint_sprite(const TexturedSprite& sprite);
    void paint_masked_column(const TextureColumn& texture_column, int column, Run open);

    const DrawList* list_ = nullptr;
    const FrameLayout* layout_ = nullptr;
    Run columns_;
    std::size_t stride_ = 0;
    ByteBuffer by_column_, by_row_;
    std::vector<StripSeg> segs_;
    std::vector<PlaneMark> marks_;
    std::array<Run, strip_width + 1> open_{};  // in each column, the rows of the plane or sprite at hand
    std::vector<int> span_starts_;
};

}  // namespace cleave::detail::inline render
