// A map in another format.
#pragma once

#include <string>
#include <vector>

#include "cleave/nodes.hpp"

namespace cleave::inline v1 {

// One kind of change that a conversion had to make.
struct Loss {
    std::string what{};     // "rounded fractions"
    std::string noun{};     // "vertex"
    std::string example{};  // "vertex 12 (x 0.5)"
    std::vector<Index> items{};
};

struct ConvertedMap {
    std::vector<Lump> lumps{};  // with new nodes
    std::vector<Loss> losses{};
    std::vector<Diagnostic> warnings{};
};

ConvertedMap convert(const Map& map, MapFormat format, const Control& control = {});

// A level of a tile set, by its name or its slot, as the SNES games' BSP file and any pictures of its steps.
std::vector<MemoryFile> trace(const File& file, const std::string& map, const TraceOptions& options = {},
                              const Control& control = {});

}  // namespace cleave::inline v1
