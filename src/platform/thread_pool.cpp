#include "platform/thread_pool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/progress.hpp"

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

namespace cleave::detail::inline platform {
namespace {

unsigned usable_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

// Linux often starts or wakes a thread on the core of the one that asked, above all in a virtual machine, and takes
// milliseconds to notice that another is idle. So a thread is tied to a core while it waits, and free while it works.
#ifdef __linux__
class Cores {
public:
    Cores() : here_(sched_getcpu()), is_known_(here_ >= 0 && sched_getaffinity(0, sizeof allowed_, &allowed_) == 0) {}

    void tie_here() const { tie(pthread_self(), static_cast<std::size_t>(here_)); }
    void tie_to_next(std::jthread& thread) {
        if (!is_known_) return;
        here_ = (here_ + 1) % CPU_SETSIZE;
        while (!CPU_ISSET(static_cast<std::size_t>(here_), &allowed_)) here_ = (here_ + 1) % CPU_SETSIZE;
        tie(thread.native_handle(), static_cast<std::size_t>(here_));
    }
    void untie() const {
        if (is_known_) sched_setaffinity(0, sizeof allowed_, &allowed_);
    }

private:
    void tie(pthread_t thread, std::size_t core) const {
        if (!is_known_) return;
        cpu_set_t one{};
        CPU_SET(core, &one);
        pthread_setaffinity_np(thread, sizeof one, &one);
    }

    cpu_set_t allowed_{};
    int here_;
    bool is_known_;
};
#else
struct Cores {
    void tie_here() const {}
    void tie_to_next(std::jthread&) {}
    void untie() const {}
};
#endif

thread_local bool is_pool_thread = false;

void wait_on_own_core(std::condition_variable& changed, std::unique_lock<std::mutex>& lock) {
    const Cores cores;
    cores.tie_here();
    changed.wait(lock);
    cores.untie();
}

// The mutex is only ever held for a moment, which is not worth a sleep.
void relock(std::unique_lock<std::mutex>& lock) {
    constexpr int most_tries = 1000;
    for (int tries = 0; tries < most_tries; ++tries) {
        if (lock.try_lock()) return;
    }
    lock.lock();
}

}  // namespace

struct ThreadPool::Batch {
    const std::function<void(std::size_t)>* job;
    std::size_t jobs;
    ProgressScope* share;
    std::size_t started = 0, finished = 0;
    std::size_t failed_job = 0;
    std::exception_ptr failure;
};

ThreadPool::ThreadPool(unsigned count) : count_(count > 0 ? count : usable_cores()) {}

// The caller holds the mutex, so each thread is tied before it begins.
void ThreadPool::start_threads() {
    Cores cores;
    for (unsigned thread = 1; thread < count_; ++thread) {
        cores.tie_to_next(threads_.emplace_back([this, cores] {
            mutex_.lock();
            mutex_.unlock();
            cores.untie();
            is_pool_thread = true;
            serve();
        }));
    }
}

ThreadPool::~ThreadPool() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    notify();
}

void ThreadPool::notify() {
    ++changes_;
    changed_.notify_all();
}

// Most waits are short, and to wake a thread takes longer. So one polls before it sleeps, and leaves the mutex to the
// others meanwhile.
bool ThreadPool::poll(std::unique_lock<std::mutex>& lock, const std::function<bool()>& has_news) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(4);
    while (!has_news() && std::chrono::steady_clock::now() < until) {
        const unsigned seen = changes_;
        lock.unlock();
        while (changes_ == seen && std::chrono::steady_clock::now() < until) std::this_thread::yield();
        relock(lock);
    }
    return has_news();
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        if (!unstarted_.empty()) {
            run_next(*unstarted_.front(), lock);
        } else if (!poll(lock, [&] { return stopping_ || !unstarted_.empty(); })) {
            wait_on_own_core(changed_, lock);
        }
    }
}

// The caller's own thread is never tied to a core, for its affinity is its own.
void ThreadPool::wait_for_batch(const Batch& batch, std::unique_lock<std::mutex>& lock) {
    const auto has_news = [&] { return batch.finished == batch.jobs || !unstarted_.empty(); };
    if (poll(lock, has_news)) return;
    if (is_pool_thread) return wait_on_own_core(changed_, lock);
    if (!ProgressScope::has_reports()) return changed_.wait(lock, has_news);
    changed_.wait_for(lock, Progress::between_reports, has_news);
    lock.unlock();
    ProgressScope::report_if_due();
    lock.lock();
}

void ThreadPool::run_next(Batch& batch, std::unique_lock<std::mutex>& lock) {
    const std::size_t index = batch.started++;
    if (batch.started == batch.jobs) std::erase(unstarted_, &batch);
    lock.unlock();
    std::exception_ptr failure;
    bool is_cancelled = false;
    ProgressScope* const own_share = ProgressScope::enter(batch.share);
    try {
        ProgressScope::stop_if_cancelled();
        (*batch.job)(index);
    } catch (const Cancelled&) {
        failure = std::current_exception();
        is_cancelled = true;
    } catch (...) {
        failure = std::current_exception();
    }
    ProgressScope::enter(own_share);
    relock(lock);
    if (failure && (!batch.failure || index < batch.failed_job)) {
        batch.failure = failure;
        batch.failed_job = index;
    }
    if (is_cancelled) {
        // To let each of many thousand jobs throw for itself would be slow.
        batch.finished += batch.jobs - std::exchange(batch.started, batch.jobs);
        std::erase(unstarted_, &batch);
    }
    if (++batch.finished == batch.jobs) notify();
}

void ThreadPool::for_each(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    if (jobs == 0) return;
    Batch batch{.job = &job, .jobs = jobs, .share = ProgressScope::current()};
    std::unique_lock lock(mutex_, std::defer_lock);
    relock(lock);
    if (jobs > 1 && count_ > 1 && threads_.empty()) start_threads();
    unstarted_.push_back(&batch);
    if (jobs > 1) notify();
    while (batch.finished < jobs) {
        if (batch.started < jobs) {
            run_next(batch, lock);
        } else if (!unstarted_.empty()) {
            // The newest batch has the smallest jobs, so helping with it delays our own return least.
            run_next(*unstarted_.back(), lock);
        } else {
            wait_for_batch(batch, lock);
        }
    }
    if (batch.failure) std::rethrow_exception(batch.failure);
}

}  // namespace cleave::detail::inline platform
