#include "mesh/movers/moving_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/movers/may_move.hpp"
#include "mesh/movers/animations.hpp"

namespace cleave::detail::inline mesh {

MovingParts::MovingParts(const Level& level, std::vector<Mover> movers, bool has_ceilings)
    : level_(&level),
      movers_(std::move(movers)),
      has_ceilings_(has_ceilings),
      start_(start_states(level)),
      rest_heights_(level, movers_) {
    for (const Mover& mover : movers_) {
        for (const Motion& motion : mover.motions) {
            const auto [known, is_new] = plane_names_.try_emplace({motion.sector, motion.plane});
            if (is_new) known->second = name_of(motion);
        }
    }
}

void MovingParts::make_dynamic() {
    may_move_ = sectors_that_may_move(*level_);
}

OptionalId<RigId> MovingParts::id_of(const Rig& rig) {
    if (rig.peg.planes.empty() && !rig.is_slat()) return {};
    const auto [known, is_new] = ids_.try_emplace(rig);
    if (is_new) known->second = rigs_.add(rig);
    return known->second;
}

OptionalId<RigId> MovingParts::id_of(PlaneOf plane) {
    if (is_dynamic() && may_move(plane.sector)) return id_of(Rig{.peg = {{plane}}, .peg_height = plane.height(start_)});
    return rest_heights_.moves(plane) ? id_of(rig_following({{plane}}, rest_heights_, start_)) : OptionalId<RigId>();
}

// A rig is named after the first of its planes that moves.
std::string MovingParts::new_name(const Rig& rig) {
    const std::vector<PlaneOf> planes = rig.planes();
    std::string name =
        plane_names_.at(*std::ranges::find_if(planes, [&](PlaneOf each) { return rest_heights_.moves(each); }));
    if (rig.is_slat()) {
        name += "_slat";
    } else if (planes.size() > 1) {
        name += "_middle";
    }
    const int use = ++name_uses_[name];
    return use > 1 || rig.is_slat() ? fmt::format("{}_{}", name, use) : name;
}

void MovingParts::name_nodes(Scene& scene, SceneNodeId root) {
    root_ = root;
    for (const SceneNodeId id : IdRange<SceneNodeId>{static_cast<std::uint32_t>(scene.nodes.size())}) {
        SceneNode& node = scene.nodes[number(id)];
        if (!node.rig) continue;
        node.name.insert(0, new_name(rigs_[*node.rig]));
        nodes_.try_emplace(*node.rig, id);
    }
}

OptionalId<SceneNodeId> MovingParts::node_following(Scene& scene, PlaneOf plane) {
    const OptionalId<RigId> rig = id_of(plane);
    if (!rig) return {};
    const auto [known, is_new] = nodes_.try_emplace(*rig);
    if (is_new) known->second = scene.add({.name = new_name(rigs_[*rig]), .parent = root_, .rig = rig});
    return known->second;
}

void MovingParts::add_animations(Scene& scene, double up) && {
    scene.rigs = std::move(rigs_);
    animate(scene, *level_, movers_, up);
}

}  // namespace cleave::detail::inline mesh
