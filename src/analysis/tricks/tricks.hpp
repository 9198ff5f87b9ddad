// The ways in which maps use the software renderer's quirks on purpose. docs/mappers/findings.md has a picture of each.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "level/surfaces/walls.hpp"

namespace cleave::detail::inline analysis {

// Lines with `sector` on both sides, inside another sector, whose floor and ceiling close over them. A Region's
// `physical` and `drawn` say the same of each area of the map.
struct SelfReference {
    SectorId sector{};
    std::optional<SectorId> around;  // nothing in the void
    std::vector<LineId> lines;
};

// Two-sided lines with the same two ends, each of which draws its own middle texture.
struct LineStack {
    std::vector<LineId> lines;
};

// A wall from the front, and nothing from behind.
struct OneWayWindow {
    LineId line{};
    SectorId behind{};
};

// Sectors whose steps are all untextured, so that the plane of their neighbours bleeds over them.
struct Bleed {
    std::vector<SectorId> sectors;
    std::vector<LineId> outline;  // the lines between them and their neighbours
    SectorId source{};            // the neighbour with most of the outline, whose flat and light are drawn
    double height = 0;            // of the plane that is drawn
};

// A closed door that hides nothing. The floor and ceiling of `source` run across it, and its middle textures are
// clipped to the heights of the sector that they are seen from.
struct TransparentDoor {
    SectorId door{};
    SectorId source{};
    std::vector<LineId> lines;
};

// A sector whose sky is lower than the sky beyond these lines.
struct SkyStep {
    SectorId sector{};
    std::vector<LineId> lines;
};

// An area whose steps of one kind are all untextured and all go one way, and which the view passes. Unlike a Bleed's,
// its neighbours need not be level, and its sector may have other pieces elsewhere, so no one plane stands for it.
struct BareIsland {
    SectorId sector{};
    WallPart part{};
    bool sticks_out = false;  // a raised floor or a lowered ceiling, and not a pit or a shaft
    std::vector<LineId> lines;
};

struct Tricks {
    std::vector<SelfReference> self_references;
    std::vector<LineStack> stacks;
    std::vector<OneWayWindow> windows;
    std::vector<Bleed> floor_bleeds, ceiling_bleeds;
    std::vector<TransparentDoor> doors;
    std::vector<SkyStep> sky_steps;
    std::vector<BareIsland> islands;

    // Whose floor and ceiling, with their height, flat and light, are seen in a sector: its own, but for a bleed or a
    // transparent door.
    struct Shown {
        SectorId floor{}, ceiling{};
        bool is_transparent_door = false;
        bool is_see_through_gate = false;  // a BareIsland that is shut, with bare uppers
    };
    Table<SectorId, Shown> shown;

    // What a line is a part of.
    struct Role {
        bool hides_upper = false, hides_lower = false;
        bool has_bare_upper = false, has_bare_lower = false;
        bool is_window = false, is_self_referencing = false, is_stacked = false;
    };
    Table<LineId, Role> roles;

    // Whether a trick is why this part, on either side of the line, has no texture and is not drawn.
    [[nodiscard]] bool explains_absent(LineId line, WallPart part) const {
        return (part == WallPart::upper && roles[line].hides_upper) ||
               (part == WallPart::lower && roles[line].hides_lower);
    }
    // Whether it is a step of a BareIsland.
    [[nodiscard]] bool is_bare_on_purpose(LineId line, WallPart part) const {
        return (part == WallPart::upper && roles[line].has_bare_upper) ||
               (part == WallPart::lower && roles[line].has_bare_lower);
    }
};

Tricks find_tricks(const Level& level, const Regions& regions);

}  // namespace cleave::detail::inline analysis
