#include <map>

#include "analysis/regions/union_find.hpp"
#include "check/geometry/geometry_checks.hpp"
#include "check/phrases.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

struct Trick {
    Code code;
    std::string message;
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
};

Trick describe(const Level& level, const SelfReference& loop) {
    const std::string effect =
        loop.around ? fmt::format(
                          "inside sector {}, whose floor and ceiling the player sees there. Things stand at "
                          "height {:g}, as in deep water or on an invisible bridge.",
                          number(*loop.around), level.sectors[loop.sector].floor)
                    : "in the void. It has no walls, so it suits only a place that the player never sees.";
    return {"self-referencing-sector",
            fmt::format("Sector {} is on both sides of {}, {}", number(loop.sector), listed(loop.lines), effect),
            loop.lines,
            {loop.sector}};
}

Trick describe(const Level& /*level*/, const LineStack& stack) {
    return {"overlapping-lines",
            fmt::format("The two-sided {} have the same ends. Each draws its own middle texture, as in a tall or "
                        "layered grate, and each activates its own special.",
                        listed(stack.lines)),
            stack.lines};
}

// Connected one-way lines with the same sector behind them, reported as one window.
struct WindowGroup {
    std::vector<LineId> lines;
    SectorId behind{};
};

std::vector<WindowGroup> group_windows(const Level& level, const std::vector<OneWayWindow>& windows) {
    if (windows.empty()) return {};
    UnionFind<VertexId> connected(level.vertices.size());
    for (const OneWayWindow& window : windows)
        connected.join(level.lines[window.line].from, level.lines[window.line].to);
    std::map<std::pair<VertexId, SectorId>, std::vector<LineId>> lines_by_group;
    for (const OneWayWindow& window : windows) {
        lines_by_group[{connected.root(level.lines[window.line].from), window.behind}].push_back(window.line);
    }
    std::vector<WindowGroup> found;
    found.reserve(lines_by_group.size());
    for (auto& [key, lines] : lines_by_group) found.push_back({std::move(lines), key.second});
    return found;
}

Trick describe(const Level& /*level*/, const WindowGroup& group) {
    return {"one-way-window",
            fmt::format("Sector {} is behind the one-sided {}. The player sees a wall from the front, and looks "
                        "through it from behind.",
                        number(group.behind), listed(group.lines)),
            group.lines,
            {group.behind}};
}

Trick describe(const Level& /*level*/, const TransparentDoor& door) {
    return {"transparent-door",
            fmt::format("Sector {} is shut, with its floor just above its neighbours' and no upper or lower textures. "
                        "The player sees through its middle texture, which rises with it.",
                        number(door.door)),
            door.lines,
            {door.door}};
}

Trick describe(const Level& /*level*/, const SkyStep& step) {
    return {"sky-step",
            fmt::format("The sky of sector {} is lower than the sky beyond {}. The player sees sky in place of an "
                        "upper wall there.",
                        number(step.sector), listed(step.lines)),
            step.lines,
            {step.sector}};
}

Trick describe(const Level& level, const BareIsland& island) {
    const Sector& sector = level.sectors[island.sector];
    const bool is_lower = island.part == WallPart::lower;
    const std::string opening = fmt::format("No step round sector {} at {} has its {} texture", number(island.sector),
                                            listed(island.lines), wall_part_name(island.part));
    Trick trick{"invisible-wall", opening + ", so it stands in the way unseen.", island.lines, {island.sector}};
    if (!island.sticks_out) {
        trick.code = is_lower ? Code("floor-bleed") : Code("ceiling-bleed");
        trick.message = fmt::format("{}, so the {} around runs across it.", opening, is_lower ? "floor" : "ceiling");
    } else if (!is_lower && sector.ceiling <= sector.floor) {
        trick.code = "see-through-gate";
        trick.message = opening + ". It is shut, and on a step, so the player sees through it until it opens.";
    }
    return trick;
}

std::string bleed_message(const Bleed& bleed, std::string_view part, std::string_view plane) {
    return fmt::format(
        "No step round {} has its {} texture, so the player sees the {} of sector {} run across at "
        "height {:g}.",
        listed("sector", "sectors", bleed.sectors), part, plane, number(bleed.source), bleed.height);
}

}  // namespace

void check_tricks(const CheckContext& context, Findings& findings) {
    const auto add = [&](Trick trick) {
        const FixedPoint at = midpoint(context.level, trick.lines.front());
        findings.push_back({.code = trick.code,
                            .kind = FindingKind::trick,
                            .message = std::move(trick.message),
                            .at = at,
                            .lines = std::move(trick.lines),
                            .sectors = std::move(trick.sectors)});
    };
    const auto add_each = [&](const auto& list) {
        for (const auto& each : list) add(describe(context.level, each));
    };
    const Tricks& tricks = context.tricks;
    add_each(tricks.self_references);
    add_each(tricks.stacks);
    add_each(group_windows(context.level, tricks.windows));
    add_each(tricks.doors);
    add_each(tricks.sky_steps);
    add_each(tricks.islands);
    for (const Bleed& bleed : tricks.floor_bleeds) {
        add({"floor-bleed", bleed_message(bleed, "lower", "floor"), bleed.outline, bleed.sectors});
    }
    for (const Bleed& bleed : tricks.ceiling_bleeds) {
        add({"ceiling-bleed", bleed_message(bleed, "upper", "ceiling"), bleed.outline, bleed.sectors});
    }
}

}  // namespace cleave::detail::inline check
