#include "boundary.hpp"

#include <new>

namespace cleave::c {
namespace {

std::int32_t kind_of(const Error& failure) {
    using enum Error::Kind;
    return failure.kind() == bad_input   ? CLEAVE_BAD_INPUT
           : failure.kind() == cancelled ? CLEAVE_CANCELLED
                                         : CLEAVE_SYSTEM;
}

}  // namespace

const cleave_error out_of_memory = {
    CLEAVE_SYSTEM, "out of memory", "out-of-memory", "", "", "", "", "out of memory", ""};

cleave_error* caught_error() noexcept try {
    try {
        throw;
    } catch (const Error& failure) {
        return add_error(kind_of(failure), failure.diagnostic());
    } catch (const BadArgument& mistake) {
        return add_error(CLEAVE_BAD_ARGUMENT, {.code = "bad-argument", .message = mistake.what()});
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return add_error(CLEAVE_SYSTEM, {.code = "system", .message = failure.what()});
    } catch (...) {
        return add_error(CLEAVE_SYSTEM, {.code = "system", .message = "the progress function threw an exception"});
    }
} catch (...) {
    return const_cast<cleave_error*>(&out_of_memory);
}

Control control_of(const cleave_control* given) {
    if (given == nullptr) return {};
    Control control{.threads = given->threads};
    if (given->progress == nullptr) return control;
    control.progress = [report = given->progress, user = given->user](double fraction) {
        if (report(fraction, user) != 0 && fraction < 1)
            throw Error(Error::Kind::cancelled, Diagnostic{.code = "cancelled", .message = "cancelled"});
    };
    return control;
}

}  // namespace cleave::c
