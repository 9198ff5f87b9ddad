#include "progress_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <utility>

#include "report.hpp"
#include "terminal.hpp"

namespace cleave::detail::cli {
namespace {

void paint_progress(const std::stop_token& stop, const std::string& doing, const Progress& progress) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    for (auto pause = 500ms; !sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 200ms) {
        const int percent = std::min(static_cast<int>(progress.fraction() * 100), 99);
        show_status(fmt::format("{}: {}%, {} s", doing, percent, (std::chrono::steady_clock::now() - start) / 1s));
    }
    show_status("");
}

}  // namespace

ProgressLine::ProgressLine(std::string doing, const CommonOptions& options) {
    if (options.quiet || options.json || !stderr_is_terminal()) return;
    whole_.emplace(progress_);
    painter_ = std::jthread(
        [this, label = std::move(doing)](const std::stop_token& stop) { paint_progress(stop, label, progress_); });
}

}  // namespace cleave::detail::cli
