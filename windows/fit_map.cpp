// Fitting a map takes the renderer and the route search, which this build leaves out.
#include "limits/fit/fit_map.hpp"

namespace cleave::detail::inline limits {

FittedMap fit_map(const Level& level, const MapLumps& /*map*/, RebuildOptions /*options*/, ThreadPool& /*pool*/,
                  std::size_t /*most_trials*/) {
    throw Error(level.origin, "this build for Windows cannot fit a map to the original engine", "target");
}

}  // namespace cleave::detail::inline limits
