// The inputs that each target starts from. They are small, since a run's time grows with its input.

#include <algorithm>
#include <array>
#include <random>
#include <string>

#include "archive/zip.hpp"
#include "commands/convert_map.hpp"
#include "image/png.hpp"
#include "nodes/rebuild_map.hpp"
#include "platform/thread_pool.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

Lump text_lump(LumpName name, std::string_view text) {
    return make_lump(name, test::bytes_of(text));
}

// Two rooms, a door between them and a platform.
Wad seed_map(MapFormat format) {
    test::Sketch sketch;
    const SectorId hall = sketch.room(test::box(0, 0, 256, 256), {.ceiling_flat = "F_SKY1"});
    sketch.room(test::box(256, 0, 272, 256), {.ceiling = 0});
    sketch.room({{272, 0}, {272, 256}, {400, 100}}, {.floor = -16});
    sketch.level.sectors[sketch.island(hall, {{64, 64}, {100, 150}, {150, 90}}, {.floor = 24})].tag = 1;
    sketch.line_between({256, 0}, {256, 256}).special = 1;
    Line& lift_switch = sketch.line_between({0, 0}, {0, 256});
    lift_switch.special = 62;
    lift_switch.tag = 1;
    sketch.side_along({256, 256}, {256, 0}).middle = sketch.texture("GRATE");
    sketch.level.things[sketch.thing({32, 32})].flags = every_skill;
    sketch.level.things[sketch.thing({300, 100}, 3001)].flags = every_skill;
    Wad wad = test::wad_of(sketch.level);
    ThreadPool pool(1);
    return {.lumps = convert_map(find_maps(wad).at(0), format, pool).lumps};
}

// A map's length chooses what is done with it, so it is given at each length that matters.
void add_for_each_job(Seeds& seeds, ByteBuffer input) {
    for (int job = 0; job < 16; ++job) {
        seeds.push_back(input);
        input.insert(input.begin(), ' ');
    }
}

ByteBuffer seed_png() {
    return encode_png(2, 2, std::array<Rgba, 4>{{{1, 2, 3}, {4, 5, 6, 0}, {7, 8, 9}, {}}});
}

SharedBytes tile_file(const std::string& name) {
    return read_file(tile_sample(name));
}

ByteBuffer wdc_export(const TileMap& map) {
    ByteBuffer file = test::bytes_of("WDC3.1");
    // One level, two planes, no name.
    append(file, std::array<std::uint16_t, 6>{1, 0, 2, 0, game_tile_map_size, game_tile_map_size});
    for (const TilePlane& plane : std::span(map.planes).first(2)) {
        append_each(file, plane, [](std::uint16_t cell) { return cell; });
    }
    return file;
}

// The first wall and the first sprite of a VSWAP.
ByteBuffer short_vswap(Bytes whole) {
    ByteReader in(whole, {});
    const auto [chunks, first_sprite, first_sound] = in.read<std::array<std::uint16_t, 3>>();
    const auto starts = in.read_records<std::uint32_t>(chunks);
    const auto sizes = in.read_records<std::uint16_t>(chunks);
    std::size_t sprite = first_sprite;
    while (sprite + 1 < first_sound && sizes[sprite] == 0) ++sprite;
    constexpr std::uint32_t header_size = 18;
    ByteBuffer file;
    append(file, std::array<std::uint16_t, 3>{2, 1, 2});
    append(file, std::array<std::uint32_t, 2>{header_size + sizes[sprite], header_size});
    append(file, std::array{sizes[0], sizes[sprite]});
    append_bytes(file, whole.subspan(starts[sprite], sizes[sprite]));
    append_bytes(file, whole.subspan(starts[0], sizes[0]));
    return file;
}

}  // namespace

