#pragma once

#include <mutex>
#include <optional>

namespace cleave::detail::inline art {

// A value that the first thread to ask for it makes, while any others wait. std::call_once would cost a system call
// for each.
template <class T>
class MadeOnce {
public:
    template <class Make>
    const T& get(const Make& make) {
        const std::scoped_lock lock(mutex_);
        return value_ ? *value_ : value_.emplace(make());
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

}  // namespace cleave::detail::inline art
