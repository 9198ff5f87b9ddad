#include "viewer/sim/scrollers.hpp"

#include <array>
#include <cmath>
#include <string>

#include "game/specials/id24_specials.hpp"
#include "game/specials/special_names.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline viewer {
namespace {

// A line that sets a speed by its length moves things a 32nd of it in a tic.
constexpr double per_length = 1.0 / 32;
// Raven's currents push in 32nds of a unit a tic, and friction takes 3/32 of the speed.
constexpr double speed_per_push = 1.0 / 3;

}  // namespace

Scrollers::Scrollers(const MoverRules& mover_rules, WorldState& now)
    : level_(mover_rules.level()), index_(mover_rules.index()), now_(now) {
    for (const LineId id : level_.lines.ids()) {
        if (level_.lines[id].special != 0 && level_.lines[id].front && !is_full()) add_line(id);
    }
    for (const SectorId id : level_.sectors.ids()) {
        if (level_.sectors[id].special != 0) add_sector_special(id);
    }
    add_properties();
}

bool Scrollers::is_full() const {
    return now_.wall_scrolls.size() + now_.flat_scrolls.size() + conveyors_.size() >= max_scrollers;
}

double Scrollers::control_height(SectorId sector) const {
    return now_.heights[sector].floor + now_.heights[sector].ceiling;
}

// In `mode`, 1 is displacement by the line's front sector and 2 is acceleration by it.
Scrollers::Speed Scrollers::speed_of(const Line& line, Vec2 rate, std::int32_t mode) const {
    return {rate, (mode & 3) != 0 ? level_.sector(line, Facing::front) : std::nullopt, (mode & 2) != 0};
}

Scroll Scrollers::make_scroll(const Speed& speed, Target kind, std::size_t index) {
    if (!speed.control) return {.rate = speed.rate};
    controlled_.push_back({speed, kind, index, control_height(*speed.control)});
    return {};
}

// In `parts`, 1 is the upper texture, 2 the middle and 4 the lower; none means all.
void Scrollers::add_wall(std::optional<SideId> side, const Speed& speed, std::int32_t parts) {
    if (!side) return;
    if (parts < 1 || parts > 7) parts = 7;
    now_.wall_scrolls.push_back({*side, make_scroll(speed, Target::wall, now_.wall_scrolls.size()), (parts & 1) != 0,
                                 (parts & 2) != 0, (parts & 4) != 0});
}

void Scrollers::add_flat(SectorId sector, SectorPlane plane, const Speed& speed) {
    now_.flat_scrolls.push_back({sector, plane, make_scroll(speed, Target::flat, now_.flat_scrolls.size())});
}

void Scrollers::add_conveyor(SectorId sector, const Speed& speed) {
    conveyors_of_.emplace(sector, conveyors_.size());
    conveyors_.push_back(make_scroll(speed, Target::conveyor, conveyors_.size()));
}

void Scrollers::add_tagged_walls(LineId id, std::int32_t tag, const Speed& speed, bool turns_with_wall) {
    for (const LineId other : index_.lines_with_id(tag)) {
        const Vec2 run = line_vector(level_, level_.lines[other]), rate = speed.rate;
        const double length = std::hypot(run.x, run.y);
        if (other == id || length == 0) continue;
        Speed own = speed;
        if (turns_with_wall)
            own.rate = {-(rate.x * run.x + rate.y * run.y) / length, (rate.y * run.x - rate.x * run.y) / length};
        add_wall(level_.lines[other].front, own);
        if (!id24::scrolls_both_sides(level_.lines[id].special)) continue;
        own.rate.x = -own.rate.x;
        add_wall(level_.lines[other].back, own);
    }
}

void Scrollers::add_tagged_planes(const Line& line, const HexenStyleSpecial& special, SectorPlane plane) {
    const SpecialArgs& args = special.args;
    const Vec2 run = (args[1] & 4) != 0 ? line_vector(level_, line) : Vec2{args[3] - 128.0, args[4] - 128.0};
    const Speed speed = speed_of(line, run * per_length, args[1]);
    const bool is_floor = plane == SectorPlane::floor;
    for (const SectorId sector : index_.tagged(args[0])) {
        if (!is_floor || args[2] != 1) add_flat(sector, plane, speed);
        if (is_floor && args[2] > 0) add_conveyor(sector, speed);
    }
}

