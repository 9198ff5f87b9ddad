// Walls and flats that scroll, and floors that carry.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "viewer/sim/tick_context.hpp"

namespace cleave::detail::inline viewer {

// Scrollers past this many are left still.
constexpr std::size_t max_scrollers = 1 << 20;

class Scrollers {
public:
    // Adds every scroller to `now`.
    Scrollers(const MoverRules& mover_rules, WorldState& now);

    // Only those that a sector's height controls need it. Returns whether any changed.
    bool tick();
    [[nodiscard]] Vec2 carry(SectorId sector) const;

private:
    // Boom's displacement and accelerative scrollers follow the change in a control sector's heights.
    struct Speed {
        Vec2 rate;
        std::optional<SectorId> control;
        bool accelerates = false;
    };
    enum class Target : std::uint8_t { wall, flat, conveyor };
    struct Controlled {
        Speed speed;
        Target kind{};
        std::size_t index = 0;
        double height = 0;
    };

    [[nodiscard]] Speed speed_of(const Line& line, Vec2 rate, std::int32_t mode) const;
    [[nodiscard]] double control_height(SectorId sector) const;
    [[nodiscard]] bool is_full() const;
    Scroll make_scroll(const Speed& speed, Target kind, std::size_t index);
    void add_wall(std::optional<SideId> side, const Speed& speed, std::int32_t parts = 0);
    void add_flat(SectorId sector, SectorPlane plane, const Speed& speed);
    void add_conveyor(SectorId sector, const Speed& speed);
    void add_line(LineId id);
    void add_tagged_walls(LineId id, std::int32_t tag, const Speed& speed, bool turns_with_wall);
    void add_tagged_planes(const Line& line, const HexenStyleSpecial& special, SectorPlane plane);
    void add_sector_special(SectorId sector);
    void add_properties();

    const Level& level_;
    const SectorIndex& index_;
    WorldState& now_;
    std::vector<Controlled> controlled_;
    std::vector<Scroll> conveyors_;
    std::multimap<SectorId, std::size_t> conveyors_of_;
};

}  // namespace cleave::detail::inline viewer
