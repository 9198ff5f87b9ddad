// The choice of a destination follows GZDoom's SelectTeleDest, which covers Doom's, Boom's and Hexen's teleports.
#include "analysis/things/teleports.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

// How well a thing serves a teleport that names its id.
enum class SpotRank : std::uint8_t { none, other, map_spot, destination };

SpotRank spot_rank(const Level& level, const ThingType* type) {
    if (type == nullptr) return SpotRank::other;
    if (type->category == ThingCategory::destination) return SpotRank::destination;
    if (type->has(thing_traits::map_spot)) return SpotRank::map_spot;
    // Hexen's own program takes any thing.
    return type->has(thing_traits::solid) && level.game != Game::hexen ? SpotRank::none : SpotRank::other;
}

// The body comes out of the exit's front, or if reversed its back, as far along and beyond as it went in.
std::optional<TeleportArrival> line_to_line(const Level& level, const Line& entrance, const Line& exit,
                                            const TeleportPose& body) {
    const Vec2 in = line_vector(level, entrance), out = line_vector(level, exit);
    if (in == Vec2{} || out == Vec2{}) return std::nullopt;
    const bool is_reversed = hexen_style_special(level, entrance).args[2] != 0;
    const Vec2 offset = body.at - to_units(level.vertices[entrance.from]);
    const double along = dot(offset, in) / in.squared_length();
    constexpr double clear_of_line = 1.0 / 16;
    const double beyond = std::max(cross(in, offset) / in.length(), clear_of_line);
    const Vec2 at = to_units(level.vertices[exit.from]) + out * (is_reversed ? along : 1 - along) +
                    out.left() * ((is_reversed ? beyond : -beyond) / out.length());
    const double turn = to_degrees(out.angle()) - to_degrees(in.angle()) + (is_reversed ? 0 : 180);
    return TeleportArrival{{at, body.degrees + turn, body.above_floor}, true};
}

// Mode 0 keeps the body's angle and 1 takes the destination's. 2 is Boom's turn, which goes the wrong way round
// unless it is a half or a whole one; 3 is the same put right.
double silent_degrees(std::int32_t mode, Vec2 entrance, double spot_degrees, double body_degrees) {
    if (mode != 2 && mode != 3) return mode == 0 ? body_degrees : spot_degrees;
    const double turn = to_degrees(entrance.angle()) + 90 - spot_degrees;
    return body_degrees + (mode == 2 ? turn : -turn);
}

TeleportArrival line_to_thing(const Level& level, const Line& entrance, const SpawnedThing& spot,
                              const TeleportPose& body) {
    const auto [special, args] = hexen_style_special(level, entrance);
    const bool gives_height = spot.type != nullptr && spot.type->has(thing_traits::gives_height);
    TeleportArrival arrival{{to_units(spot.at), static_cast<double>(spot.degrees), gives_height ? spot.offset : 0},
                            is_any_of(special, {zdoom::Teleport_NoFog, zdoom::Teleport_NoStop})};
    if (special == zdoom::Teleport_NoFog) {
        arrival.degrees = silent_degrees(args[1], line_vector(level, entrance), arrival.degrees, body.degrees);
        if (args[3] != 0) arrival.above_floor = body.above_floor;
    }
    return arrival;
}

}  // namespace

Teleports::Teleports(const Level& level, const SectorIndex& index, std::span<const SpawnedThing> things)
    : level_(&level), index_(&index) {
    for (const SpawnedThing& thing : things) {
        const SpotRank rank = spot_rank(level, thing.type);
        if (const std::int32_t id = level.things[thing.id].id; id != 0 && rank != SpotRank::none)
            by_id_[id].push_back(&thing);
        if (rank == SpotRank::destination && thing.sector) first_in_sector_.try_emplace(*thing.sector, &thing);
    }
}

const SpawnedThing* Teleports::destination_by_id(const LineSpecial& special) const {
    const auto spots = by_id_.find(special.thing_id);
    if (spots == by_id_.end()) return nullptr;
    const std::span<const SectorId> tagged = index_->tagged(special.tag);
    const SpawnedThing* fallback = nullptr;
    for (const SpawnedThing* spot : spots->second) {
        const SpotRank rank = spot_rank(*level_, spot->type);
        const bool has_tag = special.tag == 0 || (spot->sector && std::ranges::binary_search(tagged, *spot->sector));
        if (rank == SpotRank::destination && has_tag) return spot;
        // The engine meets the newest thing first.
        if (special.tag == 0 && (fallback == nullptr || rank >= spot_rank(*level_, fallback->type))) fallback = spot;
    }
    return fallback;
}

const SpawnedThing* Teleports::destination(const LineSpecial& special) const {
    if (special.thing_id != 0) return destination_by_id(special);
    for (const SectorId sector : index_->tagged(special.tag)) {
        if (const auto found = first_in_sector_.find(sector); found != first_in_sector_.end()) return found->second;
    }
    return nullptr;
}

std::optional<LineId> Teleports::exit_line(LineId entrance, const LineSpecial& special) const {
    for (const LineId id : index_->lines_with_id(special.tag)) {
        if (id != entrance && level_->lines[id].back) return id;
    }
    return std::nullopt;
}

std::optional<TeleportArrival> Teleports::arrival(LineId entrance, const LineSpecial& special,
                                                  const TeleportPose& body) const {
    const Line& line = level_->lines[entrance];
    std::optional<TeleportArrival> found;
    if (special.target == TargetKind::lines) {
        if (const std::optional<LineId> exit = exit_line(entrance, special))
            found = line_to_line(*level_, line, level_->lines[*exit], body);
    } else if (const SpawnedThing* spot = destination(special)) {
        found = line_to_thing(*level_, line, *spot, body);
    }
    if (found) found->degrees -= 360 * std::floor(found->degrees / 360);
    return found;
}

std::vector<ThingId> teleport_spots(const Level& level) {
    std::set<std::int32_t> named;
    for (const Line& line : level.lines) {
        const std::optional<LineSpecial> special = special_of(level, line);
        if (special && special->thing_id != 0 && special->tag == 0) named.insert(special->thing_id);
    }
    std::vector<ThingId> spots;
    for (const ThingId id : level.things.ids()) {
        const SpotRank rank = spot_rank(level, type_of(level, level.things[id]));
        if (rank == SpotRank::destination || (rank != SpotRank::none && named.contains(level.things[id].id)))
            spots.push_back(id);
    }
    return spots;
}

}  // namespace cleave::detail::inline analysis
