#include "check/damage.hpp"

#include <algorithm>

namespace cleave::detail::test {
namespace {

using Result = std::optional<Damage>;

std::uint32_t below(const Victim& victim, std::size_t count) {
    return static_cast<std::uint32_t>(victim.random() % count);
}

double length(const Level& level, const Line& line) {
    return units_between(widen(level.vertices[line.from]), widen(level.vertices[line.to]));
}

Damage along(const Level& level, const Line& line, bool is_safe) {
    return {.from = level.vertices[line.from], .to = level.vertices[line.to], .is_safe_to_mend = is_safe};
}

FixedPoint moved(FixedPoint point, int right, int up) {
    return {point.x + right * fixed_one, point.y + up * fixed_one};
}

// A line that bounds a sector, and is long enough that its two ends are different places.
LineId any_border(const Victim& victim) {
    for (;;) {
        const LineId id{below(victim, victim.level.lines.size())};
        const Line& line = victim.level.lines[id];
        if (!sector_on_both_sides(victim.level, line) && length(victim.level, line) >= 8) return id;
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

Result name_another_sector(const Victim& victim) {
    Level& level = victim.level;
    const LineId id = any_border(victim);
    Line& line = level.lines[id];
    const Facing facing = line.back && below(victim, 2) == 0 ? Facing::back : Facing::front;
    const SectorId other{below(victim, level.sectors.size())};
    if (other == level.sector(line, Facing::front) || other == level.sector(line, Facing::back)) return {};
    const RegionId region = victim.regions.beside(victim.regions.of_line[id].front(), facing);
    if (region == RegionId::outside) return {};
    unshared(level, facing == Facing::front ? line.front : line.back).sector = other;
    return along(level, line, length(level, line) < outline_length(victim.regions, region) / 4);
}

Result delete_border(const Victim& victim) {
    const LineId id = any_border(victim);
    const Damage damage = along(victim.level, victim.level.lines[id], false);
    remove_line(victim.level, id);
    return damage;
}

Result lose_back_side(const Victim& victim) {
    Line& line = victim.level.lines[any_border(victim)];
    line.back.reset();
    line.flags |= number(LineFlag::two_sided);
    return along(victim.level, line, true);
}

Result loosen_end(const Victim& victim) {
    Level& level = victim.level;
    Line& line = level.lines[any_border(victim)];
    VertexId& end = below(victim, 2) == 0 ? line.from : line.to;
    const FixedPoint joint = level.vertices[end];
    const int right = static_cast<int>(below(victim, 5)) - 2;
    const int up = static_cast<int>(below(victim, 5)) - 2;
    end = level.vertices.add(moved(joint, right, up));
    return Damage{.from = joint, .to = joint, .is_safe_to_mend = true};
}

// Two lines that run straight through a junction become one.
Result merge_past_junction(const Victim& victim) {
    Level& level = victim.level;
    Line& first = level.lines[any_border(victim)];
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
        return Damage{.from = junction, .to = junction, .is_safe_to_mend = true};
    }
    return {};
}

// Two trigger lines, in open floor.
Result draw_cross(const Victim& victim) {
    constexpr int reach = 8;
    Level& level = victim.level;
    const FixedPoint centre = level.things[ThingId{below(victim, level.things.size())}].at;
    const RegionId region = victim.regions.at(centre);
    const std::optional<SectorId> sector = victim.regions.regions[region].drawn;
    for (int right = -reach; right <= reach; ++right) {
        for (int up = -reach; up <= reach; ++up) {
            if (!sector || victim.regions.at(moved(centre, right, up)) != region) return {};
        }
    }
    for (const int slope : {1, -1}) {
        const int rise = slope * static_cast<int>(2 + below(victim, 5));
        level.lines.add({.from = level.vertices.add(moved(centre, -6, -rise)),
                         .to = level.vertices.add(moved(centre, 6, rise + 1)),
                         .front = level.sides.add({.sector = sector}),
                         .back = level.sides.add({.sector = sector}),
                         .flags = number(LineFlag::two_sided)});
    }
    return Damage{.from = centre, .to = centre, .is_safe_to_mend = true};
}

Result add_dot(const Victim& victim) {
    Level& level = victim.level;
    Line dot = level.lines[any_border(victim)];
    dot.to = dot.from;
    level.lines.add(dot);
    return along(level, dot, dot.special == 0 && dot.tag == 0);
}

// The slot of a wall that has height, and needs a texture.
TextureId* needed_texture(const Victim& victim, Line& line) {
    Level& level = victim.level;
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

Result set_texture(const Victim& victim, bool to_unknown) {
    Line& line = victim.level.lines[any_border(victim)];
    TextureId* slot = needed_texture(victim, line);
    if (slot == nullptr || *slot == TextureId::none) return {};
    *slot = to_unknown ? victim.level.textures.add("NOSUCH") : TextureId::none;
    return along(victim.level, line, !to_unknown);
}

Result misspell_flat(const Victim& victim) {
    Level& level = victim.level;
    const std::optional<SectorId> id = level.sector(level.lines[any_border(victim)], Facing::front);
    Sector& sector = level.sectors[*id];
    (below(victim, 2) == 0 ? sector.floor_flat : sector.ceiling_flat) = level.textures.add("NOSUCH");
    return Damage{.sector = id};
}

// As the reader leaves a level that has such a number.
Result corrupt_number(const Victim& victim) {
    using enum BadReference::Field;
    constexpr std::int64_t beyond = 60'000;
    Level& level = victim.level;
    const LineId id = any_border(victim);
    Line& line = level.lines[id];
    const std::uint32_t field = below(victim, 3);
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

Result push_thing_out(const Victim& victim) {
    Thing& thing = victim.level.things[ThingId{below(victim, victim.level.things.size())}];
    const int right = static_cast<int>(below(victim, 513)) - 256;
    const int up = static_cast<int>(below(victim, 513)) - 256;
    const FixedPoint out = moved(thing.at, right, up);
    for (const FixedPoint near : {out, moved(out, 1, 1), moved(out, -1, 1), moved(out, 0, -1)}) {
        if (victim.regions.regions[victim.regions.at(near)].physical) return {};
    }
    thing.at = out;
    return Damage{.from = out, .to = out};
}

Result delete_starts(const Victim& victim) {
    std::erase_if(victim.level.things.rows, [](const Thing& thing) { return thing.type == 1; });
    return Damage{.is_everywhere = true};
}

constexpr std::array<DamageKind, 13> kinds = {{
    {"wrong-sector-reference", name_another_sector},
    {"unclosed-sector", delete_border},
    {"missing-back-side", lose_back_side},
    {"unjoined-vertex", loosen_end},
    {"vertex-on-line", merge_past_junction},
    {"crossing-lines", draw_cross},
    {"zero-length-line", add_dot},
    {"missing-texture", [](const Victim& victim) { return set_texture(victim, false); }},
    {"unknown-texture", [](const Victim& victim) { return set_texture(victim, true); }},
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
