#include "base/workers.hpp"

#include <algorithm>
#include <exception>

#ifdef __linux__
#include <sched.h>
#endif

namespace cleave {
namespace {

unsigned usable_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

struct Workers::Batch {
    const std::function<void(std::size_t)>* job;
    std::size_t jobs;
    std::size_t started = 0, finished = 0;
    std::size_t failed_job = 0;
    std::exception_ptr failure;
};

Workers::Workers(unsigned count) : count_(count > 0 ? count : usable_cores()) {
    for (unsigned thread = 1; thread < count_; ++thread) threads_.emplace_back([this] { serve(); });
}

Workers::~Workers() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
}

void Workers::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        if (unstarted_.empty()) {
            changed_.wait(lock);
        } else {
            run_next(*unstarted_.front(), lock);
        }
    }
}

void Workers::run_next(Batch& batch, std::unique_lock<std::mutex>& lock) {
    const std::size_t index = batch.started++;
    if (batch.started == batch.jobs) std::erase(unstarted_, &batch);
    lock.unlock();
    std::exception_ptr failure;
    try {
        (*batch.job)(index);
    } catch (...) {
        failure = std::current_exception();
    }
    lock.lock();
    if (failure && (!batch.failure || index < batch.failed_job)) {
        batch.failure = failure;
        batch.failed_job = index;
    }
    if (++batch.finished == batch.jobs) changed_.notify_all();
}

void Workers::for_each(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    if (jobs == 0) return;
    Batch batch{.job = &job, .jobs = jobs};
    std::unique_lock lock(mutex_);
    unstarted_.push_back(&batch);
    if (jobs > 1) changed_.notify_all();
    while (batch.finished < jobs) {
        if (batch.started < jobs) {
            run_next(batch, lock);
        } else if (!unstarted_.empty()) {
            // The newest batch has the smallest jobs, so helping with it delays our own return least.
            run_next(*unstarted_.back(), lock);
        } else {
            changed_.wait(lock);
        }
    }
    if (batch.failure) std::rethrow_exception(batch.failure);
}

}  // namespace cleave
