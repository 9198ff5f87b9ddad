#include "file_watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <utility>

#include "archive/archive.hpp"
#include "platform/disk.hpp"
#include "viewer/core/loading.hpp"

namespace cleave::detail::inline viewer {
namespace {

// With the files of each folder in its place.
std::vector<std::string> files_to_watch(const std::vector<std::string>& paths) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        files.push_back(path);
        if (kind_at(path) != PathKind::folder) continue;
        // One that cannot be listed has changed all the same.
        failure_of([&] {
            const Archive folder(path, FileReader(), Purpose::listing);
            for (const Member& member : folder.members()) files.push_back(folder.path_of(member));
        });
    }
    return files;
}

std::size_t stamp_of_all(const std::vector<std::string>& files) {
    std::string text;
    for (const std::string& file : files) {
        const std::optional<FileStamp> stamp = file_stamp(file);
        if (!stamp) continue;
        // Some programs set the time of writing back, but they cannot set this one. Windows has none.
        struct stat status {};
        if (!on_windows) ::stat(file.c_str(), &status);
        text += fmt::format("{} {} {} {} {}\n", file, stamp->id.number, stamp->size, stamp->modified, status.st_ctime);
    }
    return std::hash<std::string>{}(text);
}

}  // namespace

FileWatch::FileWatch(std::vector<std::string> paths)
    : paths_(std::move(paths)),
      reported_(stamp_of_all(files_to_watch(paths_))),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void FileWatch::watch(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration min_pause = std::chrono::milliseconds(15);
    constexpr int pause_per_poll_time = 10;  // a folder of many files is polled less often
    for (std::size_t last = reported_; !stop.stop_requested();) {
        const Clock::time_point start = Clock::now();
        const std::vector<std::string> files = files_to_watch(paths_);
        const std::size_t stamp = stamp_of_all(files);
        const bool is_steady = std::exchange(last, stamp) == stamp;
        if (is_steady && stamp != reported_ && std::ranges::none_of(files, is_held)) {
            reported_ = stamp;
            has_changed_ = true;
        }
        const Clock::time_point until =
            Clock::now() + std::max(min_pause, pause_per_poll_time * (Clock::now() - start));
        while (!stop.stop_requested() && Clock::now() < until) std::this_thread::sleep_for(min_pause);
    }
}

}  // namespace cleave::detail::inline viewer
