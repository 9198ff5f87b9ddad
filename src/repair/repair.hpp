#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geom/polygon.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline repair {

// Where a supplied texture came from.
enum class TextureSource : std::uint8_t { adjoining_walls, other_part, default_texture };

constexpr std::string_view name_of(TextureSource source) {
    return std::array{"adjoining-walls", "other-part", "default"}[number(source)];
}

// One change to a level. Items have the numbers that they had before it; new ones are numbered on from the last.
struct Repair {
    std::string_view code;  // of the finding that it repairs
    std::string message;
    std::optional<FixedPoint> at;  // nothing if it is to the whole map
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
    std::vector<VertexId> vertices;

    struct Supplied {
        std::string name;
        TextureSource source{};
        bool is_guess = true;
    };
    std::optional<Supplied> texture;
    bool changes_walls = true;  // in their places or sectors, so that the map needs new nodes
};

using Repairs = std::vector<Repair>;

}  // namespace cleave::detail::inline repair
