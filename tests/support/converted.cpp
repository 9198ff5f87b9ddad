#include "support/converted.hpp"

#include "formats/convert/convert_level.hpp"
#include "formats/read_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {

Level from_text(const std::string& text, unsigned threads, std::optional<Game> game) {
    const Wad wad{.path = "a.wad",
                  .lumps = {make_lump("A"), make_lump("TEXTMAP", bytes_of(text)), make_lump("ENDMAP")}};
    ThreadPool pool(threads);
    MapLumps map = find_maps(wad).at(0);
    map.game = game;
    return read_level(map, pool);
}

Level reread(const Level& level) {
    const Wad wad = wad_of(level);
    MapLumps map = find_maps(wad).at(0);
    map.game = level.game;
    return read_level(map);
}

Level converted(const Level& level, MapFormat format, std::vector<std::string>* said, const MapRules& rules) {
    Losses losses;
    Level result = reread(convert_level(level, format, losses, {rules}));
    for (const Loss& loss : losses.kinds) {
        if (said != nullptr) said->push_back(describe(loss));
    }
    return result;
}

}  // namespace cleave::detail::test
