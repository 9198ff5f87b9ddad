#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/codes.hpp"
#include "level/level.hpp"
#include "render/viewpoints.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline check {

enum class FindingKind : std::uint8_t { error, warning, trick };

constexpr std::string_view name_of(FindingKind kind) {
    return kind == FindingKind::error ? "error" : kind == FindingKind::warning ? "warning" : "trick";
}

constexpr FindingKind error_if(bool is_error) {
    return is_error ? FindingKind::error : FindingKind::warning;
}

// One of those in codes.hpp: any other does not compile.
class Code {
public:
    consteval Code(const char* name) : name_(name) {
        if (!is_code(name_)) throw "no such code";
    }
    [[nodiscard]] constexpr std::string_view name() const { return name_; }
    constexpr bool operator==(const Code&) const = default;

private:
    std::string_view name_;
};

// One cause gives one finding.
struct Finding {
    Code code;
    FindingKind kind = FindingKind::warning;
    // What is wrong, what the player will see, and how to fix it, in whole sentences.
    std::string message;
    std::optional<FixedPoint> at;  // nothing if it is about the whole map
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
    std::vector<ThingId> things;
    std::vector<VertexId> vertices;
    std::vector<SideId> sides;
    std::optional<TileCell> cell;      // in a tile map, the cell that holds `at`
    std::optional<ViewPosition> view;  // from where a player sees the fault, in the tree of played_tree
    std::string lump;  // for a finding about the file and no one map, the lump at fault, if there is one
    // If it is about things of the file that have no number, such as textures: all of them, though the message may
    // list only a few. A baseline accepts each on its own.
    std::vector<std::string> names;
    std::vector<int> skills;  // 1 to 5, in order, for a finding about the route
    bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

// The one that proves it, or else one that faces its place.
std::optional<View> view_of_finding(const RenderLevel& render_level, const Finding& finding);

// Leaves out those that `options` ignores, and makes errors of its fatal ones. A code outranks a kind.
void select_findings(Findings& findings, const CheckOptions& options);

// Errors first, then warnings, then tricks; within a kind, by code.
void sort_findings(Findings& findings);

}  // namespace cleave::detail::inline check
