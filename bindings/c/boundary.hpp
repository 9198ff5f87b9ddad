// What each exported function goes through: no exception passes it.
#pragma once

#include <memory>

#include "handles.hpp"

namespace cleave::c {

// For when there is no room to make an error.
extern const cleave_error out_of_memory;

// In a catch block.
cleave_error* caught_error() noexcept;

Control control_of(const cleave_control* given);

template <class Handle, class Make>
Handle* new_handle(cleave_error** error, Make make) noexcept {
    if (error != nullptr) *error = nullptr;
    try {
        return static_cast<Handle*>(add_handle(make()));
    } catch (...) {
        if (error != nullptr) *error = caught_error();
        return nullptr;
    }
}

template <class Fill>
cleave_result* new_result(cleave_error** error, Fill fill) noexcept {
    return new_handle<cleave_result>(error, [&] {
        const auto result = std::make_shared<Result>();
        fill(*result);
        return std::shared_ptr<const Result>(result);
    });
}

}  // namespace cleave::c
