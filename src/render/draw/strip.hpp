// Paints a frame one upright strip at a time. Walls go into a buffer that holds each column in one piece, and that is
// then turned into rows for the planes and sprites.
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
    void paint(const Script& script, int first_column, std::span<std::uint8_t> frame);

private:
    // What one drawseg gave to one visplane.
    struct Mark {
        VisplaneId visplane{};
        const Colormap* tint = nullptr;
        std::size_t drawseg = 0;
        bool is_floor = false;
    };
    // A drawseg that reaches into the strip.
    struct Crossing {
        std::size_t drawseg = 0;
        Run columns;
        std::bitset<strip_width> masked_done;
    };
    // One column of a wall part or of a sprite.
    struct Post {
        const IndexedTexture* skin = nullptr;
        std::size_t start = 0;
        double top = 0, step = 0;            // the row where texel 0 starts, and texels to a row
        const Colormap* colormap = nullptr;  // null darkens and jumbles what is behind
        bool wraps = false;
    };

    void gather();
    void turn();
    [[nodiscard]] std::span<std::uint8_t> column_pixels(int column, Run rows);
    [[nodiscard]] std::uint8_t& pixel(int column, int row) {
        return by_row_[static_cast<std::size_t>(row) * strip_width + slot(column)];
    }
    [[nodiscard]] std::size_t slot(int column) const { return static_cast<std::size_t>(column - columns_.first); }
    [[nodiscard]] const Colormap* tint(std::size_t drawseg, OptionalId<VisplaneId> visplane) const;

    [[nodiscard]] Post wall_post(std::size_t drawseg, const DressedPart& part, int column) const;
    void paint_wall(const Crossing& crossing);

    [[nodiscard]] Run rows_of(const Mark& mark, int column) const;
    void paint_sky(const Mark& mark);
    void paint_planes();
    void paint_plane(std::span<const Mark> marks);
    void paint_span(const Mark& mark, int row, Run columns);

    void paint_masked(Crossing& crossing, Run columns);
    void clip_sprite(const Vissprite& sprite, Run columns);
    void paint_sprite(const DressedSprite& sprite);
    void paint_post(const Post& post, int column, Run open);

    const Script* script_ = nullptr;
    const Layout* layout_ = nullptr;
    Run columns_;
    std::size_t stride_ = 0;
    ByteBuffer by_column_, by_row_;
    std::vector<Crossing> crossings_;
    std::vector<Mark> marks_;
    std::array<Run, strip_width + 1> open_{};  // in each column, the rows of the plane or sprite at hand
    std::vector<int> span_starts_;
};

}  // namespace cleave::detail::inline render
