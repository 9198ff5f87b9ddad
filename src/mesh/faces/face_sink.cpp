#include "mesh/faces/face_sink.hpp"

#include <utility>

#include "mesh/degenerate_triangles.hpp"
#include "mesh/weld.hpp"

namespace cleave::detail::inline mesh {
namespace {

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

FaceSink::FaceSink(const Level& level, const MeshOptions& options)
    : scale_(MeshScale::chosen_by(options)), is_full_bright_(options.full_bright), nodes_(level, options) {}

FaceSink::FaceSink(const Level& level, const MeshOptions& options, FaceList& list) : FaceSink(level, options) {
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
    const Light light = material_.is_sky || is_full_bright_ ? Light{} : face.light;
    if (std::exchange(light_, light) != light) colour_ = linear_colour(light);
    batch_ = batch_for(*node, material_.id);
    return true;
}

FaceSink::BatchId FaceSink::batch_for(SceneNodeId node, MaterialId material) {
    if (number(material) >= last_batches_.size()) last_batches_.resize(number(material) + 1);
    OptionalId<BatchId>& last = last_batches_[number(material)];
    if (last && batches_[*last].node == node) return *last;
    const auto [known, is_new] = batch_ids_.try_emplace(std::uint64_t{number(node)} << 32 | number(material));
    if (is_new) known->second = batches_.add({node, {.material = material}});
    if (is_new && node == FaceNodes::root) {
        constexpr std::size_t usual_least = 96;
        batches_[known->second].primitive.vertices.reserve(usual_least);
        batches_[known->second].primitive.indices.reserve(2 * usual_least);
    }
    last = known->second;
    return *last;
}

std::uint32_t FaceSink::vertex(const Corner& corner) {
    if (list_ != nullptr) {
        list_->corners.push_back(listed(corner));
        return list_->faces.back().corner_count++;
    }
    std::vector<MeshVertex>& vertices = batches_[batch_].primitive.vertices;
    MeshVertex& made = vertices.emplace_back();
    made.position = scale_.of(corner.at, corner.height);
    made.uv = {to_float(corner.column / material_.width), to_float(corner.row / material_.height)};
    made.colour = colour_;
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

void FaceSink::triangle(std::array<std::uint32_t, 3> vertices) {
    if (list_ != nullptr) list_->faces.back().index_count += 3;
    std::vector<std::uint32_t>& indices = list_ != nullptr ? list_->indices : batches_[batch_].primitive.indices;
    for (const std::uint32_t vertex : vertices) indices.push_back(vertex);
}

void FaceSink::triangles(std::span<const std::uint32_t> corners, std::uint32_t first, bool is_reversed) {
    if (list_ != nullptr) list_->faces.back().index_count += static_cast<std::uint32_t>(corners.size());
    std::vector<std::uint32_t>& indices = list_ != nullptr ? list_->indices : batches_[batch_].primitive.indices;
    indices.resize(indices.size() + corners.size());
    const std::span<std::uint32_t> added = std::span(indices).last(corners.size());
    const std::size_t lead = is_reversed ? 2 : 0;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        added[at] = first + corners[at + lead];
        added[at + 1] = first + corners[at + 1];
        added[at + 2] = first + corners[at + 2 - lead];
    }
}

std::vector<SceneNode> FaceSink::finish() && {
    std::vector<SceneNode> nodes = std::move(nodes_).finish();
    for (Batch& batch : batches_.rows) {
        if (batch.primitive.indices.empty()) continue;
        weld_vertices(batch.primitive);
        nodes[number(batch.node)].primitives.push_back(std::move(batch.primitive));
    }
    remove_degenerate_triangles(nodes, scale_.across);
    return nodes;
}

}  // namespace cleave::detail::inline mesh
