// Each cell is cut into three by three subcells, so that a door's slab is a row of them. A line lies wherever two
// subcells belong to different sectors, and runs on for as long as nothing about it changes.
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

constexpr int subcells_in_cell = 3, slab_thickness = 4, exit_pad_margin = 8;

// The death of MAP07's monsters moves tags 666 and 667.
constexpr int first_push_tag = 1000;

// Of two subcells, the line between them faces the earlier kind.
enum class SubcellKind : std::uint8_t { floor, slab, push_wall, solid };

struct CellLayout {
    SubcellKind kind = SubcellKind::solid;  // `slab` for the whole of a door's cell
    bool runs_north_south = false;
    std::optional<SectorId> sector;
    std::array<SectorId, 2> halves{};  // a door's floor to the west or north, and to the east or south
};

struct Subcell {
    SubcellKind kind = SubcellKind::solid;
    std::optional<SectorId> sector;
    TileCell cell;
};

// All of a line but its ends.
struct CellBorder {
    Compass facing{};
    Side front, back;
    std::uint32_t flags = 0;
    int special = 0, tag = 0;
    bool operator==(const CellBorder&) const = default;
};

int subcell_start(int subcell) {
    constexpr std::array starts{0, (tile_units - slab_thickness) / 2, (tile_units + slab_thickness) / 2};
    return subcell / subcells_in_cell * tile_units + starts[static_cast<std::size_t>(subcell % subcells_in_cell)];
}

bool faces_east_or_west(Compass facing) {
    return facing == Compass::east || facing == Compass::west;
}

// Whether left to right, for someone who faces it, is towards the east or south.
bool reads_forwards(Compass facing) {
    return facing == Compass::south || facing == Compass::west;
}

class TileLevelBuilder {
public:
    TileLevelBuilder(const TileMap& map, int wall_pages)
        : map_(map), wall_pages_(wall_pages), layouts_(map.planes[0].size()) {}

    TileLevel make() && {
        level_.origin = {.file = map_.origin.file, .map = tile_map_label(map_.slot)};
        const std::vector<TileCell> cells = map_.cells();
        for (const TileCell cell : cells) layouts_[map_.index(cell)].kind = kind_of(cell);
        for (const TileCell cell : cells) {
            if (layout(cell).kind == SubcellKind::floor) lay_out_floor(cell);
            if (layout(cell).kind == SubcellKind::push_wall && !layout(cell).sector) lay_out_push_walls(cell);
        }
        for (const TileCell cell : cells) {
            if (layout(cell).kind == SubcellKind::slab) lay_out_door(cell);
        }
        for (int y = 0; y <= map_.height * subcells_in_cell; ++y) trace_borders(false, y);
        for (int x = 0; x <= map_.width * subcells_in_cell; ++x) trace_borders(true, x);
        for (const TileCell cell : cells) {
            if (layout(cell).kind == SubcellKind::floor) add_exit_pad(cell);
        }
        level_.things.rows = tile_things(map_);
        return {std::move(level_), std::move(surfaces_)};
    }

private:
    [[nodiscard]] const CellLayout& layout(TileCell cell) const {
        static constexpr CellLayout outside;
        return map_.contains(cell) ? layouts_[map_.index(cell)] : outside;
    }

