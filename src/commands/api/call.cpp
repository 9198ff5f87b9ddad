#include "commands/api/call.hpp"

#include <fmt/core.h>

#include <chrono>
#include <future>
#include <new>

#include "base/progress.hpp"
#include "base/text.hpp"
#include "platform/file_snapshot.hpp"

namespace cleave::inline v1 {
namespace {

constexpr unsigned most_threads = 1024;
constexpr std::chrono::milliseconds between_reports{20};

// The work moves to another thread so that reports come on the caller's, which is the one that may draw its window.
void run_reporting(const std::function<void()>& work, Progress& progress, const std::function<void(double)>& report) {
    report(0);
    std::future<void> outcome = short_call([&] { return std::async(std::launch::async, work); });
    try {
        while (outcome.wait_for(between_reports) != std::future_status::ready) {
            if (const double fraction = progress.fraction(); fraction < 1) report(fraction);
        }
    } catch (...) {
        progress.cancel();
        outcome.wait();
        throw;
    }
    outcome.get();
    report(1);
}

}  // namespace

const char* version() noexcept {
    return CLEAVE_VERSION;
}

void rethrow_as_error() {
    try {
        throw;
    } catch (const Error&) {
        throw;
    } catch (const Cancelled& stop) {
        throw Error(Error::Kind::cancelled, stop.what());
    } catch (const detail::Error& failure) {
        throw Error(Error::Kind::bad_input, printable(failure.what()));
    } catch (const FileChanged& change) {
        throw Error(Error::Kind::bad_input, printable(change.what()));
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::system, "out of memory");
    } catch (const std::exception& failure) {
        throw Error(Error::Kind::system, printable(failure.what()));
    }
}

void run_controlled(const Control& control, const std::function<void(ThreadPool&)>& work) {
    Progress progress;
    const std::stop_callback on_stop(control.stop, [&] { progress.cancel(); });
    const auto watched = [&] {
        short_call([&] {
            in_range("the number of threads", control.threads, 0, most_threads);
            const ProgressScope all(progress);
            ProgressScope::stop_if_cancelled();
            ThreadPool pool(control.threads);
            work(pool);
        });
    };
    if (control.progress) {
        run_reporting(watched, progress, control.progress);
    } else {
        watched();
    }
}

double in_range(std::string_view what, double value, double least, double most) {
    if (value >= least && value <= most) return value;
    throw detail::Error(fmt::format("{} must be from {} to {}, and is {}", what, least, most, value));
}

}  // namespace cleave::inline v1
