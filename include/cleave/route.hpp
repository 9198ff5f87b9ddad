// Whether one player can finish a map, and by what way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cleave/art.hpp"

namespace cleave::inline v1 {

struct RouteStep {
    // `monster` is what a monster does for the player, and `doll` what a voodoo doll does. More kinds may come.
    enum class Kind : std::uint8_t { start, pickup, use, cross, shoot, teleport, jump, kill, monster, doll, exit };

    Kind kind = Kind::start;
    Point at{};
    Index line = no_index, thing = no_index;
    std::string text{};  // for a person
};

// Where the way to an exit ends.
struct RouteStop {
    Point at{};
    std::string text{};  // why, for a person
    std::vector<Index> lines{}, sectors{};
};

struct Route {
    // The search is optimistic: `unfinishable` means that there is no way even under generous rules.
    enum class Verdict : std::uint8_t {
        finishable,
        unfinishable,
        no_exit,
        unknown,   // a script or the like may do what the search cannot know
        no_start,  // for single play
    };

    Verdict verdict = Verdict::no_start;
    std::string text{};  // the verdict as a sentence
    // What matters on one way from the start to an exit, or else to the stop. Plain doors are left out.
    std::vector<RouteStep> steps{};
    std::optional<RouteStop> stop{};  // if it is unfinishable
    std::string reason{};             // why it is unknown, as a clause: "it has scripts"
};

// In single play. The art brings the game and a mod's definitions. A map from a tile set is played as it is converted.
Route find_route(const Map& map, const Art& art, const RouteOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
