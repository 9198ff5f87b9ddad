// Maps, from a file or from your own arrays.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cleave/control.hpp"
#include "cleave/options.hpp"

namespace cleave::inline v1 {

// A place in an array, from 0.
using Index = std::uint32_t;
inline constexpr Index no_index = 0xFFFF'FFFF;

struct Line {
    Index from = 0, to = 0;                   // vertices
    Index front = no_index, back = no_index;  // sides; the front is on the right
    std::uint16_t flags = 0;                  // the bits of LINEDEFS: 1 blocks, 4 is two-sided
    std::int32_t special = 0, tag = 0;
    std::array<std::int32_t, 5> args{};  // Hexen style only
};

struct Side {
    Index sector = no_index;
    std::string upper{}, lower{}, middle{};  // textures, in any letter case; empty or "-" is none
    std::int32_t offset_x = 0, offset_y = 0;
};

struct Sector {
    double floor = 0, ceiling = 128;
    std::string floor_flat{}, ceiling_flat{};
    std::int32_t light = 160, special = 0, tag = 0;
};

struct Thing {
    Point at{};
    std::int32_t degrees = 0, type = 0;
    std::uint16_t flags = 7;  // the bits of THINGS: 7 is every skill; in Hexen style 0x7E7 is every game
    // Hexen style only:
    double height = 0;
    std::int32_t id = 0, special = 0;
    std::array<std::int32_t, 5> args{};
};

// Nodes need only the vertices, the lines and each side's sector; and the things, if there are polyobjects.
struct MapData {
    std::string name = "MAP01";
    std::vector<Point> vertices{};
    std::vector<Line> lines{};
    std::vector<Side> sides{};
    std::vector<Sector> sectors{};
    std::vector<Thing> things{};
    Game game = Game::doom2;
    bool hexen_style = false;  // specials and flags are numbered as in Hexen's format, not Doom's
    bool udmf = false;         // its lumps are text, which holds fractions and any number of lines
};

// Map, File and Art are handles to something that never changes. Copies are cheap, none is ever empty, even when moved
// from, and each keeps alive what it needs.
class Map {
public:
    // Copies the data. Throws at an index that names nothing, or a number out of range. Faulty geometry is accepted.
    explicit Map(const MapData& data);
    Map(const Map&) = default;
    Map& operator=(const Map&) = default;

    [[nodiscard]] std::string name() const;
    // Every item has the number that it has in the file. A side or sector that the file names but lacks is no_index.
    // What only UDMF can say, such as slopes, is left out here, though the Map keeps it.
    [[nodiscard]] MapData data() const;

private:
    friend struct Handles;
    struct State;
    explicit Map(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

// Something that holds at least one map.
class File {
public:
    // A WAD, a PK3, a folder, or any file of a Wolfenstein 3D tile set.
    static File open(const std::string& path, const OpenOptions& options = {}, const Control& control = {});
    // A WAD or a PK3. The bytes are copied; `name` is for messages. See also OpenOptions::in_memory.
    static File from_bytes(std::span<const std::uint8_t> bytes, const std::string& name,
                           const OpenOptions& options = {}, const Control& control = {});
    File(const File&) = default;
    File& operator=(const File&) = default;

    // In load order. A tile set's are MAP01 and so on.
    [[nodiscard]] std::vector<std::string> map_names() const;
    // In any letter case. Of two with one name it is the later, which an engine plays.
    [[nodiscard]] Map map(const std::string& name, const Control& control = {}) const;
    // The parts that could not be read, and so were left out.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    friend struct Handles;
    struct State;
    explicit File(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

// A tree that is stored with a map.
struct StoredNodes {
    std::string format{};                // as NodeFormat names it, or "gl2" or "gl5"
    std::optional<Diagnostic> damage{};  // if there is any, nothing is counted
    std::uint32_t segs = 0, subsectors = 0, nodes = 0;
};

struct MapSummary {
    std::string name{};
    MapFormat format = MapFormat::doom;
    Game game = Game::doom2;
    std::string title{}, sky{};  // from the file's own MAPINFO; empty if it names none
    std::uint32_t things = 0, lines = 0, sides = 0, vertices = 0, sectors = 0;
    std::optional<Area> bounds{};  // south-west to north-east; none if there are no lines
    std::vector<StoredNodes> nodes{};
};

MapSummary describe(const Map& map);

}  // namespace cleave::inline v1
