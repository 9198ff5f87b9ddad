#include "render/frame_picture.hpp"

#include <algorithm>
#include <array>

namespace cleave::detail::inline render {
namespace {

struct IndexedFrame {
    ByteBuffer indices;
    std::vector<Rgba> colours;
    ByteBuffer claims;  // if they were asked for: 0 where nothing is drawn
    Rgba mark;          // the colour of those pixels

    [[nodiscard]] bool is_marked(std::size_t pixel) const { return !claims.empty() && claims[pixel] == 0; }

    [[nodiscard]] std::vector<Rgba> pixels() const {
        std::vector<Rgba> all(indices.size());
        for (std::size_t pixel = 0; pixel < all.size(); ++pixel)
            all[pixel] = is_marked(pixel) ? mark : colours[indices[pixel]];
        return all;
    }

    // Gives the mark an index that the frame does not use. False if it uses them all.
    bool index_the_mark() {
        std::array<bool, 256> is_used{};
        for (const std::uint8_t index : indices) is_used.at(index) = true;
        const auto spare = static_cast<std::size_t>(std::ranges::find(is_used, false) - is_used.begin());
        if (spare == is_used.size()) return false;
        colours[spare] = mark;
        for (std::size_t pixel = 0; pixel < indices.size(); ++pixel) {
            if (is_marked(pixel)) indices[pixel] = static_cast<std::uint8_t>(spare);
        }
        return true;
    }
};

IndexedFrame draw_indexed(Renderer& renderer, const View& view, FrameOptions frame,
                          std::optional<std::uint32_t> unclaimed, ThreadPool& pool) {
    IndexedFrame drawn{.indices = frame_buffer(frame)};
    renderer.draw(view, frame, drawn.indices, pool);
    for (const Rgb colour : renderer.palette(frame.paint))
        drawn.colours.push_back({colour.red, colour.green, colour.blue});
    if (!unclaimed) return drawn;

    // A texture may use any index, so a second frame says which pixels were claimed.
    frame.paint = Paint::visplanes;
    drawn.claims = frame_buffer(frame);
    renderer.draw(view, frame, drawn.claims, pool);
    drawn.mark = {static_cast<std::uint8_t>(*unclaimed >> 16), static_cast<std::uint8_t>(*unclaimed >> 8),
                  static_cast<std::uint8_t>(*unclaimed)};
    return drawn;
}

}  // namespace

std::vector<Rgba> draw_pixels(Renderer& renderer, const View& view, FrameOptions frame,
                              std::optional<std::uint32_t> unclaimed, ThreadPool& pool) {
    return draw_indexed(renderer, view, frame, unclaimed, pool).pixels();
}

ByteBuffer draw_png(Renderer& renderer, const View& view, const FrameOptions& frame,
                    std::optional<std::uint32_t> unclaimed, ThreadPool& pool) {
    const auto width = static_cast<std::uint32_t>(frame.size.width),
               height = static_cast<std::uint32_t>(frame.size.height);
    IndexedFrame drawn = draw_indexed(renderer, view, frame, unclaimed, pool);
    if (unclaimed && !drawn.index_the_mark()) return encode_png(width, height, drawn.pixels());
    return encode_indexed_png(width, height, drawn.indices, drawn.colours);
}

}  // namespace cleave::detail::inline render
