// Each cell is cut three by three, so that a door's slab is a row of pieces. A line lies wherever two pieces belong to
// different sectors, and runs on for as long as nothing about it changes.
#include "wolf3d/convert/tile_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "game/specials/special_names.hpp"
#include "wolf3d/convert/placement.hpp"
#include "wolf3d/convert/tile_things.hpp"
#include "wolf3d/meanings.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

constexpr int pieces_in_cell = 3, slab_thickness = 4, exit_pad_margin = 8;

// The death of MAP07's monsters moves tags 666 and 667.
constexpr int first_push_tag = 1000;

// Of two pieces, the line between them faces the earlier kind.
enum class PieceKind : std::uint8_t { floor, slab, push_wall, solid };

struct CellPlan {
    PieceKind kind = PieceKind::solid;  // `slab` for the whole of a door's cell
    bool runs_north_south = false;
    std::optional<SectorId> sector;
    std::array<SectorId, 2> halves{};  // a door's floor to the west or north, and to the east or south
};

struct CellPiece {
    PieceKind kind = PieceKind::solid;
    std::optional<SectorId> sector;
    TileCell cell;
};

// All of a line but its ends.
struct CellBorder {
    Compass looks{};
    Side front, back;
    std::uint32_t flags = 0;
    int special = 0, tag = 0;
    bool operator==(const CellBorder&) const = default;
};

int piece_start(int piece) {
    constexpr std::array starts{0, (tile_units - slab_thickness) / 2, (tile_units + slab_thickness) / 2};
    return piece / pieces_in_cell * tile_units + starts[static_cast<std::size_t>(piece % pieces_in_cell)];
}

bool looks_east_or_west(Compass looks) {
    return looks == Compass::east || looks == Compass::west;
}

// Whether left to right, for someone who faces it, is towards the east or south.
bool reads_forwards(Compass looks) {
    return looks == Compass::south || looks == Compass::west;
}

class TileLevelMaker {
public:
    TileLevelMaker(const TileMap& map, int wall_pages)
        : map_(map), wall_pages_(wall_pages), plans_(map.planes[0].size()) {}

    TileLevel make() && {
        level_.origin = {.file = map_.origin.file, .map = tile_map_label(map_.slot)};
        const std::vector<TileCell> cells = map_.cells();
        for (const TileCell cell : cells) plans_[map_.index(cell)].kind = kind_of(cell);
        for (const TileCell cell : cells) {
            if (plan(cell).kind == PieceKind::floor) plan_floor(cell);
            if (plan(cell).kind == PieceKind::push_wall && !plan(cell).sector) plan_push_walls(cell);
        }
        for (const TileCell cell : cells) {
            if (plan(cell).kind == PieceKind::slab) plan_door(cell);
        }
        for (int y = 0; y <= map_.height * pieces_in_cell; ++y) trace_borders(false, y);
        for (int x = 0; x <= map_.width * pieces_in_cell; ++x) trace_borders(true, x);
        for (const TileCell cell : cells) {
            if (plan(cell).kind == PieceKind::floor) add_exit_pad(cell);
        }
        level_.things.rows = tile_things(map_);
        return {std::move(level_), std::move(surfaces_)};
    }

private:
    [[nodiscard]] const CellPlan& plan(TileCell cell) const {
        static constexpr CellPlan outside;
        return map_.contains(cell) ? plans_[map_.index(cell)] : outside;
    }

    [[nodiscard]] PieceKind kind_of(TileCell cell) const {
        const TileKind kind = tile_at(map_, cell).kind;
        if (kind != TileKind::wall) return kind == TileKind::door ? PieceKind::slab : PieceKind::floor;
        return object_at(map_, cell).kind == ObjectKind::push_wall ? PieceKind::push_wall : PieceKind::solid;
    }

    TextureId texture_named(const std::string& name) {
        const auto [known, is_new] = textures_.try_emplace(name);
        if (is_new) known->second = level_.textures.add(name);
        return known->second;
    }

