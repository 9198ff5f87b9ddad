// The edge of every public call: threads, progress, cancelling, and one type of error.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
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

// Returns `value`, or throws if it is out of range or no number.
double in_range(std::string_view what, double value, double least, double most);

// `meanings` are in the order of the public enumeration, which a cast can overstep.
template <class Meaning, class Choice>
Meaning meaning_of(std::string_view what, Choice choice, std::initializer_list<Meaning> meanings) {
    const auto index = static_cast<std::size_t>(choice);
    if (index >= meanings.size()) throw detail::Error(std::string("there is no such ").append(what));
    return meanings.begin()[index];
}

}  // namespace cleave::inline v1
