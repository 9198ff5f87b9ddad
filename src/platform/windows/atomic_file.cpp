// Windows has no files without names, so a temporary file always has a hidden one.
#include "platform/atomic_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "platform/file_snapshot.hpp"
#include "platform/interrupts.hpp"
#include "platform/windows/handles.hpp"

namespace cleave::detail::inline platform {
namespace {

namespace fs = std::filesystem;

bool write_all(const Handle& file, std::span<const Bytes> parts) {
    // A WAD has thousands of small parts, and each call costs more than copying one.
    constexpr std::size_t step = 1 << 20;
    ByteBuffer gathered;
    const auto flush = [&] {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(gathered.size());
        const bool is_done =
            size == 0 || (WriteFile(file.get(), gathered.data(), size, &written, nullptr) && written == size);
        gathered.clear();
        return is_done;
    };
    for (const Bytes part : parts) {
        for (std::size_t at = 0; at < part.size(); at += step) {
            const Bytes piece = part.subspan(at, std::min(step, part.size() - at));
            gathered.insert(gathered.end(), piece.begin(), piece.end());
            if (gathered.size() >= step && !flush()) return false;
        }
    }
    return flush();
}

// A link is followed, so that it is the file behind it that is replaced.
fs::path final_target(const std::string& path, const Handle& old) {
    constexpr DWORD longest_path = 1 << 15;
    std::wstring name(longest_path, L'\0');
    name.resize(old ? GetFinalPathNameByHandleW(old.get(), name.data(), longest_path, FILE_NAME_NORMALIZED) : 0);
    return name.empty() ? fs::path(path) : fs::path(name);
}

}  // namespace

struct AtomicFile::State {
    std::string path;
    fs::path target, hidden;
    bool is_stream = false, is_begun = false;
    std::optional<InterruptGuard> guard;
    Handle file{nullptr, CloseHandle};

    ~State() {
        file.reset();
        if (!hidden.empty()) DeleteFileW(hidden.c_str());
    }

    void begin() {
        static std::atomic<unsigned> names_taken = 0;
        if (std::exchange(is_begun, true) || is_stream) return;
        guard.emplace();
        while (!file) {
            const fs::path name =
                target.parent_path() / fmt::format(".cleave-{}-{}.tmp", GetCurrentProcessId(), names_taken++);
            file = open_handle(name, GENERIC_WRITE, CREATE_NEW);
            if (!file && GetLastError() != ERROR_FILE_EXISTS) fail(path, "write");
            if (file) hidden = name;
        }
    }

    void close() {
        begin();
        if (file && !CloseHandle(file.release())) fail(path, "write");
    }
};

AtomicFile::AtomicFile(const std::string& path) : state_(new State{.path = path}) {
    Handle old = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    if (!old && GetLastError() != ERROR_FILE_NOT_FOUND) fail(path, "write");
    state_->is_stream = old && GetFileType(old.get()) != FILE_TYPE_DISK;
    if (state_->is_stream) {
        state_->file = std::move(old);
    } else {
        state_->target = final_target(path, old);
    }
}

AtomicFile::~AtomicFile() = default;

bool AtomicFile::is_nameless() const {
    return false;
}

void AtomicFile::uncache_old() const {}

void AtomicFile::append(std::span<const Bytes> parts) {
    state_->begin();
    if (!write_all(state_->file, parts)) fail(state_->path, "write");
}

void AtomicFile::set_header(Bytes header) {
    if (SetFilePointer(state_->file.get(), 0, nullptr, FILE_BEGIN) != 0) fail(state_->path, "write");
    append({&header, 1});
}

void AtomicFile::park() {
    state_->close();
}

void AtomicFile::publish() {
    State& state = *state_;
    state.close();
    if (state.is_stream) return;
    // ReplaceFile keeps the old file's ACL, attributes and streams, but there must be an old file.
    const wchar_t *from = state.hidden.c_str(), *to = state.target.c_str();
    if (!ReplaceFileW(to, from, nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr) &&
        !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        fail(state.path, "write");
    }
    state.hidden.clear();
    state.guard.reset();
}

bool AtomicFile::publish_over(const FileSnapshot& original) {
    state_->close();
    if (const Handle whole = open_handle(state_->hidden, GENERIC_WRITE, OPEN_EXISTING);
        !whole || !FlushFileBuffers(whole.get())) {
        fail(state_->path, "write");
    }
    if (!original.is_still_at(state_->path)) return false;
    publish();
    return true;
}

void raise_open_file_limit() {}

}  // namespace cleave::detail::inline platform
