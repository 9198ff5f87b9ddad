// A surface's state at one instant, and its vertices in that state.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "viewer/scene/gpu_level.hpp"

namespace cleave::detail::inline viewer {

struct GpuVertex {
    float x = 0, y = 0, z = 0;
    float across = 0;    // to the viewer's right, for a billboard
    float u = 0, v = 0;  // in texture repeats; for a sky, repeats per map unit
    std::uint32_t first_texel = 0;
    std::uint16_t width = 0, height = 0;
    std::array<std::uint8_t, 4> tint{};  // the light's colour, or a sky's zenith; and the opacity
    std::uint16_t start_colormap = 0;    // the COLORMAP row at infinite distance, which may be past the last
    std::uint16_t is_plane = 0;
};

// In the order in which they are drawn.
enum class RenderPass : std::uint8_t { opaque, sky, masked, blended };

// A surface's vertices change only when this does.
struct SurfaceState {
    TextureSlotId slot{};
    RenderPass pass{};
    bool is_mirrored = false;
    std::uint16_t start_colormap = 0;
    float lift = 0;                  // the vertical offset of the surface, or of a dynamic wall's texture
    float shift_u = 0, shift_v = 0;  // scrolling, in map units
    std::array<float, 4> edges{};    // a dynamic wall's heights, anticlockwise from the bottom left
    std::array<float, 3> pose{};     // a polyobject's position and angle
    bool operator==(const SurfaceState&) const = default;
};

// For one frame. It keeps references to its arguments.
class VertexBuilder {
public:
    VertexBuilder(const GpuLevel& gpu_level, const View& eye, const WorldState& world_state, const DrawStyle& style,
                  const std::vector<bool>& taken);

    // Nothing if the surface is not drawn in this state.
    [[nodiscard]] std::optional<SurfaceState> state_of(const Surface& surface) const;
    void add_vertices(const Surface& surface, const SurfaceState& state, std::vector<GpuVertex>& vertices) const;

private:
    [[nodiscard]] std::optional<SurfaceState> state_of(const Billboard& billboard) const;
    [[nodiscard]] double plane_offset(PlaneOf plane) const {
        return plane.height(world_state_.heights) - plane.height(gpu_level_.start);
    }
    [[nodiscard]] bool has_moved(const MovingWall& wall) const;
    [[nodiscard]] bool clip_wall(const MovingWall& wall, SurfaceState& state) const;
    [[nodiscard]] std::uint16_t start_colormap(int light, OptionalId<SectorId> light_sector) const;
    [[nodiscard]] TextureSlotId slot_of(const Surface& surface, const Face& face) const;
    [[nodiscard]] Vec2 scroll_of(const Surface& surface, const Face& face, const Texture& texture) const;
    void add_billboard(const Billboard& billboard, const SurfaceState& state, GpuVertex vertex,
                       std::vector<GpuVertex>& vertices) const;

    const GpuLevel& gpu_level_;
    const View& eye_;
    const WorldState& world_state_;
    const DrawStyle& style_;
    const std::vector<bool>& taken_;
    std::vector<const WallScroll*> wall_scrolls_;  // by side
    std::vector<const FlatScroll*> flat_scrolls_;  // by sector
};

}  // namespace cleave::detail::inline viewer
