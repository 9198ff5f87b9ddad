// What moves, how far and how fast.
#pragma once

#include <functional>
#include <vector>

#include "analysis/sectors/sector_index.hpp"
#include "analysis/sectors/sector_state.hpp"
#include "game/maps/bosses.hpp"
#include "level/sector_plane.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline art {
class Art;
}

namespace cleave::detail::inline analysis {

// After `delay` tics a plane goes from `from` to `to`. Unless it stays, it waits there and goes to `back`; if it
// repeats, it waits there too and moves to `to` again.
struct Motion {
    SectorId sector{};
    SectorPlane plane{};
    Effect kind{};
    double from = 0, to = 0, back = 0;
    double speed = 0;  // units a tic, or instant_speed
    Cycle cycle = Cycle::stays;
    std::int32_t wait = 0, delay = 0;
    bool operator==(const Motion&) const = default;
};

// In map units. A texture that is not found, and with no function every one, is `usual_texture_height` high.
using TextureHeights = std::function<double(TextureId)>;

// For the specials that move a plane by a texture's height. Few levels have one, and only for those is the art
// measured. The result points to neither argument.
TextureHeights texture_heights(const Level& level, const Art& art);

struct MoverOptions {
    // Whether to keep the faults that ports have fixed: no highest floor below -500 nor highest ceiling below 0, and
    // stairs that gain a step for each sector that they skip.
    bool as_original = false;
    TextureHeights texture_height;
};

// Hexen's steps have two sector specials by turns, and may branch.
constexpr bool is_stair_mark(std::int32_t special) {
    return is_any_of(special & zdoom::sector_kind_bits, {zdoom::Stairs_Special1, zdoom::Stairs_Special2});
}

// A level's rules of movement. It points to the level.
class MoverRules {
public:
    explicit MoverRules(const Level& level, MoverOptions options = {})
        : level_(level), index_(level), options_(std::move(options)) {}

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const SectorIndex& index() const { return index_; }
    [[nodiscard]] const MoverOptions& options() const { return options_; }

    // What starts when this special of this line is activated. A plane that would go nowhere is left out.
    [[nodiscard]] std::vector<Motion> motions(const LineSpecial& special, const Line& line,
                                              const SectorStates& now) const;
    // The same in these sectors, whatever its tag, and with or without the faults of MoverOptions::as_original.
    [[nodiscard]] std::vector<Motion> motions_of(std::span<const SectorId> sectors, const LineSpecial& special,
                                                 const Line& line, const SectorStates& now, bool as_original) const;
    // The steps of a staircase, or the pillar and ring of a donut, whether or not each has anywhere to go.
    [[nodiscard]] std::vector<SectorId> followers(const LineSpecial& special, const Line& line,
                                                  const SectorStates& now) const;
    // What a sector's own special starts as the level begins.
    [[nodiscard]] std::optional<Motion> timed_door(SectorId sector, const SectorStates& now) const;

private:
    const Level& level_;
    SectorIndex index_;
    MoverOptions options_;
};

// What deaths do in this level, by its name, its things and its mod. Ways out are among the actions.
MapBosses level_bosses(const Level& level);
std::vector<BossAction> boss_actions(const Level& level);

// Planes that start together, and all that starts them.
struct Mover {
    enum class Cause : std::uint8_t { lines, things, boss, timer };
    Cause cause{};
    std::vector<LineId> lines;
    std::vector<ThingId> things;  // whose death or taking starts it
    std::vector<Motion> motions;
};

// All that can move from the level's start, but for what scripts move. Throws Error past `max_motions`.
constexpr std::size_t max_motions = 4'000'000;
std::vector<Mover> find_movers(const MoverRules& mover_rules);
std::vector<Mover> find_movers(const Level& level, TextureHeights heights = {});

// The same motions by sector. They point into `movers`.
struct SectorMotion {
    const Mover* mover = nullptr;
    const Motion* motion = nullptr;
};
Groups<SectorId, SectorMotion> motions_by_sector(const Level& level, const std::vector<Mover>& movers);

}  // namespace cleave::detail::inline analysis