Seeds wad_seeds() {
    Wad markers{.is_iwad = true};
    for (const char* name :
         {"PLAYPAL", "F_START", "FLAT", "F_END", "SS_START", "TROOA1", "S_END", "TX_START", "E1M1"}) {
        markers.lumps.push_back(text_lump(name, LumpName(name).text().find('_') == std::string::npos ? name : ""));
    }
    Seeds seeds = {wad_bytes(markers)};
    for (const MapFormat format : {MapFormat::doom, MapFormat::hexen, MapFormat::udmf}) {
        seeds.push_back(wad_bytes(seed_map(format)));
    }
    return seeds;
}

Seeds zip_seeds() {
    const ByteBuffer map = wad_bytes(test::wad_of(test::square_room()));
    Seeds seeds;
    for (const std::string top : {"", "wrapped/"}) {
        seeds.push_back(zip_bytes(
            {.entries = {make_zip_entry(top + "maps/map01.wad", map),
                         make_zip_entry(top + "textures/rock/wet.png", seed_png()), make_zip_entry(top + "flats/", {}),
                         make_zip_entry(top + "mapinfo.txt", as_bytes("map MAP01 {}"))},
             .comment = test::bytes_of(top)}));
    }
    seeds.push_back(zip_bytes({.entries = {make_zip_entry("root.wad", map)}}));
    return seeds;
}

Seeds map_seeds() {
    Seeds seeds;
    for (const MapFormat format : {MapFormat::doom, MapFormat::hexen}) {
        Wad wad = seed_map(format);
        std::erase_if(wad.lumps, [](const Lump& lump) {
            return lump.name == "SEGS" || lump.name == "SSECTORS" || lump.name == "NODES" || lump.name == "BLOCKMAP";
        });
        add_for_each_job(seeds, bundle(wad.lumps));
        if (format == MapFormat::doom) continue;
        constexpr std::array<char, 48> chunked = {
            'A', 'C', 'S', 'E', 8,   0,   0,   0,   'S', 'P', 'T', 'R', 12, 0, 0, 0, 1, 0, 0, 0, 8,   0,   0,   0,
            0,   0,   0,   0,   'S', 'N', 'A', 'M', 12,  0,   0,   0,   1,  0, 0, 0, 8, 0, 0, 0, 'O', 'N', 'E', 0};
        test::replace_lump(wad, "BEHAVIOR", {chunked.begin(), chunked.end()});
        seeds.push_back(bundle(wad.lumps));
    }
    return seeds;
}

