#include "../../cmake/libraries/tied_sort.hpp"

#include <gtest/gtest.h>

#include <random>
#include <utility>
#include <vector>

TEST(TiedSort, LeavesTiesAsAnInstalledClipperDoes) {
#ifndef __GLIBCXX__
    GTEST_SKIP() << "there is no libstdc++ to compare with";
#endif
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const auto keys = static_cast<unsigned>(1 + random() % 50);
        std::vector<std::pair<unsigned, unsigned>> ours;
        for (auto left = static_cast<unsigned>(random() % 400); left > 0; --left)
            ours.emplace_back(trial % 3 == 0 ? left / keys : random() % keys, left);
        std::vector theirs = ours;
        const auto by_key = [](const auto& one, const auto& other) { return one.first < other.first; };
        cleave_clipper::tied_sort(ours.begin(), ours.end(), by_key);
        std::sort(theirs.begin(), theirs.end(), by_key);
        ASSERT_EQ(ours, theirs) << "trial " << trial;
    }
}
