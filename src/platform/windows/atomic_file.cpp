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

SystemPath hidden_name_beside(const SystemPath& target) {
    static std::atomic<unsigned> names_taken = 0;
    return target.sibling(fmt::format(".cleave-{}-{}.tmp", GetCurrentProcessId(), names_taken++));
}

// Returns the cause of a failure, after which both files have their names still.
DWORD replace_file(const SystemPath& target, const SystemPath& hidden) {
    // ReplaceFile keeps the old file's ACL, attributes and streams. Given no name to move that file to, it may delete
    // it and then fail. For a moment the old file has only this name, so it is one that its owner would know.
    const SystemPath old(fmt::format("{}.{}.cleave-old", target.plain(), GetCurrentProcessId()));
    if (ReplaceFileW(target.c_str(), hidden.c_str(), old.c_str(), REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr)) {
        DeleteFileW(old.c_str());
        return ERROR_SUCCESS;
    }
    const DWORD cause = GetLastError();
    MoveFileExW(old.c_str(), target.c_str(), 0);
    if (is_sharing_failure(cause)) return cause;
    // There is no old file, or a file system that has only this.
    if (MoveFileExW(hidden.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) return ERROR_SUCCESS;
    return GetLastError();
}

}  // namespace

struct AtomicFile::State {
    std::string path;
    SystemPath target;  // behind any links
    std::optional<SystemPath> hidden;
    bool is_stream = false, is_begun = false;
    std::optional<InterruptGuard> guard;
    Handle file{nullptr, CloseHandle};

    ~State() {
        file.reset();
        if (hidden) DeleteFileW(hidden->c_str());
    }

    void begin() {
        if (std::exchange(is_begun, true) || is_stream) return;
        guard.emplace();
        while (!file) {
            const SystemPath name = hidden_name_beside(target);
            file = open_handle(name, GENERIC_WRITE, CREATE_NEW);
            if (!file && GetLastError() != ERROR_FILE_EXISTS) fail_to("write", path);
            if (file) hidden = name;
        }
    }

    void close() {
        begin();
        if (file && !CloseHandle(file.release())) fail_to("write", path);
    }

    // Whoever holds the file may be saving it, so `original` gets another look after each wait.
    bool take_place(const FileSnapshot* original) {
        for (int waits = 0;;) {
            if (original != nullptr && !original->is_still_at(path)) return false;
            const DWORD cause = replace_file(target, *hidden);
            if (cause == ERROR_SUCCESS) break;
            if (!wait_if_held(cause, waits)) throw file_error(path, "write", cause);
        }
        hidden.reset();
        guard.reset();
        return true;
    }
};

AtomicFile::AtomicFile(const std::string& path) : state_(new State{.path = path, .target = SystemPath(path)}) {
    State& state = *state_;
    state.is_stream = state.target.is_device();
    // With the rights that replacing it takes, so that a file which is held stops a batch before any is replaced.
    Handle old = open_when_free(state.target, state.is_stream ? GENERIC_WRITE : GENERIC_WRITE | DELETE);
    if (!old && (state.is_stream || GetLastError() != ERROR_FILE_NOT_FOUND)) fail_to("write", path);
    if (state.is_stream) {
        state.file = std::move(old);
    } else if (old) {
        state.target = SystemPath::of_handle(old.get()).value_or(state.target);
    }
}

AtomicFile::~AtomicFile() = default;

bool AtomicFile::is_nameless() const {
    return false;
}

void AtomicFile::uncache_old() const {}

void AtomicFile::append(std::span<const Bytes> parts) {
    state_->begin();
    if (!write_all(state_->file, parts)) fail_to("write", state_->path);
}

void AtomicFile::set_header(Bytes header) {
    if (SetFilePointer(state_->file.get(), 0, nullptr, FILE_BEGIN) != 0) fail_to("write", state_->path);
    append({&header, 1});
}

void AtomicFile::park() {
    state_->close();
}

void AtomicFile::publish() {
    state_->close();
    if (!state_->is_stream) state_->take_place(nullptr);
}

bool AtomicFile::publish_over(const FileSnapshot& original) {
    state_->close();
    if (const Handle whole = open_when_free(*state_->hidden, GENERIC_WRITE); !whole || !FlushFileBuffers(whole.get()))
        fail_to("write", state_->path);
    return state_->take_place(&original);
}

void raise_open_file_limit() {}

}  // namespace cleave::detail::inline platform
