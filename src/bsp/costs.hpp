// The weights by which a partition is chosen. The cheapest candidate wins.
#pragma once

#include <cstdint>
#include <cstdlib>

namespace cleave::bsp {

inline int env(const char* n, int d) {
    const char* v = std::getenv(n);
    return v ? std::atoi(v) : d;
}
inline const std::int32_t seg_cut_cost = env("CUT", 28);
inline const std::int32_t pair_cut_cost = env("CUT2", 56);
inline const std::int32_t miniseg_cut_cost = env("MINI", 14);
inline const std::int32_t imbalance_cost = env("BAL", 2);
inline const std::int32_t settled_reward = env("COL", 4);
inline const std::size_t sample_size = static_cast<std::size_t>(env("K", 48));

}  // namespace cleave::bsp
