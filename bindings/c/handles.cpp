#include "handles.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

namespace cleave::c {
namespace {

struct HandleTable {
    std::mutex mutex;
    std::unordered_map<const void*, Held> held;
    std::uintptr_t last = 1;  // odd, so that none is the address of an error
};

// Never destroyed: a garbage collector or another thread may free a handle while the process ends.
HandleTable& handle_table() {
    static HandleTable& only = *new HandleTable;
    return only;
}

}  // namespace

OpenFile::OpenFile(const File& opened) : file(opened), map_names(opened.map_names()) {}

Art OpenFile::art() const {
    const std::scoped_lock lock(mutex_);
    if (!art_) art_ = Art::for_file(file);
    return *art_;
}

void Result::keep(std::vector<MemoryFile> made) {
    files = std::move(made);
    for (const MemoryFile& file : files)
        file_views.push_back({file.name.c_str(), file.bytes.data(), file.bytes.size()});
}

Failure::Failure(std::int32_t kind, Diagnostic cause)
    : diagnostic(std::move(cause)),
      text(to_string(diagnostic)),
      view{.kind = kind,
           .text = text.c_str(),
           .code = diagnostic.code.c_str(),
           .file = diagnostic.file.c_str(),
           .map = diagnostic.map.c_str(),
           .lump = diagnostic.lump.c_str(),
           .item = diagnostic.item.c_str(),
           .message = diagnostic.message.c_str(),
           .option = diagnostic.option.c_str()} {}

void* add_handle(Held held) {
    HandleTable& table = handle_table();
    const std::scoped_lock lock(table.mutex);
    void* handle = nullptr;
    do {
        handle = reinterpret_cast<void*>(table.last += 2);
    } while (table.held.contains(handle));  // 32 bits may come round
    table.held.emplace(handle, std::move(held));
    return handle;
}

cleave_error* add_error(std::int32_t kind, Diagnostic cause) {
    const auto failure = std::make_shared<Failure>(kind, std::move(cause));
    HandleTable& table = handle_table();
    const std::scoped_lock lock(table.mutex);
    table.held.emplace(&failure->view, failure);
    return &failure->view;
}

bool remove_handle(const void* handle) {
    HandleTable& table = handle_table();
    std::unique_lock lock(table.mutex);
    const auto removed = table.held.extract(handle);
    lock.unlock();  // before a large result is freed
    return !removed.empty();
}

Held find_handle(const void* handle) {
    HandleTable& table = handle_table();
    const std::scoped_lock lock(table.mutex);
    const auto found = table.held.find(handle);
    return found != table.held.end() ? found->second : Held();
}

void refuse_handle(const void* handle, std::string_view argument, std::string_view wanted) {
    require_pointer(handle, argument);
    if (std::holds_alternative<std::monostate>(find_handle(handle)))
        throw BadArgument(fmt::format("`{}` has been freed, or is no handle", argument));
    throw BadArgument(fmt::format("`{}` must be {}", argument, wanted));
}

void require_pointer(const void* pointer, std::string_view argument, std::size_t count) {
    if (pointer == nullptr && count > 0) throw BadArgument(fmt::format("`{}` is NULL", argument));
}

}  // namespace cleave::c
