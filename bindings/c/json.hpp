// The library's values as JSON, with the names of their fields.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "api.hpp"

namespace cleave::c {

using Json = nlohmann::ordered_json;

// A byte that is not UTF-8 becomes U+FFFD.
std::string text_of(const Json& json);

Json json_of(const MapSummary& summary);
Json json_of(const std::vector<Finding>& findings);
Json json_of(const RepairedMap& repaired);
Json json_of(const ConvertedMap& converted);
Json json_of(const Split& split);
Json json_of(const Route& route);
Json json_of(const Plot& plot);
Json json_of(const Report& report);

}  // namespace cleave::c
