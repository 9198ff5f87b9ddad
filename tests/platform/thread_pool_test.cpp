#include "platform/thread_pool.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace cleave::detail {
namespace {

TEST(ThreadPool, RunEveryNestedJobOnce) {
    ThreadPool pool(4);
    std::vector<int> runs(400);
    pool.for_each(
        20, [&](std::size_t outer) { pool.for_each(20, [&](std::size_t inner) { ++runs[outer * 20 + inner]; }); });
    EXPECT_EQ(runs, std::vector<int>(400, 1));
}

TEST(ThreadPool, RethrowTheFailureOfTheLowestJob) {
    ThreadPool pool(4);
    try {
        pool.for_each(50, [](std::size_t job) {
            if (job % 10 == 7) throw std::runtime_error(std::to_string(job));
        });
        FAIL();
    } catch (const std::runtime_error& failure) {
        EXPECT_STREQ(failure.what(), "7");
    }
}

}  // namespace
}  // namespace cleave::detail
