// What can be chosen. cleave/command.hpp gives each option's name, range and help, and the manual says more.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cleave::inline v1 {

// In map units, east and north, from -32768 to 32767. Coordinates are kept to the nearest 1/65536, so those that come
// back are exact in 16.16 fixed point.
struct Point {
    double x = 0, y = 0;

    bool operator==(const Point&) const = default;
};

// Any two opposite corners.
struct Area {
    Point from{}, to{};
};

enum class Game { doom, doom2, heretic, hexen, strife };
// What the numbers of a tile map mean.
enum class TileGame : std::uint8_t { wolf, spear, noah };
enum class MapFormat : std::uint8_t { doom, hexen, udmf };

struct MemoryFile {
    std::string name{};  // a path, with forward slashes
    std::vector<std::uint8_t> bytes{};
};

struct OpenOptions {
    std::optional<Game> game{};           // by default it is detected from the file or the IWAD; not for tile sets
    std::string palette{};                // a file, for a tile set; without it, plain colours stand for the pictures
    std::optional<TileGame> tile_game{};  // by default it goes by the files' extension
    std::vector<std::string> maps{};      // only these: names, ranges such as "E1M1-E1M9", or a tile set's slots
    std::string iwad{};                   // a path, or a name such as "doom2"; by default one is searched for
    std::vector<std::string> files{};     // more art, loaded after the IWAD
    // Any path, the input's too, is looked for among these before the disk. Those below one path are a folder.
    std::vector<MemoryFile> in_memory{};
    bool search_for_iwad = true;
    // The variables that the search goes by, such as DOOMWADDIR. By default, the process's own.
    std::optional<std::vector<std::pair<std::string, std::string>>> environment{};
    // Otherwise a file's parts are read when they are first needed, and a call throws if it has been written into
    // since.
    bool read_at_once = false;
    bool needs_maps = true;  // else a file that has none can be opened, and only the calls that want a map fail
};

// `automatic` is the most widely loaded format that holds the map. A UDMF map gets the nearest GL format to any other.
enum class NodeFormat { automatic, vanilla, deep, xnod, znod, xgln, xgl2, xgl3, zgln, zgl2, zgl3 };

enum class Reject {
    automatic,  // the old table if the old nodes show that the map has not changed; else zeros, or for UDMF none
    zero,
    empty,
    sight,  // from lines of sight, which is slow
    keep,   // the old table if its size fits, even if the map has changed
};

// glBSP's GL_ lumps. With `keep`, a map that has them gets new ones.
enum class GlLumps : std::uint8_t { keep, none, v2, v5 };

struct NodeOptions {
    bool minisegs = false;    // GL nodes: each subsector is a closed clockwise loop
    bool smallest = false;    // fewer segs, at some twenty times the cost
    bool tags = true;         // obey the line tags and specials that instruct a builder
    bool polyobjects = true;  // keep partitions out of their start cells
};

// The engine whose limits and specials a map must keep to.
enum class Target { any, vanilla, limit_removing, boom, zdoom };

struct LumpOptions {
    NodeFormat format = NodeFormat::automatic;
    Reject reject = Reject::automatic;
    bool smallest = false;
    GlLumps gl = GlLumps::keep;
    bool blockmap = true;  // else it is left empty
    bool tags = true, polyobjects = true;
    // `any` or `vanilla`, which searches for the tree and the blockmap that suit the original engine, and is slow.
    Target target = Target::any;
};

struct CheckOptions {
    Target target = Target::any;
    bool pedantic = false;  // also matters of taste, such as unused textures
    bool views = false;     // also search every view for halls of mirrors and overflows, which is slow
    // Codes, "warning" or "trick": those to leave out and not repair, and those to count as errors.
    std::vector<std::string> ignore{}, fatal{};
    bool stored_nodes = true;  // views walk the map's own tree where it is sound, and not the one that would be built
};

enum class ThingStyle : std::uint8_t { none, markers, sprites };
enum class ObjectPer : std::uint8_t { level, sector, surface };

struct MeshOptions {
    bool map_units = false;  // or else metres, 1.2 times taller as the game looks
    bool ceilings = true, sky = true;
    bool doors_open = false;
    bool tricks = true;  // imitate renderer tricks and work round errors, or else give the literal geometry
    ThingStyle things = ThingStyle::none;
    std::optional<int> skill = 3;                 // of a single player's game; with none, every thing in the map
    bool flat_sprites = false;                    // one rectangle, for an engine to turn, in place of two that cross
    bool camera = false;                          // at the player's start
    bool movers = false;                          // doors, lifts and the like are nodes with animations
    std::vector<std::string> omitted_textures{};  // in any letter case; * stands for any letters
    bool sky_dome = false;                        // in place of the sky's faces
    ObjectPer objects = ObjectPer::level;
    bool collision = false;    // name the solid objects as Godot's importer reads them
    bool lit = false;          // materials take light, and vertices have normals
    bool full_bright = false;  // vertex colours leave out the sectors' light
    bool power_of_two = false;
    unsigned max_texture_size = 0, max_texture_aspect = 0;  // 0 is no limit; either implies `power_of_two`
};

// For a 3D printer. Lengths are in millimetres.
struct SolidOptions {
    // Walls that follow the floors beside them, or rooms carved into a block with a level top.
    enum class Style : std::uint8_t { walls, block };

