#include "check/textures/untextured_walls.hpp"

#include <algorithm>

#include "analysis/faults/missing_textures.hpp"
#include "analysis/sectors/transfers.hpp"
#include "analysis/visibility/closets.hpp"
#include "check/phrases.hpp"
#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "level/polyobjects.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

Excuse excuse_of(const Level& level, const ShownWall& wall, const ViewSearch& search) {
    if (!search.is_in_sight || !wall.far) return Excuse::out_of_sight;
    const Sector& far = level.sectors[*wall.far];
    const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
    return is_sky_flat(level.textures[beyond], level.definitions()) ? Excuse::behind_sky : Excuse::drawn_over;
}

// The regions where a player starts or is meant to go, and whose floors stay. A pit there is not hidden.
std::set<RegionId> visited_regions(const CheckContext& context) {
    const Level& level = context.level;
    std::set<RegionId> visited;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || (type->category != ThingCategory::start && !type->is_pickup())) continue;
        const RegionId region = context.regions.at(thing.at);
        const std::optional<SectorId> sector = context.regions.regions[region].physical;
        if (sector && !context.reach().may_move[number(*sector)]) visited.insert(region);
    }
    return visited;
}

class UntexturedWallJudge {
public:
    explicit UntexturedWallJudge(const CheckContext& context) : context_(context), level_(context.level) {}

    UntexturedWalls judge(std::span<const ShownWall> walls) && {
        std::vector<ShownWall> missing = find_missing_textures(level_, walls, context_.tricks);
        std::erase_if(missing,
                      [&](const ShownWall& wall) { return context_.tricks.is_bare_on_purpose(wall.line, wall.part); });
        if (!missing.empty()) judge_missing(missing);
        judge_pits(walls);
        return std::move(judged_);
    }

private:
    // A wall that shows too little to be noticed alone.
    struct Sliver {
        ShownWall wall;
        std::uint32_t undrawn = 0;
    };

    void judge_missing(std::span<const ShownWall> missing) {
        const Transfers transfers = find_transfers(level_);
        std::vector<bool> in_polyobject(level_.lines.size());
        for (const Polyobject& polyobject : find_polyobjects(level_)) {
            for (const LineId line : polyobject.lines) in_polyobject[number(line)] = true;
        }
        for (const ShownWall& wall : missing) {
            if (in_polyobject[number(wall.line)]) {
                excuse(wall, Excuse::in_polyobject);
            } else if (is_under_effect(transfers, wall)) {
                excuse(wall, Excuse::under_effect);
            } else {
                judge_wall(wall);
            }
        }
        for (const std::vector<Sliver>& run : group_adjoining(level_, slivers_, true)) judge_run(run);
    }

    // The software renderer has no slopes and transfers no heights. Neither opens a shut door.
    [[nodiscard]] bool is_under_effect(const Transfers& transfers, const ShownWall& wall) const {
        if (!wall.far) return false;
        const bool is_shut = level_.sectors[*wall.far].ceiling <= level_.sectors[*wall.far].floor;
        return wall.is_sloped || transfers.sectors[*wall.far].heights ||
               (transfers.sectors[wall.near].heights && !is_shut);
    }

    const Reach& reach_while_bare(const ShownWall& wall) {
        if (!wall.far) return context_.reach();
        if (!closets_) closets_.emplace(context_.nav_mesh(), context_.art, context_.reach());
        return closets_->reach_while_bare(wall);
    }

    void judge_wall(const ShownWall& wall) {
        ViewSearch search = context_.views().search(wall, context_.reach());
        if (search.most_undrawn == 0) return excuse(wall, excuse_of(level_, wall, search));
        if (const Reach& reach = reach_while_bare(wall); &reach != &context_.reach())
            search = context_.views().search(wall, reach);
        if (search.broken) {
            judged_.halls.push_back({wall, *search.broken});
        } else if (search.most_undrawn > 0) {
            slivers_.push_back({wall, search.most_undrawn});
        } else {
            excuse(wall, Excuse::in_closet);
        }
    }

    // A far wall is as plain to see in many pieces as in one.
    void judge_run(const std::vector<Sliver>& run) {
        std::vector<ShownWall> walls;
        walls.reserve(run.size());
        for (const Sliver& sliver : run) walls.push_back(sliver.wall);
        const ShownWall& plainest = std::ranges::max_element(run, {}, &Sliver::undrawn)->wall;
        const ViewSearch search =
            run.size() > 1 ? context_.views().search(plainest, walls, reach_while_bare(plainest)) : ViewSearch{};
        for (const ShownWall& wall : walls) {
            if (search.broken) {
                judged_.halls.push_back({wall, *search.broken});
            } else {
                excuse(wall, Excuse::too_small);
            }
        }
    }

    // A bleeding floor hides a pit from above, but is a hall of mirrors to a player who is down in it.
    void judge_pits(std::span<const ShownWall> walls) {
        std::optional<std::set<RegionId>> visited;
        for (const ShownWall& wall : walls) {
            if (wall.part != WallPart::lower || wall.texture != TextureId::none || wall.is_sloped ||
                wall.span.top - wall.span.bottom < view_height)
                continue;
            const Tricks& tricks = context_.tricks;
            const auto is_its_pit = [&](const BareIsland& island) {
                return island.sector == wall.near && !island.sticks_out;
            };
            const bool is_in_pit =
                tricks.shown[wall.near].floor != wall.near ||
                (tricks.is_bare_on_purpose(wall.line, wall.part) &&
                 std::ranges::any_of(std::ranges::equal_range(tricks.islands, wall.near, {}, &BareIsland::sector),
                                     is_its_pit));
            if (!is_in_pit ||
                !(tricks.explains_absent(wall.line, wall.part) || tricks.is_bare_on_purpose(wall.line, wall.part)))
                continue;
            if (!visited) visited = visited_regions(context_);
            if (!visited->contains(wall.region)) continue;
            if (const ViewSearch search = context_.views().search(wall, context_.reach()); search.broken) {
                judged_.halls.push_back({wall, *search.broken});
                judged_.failed_pits.insert(wall.near);
            }
        }
    }

    void excuse(const ShownWall& wall, Excuse why) { append_once(judged_.harmless[{wall.near, why}], wall.line); }

    const CheckContext& context_;
    const Level& level_;
    std::optional<MonsterClosets> closets_;
    std::vector<Sliver> slivers_;
    UntexturedWalls judged_;
};

}  // namespace

UntexturedWalls judge_untextured_walls(const CheckContext& context, std::span<const ShownWall> walls) {
    return UntexturedWallJudge(context).judge(walls);
}

}  // namespace cleave::detail::inline check
