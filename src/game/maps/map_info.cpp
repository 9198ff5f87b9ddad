#include "game/maps/map_info.hpp"

#include <fmt/core.h>

#include "game/maps/info_lumps.hpp"
#include "game/maps/titles.hpp"

namespace cleave::detail::inline game {

MapInfos::MapInfos(const LoadOrder& files, std::optional<Game> game) {
    InfoLumps lumps = read_info_lumps(files);
    by_map_ = std::move(lumps.by_map);
    in_umapinfo_ = std::move(lumps.in_umapinfo);
    by_level_number_ = std::move(lumps.by_level_number);
    other_plays_ = std::move(lumps.other_plays);
    unknown_key_ = std::move(lumps.unknown_key);
    sky_flat_ = std::move(lumps.sky_flat);
    editor_numbers_ = std::move(lumps.editor_numbers);
    const auto has = [&](LumpName name) { return files.find(name) != nullptr; };
    is_for_eternity_ = (has("EMAPINFO") || has("EDFROOT")) && !has("MAPINFO") && !has("ZMAPINFO");

    const Titles titles(files, game);
    for (auto& [map, entry] : by_map_) {
        entry.title = entry.title.starts_with(lookup_sign) ? titles.look_up(entry.title.substr(1), map)
                                                           : plain_title(entry.title);
    }
    for (const auto& [map, title] : titles.of_slots()) {
        if (std::string& own = by_map_[map].title; own.empty()) own = title;
    }
}

MapInfo MapInfos::of(std::string_view map) const {
    const auto found = by_map_.find(upper_case(map));
    return found == by_map_.end() ? MapInfo{} : MapInfo(found->second);
}

MapInfo MapInfos::in_umapinfo(std::string_view map) const {
    const auto found = in_umapinfo_.find(upper_case(map));
    return found == in_umapinfo_.end() ? MapInfo{} : found->second;
}

MapRules MapInfos::rules_of(std::string_view map) const {
    const auto found = by_map_.find(upper_case(map));
    return found == by_map_.end() ? MapRules{} : found->second.rules;
}

std::vector<MapPlay> MapInfos::plays_of(std::string_view map) const {
    std::vector<MapPlay> plays;
    const std::string name = upper_case(map);
    // Only a heading in MAPINFO says whether the map is numbered.
    if (const auto found = by_map_.find(name); found != by_map_.end() && found->second.rules.is_numbered.has_value())
        plays.push_back(found->second.play);
    for (const MapPlay::Lump lump : {MapPlay::Lump::umapinfo, MapPlay::Lump::emapinfo}) {
        if (const auto found = other_plays_.find({name, lump}); found != other_plays_.end())
            plays.push_back(found->second);
    }
    return plays;
}

std::string MapInfos::map_numbered(int level_number) const {
    const auto found = by_level_number_.find(level_number);
    return found != by_level_number_.end() ? found->second : fmt::format("MAP{:02}", level_number);
}

}  // namespace cleave::detail::inline game