    TextureId texture_of(const TileSurface& surface) {
        const std::string name = surface.name();
        surfaces_.try_emplace(name, surface);
        return texture_named(name);
    }

    SectorId add_sector(double floor, double ceiling) {
        return level_.sectors.add({.floor = floor,
                                   .ceiling = ceiling,
                                   .floor_flat = texture_named(tile_floor_flat),
                                   .ceiling_flat = texture_named(tile_ceiling_flat),
                                   .light = 255});
    }

    // One sector for a code, touching or not: sound then carries in Doom as it does in the game.
    SectorId area_sector(std::optional<int> area) {
        const auto [known, is_new] = areas_.try_emplace(area);
        if (is_new) known->second = add_sector(0, tile_units);
        return known->second;
    }

    void plan_floor(TileCell cell) {
        const std::optional<int> area = area_at(map_, cell);
        std::optional<SectorId>& sector = plans_[map_.index(cell)].sector;
        // An ambush tile among others has no code beside it.
        for (const Compass way : {Compass::west, Compass::north}) {
            const CellPlan& beside = plan(cell.towards(way));
            if (!area && !sector && beside.kind == PieceKind::floor) sector = beside.sector;
        }
        if (!sector) sector = area_sector(area);
    }

    // A push wall sinks into the floor. Those that touch sink together, as a line can be used from one side only.
    void plan_push_walls(TileCell first) {
        const SectorId sector = add_sector(tile_units, tile_units);
        level_.sectors[sector].special = doom_secret_sector;
        level_.sectors[sector].tag = next_tag_++;
        for (std::vector<TileCell> waiting{first}; !waiting.empty();) {
            const TileCell cell = waiting.back();
            waiting.pop_back();
            if (plan(cell).kind != PieceKind::push_wall || plan(cell).sector) continue;
            plans_[map_.index(cell)].sector = sector;
            for (const Compass way : compass_points) waiting.push_back(cell.towards(way));
        }
    }

    // Across the way that is more open. The door's code, which may be wrong, settles a tie.
    [[nodiscard]] bool slab_runs_north_south(TileCell door) const {
        const auto openness = [&](Compass way) {
            const PieceKind kind = plan(door.towards(way)).kind;
            return static_cast<int>(kind != PieceKind::solid) + static_cast<int>(kind == PieceKind::floor);
        };
        const int lead =
            openness(Compass::west) + openness(Compass::east) - openness(Compass::north) - openness(Compass::south);
        return lead == 0 ? tile_at(map_, door).runs_north_south : lead > 0;
    }

    // Double doors are one sector: a door rises to its lowest neighbour, so two that touched would never open.
    void plan_door(TileCell cell) {
        CellPlan& door = plans_[map_.index(cell)];
        door.runs_north_south = slab_runs_north_south(cell);
        const CellPlan& twin = plan(cell.towards(door.runs_north_south ? Compass::north : Compass::west));
        const bool is_double = twin.kind == PieceKind::slab && twin.runs_north_south == door.runs_north_south;
        door.sector = is_double ? twin.sector : add_sector(0, 0);
        const auto floor_towards = [&](Compass way) {
            const CellPlan& beside = plan(cell.towards(way));
            return beside.kind == PieceKind::floor ? *beside.sector : area_sector(std::nullopt);
        };
        const Compass before = door.runs_north_south ? Compass::west : Compass::north;
        door.halves = {floor_towards(before), floor_towards(opposite(before))};
    }

    [[nodiscard]] CellPiece piece_at(int x, int y) const {
        const auto cell_of = [](int piece) { return piece < 0 ? -1 : piece / pieces_in_cell; };
        const TileCell cell{cell_of(x), cell_of(y)};
        const CellPlan& whole = plan(cell);
        const int across = (whole.runs_north_south ? x : y) % pieces_in_cell;
        if (whole.kind != PieceKind::slab || across == 1) return {whole.kind, whole.sector, cell};
        return {PieceKind::floor, whole.halves[across == 0 ? 0 : 1], cell};
    }

