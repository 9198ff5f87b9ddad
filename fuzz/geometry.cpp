// The target for arbitrary geometry. Bytes are read as steps of drawing on a small grid, where lines often meet,
// overlap and cross; the whole is then scaled, turned and moved.

#include <algorithm>
#include <array>
#include <cmath>

#include "support/sketch.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

using DrawingStep = std::array<std::uint8_t, 8>;

constexpr std::size_t most_drawing_steps = 64;

Vec2 grid_spot(std::uint8_t code) {
    return {static_cast<double>(code & 15), static_cast<double>(code >> 4)};
}

// Small numbers mostly, and at times the ends of a 16-bit field.
std::int32_t varied_number(std::uint8_t code) {
    constexpr std::array<std::int32_t, 8> extremes = {-32768, -32767, -4096, -1, 1, 4096, 32766, 32767};
    return code < extremes.size() ? extremes.at(code) : (code - 128) * 4;
}

template <class Id, class Item>
std::optional<Id> any_item(const Table<Id, Item>& table, std::uint8_t code) {
    if (table.empty() || code == 255) return std::nullopt;
    return static_cast<Id>(code % table.size());
}

void draw_shape(test::Sketch& sketch, const DrawingStep& step) {
    const Vec2 one = grid_spot(step[1]), other = grid_spot(step[2]);
    const test::Look look{.floor = static_cast<double>(varied_number(step[4])) / 8,
                          .ceiling = static_cast<double>(varied_number(step[5])),
                          .ceiling_flat = step[6] % 4 == 0 ? "F_SKY1" : "CEILING"};
    const std::vector<Vec2> outline =
        (step[0] & 16) != 0 ? std::vector{one, other, grid_spot(step[3])} : test::box(one.x, one.y, other.x, other.y);
    const std::optional<SectorId> around = any_item(sketch.level.sectors, step[7]);
    if (around && (step[0] & 96) == 32) {
        sketch.island(*around, outline, look);
    } else if (around && (step[0] & 96) == 64) {
        sketch.pillar(*around, outline);
    } else {
        sketch.room(outline, look);
    }
}

void draw_thing(test::Sketch& sketch, const DrawingStep& step) {
    // Starts, a teleport's end, monsters, a key, a barrel, polyobjects' anchors and spots, and slope makers.
    constexpr std::array types = {1, 1, 2, 11, 14, 3001, 16, 5, 2035, 3000, 3002, 9300, 9301, 9500, 9502, 1504};
    const Vec2 at = grid_spot(step[1]);
    Thing& thing = sketch.level.things[sketch.thing({at.x + (step[2] & 3) / 4.0, at.y + (step[2] >> 6) / 4.0})];
    thing.type = types.at(step[3] % types.size());
    thing.angle = step[4] % 8;
    thing.height = varied_number(step[5]);
    thing.id = step[6] % 4;
    thing.flags = every_skill;
}

void alter_item(Level& level, const DrawingStep& step) {
    const unsigned kind = step[0] / 16U % 4;
    if (const auto id = any_item(level.lines, step[1]); id && kind < 2) {
        Line& line = level.lines[*id];
        line.special = kind == 0 ? step[2] : step[2] << 8 | step[3];
        line.tag = step[4] % 4;
        line.flags ^= step[3] | std::uint32_t{step[7]} << 17;
        line.args = {step[4] % 4, step[5], step[6], step[7] % 4, step[3] % 4};
    } else if (const auto side = any_item(level.sides, step[1]); side && kind == 2) {
        const auto texture = [&](std::uint8_t code) {
            return any_item(level.textures, code).value_or(TextureId::none);
        };
        level.sides[*side] = {varied_number(step[2]), varied_number(step[3]), texture(step[4]),
                              texture(step[5]),       texture(step[6]),       any_item(level.sectors, step[7])};
    } else if (const auto sector = any_item(level.sectors, step[1])) {
        level.sectors[*sector].tag = step[2] % 4;
        level.sectors[*sector].special = step[3];
        level.sectors[*sector].light = varied_number(step[4]);
    }
}

void nudge_vertex(Level& level, const DrawingStep& step) {
    const std::optional<VertexId> id = any_item(level.vertices, step[1]);
    if (!id) return;
    level.vertices[*id].x += (step[2] - 128) * (1 << step[4] % 10);
    level.vertices[*id].y += (step[3] - 128) * (1 << step[4] % 10);
}

void place_in_world(Level& level, const DrawingStep& step) {
    constexpr std::array scales = {64.0, 64.0, 128.0, 32.0, 8.0, 1.0, 1000.0, 4369.0, 1 / 64.0, 1 / 4096.0};
    const double scale = scales.at(step[0] % scales.size()), turn = step[1] < 128 ? 0 : (step[1] - 128) / 40.0;
    const bool has_fractions = step[4] % 2 == 0;
    const auto coordinate = [&](double units, std::uint8_t shift) {
        const double moved = std::clamp(units * scale + varied_number(shift), -32768.0, 32767.0);
        return to_fixed(has_fractions ? moved : std::round(moved));
    };
    const auto place = [&](FixedPoint& point) {
        const double x = to_units(point.x) - 8, y = to_units(point.y) - 8;
        point = {coordinate(x * std::cos(turn) - y * std::sin(turn), step[2]),
                 coordinate(x * std::sin(turn) + y * std::cos(turn), step[3])};
    };
    for (Vertex& vertex : level.vertices.rows) place(vertex);
    for (Thing& thing : level.things.rows) place(thing.at);
    level.game = games.at(step[5] % games.size()).game;
    level.specials = level.game == Game::hexen || step[6] % 2 == 0 ? SpecialStyle::hexen : SpecialStyle::doom;
    level.format = has_fractions ? MapFormat::udmf : MapFormat::doom;
    if (!has_fractions && level.specials == SpecialStyle::hexen) level.format = MapFormat::hexen;
}

Level drawn_level(Bytes steps) {
    const Records<DrawingStep> records(steps);
    test::Sketch sketch;
    const std::size_t count = std::min(records.size(), most_drawing_steps);
    // Shapes come first, since a Sketch joins them only to sound lines.
    for (std::size_t at = 1; at < count; ++at) {
        if (records[at][0] % 16 < 6) draw_shape(sketch, records[at]);
    }
    for (std::size_t at = 1; at < count; ++at) {
        const DrawingStep step = records[at];
        const unsigned kind = step[0] % 16U;
        if (kind < 6) continue;
        if (kind < 8) {
            sketch.line(grid_spot(step[1]), grid_spot(step[2]), any_item(sketch.level.sectors, step[3]),
                        step[5] % 2 == 0 ? any_item(sketch.level.sectors, step[4]) : std::nullopt);
        } else if (kind < 10) {
            draw_thing(sketch, step);
        } else if (kind < 15) {
            alter_item(sketch.level, step);
        } else {
            nudge_vertex(sketch.level, step);
        }
    }
    if (records.size() > 0) place_in_world(sketch.level, records[0]);
    return sketch.level;
}

}  // namespace

// A byte for the stage, two for its options, and then the steps.
void feed_geometry(Bytes input) {
    ByteReader in(input, {});
    const auto stage = in.read<std::uint8_t>();
    const auto options = in.read<std::uint16_t>();
    run_stage(drawn_level(in.take(in.remaining())), stage, options);
}

}  // namespace cleave::detail::fuzz
