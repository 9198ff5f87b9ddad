#include "mesh/faces/face_sink.hpp"

#include <bit>

#include "mesh/degenerate_triangles.hpp"

namespace cleave::detail::inline mesh {
namespace {

std::size_t hash(std::uint32_t batch, const MeshVertex& vertex) {
    std::uint64_t mixed = batch;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint32_t, sizeof vertex / 4>>(vertex)) {
        mixed = std::rotl(mixed, 23) + word;
    }
    mixed = (mixed ^ mixed >> 32) * 0x9E37'79B9'7F4A'7C15U;
    mixed = (mixed ^ mixed >> 32) * 0x9E37'79B9'7F4A'7C15U;
    return mixed >> 32;
}

ListedCorner listed(const Corner& corner) {
    return {to_float(to_units(corner.at.x)), to_float(to_units(corner.at.y)), to_float(corner.height),
            to_float(corner.column), to_float(corner.row)};
}

bool is_same_part(const Face& a, const Face& b) {
    return a.kind == b.kind && a.sector == b.sector && a.line == b.line && a.facing == b.facing && a.other == b.other &&
           a.material.id == b.material.id;
}

void list_face(FaceList& list, const Face& face) {
    ListedFace& made =
        list.faces.emplace_back(ListedFace{.face = face,
                                           .first_corner = static_cast<std::uint32_t>(list.corners.size()),
                                           .first_index = static_cast<std::uint32_t>(list.indices.size())});
    if (!list.dynamic_walls.empty() && is_same_part(list.dynamic_walls.rows.back().face, face))
        made.dynamic_wall = DynamicWallId{list.dynamic_walls.size() - 1};
}

}  // namespace

FaceSink::FaceSink(const Level& level, const MeshOptions& options, std::size_t edge_count)
    : scale_(MeshScale::chosen_by(options)),
      is_full_bright_(options.full_bright),
      nodes_(level, options),
      slots_(std::bit_ceil(16 * (edge_count + 1))) {}  // real maps have about seven vertices to an edge

FaceSink::FaceSink(const Level& level, const MeshOptions& options, FaceList& list) : FaceSink(level, options, 0) {
    list_ = &list;
}

void FaceSink::add_dynamic_wall(const Face& face, const std::array<Corner, 2>& ends, double scale_y,
                                const MovingWall& bounds) {
    list_->dynamic_walls.add({face, {listed(ends[0]), listed(ends[1])}, scale_y, bounds});
}

bool FaceSink::begin(const Face& face) {
    if (list_ != nullptr) {
        list_face(*list_, face);
        return true;
    }
    const std::optional<SceneNodeId> node = nodes_.node_for(face);
    if (!node) return false;
    material_ = face.material;
    colour_ = linear_colour(material_.is_sky || is_full_bright_ ? Light{} : face.light);
    const auto [known, is_new] = batch_ids_.try_emplace(std::uint64_t{number(*node)} << 32 | number(material_.id));
    if (is_new) known->second = batches_.add({*node, {.material = material_.id}});
    batch_ = known->second;
    return true;
}

std::uint32_t FaceSink::vertex(const Corner& corner) {
    if (list_ != nullptr) {
        list_->corners.push_back(listed(corner));
        return list_->faces.back().corner_count++;
    }
    if (2 * vertex_count_ >= slots_.size()) grow();

    const MeshVertex made{.position = scale_.of(corner.at, corner.height),
                          .uv = {to_float(corner.column / material_.width), to_float(corner.row / material_.height)},
                          .colour = colour_};
    Slot& slot = slot_for(batch_, made);
    if (!slot.batch) {
        std::vector<MeshVertex>& vertices = batches_[batch_].primitive.vertices;
        slot = {batch_, static_cast<std::uint32_t>(vertices.size())};
        vertices.push_back(made);
        ++vertex_count_;
    }
    return slot.vertex;
}

void FaceSink::triangle(std::array<std::uint32_t, 3> vertices) {
    if (list_ != nullptr) list_->faces.back().index_count += 3;
    std::vector<std::uint32_t>& indices = list_ != nullptr ? list_->indices : batches_[batch_].primitive.indices;
    for (const std::uint32_t vertex : vertices) indices.push_back(vertex);
}

std::vector<SceneNode> FaceSink::finish() && {
    std::vector<SceneNode> nodes = std::move(nodes_).finish();
    for (Batch& batch : batches_.rows) {
        if (!batch.primitive.indices.empty())
            nodes[number(batch.node)].primitives.push_back(std::move(batch.primitive));
    }
    remove_degenerate_triangles(nodes, scale_.across);
    return nodes;
}

FaceSink::Slot& FaceSink::slot_for(BatchId batch, const MeshVertex& vertex) {
    const std::vector<MeshVertex>& vertices = batches_[batch].primitive.vertices;
    for (std::size_t probe = hash(number(batch), vertex);; ++probe) {
        Slot& slot = slots_[probe & (slots_.size() - 1)];
        if (!slot.batch || (*slot.batch == batch && vertices[slot.vertex] == vertex)) return slot;
    }
}

void FaceSink::grow() {
    slots_.assign(2 * slots_.size(), {});
    for (const BatchId batch : batches_.ids()) {
        const std::vector<MeshVertex>& vertices = batches_[batch].primitive.vertices;
        for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex)
            slot_for(batch, vertices[vertex]) = {batch, vertex};
    }
}

}  // namespace cleave::detail::inline mesh