    [[nodiscard]] DoorPages pages_of_door(TileCell cell) const {
        TileMeaning door = tile_at(map_, cell);
        door.runs_north_south = plan(cell).runs_north_south;
        return door_pages(map_.dialect, door, wall_pages_);
    }

    // The picture runs east or south on both faces, so that the handle is in one place.
    TextureId slab_texture(TileCell cell, Compass looks) {
        using enum TileSurface::Role;
        const TileMeaning meaning = tile_at(map_, cell);
        const auto role =
            meaning.is_elevator ? elevator : std::array{door, gold, silver, keyless}[number(meaning.lock)];
        return texture_of({role, pages_of_door(cell).slab, !reads_forwards(looks)});
    }

    [[nodiscard]] int exit_special(TileCell from, TileCell wall, Compass looks) const {
        const ObjectKind mark = object_at(map_, wall).kind;
        if (mark == ObjectKind::exit) return doom_line::S1_Exit;
        if (mark == ObjectKind::secret_exit) return doom_line::S1_Exit_Secret;
        if (!tile_at(map_, wall).is_switch || !looks_east_or_west(looks)) return 0;
        return tile_at(map_, from).is_secret_exit ? doom_line::S1_Exit_Secret : doom_line::S1_Exit;
    }

    TextureId wall_texture(TileCell from, TileCell wall, Compass looks) {
        using Role = TileSurface::Role;
        if (plan(from).kind == PieceKind::slab && plan(from).runs_north_south != looks_east_or_west(looks)) {
            return texture_of({Role::jamb, pages_of_door(from).jamb});
        }
        const TileMeaning meaning = tile_at(map_, wall);
        return texture_of({exit_special(from, wall, looks) != 0 ? Role::exit : Role::wall,
                           looks_east_or_west(looks) ? meaning.dark_page : meaning.light_page});
    }

    CellBorder border(const CellPiece& front, const CellPiece& back, Compass looks) {
        CellBorder made{.looks = looks, .front = {.sector = front.sector}, .back = {.sector = back.sector}};
        made.flags = back.sector ? mask(LineFlag::two_sided) : mask(LineFlag::blocks);
        if (back.kind == PieceKind::solid) {
            made.front.middle = wall_texture(front.cell, back.cell, looks);
            // A jamb must not rise with its door.
            if (front.kind == PieceKind::slab) {
                made.flags |= mask(LineFlag::lower_unpegged);
            } else {
                made.special = exit_special(front.cell, back.cell, looks);
            }
        } else if (back.kind == PieceKind::push_wall) {
            made.front.lower = wall_texture(front.cell, back.cell, looks);
            if (front.kind == PieceKind::slab) made.back.upper = slab_texture(front.cell, opposite(looks));
            made.flags |= mask(LineFlag::secret);
            made.special = doom_line::S1_Floor_LowerToLowest;
            made.tag = level_.sectors[*back.sector].tag;
        } else if (back.kind == PieceKind::slab) {
            made.front.upper = slab_texture(back.cell, looks);
            made.special = std::array{doom_line::DR_Door, doom_line::DR_Door_Yellow, doom_line::DR_Door_Blue,
                                      doom_line::DR_Door_Red}[number(tile_at(map_, back.cell).lock)];
        }
        return made;
    }

    // Between a piece and the one to its west, or to its north.
    std::optional<CellBorder> border_before(bool is_vertical, int across, int along) {
        const CellPiece before = is_vertical ? piece_at(across - 1, along) : piece_at(along, across - 1);
        const CellPiece after = is_vertical ? piece_at(across, along) : piece_at(along, across);
        if (before.sector == after.sector) return std::nullopt;
        const Compass backwards = is_vertical ? Compass::west : Compass::north;
        return before.kind < after.kind ? border(before, after, backwards) : border(after, before, opposite(backwards));
    }

