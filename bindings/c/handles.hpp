// What the handles of cleave.h stand for.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "arrays.hpp"

namespace cleave::c {

// A mistake in the calling program, and not in its user's files.
struct BadArgument : std::invalid_argument {
    using invalid_argument::invalid_argument;
};

class OpenFile {
public:
    explicit OpenFile(const File& opened);

    // Loaded at first need, since nodes need none.
    [[nodiscard]] Art art() const;

    const File file;
    const std::vector<std::string> map_names;

private:
    mutable std::mutex mutex_;
    mutable std::optional<Art> art_;
};

struct OpenMap {
    Map map;
    std::shared_ptr<const OpenFile> file;  // null for one that was given as arrays
};

// Its views point into it, so it never moves.
struct Result {
    void keep(std::vector<MemoryFile> made);

    std::string json;
    std::vector<MemoryFile> files;
    std::vector<cleave_bytes> file_views;
    std::optional<MapArrays> map;
    std::optional<NodeArrays> nodes;
    std::optional<MeshArrays> mesh;
    std::optional<Pixels> image;
};

struct Failure {
    Failure(std::int32_t kind, Diagnostic cause);

    const Diagnostic diagnostic;
    const std::string text;
    cleave_error view;
};

// Shared, so that a handle may be freed while another thread's call is using it.
using Held = std::variant<std::monostate, std::shared_ptr<const OpenFile>, std::shared_ptr<const OpenMap>,
                          std::shared_ptr<const Result>, std::shared_ptr<Failure>>;

void* add_handle(Held held);
cleave_error* add_error(std::int32_t kind, Diagnostic cause);
// False if it is none.
bool remove_handle(const void* handle);
Held find_handle(const void* handle);

// Null if the handle is not one of a T.
template <class T>
std::shared_ptr<const T> held_by(const void* handle) {
    const Held held = find_handle(handle);
    const auto* found = std::get_if<std::shared_ptr<const T>>(&held);
    return found != nullptr ? *found : nullptr;
}

[[noreturn]] void refuse_handle(const void* handle, std::string_view argument, std::string_view wanted);

template <class T>
std::shared_ptr<const T> required(const void* handle, std::string_view argument, std::string_view wanted) {
    std::shared_ptr<const T> held = held_by<T>(handle);
    if (!held) refuse_handle(handle, argument, wanted);
    return held;
}

// Throws if a pointer is null, unless it is to no items.
void require_pointer(const void* pointer, std::string_view argument, std::size_t count = 1);

}  // namespace cleave::c
