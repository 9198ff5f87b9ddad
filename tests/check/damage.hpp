// The mistakes that mappers make, made on purpose in a sound level.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <string_view>

#include "analysis/regions/regions.hpp"

namespace cleave::detail::test {

struct Damage {
    FixedPoint from, to;             // the segment where it was done
    std::optional<SectorId> sector;  // instead, if it was done to a whole sector
    bool is_everywhere = false;
    bool is_repairable = false;
};

struct DamageTarget {
    Level& level;
    const Regions& regions;  // from before the damage
    std::mt19937& random;
};

struct DamageKind {
    std::string_view code;
    // Tries one place at random, and changes nothing if the mistake cannot be made there.
    std::optional<Damage> (*apply)(const DamageTarget&);
};

std::span<const DamageKind> damage_kinds();

}  // namespace cleave::detail::test
