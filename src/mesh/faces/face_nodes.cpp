#include "mesh/faces/face_nodes.hpp"

#include <fmt/core.h>

#include "level/line_keys.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline mesh {
namespace {

const char* kind_name(FaceKind kind) {
    switch (kind) {
        case FaceKind::floor:
            return "floor";
        case FaceKind::ceiling:
            return "ceiling";
        case FaceKind::upper:
            return "upper";
        case FaceKind::middle:
            return "middle";
        case FaceKind::lower:
            return "lower";
        case FaceKind::masked:
            return "masked";
        case FaceKind::floor_3d_top:
            return "slab_top";
        case FaceKind::floor_3d_bottom:
            return "slab_bottom";
        case FaceKind::floor_3d_side:
            return "slab_side";
        case FaceKind::polyobject:
            break;
    }
    return "polyobject";
}

std::string surface_name(const Face& face) {
    std::string name =
        face.line ? fmt::format("line_{}_{}_{}", face.line.code(), side_name(face.facing), kind_name(face.kind))
                  : fmt::format("sector_{}_{}", number(face.sector), kind_name(face.kind));
    const bool is_floor_3d = face.kind == FaceKind::floor_3d_top || face.kind == FaceKind::floor_3d_bottom ||
                             face.kind == FaceKind::floor_3d_side;
    return is_floor_3d && face.other ? fmt::format("{}_{}", name, face.other.code()) : name;
}

}  // namespace

FaceNodes::FaceNodes(const Level& level, const MeshOptions& options)
    : level_(&level), options_(&options), nodes_{{.name = level.name()}} {}

std::optional<SceneNodeId> FaceNodes::node_for(const Face& face) {
    if (!options_->ceilings && face.kind == FaceKind::ceiling) return std::nullopt;
    if ((!options_->sky || options_->sky_dome) && face.material.is_sky) return std::nullopt;
    if (!face.rig && options_->objects == ObjectPer::level && !options_->collision && !face.is_beyond_horizon)
        return root;

    // MovingParts puts a name before a moving node's suffix.
    std::string name = face.rig ? "" : name_for(face);
    if (options_->collision) name += blocks_player(face) ? "-col" : "_passable";
    std::string key = face.rig ? fmt::format("{}{}", face.rig.code(), name) : name;
    const auto [known, is_new] = by_name_.try_emplace(std::move(key), static_cast<SceneNodeId>(nodes_.size()));
    if (is_new) nodes_.push_back({.name = std::move(name), .parent = root, .rig = face.rig});
    return known->second;
}

// Water, vines and fake walls are walked through.
bool FaceNodes::blocks_player(const Face& face) const {
    if (face.is_passable) return false;
    if (face.kind != FaceKind::masked || !face.line) return true;
    constexpr std::uint32_t barriers = player_blocking_flags | mask(LineFlag::railing);
    return (level_->lines[*face.line].flags & barriers) != 0 || line_has(*level_, *face.line, "midtex3d");
}

std::string FaceNodes::name_for(const Face& face) const {
    if (face.is_beyond_horizon) return "horizon";
    if (options_->objects == ObjectPer::level) return "level";
    return options_->objects == ObjectPer::sector ? fmt::format("sector_{}", number(face.sector)) : surface_name(face);
}

}  // namespace cleave::detail::inline mesh
