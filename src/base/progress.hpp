#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>

namespace cleave::detail::inline base {

// Not an Error, so that no stage takes it for a fault in one map and goes on to the next.
struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

// How far a piece of work has come, and whether it is still wanted. Any thread may look, or cancel.
class Progress {
public:
    static constexpr std::chrono::milliseconds between_reports{20};

    // `report` is called on the thread that makes this, whenever that thread asks whether to stop and a report is due.
    // If it throws, the work is cancelled.
    explicit Progress(std::function<void(double)> report = {}) : report_(std::move(report)) {}

    // From 0 to 1. It never falls.
    [[nodiscard]] double fraction() const;
    void cancel() { is_cancelled_ = true; }
    // What `report` threw, if anything.
    [[nodiscard]] std::exception_ptr report_failure() const { return report_failure_; }

private:
    friend class ProgressScope;

    [[nodiscard]] bool reports_here() const { return report_ && std::this_thread::get_id() == reporter_; }
    void report_if_due();

    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<bool> is_cancelled_ = false;
    std::function<void(double)> report_;
    std::thread::id reporter_ = std::this_thread::get_id();
    std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
    std::exception_ptr report_failure_;
};

// A share of the work, which counts as done when its scope ends. Shares nest with the calls that make them, through
// ThreadPool::for_each too, so a stage needs no parameter to be followed. Under no Progress they do nothing.
//
//     Progress progress;
//     const ProgressScope all(progress);
//     pool.for_each(maps, [&](std::size_t map) { const ProgressScope one(1, maps); ... });
class ProgressScope {
public:
    // The whole of the work.
    explicit ProgressScope(Progress& progress);
    // This part of the enclosing share, or as much as is left of it. Throws Cancelled.
    explicit ProgressScope(double part);
    ProgressScope(std::size_t part, std::size_t whole);
    ProgressScope(const ProgressScope&) = delete;
    ProgressScope& operator=(const ProgressScope&) = delete;
    ~ProgressScope();

    // Throws Cancelled if this thread's work is no longer wanted. Cheap enough for any but an innermost loop.
    static void stop_if_cancelled();

    // For a thread that waits: whether it has reports to make, and making one if it is due.
    static bool has_reports();
    static void report_if_due();

    // For the thread pool: the share that this thread is in, and a move to another that returns the one left.
    static ProgressScope* current();
    static ProgressScope* enter(ProgressScope* share);

private:
    ProgressScope* outer_;
    Progress* progress_ = nullptr;
    std::uint64_t size_ = 0;
    std::atomic<std::uint64_t> left_ = 0;  // not yet handed to inner shares
};

template <class Work>
auto in_progress_scope(double part, Work work) {
    const ProgressScope share(part);
    return work();
}

}  // namespace cleave::detail::inline base
