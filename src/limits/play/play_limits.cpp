#include "limits/play/play_limits.hpp"

#include "limits/engine_limits.hpp"
#include "limits/play/mover_limits.hpp"
#include "limits/play/savegame_size.hpp"
#include "limits/play/shot_limits.hpp"
#include "limits/play/touched_specials.hpp"

namespace cleave::detail::inline limits {

PassedPlayLimits find_passed_play_limits(const PlayedLevel& played, Target target) {
    if (!is_played_by_original(played.nav.level, target)) return {};
    PassedPlayLimits passed;
    add_broken_donuts(played, passed);
    if (target != Target::vanilla) return passed;
    add_mover_limits(played, passed);
    add_shot_limits(played, passed);
    add_touched_specials(played, passed);
    add_savegame_limit(played.nav.level, passed);
    return passed;
}

}  // namespace cleave::detail::inline limits
