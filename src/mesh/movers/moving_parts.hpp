// The nodes of a scene that move, and what they follow.
#pragma once

#include <map>
#include <vector>

#include "mesh/movers/moving_walls.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

class MovingParts {
public:
    // The level must outlive it. With `has_ceilings`, a wall may extend above them unseen.
    MovingParts(const Level& level, std::vector<Mover> movers, bool has_ceilings);

    [[nodiscard]] const RestHeights& rest_heights() const { return rest_heights_; }
    [[nodiscard]] const SectorStates& start() const { return start_; }
    [[nodiscard]] bool has_ceilings() const { return has_ceilings_; }
    [[nodiscard]] bool moves(SectorId sector) const {
        return rest_heights_.moves({sector, SectorPlane::floor}) || rest_heights_.moves({sector, SectorPlane::ceiling});
    }

    // From now on, assumes that a running game can move a plane to any height, even one that no mover of the level
    // moves.
    void make_dynamic();
    [[nodiscard]] bool is_dynamic() const { return !may_move_.empty(); }
    [[nodiscard]] bool may_move(SectorId sector) const {
        return moves(sector) || (is_dynamic() && may_move_[number(sector)]);
    }
    [[nodiscard]] const Table<RigId, Rig>& rigs() const { return rigs_; }

    // Nothing for what is static.
    OptionalId<RigId> id_of(const Rig& rig);
    OptionalId<RigId> id_of(PlaneOf plane);

    // Names the nodes that the level's faces were put in. `root` is their parent.
    void name_nodes(Scene& scene, SceneNodeId root);
    // Call after `name_nodes`. The parent for things that follow a plane, or nothing if the plane is static.
    OptionalId<SceneNodeId> node_following(Scene& scene, PlaneOf plane);
    // Call last. `up` is model units per map unit of height.
    void add_animations(Scene& scene, double up) &&;

private:
    std::string new_name(const Rig& rig);

    const Level* level_;
    std::vector<Mover> movers_;
    bool has_ceilings_;
    SectorStates start_;
    RestHeights rest_heights_;
    std::vector<bool> may_move_;  // for each sector, after make_dynamic
    Table<RigId, Rig> rigs_;
    std::map<Rig, RigId> ids_;
    SceneNodeId root_{};
    std::map<RigId, SceneNodeId> nodes_;
    std::map<PlaneOf, std::string> plane_names_;
    std::map<std::string, int> name_uses_;
};

}  // namespace cleave::detail::inline mesh
