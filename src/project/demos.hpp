// A recorded demo plays as it did only on the exact nodes, blockmap and REJECT that it was recorded on.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "archive/archive.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::detail::inline project {

// The DEMO lumps of an archive, by the maps that they start on.
class Demos {
public:
    explicit Demos(const Archive& archive);

    // "DEMO1, DEMO3", or empty.
    [[nodiscard]] std::string on(const MapLumps& map) const;

    // If some demo plays the map, and `changed` would not play as it does.
    void warn_if_broken(const MapLumps& map, std::span<const Lump> changed, const Output& output) const;

private:
    void add(const std::string& name, const LazyBytes& demo);

    std::map<std::string, std::vector<std::string>> by_map_;
};

}  // namespace cleave::detail::inline project
