// What the report needs of a map's art and tree, which are gone by the time that it is written.
#pragma once

#include <vector>

#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

constexpr ScreenSize illustration_size{320, 200};
constexpr std::uint32_t undrawn_colour = 0xFF00FF;
constexpr std::size_t max_illustrations = 500;  // of one map

// Things are drawn only for a finding about them, since one could stand in front of a wall's fault.
inline bool is_shown_with_things(const Finding& finding) {
    return !finding.things.empty();
}

struct ViewPicture {
    ViewPosition view;
    bool has_things = false;
    bool has_undrawn_pixels = false;
    ByteBuffer png;
};

struct Illustrations {
    std::vector<ViewPicture> pictures;
    bool is_stored_tree = false;

    // Null if its view was not drawn.
    [[nodiscard]] const ViewPicture* of(const Finding& finding) const;
};

// Draws the views of the findings that `options` does not ignore, in the tree that players get. `lumps` is null for a
// level that is in no file.
Illustrations illustrate(const Level& level, const Art& art, const MapLumps* lumps, const Findings& findings,
                         const CheckOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline check
