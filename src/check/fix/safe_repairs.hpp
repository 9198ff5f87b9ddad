// Which repairs `cleave check --fix` may make.
#pragma once

#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"
#include "repair/repair_level.hpp"

namespace cleave::detail::inline check {

// Mends the errors that can be mended. It mends a warning only if no player could tell: a map with sound nodes keeps
// them, since a trick may rely on them, unless an error's repair needs new ones. `options.fatal` makes errors and
// `options.ignore` spares codes. `lumps` is null for a level that is in no file.
Repaired repair_safely(Level level, const Art& art, const MapLumps* lumps, const CheckOptions& options,
                       ThreadPool* pool = nullptr);

}  // namespace cleave::detail::inline check