    void trace_borders(bool is_vertical, int across) {
        const int count = (is_vertical ? map_.height : map_.width) * pieces_in_cell;
        std::optional<CellBorder> running;
        int start = 0;
        for (int along = 0; along <= count; ++along) {
            const std::optional<CellBorder> here = border_before(is_vertical, across, along);
            if (here == running) continue;
            if (running) add_line(*running, piece_start(across), piece_start(start), piece_start(along));
            running = here;
            start = along;
        }
    }

    VertexId vertex_at(int east, int south) {
        const auto [known, is_new] = vertices_.try_emplace({east, south});
        if (is_new) known->second = level_.vertices.add(tile_point(map_.height, east, south));
        return known->second;
    }

    void add_line(CellBorder border, int across, int low, int high) {
        const auto end_at = [&](int along) {
            return looks_east_or_west(border.looks) ? vertex_at(across, along) : vertex_at(along, across);
        };
        const bool forwards = reads_forwards(border.looks);
        const int from_low = low % tile_units, from_high = (tile_units - high % tile_units) % tile_units;
        border.front.offset_x = forwards ? from_low : from_high;
        border.back.offset_x = forwards ? from_high : from_low;
        Line line{.from = end_at(forwards ? low : high),
                  .to = end_at(forwards ? high : low),
                  .front = level_.sides.add(border.front),
                  .flags = border.flags,
                  .special = border.special,
                  .tag = border.tag};
        if (border.back.sector) line.back = level_.sides.add(border.back);
        level_.lines.add(line);
    }

    // It lies inside the cell, whose own borders may have other work to do. Doom cannot end a level with a boss's
    // defeat or the taking of the spear, so their cells are exits too.
    void add_exit_pad(TileCell cell) {
        const ObjectMeaning object = object_at(map_, cell);
        const bool is_secret = object.kind == ObjectKind::secret_exit;
        if (!is_secret && object.kind != ObjectKind::exit && !object.ends_level && object.pickup != TilePickup::spear)
            return;
        const SectorId pad = add_sector(0, tile_units);
        level_.sectors[pad].floor_flat = texture_named(tile_exit_flat);
        CellBorder rim{.front = {.sector = plan(cell).sector},
                       .back = {.sector = pad},
                       .flags = mask(LineFlag::two_sided),
                       .special = is_secret ? doom_line::W1_Exit_Secret : doom_line::W1_Exit};
        constexpr int size = tile_units - 2 * exit_pad_margin;
        const int west = cell.x * tile_units + exit_pad_margin, north = cell.y * tile_units + exit_pad_margin;
        for (const Compass looks : compass_points) {
            rim.looks = looks;
            const auto [across, low] = looks_east_or_west(looks) ? std::pair(west, north) : std::pair(north, west);
            add_line(rim, across + (looks == Compass::east || looks == Compass::south ? size : 0), low, low + size);
        }
    }

    const TileMap& map_;
    int wall_pages_;
    std::vector<CellPlan> plans_;
    Level level_;
    TileSurfaces surfaces_;
    std::map<std::string, TextureId> textures_;
    std::map<std::optional<int>, SectorId> areas_;
    std::map<std::pair<int, int>, VertexId> vertices_;
    int next_tag_ = first_push_tag;
};

}  // namespace

std::string TileSurface::name() const {
    constexpr std::array words{"WALL", "EXIT", "JAMB", "DOOR", "GOLD", "SILV", "LOCK", "LIFT"};
    return fmt::format("{}{}{:03}", is_mirrored ? 'R' : 'T', words[number(role)], page);
}

TileLevel tile_level(const TileMap& map, int wall_pages) {
    return TileLevelMaker(map, wall_pages).make();
}

}  // namespace cleave::detail::inline wolf3d
