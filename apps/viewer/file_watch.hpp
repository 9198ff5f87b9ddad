#pragma once

#include <atomic>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace cleave::detail::inline viewer {

// Watches files and folders by their names, so a save by renaming is seen, and so is one on a network share.
class FileWatch {
public:
    explicit FileWatch(std::vector<std::string> paths);

    // True once for each change, when the writer has paused, and on Windows let go of the file.
    bool take_change() { return has_changed_.exchange(false); }

private:
    void watch(const std::stop_token& stop);

    std::vector<std::string> paths_;
    std::size_t reported_;  // a hash of the files' sizes and times
    std::atomic<bool> has_changed_ = false;
    std::jthread thread_;
};

}  // namespace cleave::detail::inline viewer