    std::optional<double> width{};         // west to east; without it, the longer side is 200
    double wall = 0.8;                     // the least thickness; 0 thickens nothing
    double base = 2;                       // under the lowest floor
    std::optional<double> height_scale{};  // without it, the game's 1.2, or less to be no taller than long
    std::optional<double> wall_height{};   // above the floor; without it, 96 map units and at least 2 mm
    Style style = Style::walls;
    bool doors_open = false;
    bool all_rooms = false;  // even those that a player can neither reach nor see
};

enum class BandRule : std::uint8_t { least_error, equal_area, equal_count };
enum class StackStyle : std::uint8_t { carved, relief };
enum class PlateShape : std::uint8_t { rectangle, outline };
enum class RoomChoice : std::uint8_t { all, seen, reached };
enum class Engraving : std::uint8_t { sectors, steps, none };

// For a laser cutter. Lengths are in millimetres; heights and the crop are in map units.
struct CutOptions {
    double width = 0;      // of the model, from 10 to 5000; 0 is the most that fits both a sheet and 280 x 280
    double thickness = 3;  // of a sheet, from 0.1 to 50
    unsigned layers = 0;   // at most 64, the walls included; 0 chooses
    double sheet_width = 600, sheet_height = 300;
    double kerf = 0.2;                 // the width that the beam burns away
    std::string preset = "lightburn";  // or "glowforge", "xtool", "epilog", "ponoko"
    std::vector<double> heights{};     // the tops of the bands; if there are none, the bands are chosen
    BandRule bands = BandRule::least_error;
    bool damaging = false;  // damaging floors have the bottom layer to themselves
    StackStyle style = StackStyle::carved;
    PlateShape plate = PlateShape::rectangle;
    RoomChoice rooms = RoomChoice::seen;
    Engraving engraving = Engraving::sectors;
    std::optional<Area> crop{};
    double margin = 8;  // from the rooms to the plate's edge; at most a tenth of the width
    // Takes every sector at its stored floor height, with no kerf and none of the next seven.
    bool exact = false;
    double least_width = 1;  // 0 leaves thin wood and slits as they are
    double least_part = 4;   // a part that is shorter than this both ways is dropped
    unsigned pins = 3;
    double pin_diameter = 3;
    bool labels = true;
    bool hollow = false;
    double rim = 6;  // what hollowing leaves to glue on
    // These two are measured to the finished wood, and grow if the kerf needs it.
    double sheet_margin = 5;
    std::optional<double> gap{};                            // by default half the thickness, plus the kerf
    bool keep_grain = false;                                // parts are turned by a half turn or not at all
    std::optional<std::array<std::uint32_t, 3>> colours{};  // 0xRRGGBB to engrave, position and cut; or the preset's
};

struct Viewpoint {
    Point at{};
    double degrees = 0;  // 0 is east and 90 north
};

// A sector that is not as the level starts. With neither height, it is where play moves it: a door open, a lift down,
// a step built.
struct OpenSector {
    std::uint32_t sector = 0;
    std::optional<double> floor{}, ceiling{};

    bool operator==(const OpenSector&) const = default;
};

// All but `textures` give each such thing a colour.
enum class Paint : std::uint8_t { textures, visplanes, subsectors, drawsegs };

struct RenderOptions {
    std::uint32_t width = 1280, height = 800;  // each from 1 to 16384
    std::optional<Viewpoint> from{};           // by default the player's start, or else some place inside
    std::optional<double> eye_height{};        // above the floor; by default the player's
    double field = 90;                         // degrees from the left edge to the right, from 1 to 179
    double pitch = 0;                          // degrees upward, from -80 to 80
    bool things = true, monsters = true;
    unsigned skill = 3;
    bool stretch = false;       // the world 1.2 times taller, as the game's pixels made it
    bool stored_nodes = false;  // walk the map's own tree, and not the one that would be built
    Paint paint = Paint::textures;
    std::optional<std::uint32_t> unclaimed{};  // 0xRRGGBB for the pixels that nothing draws
    std::vector<OpenSector> open{};
    bool open_all = false;  // every other sector that play moves, too
};

struct RouteOptions {
    unsigned skill = 3;  // from 1 to 5
};

// From `visplanes` to `unclaimed` they are heat maps, of what the views from each place cost the original engine.
enum class PlotKind : std::uint8_t {
    automap,
    sectors,
    heights,
    floors,
    subsectors,
    bsp,
    blockmap,
    visplanes,
    drawsegs,
    openings,
    solid_segs,
    sprites,
    unclaimed,
    route,
};

struct PlotOptions {
    PlotKind show = PlotKind::automap;
    bool things = false;
    unsigned size = 0;  // pixels along the longer side; 0 suits it to the level
    std::optional<Area> crop{};
    bool stored_nodes = false;
    unsigned grid = 32, directions = 8;  // of a heat map: map units between places, and views from each
    bool whole = false;    // with no crop: the level's whole extent, and not just what a player can reach or see
    unsigned skill = 3;    // of a route
    bool unmoved = false;  // a heat map of the level as it starts, and not of the worst that doors and lifts make it
};

struct TraceOptions {
    bool compat = false;  // MAPTRACE's exact bytes, with no search for a better tree
    bool draw = false;    // each step as SVG, and a page that explains them
    bool png = false;     // the same as PNG
};

}  // namespace cleave::inline v1
