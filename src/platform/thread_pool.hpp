#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace cleave::detail::inline platform {

// A thread pool. The calling thread works too, so one worker means no threads at all. Others start when there is
// first work for them.
class ThreadPool {
public:
    // 0 takes one worker for each core that this process may use.
    explicit ThreadPool(unsigned count = 0);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    [[nodiscard]] unsigned count() const { return count_; }

    // Calls job(0) to job(jobs - 1), starting them in that order, and returns when all are done. A job may call
    // for_each itself. If any throw, the exception of the lowest index is rethrown.
    void for_each(std::size_t jobs, const std::function<void(std::size_t)>& job);

private:
    struct Batch;
    void start_threads();
    void notify();
    bool poll(std::unique_lock<std::mutex>& lock, const std::function<bool()>& has_news);
    void serve();
    void wait_for_batch(const Batch& batch, std::unique_lock<std::mutex>& lock);
    void run_next(Batch& batch, std::unique_lock<std::mutex>& lock);

    unsigned count_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<unsigned> changes_ = 0;  // counts its notifications, for a thread that polls
    std::vector<Batch*> unstarted_;      // the batches that still have jobs to hand out, oldest first
    bool stopping_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace cleave::detail::inline platform
