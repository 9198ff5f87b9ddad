#include "viewer/scene/render_queue.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline viewer {
RenderQueueBuilder::RenderQueueBuilder(GpuLevel gpu_level)
    : gpu_level_(std::move(gpu_level)),
      records_{std::vector<SurfaceRecord>(gpu_level_.surfaces.size())},
      last_used_{std::vector<std::uint32_t>(gpu_level_.slots.size())} {}

const RenderQueueBuilder::CachedSurface* RenderQueueBuilder::update_surface(SurfaceId surface,
                                                                            const VertexBuilder& builder) {
    SurfaceRecord& record = records_[surface];
    if (record.frame == frame_) return record.is_visible ? &cache_[record.cached - 1] : nullptr;
    record.frame = frame_;
    const std::optional<SurfaceState> state = builder.state_of(gpu_level_.surfaces[surface]);
    record.is_visible = state.has_value();
    if (!state) return nullptr;
    if (std::exchange(last_used_[state->slot], frame_) != frame_) queue_.slots.push_back(state->slot);

    const bool is_new = record.cached == 0;
    if (is_new) {
        cache_.push_back({.first_vertex = used_vertices_});
        record.cached = static_cast<std::uint32_t>(cache_.size());
    }
    CachedSurface& cached = cache_[record.cached - 1];
    if (!is_new && cached.state == *state) return &cached;
    cached.state = *state;

    const std::size_t before = queue_.new_vertices.size();
    builder.add_vertices(gpu_level_.surfaces[surface], *state, queue_.new_vertices);
    const auto added = static_cast<std::uint32_t>(queue_.new_vertices.size() - before);
    if (is_new) used_vertices_ += added;
    if (queue_.uploads.empty() || queue_.uploads.back().first + queue_.uploads.back().count != cached.first_vertex)
        queue_.uploads.push_back({.first = cached.first_vertex});
    queue_.uploads.back().count += added;
    return &cached;
}

void RenderQueueBuilder::sort_passes(bool by_texture) {
    if (by_texture) {
        for (const RenderPass pass : {RenderPass::opaque, RenderPass::sky, RenderPass::masked})
            std::ranges::stable_sort(queued_[number(pass)], {}, &QueuedBatch::slot);
    }
    // The BSP tree orders the subsectors; within one, sort by distance.
    std::ranges::stable_sort(queued_[number(RenderPass::blended)], std::greater(), [&](const QueuedBatch& queued) {
        const Batch& batch = gpu_level_.batches[queued.visible.batch];
        const double x = (batch.box.west + batch.box.east) / 2 - eye_.x,
                     y = (batch.box.south + batch.box.north) / 2 - eye_.y;
        const double z = batch.height - eye_.z;
        return std::pair(queued.visible.rank, x * x + y * y + z * z);
    });
}

void RenderQueueBuilder::add_draw_calls(RenderPass pass, bool by_texture) {
    for (const QueuedBatch& queued : queued_[number(pass)]) {
        if (queue_.draw_calls.empty() || queue_.draw_calls.back().pass != pass ||
            (by_texture && queue_.draw_calls.back().slot != queued.slot))
            queue_.draw_calls.push_back({pass, queued.slot, static_cast<std::uint32_t>(queue_.indices.size())});
        const Batch& batch = gpu_level_.batches[queued.visible.batch];
        for (const std::uint32_t index :
             std::span(gpu_level_.model.indices).subspan(batch.first_index, batch.index_count))
            queue_.indices.push_back(queued.first_vertex + index);
        queue_.draw_calls.back().index_count += batch.index_count;
    }
}

const RenderQueue& RenderQueueBuilder::build(const View& eye, ScreenSize size, const WorldState& world_state,
                                             const DrawStyle& style, const std::vector<bool>& taken) {
    if (world_state.heights.size() != gpu_level_.start.size() ||
        world_state.appearance.size() != gpu_level_.start.size() ||
        world_state.polyobjects.size() != gpu_level_.polyobjects.size())
        throw Error("the world state to be drawn belongs to another level");
    ++frame_;
    eye_ = eye;
    queue_.projection = projection_for(eye, size, style.shears);
    queue_.new_vertices.clear();
    queue_.uploads.clear();
    queue_.slots.clear();
    queue_.draw_calls.clear();
    std::swap(queue_.indices, old_indices_);
    queue_.indices.clear();
    for (std::vector<QueuedBatch>& each : queued_) each.clear();

    const VertexBuilder builder(gpu_level_, eye, world_state, style, taken);
    for (const Culler::VisibleBatch visible :
         culler_.cull(gpu_level_, eye, queue_.projection.half_field, world_state)) {
        if (const CachedSurface* cached = update_surface(gpu_level_.batches[visible.batch].surface, builder))
            queued_[number(cached->state.pass)].push_back({visible, cached->state.slot, cached->first_vertex});
    }
    sort_passes(style.is_filtered);
    for (const RenderPass pass : {RenderPass::opaque, RenderPass::sky, RenderPass::masked, RenderPass::blended})
        add_draw_calls(pass, style.is_filtered);
    queue_.has_new_indices = queue_.indices != old_indices_;
    return queue_;
}

std::vector<std::uint16_t> RenderQueueBuilder::texels_of(TextureSlotId slot) {
    if (!gpu_level_.indexed_textures) return {};
    const render::IndexedTexture& indexed = gpu_level_.indexed_textures->of(gpu_level_.slots[slot].texture);
    std::vector<std::uint16_t> texels(indexed.texels.size());
    for (std::size_t at = 0; at < texels.size(); ++at)
        texels[at] = static_cast<std::uint16_t>(indexed.texels[at] + (indexed.opaque[at] != 0 ? 0 : 256));
    return texels;
}

}  // namespace cleave::detail::inline viewer
