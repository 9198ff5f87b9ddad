// What wraps every public call: threads, progress, cancelling, and one type of error.
#pragma once

#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "base/error.hpp"
#include "cleave/control.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::inline v1 {

using namespace detail;

// In a catch block: throws what was caught as the public Error.
[[noreturn]] void rethrow_as_error();

template <class Work>
auto short_call(Work work) {
    try {
        return work();
    } catch (...) {
        rethrow_as_error();
    }
}

void run_controlled(const Control& control, const std::function<void(ThreadPool&)>& work);

template <class Work>
auto long_call(const Control& control, Work work) {
    std::optional<std::invoke_result_t<Work, ThreadPool&>> result;
    run_controlled(control, [&](ThreadPool& pool) { result.emplace(work(pool)); });
    return std::move(*result);
}

}  // namespace cleave::inline v1
