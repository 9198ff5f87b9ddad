// The targets for DeHackEd patches and LANGUAGE lumps. The input is the lump itself.

#include "game/definitions.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

std::shared_ptr<const Definitions> definitions_with_lump(LumpName name, Bytes input) {
    Wad wad;
    wad.lumps.push_back(make_lump("MAPINFO", test::bytes_of("map ATTIC lookup TITLE {}")));
    wad.lumps.push_back(make_lump(name, ByteBuffer(input.begin(), input.end())));
    std::shared_ptr<const Definitions> definitions = read_definitions(Game::doom2, test::load_order_of({wad}));
    for (const char* map : {"ATTIC", "MAP01", "E1M1"})
        require(definitions->map_infos.of(map).title.find('\x1C') == std::string::npos, "a title has no colour code");
    return definitions;
}

}  // namespace

void feed_dehacked(Bytes input) {
    const std::shared_ptr<const Definitions> definitions = definitions_with_lump("DEHACKED", input);
    for (const ThingType& type : definitions->things.defined()) {
        require(!type.name.empty(), "a thing has a name");
        require(type.sprite.empty() || type.sprite.size() == 5, "a sprite has four letters and a frame");
        require(type.radius >= 0 && type.height >= 0 && type.scale_x > 0, "no size is negative");
    }
}

void feed_language(Bytes input) {
    definitions_with_lump("LANGUAGE", input);
}

Seeds dehacked_seeds() {
    return {
        test::bytes_of("Patch File for DeHackEd v3.0\r\nDoom version = 19\r\n\r\nThing 12 (Gnome)\r\nID # = 5\r\n"
                       "Bits = 4194310\r\nFirst moving frame = 0\r\nThing 1\r\nHeight = 65536\r\n\r\nFrame 442\r\n"
                       "Duration = 0\r\nNext frame = 828\r\n\r\nText 4 4\r\nTROOGNOM\r\nText 10 13\r\n"
                       "level 1: alevel 1: Caf\xE9\r\nText 7 7\r\nE1M1: aE1M1: b\r\nPointer 1 (Frame 2)\r\n"),
        test::bytes_of("Thing 200 (Urn)\nID # = 4321\nInitial frame = 2000\nWidth = 0x100000\nScale = 0.5\nTag = Pot\n"
                       "Physical height = 65536\nRender style = Add\nTranslucency = 9\nBits = SPECIAL+SHADOW|2\n"
                       "Frame 2000\nSprite number = 300\nSprite subnumber = 32769\n[SPRITES]\n300 = URNS\n"
                       "SP01 = ABCD\n[STRINGS]\nHUSTR_1 = $$TITLE\nTITLE = One \\\n  \\c[Red]two\\n\n[CODEPTR]\n")};
}

Seeds language_seeds() {
    return {
        test::bytes_of("default,Identifier,Remarks,Filter,eng enu,*\r\n\"One, \"\"two\"\"\nthree\",TITLE,,doom,x\r\n"
                       "level 1: \\c[Gold]Caf\\xe9,HUSTR_1,,,,\r\n$$HUSTR_1,HHUSTR_E1M1\r\n"),
        test::bytes_of(
            "[enu default]\nTITLE = \"One\" \"\\cdtwo\\n\";\n$ifgame(doom) PHUSTR_1 = \"$$TITLE\";\n[fr]\n")};
}

}  // namespace cleave::detail::fuzz
