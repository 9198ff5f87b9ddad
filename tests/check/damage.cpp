#include "check/damage.hpp"

#include <algorithm>

namespace cleave::detail::test {
namespace {

using Result = std::optional<Damage>;

std::uint32_t below(const DamageTarget& target, std::size_t count) {
    return static_cast<std::uint32_t>(target.random() % count);
}

double length(const Level& level, const Line& line) {
    return units_between(widen(level.vertices[line.from]), widen(level.vertices[line.to]));
}

Damage along(const Level& level, const Line& line, bool is_safe) {
    return {.from = level.vertices[line.from], .to = level.vertices[line.to], .is_repairable = is_safe};
}

FixedPoint moved(FixedPoint point, int right, int up) {
    return {point.x + right * fixed_one, point.y + up * fixed_one};
}

// A line that bounds a sector, and is long enough that its two ends are different places.
LineId any_border(const DamageTarget& target) {
    for (;;) {
        const LineId id{below(target, target.level.lines.size())};
        const Line& line = target.level.lines[id];
        if (!sector_on_both_sides(target.level, line) && length(target.level, line) >= 8) return id;
    }
}

// Packed maps share their sidedefs, and the damage is to one line.
Side& unshared(Level& level, std::optional<SideId>& side) {
    side = level.sides.add(level.sides[*side]);
    return level.sides[*side];
}

void remove_line(Level& level, LineId line) {
    level.lines.rows.erase(level.lines.rows.begin() + number(line));
}

double outline_length(const Regions& regions, RegionId region) {
    double total = 0;
    for (const HalfEdgeId half : rings_of(regions, region).outline) {
        total += units_between(regions.triangulation.at(regions.triangulation.origin(half)),
                               regions.triangulation.at(regions.triangulation.head(half)));
    }
    return total;
}

Result name_another_sector(const DamageTarget& target) {
    Level& level = target.level;
    const LineId id = any_border(target);
    Line& line = level.lines[id];
    const Facing facing = line.back && below(target, 2) == 0 ? Facing::back : Facing::front;
    const SectorId other{below(target, level.sectors.size())};
    if (other == level.sector(line, Facing::front) || other == level.sector(line, Facing::back)) return {};
    const RegionId region = target.regions.beside(target.regions.of_line[id].front(), facing);
    if (region == RegionId::outside) return {};
    unshared(level, facing == Facing::front ? line.front : line.back).sector = other;
    return along(level, line, length(level, line) < outline_length(target.regions, region) / 4);
}

Result delete_border(const DamageTarget& target) {
    const LineId id = any_border(target);
    const Damage damage = along(target.level, target.level.lines[id], false);
    remove_line(target.level, id);
    return damage;
}

Result lose_back_side(const DamageTarget& target) {
    Line& line = target.level.lines[any_border(target)];
    line.back.reset();
    line.flags |= number(LineFlag::two_sided);
    return along(target.level, line, true);
}

Result loosen_end(const DamageTarget& target) {
    Level& level = target.level;
    Line& line = level.lines[any_border(target)];
    VertexId& end = below(target, 2) == 0 ? line.from : line.to;
    const FixedPoint joint = level.vertices[end];
    const int right = static_cast<int>(below(target, 5)) - 2;
    const int up = static_cast<int>(below(target, 5)) - 2;
    end = level.vertices.add(moved(joint, right, up));
    return Damage{.from = joint, .to = joint, .is_repairable = true};
}

// Two lines that run straight through a junction become one.
Result merge_past_junction(const DamageTarget& target) {
    Level& level = target.level;
    Line& first = level.lines[any_border(target)];
    const auto place = [&](VertexId vertex) { return widen(level.vertices[vertex]); };
    const auto meets = [&](const Line& line) { return line.from == first.to || line.to == first.to; };
    if (first.special != 0 || first.tag != 0 || std::ranges::count_if(level.lines, meets) < 3) return {};
    for (const LineId id : level.lines.ids()) {
        const Line second = level.lines[id];
        if (second.from != first.to || second.back.has_value() != first.back.has_value()) continue;
        if (twice_area(place(first.from), place(first.to), place(second.to)) != 0) continue;
        const FixedPoint junction = level.vertices[first.to];
        first.to = second.to;
        remove_line(level, id);
        return Damage{.from = junction, .to = junction, .is_repairable = true};
    }
    return {};
}

// Two trigger lines, in open floor.
Result draw_cross(const DamageTarget& target) {
    constexpr int reach = 8;
    Level& level = target.level;
    const FixedPoint centre = level.things[ThingId{below(target, level.things.size())}].at;
    const RegionId region = target.regions.at(centre);
    const std::optional<SectorId> sector = target.regions.regions[region].drawn;
    for (int right = -reach; right <= reach; ++right) {
        for (int up = -reach; up <= reach; ++up) {
            if (!sector || target.regions.at(moved(centre, right, up)) != region) return {};
        }
    }
    for (const int slope : {1, -1}) {
        const int rise = slope * static_cast<int>(2 + below(target, 5));
        level.lines.add({.from = level.vertices.add(moved(centre, -6, -rise)),
                         .to = level.vertices.add(moved(centre, 6, rise + 1)),
                         .front = level.sides.add({.sector = sector}),
                         .back = level.sides.add({.sector = sector}),
                         .flags = number(LineFlag::two_sided)});
    }
    return Damage{.from = centre, .to = centre, .is_repairable = true};
}

Result add_zero_length_line(const DamageTarget& target) {
    Level& level = target.level;
    Line copy = level.lines[any_border(target)];
    copy.to = copy.from;
    level.lines.add(copy);
    return along(level, copy, copy.special == 0 && copy.tag == 0);
}

// The slot of a wall that has height, and needs a texture.
TextureId* needed_texture(const DamageTarget& target, Line& line) {
    Level& level = target.level;
    const Sector& near = level.sectors[*level.sector(line, Facing::front)];
    if (near.ceiling <= near.floor) return nullptr;
    if (!line.back) return &unshared(level, line.front).middle;
    const Sector& far = level.sectors[*level.sector(line, Facing::back)];
    if (far.floor > near.floor && level.textures[far.floor_flat] != "F_SKY1") return &unshared(level, line.front).lower;
    if (far.ceiling < near.ceiling && level.textures[far.ceiling_flat] != "F_SKY1") {
        return &unshared(level, line.front).upper;
    }
    return nullptr;
}

Result set_texture(const DamageTarget& target, bool to_unknown) {
    Line& line = target.level.lines[any_border(target)];
    TextureId* slot = needed_texture(target, line);
    if (slot == nullptr || *slot == TextureId::none) return {};
    *slot = to_unknown ? target.level.textures.add("NOSUCH") : TextureId::none;
    return along(target.level, line, !to_unknown);
}

Result misspell_flat(const DamageTarget& target) {
    Level& level = target.level;
    const std::optional<SectorId> id = level.sector(level.lines[any_border(target)], Facing::front);
    Sector& sector = level.sectors[*id];
    (below(target, 2) == 0 ? sector.floor_flat : sector.ceiling_flat) = level.textures.add("NOSUCH");
    return Damage{.sector = id};
}

// As the reader leaves a level that has such a number.
Result corrupt_number(const DamageTarget& target) {
    using enum BadReference::Field;
    constexpr std::int64_t beyond = 60'000;
    Level& level = target.level;
    const LineId id = any_border(target);
    Line& line = level.lines[id];
    const std::uint32_t field = below(target, 3);
    const Damage damage = along(level, line, field == 0);
    if (field == 0) {
        unshared(level, line.front).sector.reset();
        level.bad_references.push_back({side_sector, number(*line.front), beyond});
    } else if (field == 1) {
        line.front.reset();
        level.bad_references.push_back({line_front, number(id), beyond});
    } else {
        line.to = line.from;
        level.bad_references.push_back({line_to, number(id), beyond});
    }
    return damage;
}

Result push_thing_out(const DamageTarget& target) {
    Thing& thing = target.level.things[ThingId{below(target, target.level.things.size())}];
    const int right = static_cast<int>(below(target, 513)) - 256;
    const int up = static_cast<int>(below(target, 513)) - 256;
    const FixedPoint out = moved(thing.at, right, up);
    for (const FixedPoint near : {out, moved(out, 1, 1), moved(out, -1, 1), moved(out, 0, -1)}) {
        if (target.regions.regions[target.regions.at(near)].physical) return {};
    }
    thing.at = out;
    return Damage{.from = out, .to = out};
}

Result delete_starts(const DamageTarget& target) {
    std::erase_if(target.level.things.rows, [](const Thing& thing) { return thing.type == 1; });
    return Damage{.is_everywhere = true};
}

constexpr std::array<DamageKind, 13> kinds = {{
    {"wrong-sector-reference", name_another_sector},
    {"unclosed-sector", delete_border},
    {"missing-back-side", lose_back_side},
    {"unjoined-vertex", loosen_end},
    {"vertex-on-line", merge_past_junction},
    {"crossing-lines", draw_cross},
    {"zero-length-line", add_zero_length_line},
    {"missing-texture", [](const DamageTarget& target) { return set_texture(target, false); }},
    {"unknown-texture", [](const DamageTarget& target) { return set_texture(target, true); }},
    {"unknown-flat", misspell_flat},
    {"bad-reference", corrupt_number},
    {"thing-in-void", push_thing_out},
    {"no-player-start", delete_starts},
}};

}  // namespace

std::span<const DamageKind> damage_kinds() {
    return kinds;
}

}  // namespace cleave::detail::test
