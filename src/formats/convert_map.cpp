#include "formats/convert_map.hpp"

#include <algorithm>

#include "formats/convert_level.hpp"
#include "formats/read_level.hpp"
#include "formats/rebuild_map.hpp"
#include "formats/write_level.hpp"

namespace cleave {
namespace {

// Whether converting or building makes this lump anew.
bool is_remade(LumpName name) {
    constexpr std::array<LumpName, 12> remade = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "SEGS",
                                                 "SSECTORS", "NODES",    "BLOCKMAP", "TEXTMAP",  "ZNODES",  "ENDMAP"};
    return std::ranges::find(remade, name) != remade.end() || name.starts_with("GL_");
}

bool holds_nothing(const Lump& lump) {
    constexpr std::size_t empty_script_file = 16;
    return lump.bytes().size() <= (lump.name == "BEHAVIOR" ? empty_script_file : 0);
}

// Scripts and the like go wherever the format has a place for them. Sectors keep their numbers, so REJECT holds good.
void carry_other_lumps(const MapLumps& map, MapFormat format, std::vector<Lump>& lumps, Losses& losses) {
    lumps.front().data = map.marker->data;
    std::uint32_t place = 0;
    for (const Lump& lump : map.lumps) {
        ++place;
        if (&lump == map.marker || is_remade(lump.name) || holds_nothing(lump)) continue;
        const auto own = std::ranges::find(lumps, lump.name, &Lump::name);
        if (format == MapFormat::udmf) {
            if (lump.name != "REJECT") lumps.insert(lumps.end() - 1, lump);
        } else if (own != lumps.end()) {
            *own = lump;
        } else if (format == MapFormat::hexen && lump.name == "SCRIPTS") {
            lumps.push_back(lump);
        } else {
            losses.add("dropped lumps", "lump", place, lump.name.text());
        }
    }
}

}  // namespace

ConvertedMap convert_map(const MapLumps& map, MapFormat format, Workers& workers, const MapSurroundings& surroundings) {
    Losses losses;
    MapLumps converted = map;
    std::vector<Lump> lumps;
    if (map.format != format) {
        const Level level = convert_level(read_level(map, workers), format, losses, surroundings);
        lumps = write_level(level, map.marker->name);
        carry_other_lumps(map, format, lumps, losses);
        converted = {
            .origin = map.origin, .format = format, .lumps = lumps, .marker = lumps.data(), .game = level.game};
    }
    RebuiltMap built = rebuild_map(converted, {}, workers);
    return {std::move(built.lumps), std::move(losses.kinds), std::move(built.warnings)};
}

}  // namespace cleave
