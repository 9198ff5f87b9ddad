// A map's errors and renderer tricks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/art.hpp"
#include "cleave/nodes.hpp"

namespace cleave::inline v1 {

struct Finding {
    enum class Kind { error, warning, trick };

    Kind kind = Kind::error;
    std::string code{};         // such as "stuck-thing"; a code keeps its meaning, and more may come
    std::string message{};      // for a person
    std::optional<Point> at{};  // none if it is about the whole map
    std::vector<Index> vertices{}, lines{}, sides{}, sectors{}, things{};
    std::optional<Viewpoint> view{};  // from where a player sees the fault
    std::string lump{};               // in a finding about a file, the lump at fault, if there is one
    std::vector<int> skills{};        // in a finding about the route, those from 1 to 5 on which it holds
    std::vector<OpenSector> open{};   // what must have moved for `view` to show it
};

// Errors first. A map from a tile set is checked as its own game would play it, and the art and options do not count.
std::vector<Finding> check(const Map& map, const Art& art, const CheckOptions& options = {},
                           const Control& control = {});

// What is wrong with the file and no one map: its art as the target loads it, its MAPINFO, and maps of one name.
// `art` should be that of Art::for_file.
std::vector<Finding> check_file(const File& file, const Art& art, const CheckOptions& options = {},
                                const Control& control = {});

// One change to a map. Items have the numbers that they had before it.
struct Repair {
    std::string code{};  // of the finding that it mends
    std::string message{};
    std::optional<Point> at{};
    std::vector<Index> vertices{}, lines{}, sectors{};
};

struct RepairedMap {
    std::vector<Repair> repairs{};
    std::vector<Lump> lumps{};  // all the map's, or none if there was nothing to mend
    std::vector<Diagnostic> warnings{};
};

// Makes the safe repairs, but for the codes that `options` ignores. Throws if the map's format cannot hold the result.
RepairedMap repair(const Map& map, const Art& art, const CheckOptions& options = {}, const Control& control = {});

}  // namespace cleave::inline v1
