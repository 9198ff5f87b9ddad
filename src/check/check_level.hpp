#pragma once

#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

// In the order of sort_findings.
Findings check_level(const Level& level, const Art& art, const MapLumps* lumps, const CheckOptions& options,
                     std::optional<Game> guessed_art = {}, ThreadPool* pool = nullptr);

}  // namespace cleave::detail::inline check
