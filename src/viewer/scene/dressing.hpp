// How a facet looks at one instant, and its vertices then.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "viewer/scene/scenery.hpp"

namespace cleave::detail::inline viewer {

struct SceneryVertex {
    float x = 0, y = 0, z = 0;
    float across = 0;    // to the viewer's right, for a billboard
    float u = 0, v = 0;  // in repeats of the picture; for a sky, repeats to a map unit
    std::uint32_t first_texel = 0;
    std::uint16_t width = 0, height = 0;
    std::array<std::uint8_t, 4> tint{};  // the light's colour, or a sky's zenith; and the opacity
    std::uint16_t darkness = 0;          // the row of COLORMAP at no nearness, which may be past the last
    std::uint16_t is_plane = 0;
};

// In the order in which they are drawn.
enum class Coat : std::uint8_t { opaque, sky, masked, blended };

// A facet's vertices change only when this does.
struct Attire {
    SwatchId swatch{};
    Coat coat{};
    bool is_mirrored = false;
    std::uint16_t darkness = 0;
    float lift = 0;                  // of the facet, or of a live wall's texture
    float shift_u = 0, shift_v = 0;  // in map units of the picture
    std::array<float, 4> edges{};    // a live wall's heights, anticlockwise from the bottom left
    std::array<float, 3> pose{};     // a polyobject's place and angle
    bool operator==(const Attire&) const = default;
};

// For one frame. It points to all that it is given.
class Dresser {
public:
    Dresser(const Scenery& scenery, const View& eye, const Moment& moment, const SceneryStyle& style,
            const std::vector<bool>& taken);

    // Nothing if it is not there at this moment.
    [[nodiscard]] std::optional<Attire> attire(const Facet& facet) const;
    void add_vertices(const Facet& facet, const Attire& attire, std::vector<SceneryVertex>& vertices) const;

private:
    [[nodiscard]] std::optional<Attire> attire(const Billboard& billboard) const;
    [[nodiscard]] double lift_of(PlaneOf plane) const {
        return plane.height(moment_.heights) - plane.height(scenery_.start);
    }
    [[nodiscard]] bool is_stirred(const MovingWall& wall) const;
    [[nodiscard]] bool cut(const MovingWall& wall, Attire& attire) const;
    [[nodiscard]] std::uint16_t darkness(int light, OptionalId<SectorId> light_sector) const;
    [[nodiscard]] SwatchId swatch_of(const Facet& facet, const Face& face) const;
    [[nodiscard]] Vec2 scroll_of(const Facet& facet, const Face& face, const TextureMapping& mapping) const;
    void add_billboard(const Billboard& billboard, const Attire& attire, SceneryVertex vertex,
                       std::vector<SceneryVertex>& vertices) const;

    const Scenery& scenery_;
    const View& eye_;
    const Moment& moment_;
    const SceneryStyle& style_;
    const std::vector<bool>& taken_;
    std::vector<const WallScroll*> wall_scrolls_;  // by side
    std::vector<const FlatScroll*> flat_scrolls_;  // by sector
};

}  // namespace cleave::detail::inline viewer
