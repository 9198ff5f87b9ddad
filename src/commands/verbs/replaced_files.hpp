#pragma once

#include <deque>
#include <future>
#include <memory>
#include <mutex>

#include "archive/output/output.hpp"
#include "base/error.hpp"
#include "platform/open_file.hpp"

namespace cleave::detail::inline commands {

// A file system may wait milliseconds for the disk when it frees a file that has been replaced. It frees one that is
// open only when it is closed, so a thread that has nothing else to do can take that wait.
class ReplacedFiles {
public:
    // From any thread.
    template <class Write>
    void replace(const Destination& file, const Write& write) {
        std::unique_ptr<OpenFile> old = open_old(file);
        write();
        if (!old) return;
        std::future<void> closing = std::async([old = std::move(old)]() mutable { old.reset(); });
        std::future<void> oldest;  // awaited after the lock is let go
        const std::scoped_lock lock(mutex_);
        closings_.push_back(std::move(closing));
        if (closings_.size() <= most_closings) return;
        oldest = std::move(closings_.front());
        closings_.pop_front();
    }

private:
    static constexpr std::size_t most_closings = 4;

    static std::unique_ptr<OpenFile> open_old(const Destination& file) {
        try {
            if (file.output.memory() == nullptr && file_stamp(file.path)) return std::make_unique<OpenFile>(file.path);
        } catch (const Error&) {
            return nullptr;  // it need not be readable to be replaced
        }
        return nullptr;
    }

    std::mutex mutex_;
    std::deque<std::future<void>> closings_;
};

}  // namespace cleave::detail::inline commands
