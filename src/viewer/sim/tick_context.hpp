// What the parts of a World share: the current state, and the special that is being activated.
#pragma once

#include <span>
#include <vector>

#include "level/specials.hpp"
#include "viewer/sim/world_state.hpp"

namespace cleave::detail::inline viewer {

// The current state, and a list of the sectors that have changed in it.
class TickContext {
public:
    explicit TickContext(const Level& level) : now(initial_world_state(level)), is_changed_(level.sectors.size()) {}

    WorldState now;

    SectorState& change_heights(SectorId sector) {
        mark_changed(sector);
        return now.heights[sector];
    }
    SectorAppearance& change_appearance(SectorId sector) {
        mark_changed(sector);
        return now.appearance[sector];
    }

    [[nodiscard]] std::span<const SectorId> changed() const { return changed_; }

    // What a line changes between two tics stays listed through the next, since the list is read only after a tic.
    void begin_tic() {
        for (const SectorId sector : changed_) is_changed_[number(sector)] = false;
        changed_.clear();
        is_between_tics_ = false;
        for (const SectorId sector : between_tics_) mark_changed(sector);
        between_tics_.clear();
        ++now.tic;
    }
    void end_tic() { is_between_tics_ = true; }

private:
    void mark_changed(SectorId sector) {
        if (is_between_tics_) between_tics_.push_back(sector);
        if (!is_changed_[number(sector)]) changed_.push_back(sector);
        is_changed_[number(sector)] = true;
    }

    std::vector<SectorId> changed_, between_tics_;
    std::vector<bool> is_changed_;
    bool is_between_tics_ = true;
};

// A special that is being activated. One that belongs to no line has a line with no sides.
struct Activation {
    Line line;
    LineSpecial special;
    HexenStyleSpecial hexen_style;
    bool is_use = false;
};

}  // namespace cleave::detail::inline viewer
