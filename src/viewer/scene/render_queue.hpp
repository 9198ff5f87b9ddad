// Decides for each frame what to upload to the GPU and what to draw. It makes no OpenGL call.
#pragma once

#include <optional>
#include <vector>

#include "viewer/scene/culling.hpp"
#include "viewer/scene/projection.hpp"
#include "viewer/scene/vertex_builder.hpp"

namespace cleave::detail::inline viewer {

struct RenderQueue {
    // The next `count` of `new_vertices` go to `first` in the vertex buffer.
    struct VertexUpload {
        std::uint32_t first = 0, count = 0;
    };
    // One draw call.
    struct DrawCall {
        RenderPass pass{};
        TextureSlotId slot{};  // of its first triangle; of all of them, if the style is filtered
        std::uint32_t first_index = 0, index_count = 0;
    };

    Projection projection;
    std::vector<GpuVertex> new_vertices;
    std::vector<VertexUpload> uploads;
    std::vector<TextureSlotId> slots;  // all that are drawn, each once
    std::vector<std::uint32_t> indices;
    bool has_new_indices = false;
    std::vector<DrawCall> draw_calls;  // opaque from near to far, then translucent from far to near
};

// A surface gets its range of the vertex buffer, which holds `vertex_count`, when it is first visible.
class RenderQueueBuilder {
public:
    explicit RenderQueueBuilder(GpuLevel gpu_level);

    [[nodiscard]] const GpuLevel& gpu_level() const { return gpu_level_; }

    // `world_state` must be of the same level. The queue is valid until the next call, and each one must be executed.
    const RenderQueue& build(const View& eye, ScreenSize size, const WorldState& world_state,
                             const DrawStyle& style = {}, const std::vector<bool>& taken = {});

    // Column-major palette indices, with 256 added to a transparent texel.
    std::vector<std::uint16_t> texels_of(TextureSlotId slot);

private:
    struct CachedSurface {
        SurfaceState state;
        std::uint32_t first_vertex = 0;
    };
    struct SurfaceRecord {
        std::uint32_t frame = 0;   // in which it was last updated
        std::uint32_t cached = 0;  // its index in `cache_` plus 1; 0 until it is first visible
        bool is_visible = false;
    };
    struct QueuedBatch {
        Culler::VisibleBatch visible;
        TextureSlotId slot{};
        std::uint32_t first_vertex = 0;
    };

    const CachedSurface* update_surface(SurfaceId surface, const VertexBuilder& builder);
    void sort_passes(bool by_texture);
    void add_draw_calls(RenderPass pass, bool by_texture);

    GpuLevel gpu_level_;
    Culler culler_;
    View eye_;
    std::uint32_t frame_ = 0;
    Table<SurfaceId, SurfaceRecord> records_;
    Table<TextureSlotId, std::uint32_t> last_used_;  // the frame
    std::vector<CachedSurface> cache_;
    std::uint32_t used_vertices_ = 0;
    std::array<std::vector<QueuedBatch>, 4> queued_;  // by pass
    std::vector<std::uint32_t> old_indices_;
    RenderQueue queue_;
};

}  // namespace cleave::detail::inline viewer
