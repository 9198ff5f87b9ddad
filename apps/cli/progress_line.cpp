#include "progress_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "report.hpp"

namespace cleave::cli {
namespace {

void paint_progress(const std::stop_token& stop, std::string_view doing, const std::atomic<double>& fraction) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    for (auto pause = 500ms; !sleeper.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 200ms) {
        const int percent = std::min(static_cast<int>(fraction * 100), 99);
        show_status(fmt::format("{}: {}%, {} s", doing, percent, (std::chrono::steady_clock::now() - start) / 1s));
    }
    show_status("");
}

}  // namespace

ProgressLine::ProgressLine(std::string_view doing)
    : painter_([this, doing](const std::stop_token& stop) { paint_progress(stop, doing, fraction_); }) {}

}  // namespace cleave::cli
