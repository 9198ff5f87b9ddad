// What the parts of a World share: the present moment, and the special that is being set off.
#pragma once

#include <span>
#include <vector>

#include "level/specials.hpp"
#include "viewer/sim/moment.hpp"

namespace cleave::detail::inline viewer {

// The present moment, and a note of each sector that is changed in it.
class Present {
public:
    explicit Present(const Level& level) : now(still_moment(level)), is_noted_(level.sectors.size()) {}

    Moment now;

    SectorState& change_heights(SectorId sector) {
        note(sector);
        return now.heights[sector];
    }
    SectorLook& change_look(SectorId sector) {
        note(sector);
        return now.looks[sector];
    }

    [[nodiscard]] std::span<const SectorId> changed() const { return changed_; }

    // What a line changes between two tics stays noted through the next, for those who look only after a tic.
    void begin_tic() {
        for (const SectorId sector : changed_) is_noted_[number(sector)] = false;
        changed_.clear();
        is_between_tics_ = false;
        for (const SectorId sector : between_tics_) note(sector);
        between_tics_.clear();
        ++now.tic;
    }
    void end_tic() { is_between_tics_ = true; }

private:
    void note(SectorId sector) {
        if (is_between_tics_) between_tics_.push_back(sector);
        if (!is_noted_[number(sector)]) changed_.push_back(sector);
        is_noted_[number(sector)] = true;
    }

    std::vector<SectorId> changed_, between_tics_;
    std::vector<bool> is_noted_;
    bool is_between_tics_ = true;
};

// A special as it is set off. One that no line holds has a line with no sides.
struct Cue {
    Line line;
    LineSpecial meaning;
    HexenStyleSpecial plain;
    bool by_hand = false;
};

}  // namespace cleave::detail::inline viewer
