#include "commands/api/call.hpp"

#include <new>

#include "base/progress.hpp"
#include "commands/run/option_list.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_snapshot.hpp"
#include "platform/interrupts.hpp"

namespace cleave::inline v1 {

const char* version() noexcept {
    return CLEAVE_VERSION;
}

void clean_up_on_interrupt() {
    defer_interrupts_while_writing();
    raise_open_file_limit();
}

void rethrow_as_error() {
    try {
        throw;
    } catch (const Error&) {
        throw;
    } catch (const Cancelled& stop) {
        throw Error(Error::Kind::cancelled, Diagnostic{.code = "cancelled", .message = stop.what()});
    } catch (const detail::Error& failure) {
        throw Error(Error::Kind::bad_input, failure.diagnostic());
    } catch (const FileChanged& change) {
        throw Error(Error::Kind::bad_input, change.error.diagnostic());
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::system, Diagnostic{.code = "out-of-memory", .message = "out of memory"});
    } catch (const std::exception& failure) {
        throw Error(Error::Kind::system, Diagnostic{.code = "system", .message = failure.what()});
    }
}

void run_controlled(const Control& control, const std::function<void(ThreadPool&)>& work) {
    Progress progress(control.progress);
    const std::stop_callback on_stop(control.stop, [&] { progress.cancel(); });
    if (control.progress) control.progress(0);
    try {
        const ProgressScope all(progress);
        ProgressScope::stop_if_cancelled();
        ThreadPool pool(validated(control.threads, declare_threads));
        work(pool);
    } catch (...) {
        if (!progress.report_failure()) rethrow_as_error();
    }
    if (progress.report_failure()) std::rethrow_exception(progress.report_failure());
    if (control.progress) control.progress(1);
}

}  // namespace cleave::inline v1