void Scrollers::add_line(LineId id) {
    Line line = level_.lines[id];
    const bool scrolls_back = has_id24_specials(level_) && id24::scrolls_both_sides(line.special);
    if (scrolls_back) line.special = id24::nearest_older_special(line.special).value_or(0);
    const Side& side = level_.sides[*line.front];
    const Vec2 by_offsets = {-static_cast<double>(side.offset_x), static_cast<double>(side.offset_y)};
    if (level_.specials == SpecialStyle::doom && line.special >= doom_line::first_mbf21_scroller &&
        line.special <= doom_line::last_mbf21_scroller) {
        const Speed speed = speed_of(line, by_offsets * (1.0 / 8), line.special - doom_line::first_mbf21_scroller);
        return add_tagged_walls(id, doom_tag(line), speed, false);
    }

    const HexenStyleSpecial special = hexen_style_special(level_, line);
    const SpecialArgs& args = special.args;
    constexpr std::array<Vec2, 4> left_right_up_down = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    if (special.number >= zdoom::Scroll_Texture_Left && special.number <= zdoom::Scroll_Texture_Down) {
        const Vec2 dir = left_right_up_down[static_cast<std::size_t>(special.number - zdoom::Scroll_Texture_Left)];
        add_wall(line.front, {dir * (args[0] / 64.0)}, args[1]);
        if (scrolls_back) add_wall(line.back, {dir * (args[0] / -64.0)});
    } else if (special.number == zdoom::Scroll_Texture_Both && args[0] == 0) {
        add_wall(line.front, {{args[1] / 64.0 - args[2] / 64.0, args[4] / 64.0 - args[3] / 64.0}});
    } else if (special.number == zdoom::Scroll_Texture_Offsets) {
        add_wall(line.front, {by_offsets}, args[0]);
    } else if (special.number == zdoom::Scroll_Texture_Model) {
        add_tagged_walls(id, args[0], speed_of(line, line_vector(level_, line) * per_length, args[1]), true);
    } else if (special.number == zdoom::Scroll_Floor || special.number == zdoom::Scroll_Ceiling) {
        add_tagged_planes(line, special,
                          special.number == zdoom::Scroll_Floor ? SectorPlane::floor : SectorPlane::ceiling);
    }
}

void Scrollers::add_sector_special(SectorId sector) {
    const std::int32_t own = level_.sectors[sector].special;
    const std::int32_t kind =
        (level_.specials == SpecialStyle::hexen ? own : hexen_sector_special(own, level_.game).value_or(0)) &
        zdoom::sector_kind_bits;
    constexpr std::array pushes = {5, 10, 25, 30, 35};
    const auto add = [&](Vec2 dir, std::size_t strength, bool shows) {
        if (shows) add_flat(sector, SectorPlane::floor, {dir * (0.5 * (1U << strength))});
        add_conveyor(sector, {dir * (pushes[strength] * speed_per_push)});
    };
    if (kind == zdoom::dScroll_EastLavaDamage) {
        add({1, 0}, 3, true);
    } else if (kind >= zdoom::Scroll_North_Slow && kind < zdoom::Carry_East5) {
        constexpr std::array<Vec2, 8> directions = {
            {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
        const auto place = static_cast<std::size_t>(kind - zdoom::Scroll_North_Slow);
        add(directions[place / 3], place % 3, true);
    } else if (kind >= zdoom::Carry_East5 && kind <= zdoom::Carry_West35) {
        constexpr std::array<Vec2, 4> directions = {{{1, 0}, {0, 1}, {0, -1}, {-1, 0}}};
        const auto place = static_cast<std::size_t>(kind - zdoom::Carry_East5);
        add(directions[place / 5], place % 5, place < 5);  // Heretic draws only the currents that run east
    }
}

// UDMF's keys xscroll and yscroll, with a suffix for the part.
template <class Keyed, class Ids, class Use>
static void each_rate(const Keyed& properties, Ids ids, const Use& use) {
    if (properties.list.empty()) return;
    for (const auto id : ids) {
        for (const Property& property : properties.list.all(number(id))) {
            const bool is_x = property.key.starts_with("xscroll");
            if (!is_x && !property.key.starts_with("yscroll")) continue;
            const double rate = parse_udmf_number(property.raw_value).value_or(0);
            if (rate != 0 && std::abs(rate) < 32768)
                use(id, property.key.substr(7), is_x ? Vec2{rate, 0} : Vec2{0, rate});
        }
    }
}

void Scrollers::add_properties() {
    each_rate(level_.side_properties, level_.sides.ids(), [&](SideId side, std::string_view part, Vec2 rate) {
        add_wall(side, {rate}, (part == "top" ? 1 : 0) | (part == "mid" ? 2 : 0) | (part == "bottom" ? 4 : 0));
    });
    each_rate(level_.sector_properties, level_.sectors.ids(), [&](SectorId sector, std::string_view part, Vec2 rate) {
        constexpr std::int64_t moves_flat = 1, moves_players = 4;
        const bool is_floor = part == "floor";
        const std::int64_t mode =
            level_.sector_properties.integer(sector, is_floor ? "scrollfloormode" : "scrollceilingmode")
                .value_or(moves_flat);
        if ((mode & moves_flat) != 0) add_flat(sector, is_floor ? SectorPlane::floor : SectorPlane::ceiling, {rate});
        if (is_floor && (mode & moves_players) != 0) add_conveyor(sector, {rate});
    });
}

bool Scrollers::tick() {
    bool changed = false;
    for (Controlled& each : controlled_) {
        Scroll& scroll = each.kind == Target::wall   ? now_.wall_scrolls[each.index].scroll
                         : each.kind == Target::flat ? now_.flat_scrolls[each.index].scroll
                                                     : conveyors_[each.index];
        const double height = control_height(*each.speed.control);
        Vec2 rate = each.speed.rate * (height - each.height);
        each.height = height;
        if (each.speed.accelerates) rate = rate + scroll.rate;
        if (rate == scroll.rate) continue;
        const double last = now_.tic - 1;
        const Vec2 was = scroll.at(last);
        scroll = {was - rate * last, rate};
        changed = true;
    }
    return changed;
}

Vec2 Scrollers::carry(SectorId sector) const {
    Vec2 sum;
    for (auto [at, end] = conveyors_of_.equal_range(sector); at != end; ++at) sum = sum + conveyors_[at->second].rate;
    return sum;
}

}  // namespace cleave::detail::inline viewer
