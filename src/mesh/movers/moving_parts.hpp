// The nodes of a scene that move, and what they follow.
#pragma once

#include <map>
#include <vector>

#include "mesh/movers/moving_walls.hpp"
#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

class MovingParts {
public:
    // It points to the level. With `has_ceilings`, a wall may run on above them unseen.
    MovingParts(const Level& level, std::vector<Mover> movers, bool has_ceilings);

    [[nodiscard]] const RestHeights& stops() const { return stops_; }
    [[nodiscard]] const SectorStates& start() const { return start_; }
    [[nodiscard]] bool has_ceilings() const { return has_ceilings_; }
    [[nodiscard]] bool moves(SectorId sector) const {
        return stops_.moves({sector, SectorPlane::floor}) || stops_.moves({sector, SectorPlane::ceiling});
    }

    // From now on, allows for a game that takes planes anywhere, even those that nothing moves as the level starts.
    void make_live();
    [[nodiscard]] bool is_live() const { return !may_move_.empty(); }
    [[nodiscard]] bool may_move(SectorId sector) const {
        return moves(sector) || (is_live() && may_move_[number(sector)]);
    }
    [[nodiscard]] const Table<RigId, Rig>& rigs() const { return rigs_; }

    // Nothing for what stands still.
    OptionalId<RigId> id_of(const Rig& rig);
    OptionalId<RigId> id_of(PlaneOf plane);

    // Names the nodes that the level's faces were put in. `root` is their parent.
    void name_nodes(Scene& scene, SceneNodeId root);
    // After that, a parent for what rides on a plane. Nothing if it stands still.
    OptionalId<SceneNodeId> carrier(Scene& scene, PlaneOf plane);
    // Last of all. `up` is the model's units to a map unit of height.
    void add_animations(Scene& scene, double up) &&;

private:
    std::string new_name(const Rig& rig);

    const Level* level_;
    std::vector<Mover> movers_;
    bool has_ceilings_;
    SectorStates start_;
    RestHeights stops_;
    std::vector<bool> may_move_;  // for each sector, once it is live
    Table<RigId, Rig> rigs_;
    std::map<Rig, RigId> ids_;
    SceneNodeId root_{};
    std::map<RigId, SceneNodeId> nodes_;
    std::map<PlaneOf, std::string> plane_names_;
    std::map<std::string, int> name_uses_;
};

}  // namespace cleave::detail::inline mesh
