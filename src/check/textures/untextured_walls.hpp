// Which untextured walls are halls of mirrors, and why the others are not.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "analysis/regions/union_find.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Why an untextured wall is only a warning.
enum class Excuse : std::uint8_t {
    out_of_sight,
    behind_sky,
    under_effect,
    in_polyobject,
    in_closet,
    drawn_over,
    too_small
};

struct HallOfMirrors {
    ShownWall wall;
    BrokenView view;
};

struct UntexturedWalls {
    std::vector<HallOfMirrors> halls;
    std::map<std::pair<SectorId, Excuse>, std::vector<LineId>> harmless;
    std::set<SectorId> failed_pits;  // which look like a floor bleed, and are among the halls
};

// `walls` are all the level's, after clear_null_textures.
UntexturedWalls judge_untextured_walls(const CheckContext& context, std::span<const ShownWall> walls);

// Walls of one sector that meet end to end were left bare together. Each item has a `wall`, and they keep their order.
template <class Item>
std::vector<std::vector<Item>> group_adjoining(const Level& level, const std::vector<Item>& items, bool by_part) {
    enum class ItemId : std::uint32_t {};
    UnionFind<ItemId> runs(static_cast<std::uint32_t>(items.size()));
    std::map<std::tuple<VertexId, SectorId, WallPart>, ItemId> first_at;
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const ShownWall& wall = items[index].wall;
        for (const VertexId end : {level.lines[wall.line].from, level.lines[wall.line].to}) {
            const std::tuple joint(end, wall.near, by_part ? wall.part : WallPart::solid);
            runs.join(ItemId{index}, first_at.try_emplace(joint, ItemId{index}).first->second);
        }
    }
    std::map<ItemId, std::vector<Item>> by_run;
    for (std::uint32_t index = 0; index < items.size(); ++index)
        by_run[runs.root(ItemId{index})].push_back(items[index]);
    std::vector<std::vector<Item>> groups;
    groups.reserve(by_run.size());
    for (auto& [root, run] : by_run) groups.push_back(std::move(run));
    return groups;
}

}  // namespace cleave::detail::inline check
