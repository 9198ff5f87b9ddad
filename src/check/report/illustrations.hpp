// What the report needs of a map's art and tree, which are gone by the time that it is written.
#pragma once

#include "art/art.hpp"
#include "check/finding.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

struct Illustrations {};

inline Illustrations illustrate(const Level& /*level*/, const Art& /*art*/, const MapLumps* /*lumps*/,
                                const Findings& /*findings*/, const CheckOptions& /*options*/, ThreadPool& /*pool*/) {
    return {};
}

}  // namespace cleave::detail::inline check
