// What MAPINFO and its variants, LANGUAGE and DEHACKED say of each map.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "archive/load_order.hpp"
#include "game/game.hpp"
#include "game/maps/map_play.hpp"

namespace cleave::detail::inline game {

// How walls are lit by their direction: in three steps, not at all, or by their angle.
enum class FakeContrast : std::uint8_t { stepped, even, smooth };

// What changes the meaning of a map's own lumps.
struct MapRules {
    std::optional<bool> lax_monsters;   // they activate some specials that have no flag for it
    std::optional<bool> is_numbered;    // its heading is in Hexen's own style, so ZDoom reads it as Hexen does
    bool has_translator = false;        // Doom-style specials have meanings of the mod's own
    bool uses_start_height = false;     // a player starts at the start's height, not on the floor
    bool forces_world_panning = false;  // every texture's offsets are in map units
    bool clips_middles = false, wraps_middles = false;  // as if every line had that flag
    FakeContrast contrast = FakeContrast::stepped;
    bool operator==(const MapRules&) const = default;
};

// Each is empty where nothing is said.
struct MapInfo {
    std::string title;
    std::string sky;                // a texture's name
    std::string next, secret_next;  // where its exits lead
    bool operator==(const MapInfo&) const = default;
};

// The name of the class that each thing number spawns.
using EditorNumbers = std::map<std::int32_t, std::string>;

// Those of UMAPINFO and EMAPINFO, by the map.
using OtherPlays = std::map<std::pair<std::string, MapPlay::Lump>, MapPlay>;

class MapInfos {
public:
    MapInfos() = default;
    // Later files win. Within a file ZMAPINFO hides MAPINFO, and either wins over UMAPINFO, and that over EMAPINFO.
    // What cannot be understood is skipped. The game chooses between titles that are marked for one game only.
    explicit MapInfos(const LoadOrder& files, std::optional<Game> game = std::nullopt);

    [[nodiscard]] MapInfo of(std::string_view map) const;
    // The sky and exits by UMAPINFO alone, which is all that Boom's heirs read.
    [[nodiscard]] MapInfo in_umapinfo(std::string_view map) const;
    [[nodiscard]] MapRules rules_of(std::string_view map) const;
    // One for each of MAPINFO, UMAPINFO and EMAPINFO that defines the map, since engines differ in which they read.
    [[nodiscard]] std::vector<MapPlay> plays_of(std::string_view map) const;
    // A key that may change the route of every map, such as ADDEVENTHANDLERS. Empty if there is none.
    [[nodiscard]] const std::string& unknown_key() const { return unknown_key_; }
    // The map that a special means by this number.
    [[nodiscard]] std::string map_numbered(int level_number) const;
    // Empty if the game's own stands.
    [[nodiscard]] const std::string& sky_flat() const { return sky_flat_; }
    // There is EMAPINFO or EDF, and nothing for ZDoom: so numbers that the two ports share have Eternity's meanings.
    [[nodiscard]] bool is_for_eternity() const { return is_for_eternity_; }
    [[nodiscard]] const EditorNumbers& editor_numbers() const { return editor_numbers_; }

    struct Entry : MapInfo {
        MapRules rules;
        MapPlay play;  // MAPINFO's
    };

private:
    std::map<std::string, Entry> by_map_;
    std::map<std::string, MapInfo> in_umapinfo_;
    std::map<int, std::string> by_level_number_;
    OtherPlays other_plays_;
    std::string sky_flat_, unknown_key_;
    EditorNumbers editor_numbers_;
    bool is_for_eternity_ = false;
};

}  // namespace cleave::detail::inline game