    [[nodiscard]] SubcellKind kind_of(TileCell cell) const {
        const TileKind kind = tile_at(map_, cell).kind;
        if (kind != TileKind::wall) return kind == TileKind::door ? SubcellKind::slab : SubcellKind::floor;
        return object_at(map_, cell).kind == ObjectKind::push_wall ? SubcellKind::push_wall : SubcellKind::solid;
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

    void lay_out_floor(TileCell cell) {
        const std::optional<int> area = area_at(map_, cell);
        std::optional<SectorId>& sector = layouts_[map_.index(cell)].sector;
        // An ambush tile among others has no code beside it.
        for (const Compass way : {Compass::west, Compass::north}) {
            const CellLayout& beside = layout(cell.towards(way));
            if (!area && !sector && beside.kind == SubcellKind::floor) sector = beside.sector;
        }
        if (!sector) sector = area_sector(area);
    }

    // A push wall sinks into the floor. Those that touch sink together, as a line can be used from one side only.
    void lay_out_push_walls(TileCell first) {
        const SectorId sector = add_sector(tile_units, tile_units);
        level_.sectors[sector].special = doom_secret_sector;
        level_.sectors[sector].tag = next_tag_++;
        for (std::vector<TileCell> waiting{first}; !waiting.empty();) {
            const TileCell cell = waiting.back();
            waiting.pop_back();
            if (layout(cell).kind != SubcellKind::push_wall || layout(cell).sector) continue;
            layouts_[map_.index(cell)].sector = sector;
            for (const Compass way : compass_points) waiting.push_back(cell.towards(way));
        }
    }

    // Across the way that is more open. The door's code, which may be wrong, settles a tie.
    [[nodiscard]] bool slab_runs_north_south(TileCell door) const {
        const auto openness = [&](Compass way) {
            const SubcellKind kind = layout(door.towards(way)).kind;
            return static_cast<int>(kind != SubcellKind::solid) + static_cast<int>(kind == SubcellKind::floor);
        };
        const int lead =
            openness(Compass::west) + openness(Compass::east) - openness(Compass::north) - openness(Compass::south);
        return lead == 0 ? tile_at(map_, door).runs_north_south : lead > 0;
    }

    // Double doors are one sector: a door rises to its lowest neighbour, so two that touched would never open.
    void lay_out_door(TileCell cell) {
        CellLayout& door = layouts_[map_.index(cell)];
        door.runs_north_south = slab_runs_north_south(cell);
        const CellLayout& twin = layout(cell.towards(door.runs_north_south ? Compass::north : Compass::west));
        const bool is_double = twin.kind == SubcellKind::slab && twin.runs_north_south == door.runs_north_south;
        door.sector = is_double ? twin.sector : add_sector(0, 0);
        const auto floor_towards = [&](Compass way) {
            const CellLayout& beside = layout(cell.towards(way));
            return beside.kind == SubcellKind::floor ? *beside.sector : area_sector(std::nullopt);
        };
        const Compass before = door.runs_north_south ? Compass::west : Compass::north;
        door.halves = {floor_towards(before), floor_towards(opposite(before))};
    }

    [[nodiscard]] Subcell subcell_at(int x, int y) const {
        const auto cell_of = [](int subcell) { return subcell < 0 ? -1 : subcell / subcells_in_cell; };
        const TileCell cell{cell_of(x), cell_of(y)};
        const CellLayout& whole = layout(cell);
        const int across = (whole.runs_north_south ? x : y) % subcells_in_cell;
        if (whole.kind != SubcellKind::slab || across == 1) return {whole.kind, whole.sector, cell};
        return {SubcellKind::floor, whole.halves[across == 0 ? 0 : 1], cell};
    }

    [[nodiscard]] DoorPages pages_of_door(TileCell cell) const {
        TileMeaning door = tile_at(map_, cell);
        door.runs_north_south = layout(cell).runs_north_south;
        return door_pages(map_.game, door, wall_pages_);
    }

    // The picture runs east or south on both faces, so that the handle is in one place.
    TextureId slab_texture(TileCell cell, Compass facing) {
        using enum TileSurface::Role;
        const TileMeaning meaning = tile_at(map_, cell);
        const auto role =
            meaning.is_elevator ? elevator : std::array{door, gold, silver, keyless}[number(meaning.lock)];
        return texture_of({role, pages_of_door(cell).slab, !reads_forwards(facing)});
    }

    [[nodiscard]] int exit_special(TileCell from, TileCell wall, Compass facing) const {
        const ObjectKind mark = object_at(map_, wall).kind;
        if (mark == ObjectKind::exit) return doom_line::S1_Exit;
        if (mark == ObjectKind::secret_exit) return doom_line::S1_Exit_Secret;
        if (!tile_at(map_, wall).is_switch || !faces_east_or_west(facing)) return 0;
        return tile_at(map_, from).is_secret_exit ? doom_line::S1_Exit_Secret : doom_line::S1_Exit;
    }

    TextureId wall_texture(TileCell from, TileCell wall, Compass facing) {
        using Role = TileSurface::Role;
        if (layout(from).kind == SubcellKind::slab && layout(from).runs_north_south != faces_east_or_west(facing)) {
            return texture_of({Role::jamb, pages_of_door(from).jamb});
        }
        const TileMeaning meaning = tile_at(map_, wall);
        return texture_of({exit_special(from, wall, facing) != 0 ? Role::exit : Role::wall,
                           faces_east_or_west(facing) ? meaning.dark_page : meaning.light_page});
    }

    CellBorder border(const Subcell& front, const Subcell& back, Compass facing) {
        CellBorder made{.facing = facing, .front = {.sector = front.sector}, .back = {.sector = back.sector}};
        made.flags = back.sector ? mask(LineFlag::two_sided) : mask(LineFlag::blocks);
        if (back.kind == SubcellKind::solid) {
            made.front.middle = wall_texture(front.cell, back.cell, facing);
            // A jamb must not rise with its door.
            if (front.kind == SubcellKind::slab) {
                made.flags |= mask(LineFlag::lower_unpegged);
            } else {
                made.special = exit_special(front.cell, back.cell, facing);
            }
        } else if (back.kind == SubcellKind::push_wall) {
            made.front.lower = wall_texture(front.cell, back.cell, facing);
            if (front.kind == SubcellKind::slab) made.back.upper = slab_texture(front.cell, opposite(facing));
            made.flags |= mask(LineFlag::secret);
            made.special = doom_line::S1_Floor_LowerToLowest;
            made.tag = level_.sectors[*back.sector].tag;
        } else if (back.kind == SubcellKind::slab) {
            made.front.upper = slab_texture(back.cell, facing);
            made.special = std::array{doom_line::DR_Door, doom_line::DR_Door_Yellow, doom_line::DR_Door_Blue,
                                      doom_line::DR_Door_Red}[number(tile_at(map_, back.cell).lock)];
        }
        return made;
    }

    // Between a piece and the one to its west, or to its north.
    std::optional<CellBorder> border_before(bool is_vertical, int across, int along) {
        const Subcell before = is_vertical ? subcell_at(across - 1, along) : subcell_at(along, across - 1);
        const Subcell after = is_vertical ? subcell_at(across, along) : subcell_at(along, across);
        if (before.sector == after.sector) return std::nullopt;
        const Compass backwards = is_vertical ? Compass::west : Compass::north;
        return before.kind < after.kind ? border(before, after, backwards) : border(after, before, opposite(backwards));
    }

    void trace_borders(bool is_vertical, int across) {
        const int count = (is_vertical ? map_.height : map_.width) * subcells_in_cell;
        std::optional<CellBorder> running;
        int start = 0;
        for (int along = 0; along <= count; ++along) {
            const std::optional<CellBorder> here = border_before(is_vertical, across, along);
            if (here == running) continue;
            if (running) add_line(*running, subcell_start(across), subcell_start(start), subcell_start(along));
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
            return faces_east_or_west(border.facing) ? vertex_at(across, along) : vertex_at(along, across);
        };
        const bool forwards = reads_forwards(border.facing);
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

    // It lies inside the cell, whose own borders may have other specials. Doom cannot end a level when a boss dies or
    // the spear is taken, so their cells are exits too.
    void add_exit_pad(TileCell cell) {
        const ObjectMeaning object = object_at(map_, cell);
        const bool is_secret = object.kind == ObjectKind::secret_exit;
        if (!is_secret && object.kind != ObjectKind::exit && !object.ends_level && object.pickup != TilePickup::spear)
            return;
        const SectorId pad = add_sector(0, tile_units);
        level_.sectors[pad].floor_flat = texture_named(tile_exit_flat);
        CellBorder rim{.front = {.sector = layout(cell).sector},
                       .back = {.sector = pad},
                       .flags = mask(LineFlag::two_sided),
                       .special = is_secret ? doom_line::W1_Exit_Secret : doom_line::W1_Exit};
        constexpr int size = tile_units - 2 * exit_pad_margin;
        const int west = cell.x * tile_units + exit_pad_margin, north = cell.y * tile_units + exit_pad_margin;
        for (const Compass facing : compass_points) {
            rim.facing = facing;
            const auto [across, low] = faces_east_or_west(facing) ? std::pair(west, north) : std::pair(north, west);
            add_line(rim, across + (facing == Compass::east || facing == Compass::south ? size : 0), low, low + size);
        }
    }

    const TileMap& map_;
    int wall_pages_;
    std::vector<CellLayout> layouts_;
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
    return TileLevelBuilder(map, wall_pages).make();
}

}  // namespace cleave::detail::inline wolf3d
