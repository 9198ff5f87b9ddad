// What had to happen before what, from which the steps of a route are read.
#pragma once

#include <optional>

#include "analysis/route/route.hpp"
#include "game/specials/line_special.hpp"

namespace cleave::detail::inline analysis {

enum class CauseId : std::uint32_t { start = 0 };

struct RouteEvent {
    StepKind kind{};
    FixedPoint at;
    std::optional<LineId> line;
    std::optional<ThingId> thing;
    std::optional<SectorId> sector;
    const LineSpecial* special = nullptr;  // what it sets off
};

// It holds once both of its own causes do, and then its event has happened.
struct Cause {
    CauseId first{}, second{};
    std::optional<std::uint32_t> event;
};

struct Causes {
    Table<CauseId, Cause> all{{Cause{}}};
    std::vector<RouteEvent> events;

    CauseId both(CauseId first, CauseId second) {
        if (first == CauseId::start || first == second) return second;
        return second == CauseId::start ? first : all.add({first, second});
    }
    CauseId after(CauseId before, const RouteEvent& event) {
        events.push_back(event);
        return all.add({.first = before, .event = static_cast<std::uint32_t>(events.size() - 1)});
    }
};

// Bounds a search by the size of its level. Time is then linear, however the level is made.
class RouteBudget {
public:
    explicit RouteBudget(std::size_t steps) : left_(static_cast<std::int64_t>(steps)) {}
    void spend(std::size_t steps) { left_ -= static_cast<std::int64_t>(steps); }
    [[nodiscard]] bool is_spent() const { return left_ < 0; }

private:
    std::int64_t left_;
};

}  // namespace cleave::detail::inline analysis
