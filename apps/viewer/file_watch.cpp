#include "file_watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <utility>

#include "archive/archive.hpp"

namespace cleave::detail::inline viewer {
namespace {

std::string stamp_of_file(const std::string& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return "";
    std::error_code gone;
    const auto written = std::filesystem::last_write_time(path, gone).time_since_epoch();
    return fmt::format("{} {} {} {} {}\n", path, status.st_ino, status.st_size, status.st_ctime,
                       std::chrono::duration_cast<std::chrono::nanoseconds>(written).count());
}

std::string stamp_of_folder(const std::string& path) {
    try {
        const Archive folder(path, FileReader(), Purpose::listing);
        std::string stamp;
        for (const Member& member : folder.members()) stamp += stamp_of_file(folder.path_of(member));
        return stamp;
    } catch (const Error& failure) {
        return failure.what();
    }
}

std::size_t stamp_of_all(const std::vector<std::string>& paths) {
    std::string stamp;
    std::error_code gone;
    for (const std::string& path : paths) {
        stamp += std::filesystem::is_directory(path, gone) ? stamp_of_folder(path) : stamp_of_file(path);
    }
    return std::hash<std::string>{}(stamp);
}

}  // namespace

FileWatch::FileWatch(std::vector<std::string> paths)
    : paths_(std::move(paths)),
      reported_(stamp_of_all(paths_)),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void FileWatch::watch(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration min_pause = std::chrono::milliseconds(15);
    constexpr int pause_per_poll_time = 10;  // a folder of many files is polled less often
    for (std::size_t last = reported_; !stop.stop_requested();) {
        const Clock::time_point start = Clock::now();
        const std::size_t stamp = stamp_of_all(paths_);
        const bool is_steady = std::exchange(last, stamp) == stamp;
        if (is_steady && std::exchange(reported_, stamp) != stamp) has_changed_ = true;
        const Clock::time_point until =
            Clock::now() + std::max(min_pause, pause_per_poll_time * (Clock::now() - start));
        while (!stop.stop_requested() && Clock::now() < until) std::this_thread::sleep_for(min_pause);
    }
}

}  // namespace cleave::detail::inline viewer
