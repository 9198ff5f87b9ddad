// What MAPINFO, ZMAPINFO and UMAPINFO say of each map.
#pragma once

#include <map>
#include <string>

#include "archive/load_order.hpp"

namespace cleave {

// Each is empty where nothing is said.
struct MapInfo {
    std::string title;
    std::string sky;                // a texture's name
    std::string next, secret_next;  // where its exits lead
    bool operator==(const MapInfo&) const = default;
};

class MapInfos {
public:
    // Later files win. Within a file ZMAPINFO hides MAPINFO, and either wins over UMAPINFO. What cannot be understood
    // is passed over.
    explicit MapInfos(const LoadOrder& files);

    [[nodiscard]] MapInfo of(std::string_view map) const;

private:
    std::map<std::string, MapInfo> by_map_;
};

}  // namespace cleave
