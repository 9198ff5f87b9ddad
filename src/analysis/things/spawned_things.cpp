#include "analysis/things/spawned_things.hpp"

#include "level/things.hpp"

namespace cleave::detail::inline analysis {

std::int32_t spawn_degrees(const Level& level, const Thing& thing) {
    return level.format == MapFormat::udmf ? thing.angle : thing.angle / 45 * 45;
}

const Thing* find_start(const Level& level) {
    const Thing* best = nullptr;
    int best_rank = 1;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || type->category != ThingCategory::start) continue;
        // The first argument picks the entrance, and of several starts the last is the real one.
        const int rank = thing.type != first_player_start ? 1 : 2 + int{thing.args[0] == 0};
        if (rank < best_rank) continue;
        best = &thing;
        best_rank = rank;
    }
    return best;
}

}  // namespace cleave::detail::inline analysis