Seeds udmf_seeds() {
    Seeds seeds = {test::lump_bytes(seed_map(MapFormat::udmf), "TEXTMAP")};
    add_for_each_job(seeds, test::bytes_of(R"(namespace="zdoom"; /* a */ author="\"x\""; other{a=0x1F;}
vertex{x=0.0;y=0.0;zfloor=8;} vertex{x=0;y=256.5;} vertex{x=2.5e2;y=0;} vertex{x=256;y=256;} // b
linedef{v1=0;v2=1;sidefront=0;special=160;arg0=1;arg1=1;arg3=255;}
linedef{v1=1;v2=2;sidefront=0;sideback=1;twosided=true;alpha=0.5;special=181;arg1=1;id=2;moreids="3 4";}
linedef{v1=2;v2=0;sidefront=0;special=62;arg0=1;arg1=16;arg2=35;playeruse=true;}
linedef{v1=1;v2=3;sidefront=1;} linedef{v1=3;v2=2;sidefront=1;special=100;arg0=8;}
sidedef{sector=0;texturemiddle="WALL";offsetx=3;scalex_mid=2.0;offsety_mid=1.5;light=16;}
sidedef{sector=1;texturemiddle="GRATE";texturetop="WALL";scaley_mid=0.5;wrapmidtex=true;}
sector{heightfloor=0;heightceiling=128;texturefloor="FLOOR";textureceiling="F_SKY1";lightlevel=160;xscalefloor=2.0;
rotationfloor=30.0;xpanningfloor=4.0;lightfloor=8;special=65;}
sector{heightfloor=16;heightceiling=200;texturefloor="FLOOR";textureceiling="CEILING";id=1;lightcolor=255;
floorplane_a=0.1;floorplane_b=0.0;floorplane_c=1.0;floorplane_d=-16.0;}
thing{x=32.0;y=32.0;type=1;angle=45;skill3=true;single=true;} thing{x=200;y=200;height=8.0;type=9502;arg0=80;}
)"));
    return seeds;
}

Seeds nodes_seeds() {
    Seeds seeds = {bundle(seed_map(MapFormat::udmf).lumps)};
    const Wad wad = seed_map(MapFormat::doom);
    ThreadPool pool(1);
    for (const NodeFormatInfo& format : node_formats) {
        ByteBuffer input = bundle(rebuild_map(find_maps(wad).at(0), options_writing(format), pool).lumps);
        for (int length = 0; length < 4; ++length) {
            seeds.push_back(input);
            input.insert(input.begin(), ' ');
        }
    }
    return seeds;
}

Seeds art_seeds() {
    Seeds seeds;
    const Lump patch = test::patch_lump("PATCH", test::plain_picture(4, 6, 7));
    for (const bool strife : {false, true}) {
        const std::vector<test::Composite> textures = {{"NULL", 4, 4, {{0, 0, 0}}},
                                                       {"WALL", 8, 8, {{-1, 2, 0}, {3, -2, 1}}}};
        seeds.push_back(
            bundle(std::vector{patch, make_lump("IMAGE", seed_png()), test::patch_names_lump({"PATCH", "IMAGE"}),
                               test::textures_lump("TEXTURE1", textures, strife)}));
    }
    for (const std::string space : {"F", "S", "TX", "HI"}) {
        seeds.push_back(bundle(std::vector{test::palette_lump(), patch, make_lump(LumpName(space + "_START")),
                                           make_lump("FLAT", ByteBuffer(64, 3)), make_lump("PATCH", seed_png()),
                                           test::patch_lump("TROOA1", test::plain_picture(3, 5, 1)),
                                           make_lump(LumpName(space + "_END"))}));
    }
    const Wad freedoom = test::read_wad("/usr/share/games/doom/freedoom2.wad");
    for (const LumpName name : {"STCFN065", "BON1A0", "STKEYS0", "PUFFC0"}) {
        seeds.push_back(bundle(std::vector{make_lump(name, test::lump_bytes(freedoom, name))}));
    }
    return seeds;
}

Seeds text_seeds() {
    using namespace std::string_view_literals;
    const std::vector<std::vector<Lump>> sets = {
        {text_lump("TEXTURES",
                   "Texture optional A, 16, 8 { XScale 2.0 YScale -1 Offset 1, 2 WorldPanning\n"
                   "Patch WALL1, 0, 0 { FlipX Rotate 90 Alpha 0.5 Style Translucent UseOffsets }\n"
                   "Patch \"B\", -3, 4 }\n#include \"MORE\"\n"),
         text_lump("MORE", "Flat B, 8, 8 { Graphic WALL2, 1, 1 { FlipY } } /* c */ Sprite C, 4, 4 { Patch A, 0, 0 }")},
        {text_lump("ZMAPINFO",
                   "defaultmap { sky1 = \"SKY1\", 0.5 } doomednums { 9000 = Thing }\n"
                   "map MAP01 lookup \"TITLE\" { next = \"MAP02\" secretnext = MAP31 } include MORE"),
         text_lump("LANGUAGE", "[enu default]\nTITLE = \"One\" \"two\\n\";")},
        {text_lump("MAPINFO", "; old\r\nmap 1 \"Hall\"\r\nsky1 SKY2 0\r\nnext 2\r\n"),
         text_lump("UMAPINFO", "map MAP01 { levelname = \"Caf\xE9\" skytexture = \"SKY3\" nextsecret = \"MAP03\" }")},
        {text_lump("EMAPINFO", "[MAP01]\nlevelname = MAP01: Hall # a\nskyname \"SKY2\"\n"),
         text_lump("MAPINFO",
                   "#region a\ngameinfo { skyflatname = AIR } gamedefaults { evenlighting; }\n"
                   "map MAP02 \"\\cdA\" { next = endgame { pic = A } levelnum = 3 clipmidtextures = 0 }")},
        {text_lump("ANIMDEFS",
                   "flat FLAT1 range FLAT2 tics 8 oscillate\ntexture optional WALL1 pic 1 tics 4\n"
                   "pic WALL3 rand 2 9\nswitch doom 1 WALL1 on sound x pic WALL2 tics 0\nwarp flat FLAT2")},
        {text_lump("ANIMATED", "\1WALL3\0\0\0\0WALL1\0\0\0\0\10\0\0\0\377"sv),
         text_lump("SWITCHES", "WALL1\0\0\0\0WALL2\0\0\0\0\1\0"sv)},
        {text_lump("MAPINFO", "\xFF\xFEm\0a\0p\0 \0001\0 \0\"\0\x3D\xD8\x00\xDE\"\0"sv)},
    };
    Seeds seeds;
    for (const std::vector<Lump>& lumps : sets) seeds.push_back(bundle(lumps));
    return seeds;
}

Seeds ted_seeds() {
    const TileMap drawn =
        sketch_tiles({"#######X#", "#P.o#,,,#", "#..k|,m,#", "#.>..#G##", "#####;;;#"}, TileGame::noah, {4, 4});
    const std::vector<std::vector<Lump>> sets = {
        {{"MAPHEAD", tile_file("wolf/MAPHEAD.WL6")}, {"GAMEMAPS", tile_file("wolf/GAMEMAPS.WL6")}},
        {{"MAPHEAD", tile_file("noah-rlew/MAPHEAD.N3D")}, {"MAPTEMP", tile_file("noah-rlew/MAPTEMP.N3D")}},
        {make_lump("EXPORT", wdc_export(drawn))},
    };
    Seeds seeds;
    for (const std::vector<Lump>& files : sets) {
        for (std::uint8_t choice = 0; choice < 9; ++choice) {
            ByteBuffer input = bundle(files);
            input.insert(input.begin(), choice);
            // With every slot but the first emptied.
            if (files.size() > 1) std::fill_n(input.begin() + 1 + std::ssize(bundle({files.data(), 1})) - 396, 396, 0);
            seeds.push_back(input);
        }
    }
    return seeds;
}

Seeds vswap_seeds() {
    std::string jasc = "JASC-PAL\r\n0100\r\n256\r\n";
    for (int colour = 0; colour < 256; ++colour) jasc += "0 128 255\r\n";
    return {short_vswap(tile_file("wolf/VSWAP.WL6").bytes), short_vswap(tile_file("noah/VSWAP.N3D").bytes),
            test::bytes_of(as_text(tile_file("palette.pal").bytes)), test::bytes_of(jasc)};
}

Seeds geometry_seeds() {
    std::mt19937 random(1);
    Seeds seeds;
    for (std::uint8_t stage = 0; stage < 54; ++stage) {
        ByteBuffer input(3 + 8 * (4 + stage / 4U));
        std::ranges::generate(input, [&] { return static_cast<std::uint8_t>(random()); });
        input[0] = stage;
        // Half of them begin with a room that fills the grid, and a player in it.
        constexpr std::array<std::uint8_t, 16> hall = {0, 0x00, 0xFF, 0, 128, 160, 1, 0, 8, 0x11, 0, 0, 0, 128, 0, 0};
        if (stage % 2 == 0) std::ranges::copy(hall, input.begin() + 3 + 8);
        seeds.push_back(input);
    }
    return seeds;
}

}  // namespace cleave::detail::fuzz
