#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "platform/file_snapshot.hpp"
#include "platform/interrupts.hpp"
#include "platform/posix/file_attributes.hpp"

namespace cleave::detail::inline platform {
namespace {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int handle) : handle_(handle) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    [[nodiscard]] int get() const { return handle_; }
    [[nodiscard]] bool is_open() const { return handle_ >= 0; }
    // Returns whether the old one was closed without a fault: network file systems report a full disk only here.
    bool reset(int handle = -1) {
        const int old = std::exchange(handle_, handle);
        return old < 0 || ::close(old) == 0;
    }

private:
    int handle_ = -1;
};

bool write_all(int file, std::span<const Bytes> parts) {
    std::vector<iovec> pending;
    for (const Bytes part : parts) {
        if (!part.empty()) pending.push_back({const_cast<std::uint8_t*>(part.data()), part.size()});
    }
    for (std::size_t next = 0; next < pending.size();) {
        const auto count = static_cast<int>(std::min<std::size_t>(pending.size() - next, IOV_MAX));
        const ssize_t written = ::writev(file, &pending[next], count);
        if (written < 0 && errno != EINTR) return false;
        for (auto rest = static_cast<std::size_t>(std::max<ssize_t>(written, 0)); rest > 0;) {
            iovec& part = pending[next];
            const std::size_t step = std::min(rest, part.iov_len);
            part = {static_cast<std::uint8_t*>(part.iov_base) + step, part.iov_len - step};
            rest -= step;
            if (part.iov_len == 0) ++next;
        }
    }
    return true;
}

// Some file systems cannot sync, and say so.
bool sync_to_disk(int file) {
    return ::fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

// Two runs take turns, and the second finds that the file has changed. A lock that lasts is someone else's, such as
// that of a script which wraps this run in flock(1).
void take_turn(int file) {
    constexpr int most_waits = 200;
    for (int waits = 0; waits < most_waits && ::flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

std::string path_of_handle(int handle) {
    return fmt::format("/proc/self/fd/{}", handle);
}

bool swap_files([[maybe_unused]] const std::string& one, [[maybe_unused]] const std::string& other) {
#ifdef RENAME_EXCHANGE
    return ::renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
#else
    return false;
#endif
}

}  // namespace

struct AtomicFile::State {
    std::string path;
    std::filesystem::path target;  // behind any links
    bool is_stream = false, replaces = false;
    bool has_old_owner = true;  // and group
    bool is_begun = false;
    Descriptor file;
    std::uint64_t size = 0, sent_to_disk = 0;
    std::optional<InterruptGuard> guard;  // while there is a hidden name
    std::string hidden;

    ~State() {
        if (!hidden.empty()) ::unlink(hidden.c_str());
    }

    [[noreturn]] void fail() const {
        throw Error("cannot-write", {.file = path}, "cannot write: " + std::generic_category().message(errno));
    }
    void require(bool has_worked) const {
        if (!has_worked) fail();
    }

    [[nodiscard]] std::string folder() const { return target.parent_path() / "."; }

    void follow_links() {
        constexpr int most_links = 40;
        for (int link = 0; link < most_links; ++link) {
            std::error_code no_link;
            const std::filesystem::path behind = std::filesystem::read_symlink(target, no_link);
            if (no_link) return;
            target = target.parent_path() / behind;
        }
        errno = ELOOP;
        fail();
    }

    void begin() {
        is_begun = true;
        if (replaces) has_old_owner = copy_file_attributes(target, file.get());
    }

    void begin_nameless() {
#ifdef O_TMPFILE
        file.reset(::open(folder().c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666));
        if (file.is_open() && ::access(path_of_handle(file.get()).c_str(), F_OK) == 0) return begin();
        file.reset();
#endif
    }

    void begin_named() {
        if (is_stream) {
            file.reset(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
            require(file.is_open());
        } else {
            take_hidden_name([&](const char* name) {
                const int handle = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
                return handle >= 0 && file.reset(handle);
            });
        }
        begin();
    }

    // Calls `create` with one name after another until one is free.
    template <class Create>
    void take_hidden_name(Create create) {
        static std::atomic<unsigned> names_taken = 0;
        guard.emplace();
        while (true) {
            std::string name = target.parent_path() / fmt::format(".cleave-{}-{}.tmp", ::getpid(), names_taken++);
            if (create(name.c_str())) {
                hidden = std::move(name);
                return;
            }
            require(errno == EEXIST);
        }
    }

    void close_under_hidden_name() {
        if (!is_begun) begin_named();
        if (!is_stream && hidden.empty()) {
            take_hidden_name([&](const char* name) {
                return ::linkat(AT_FDCWD, path_of_handle(file.get()).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
            });
        }
        require(file.reset());
    }

    void rename_into_place() {
        require(::rename(hidden.c_str(), target.c_str()) == 0);
        hidden.clear();
    }

    // Only the file itself can keep an owner other than the user. Room is made first, so a full disk spoils nothing.
    // After any later failure the whole new file stays beside it.
    void copy_into_place() {
        const Descriptor writable(::open(target.c_str(), O_WRONLY | O_CLOEXEC));
        require(writable.is_open());
        const int old = writable.get();
        const SharedBytes whole = read_file(hidden);
        const off_t old_size = ::lseek(old, 0, SEEK_END);
        const Bytes growth = whole.bytes.subspan(std::min(static_cast<std::size_t>(old_size), whole.bytes.size()));
        if (!write_all(old, {&growth, 1}) || !sync_to_disk(old)) {
            const int cause = errno;
            require(::ftruncate(old, old_size) == 0);
            errno = cause;
            fail();
        }
        const std::string spare = std::exchange(hidden, {});
        if (::lseek(old, 0, SEEK_SET) != 0 || !write_all(old, {&whole.bytes, 1}) ||
            ::ftruncate(old, static_cast<off_t>(size)) != 0 || !sync_to_disk(old)) {
            throw Error("cannot-write", {.file = path},
                        fmt::format("cannot write: {}; the whole new file is {}",
                                    std::generic_category().message(errno), spare));
        }
        hidden = spare;
    }

    // A save can begin between the look at the file and the rename, so the file that is displaced gets another look.
    bool swap_into_place(const FileSnapshot& original) {
        if (!swap_files(hidden, target)) {
            rename_into_place();
        } else if (file_stamp(hidden) != original.stamp()) {
            if (!swap_files(hidden, target)) rename_into_place();
            return false;
        }
        sync_to_disk(Descriptor(::open(folder().c_str(), O_RDONLY | O_CLOEXEC)).get());
        return true;
    }

    void finish() {
        if (!hidden.empty()) ::unlink(std::exchange(hidden, {}).c_str());
        guard.reset();
    }
};

AtomicFile::AtomicFile(const std::string& path) : state_(new State{.path = path, .target = path}) {
    State& state = *state_;
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    state.is_stream = exists && !S_ISREG(old.st_mode);
    if (state.is_stream) return;
    state.replaces = exists;
    state.require(!exists || ::access(path.c_str(), W_OK) == 0);
    state.follow_links();
    state.begin_nameless();
}

AtomicFile::~AtomicFile() = default;

bool AtomicFile::is_nameless() const {
    return state_->file.is_open() && !state_->is_stream && state_->hidden.empty();
}

void AtomicFile::uncache_old() const {
#ifdef POSIX_FADV_DONTNEED
    if (!state_->replaces) return;
    const Descriptor old(::open(state_->target.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    ::posix_fadvise(old.get(), 0, 0, POSIX_FADV_DONTNEED);
#endif
}

void AtomicFile::append(std::span<const Bytes> parts) {
    State& state = *state_;
    if (!state.is_begun) state.begin_named();
    state.require(write_all(state.file.get(), parts));
    for (const Bytes part : parts) state.size += part.size();
#ifdef __linux__
    // A file system sends a file to the disk before it lets it replace another. Begun now, that is not left to the end.
    const std::uint64_t step = state.size < (2 << 20) ? 512 << 10 : 2 << 20;
    if (const std::uint64_t ready = state.size / step * step; state.replaces && ready > state.sent_to_disk) {
        ::sync_file_range(state.file.get(), static_cast<off_t>(state.sent_to_disk),
                          static_cast<off_t>(ready - state.sent_to_disk), SYNC_FILE_RANGE_WRITE);
        state.sent_to_disk = ready;
    }
#endif
}

void AtomicFile::set_header(Bytes header) {
    state_->require(::lseek(state_->file.get(), 0, SEEK_SET) == 0 && write_all(state_->file.get(), {&header, 1}));
}

void AtomicFile::park() {
    // Descriptors are handed out lowest first, so this one's number says how many are in use.
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    if (!is_nameless() || static_cast<rlim_t>(state_->file.get()) > limit.rlim_cur / 2)
        state_->close_under_hidden_name();
}

void AtomicFile::publish() {
    state_->close_under_hidden_name();
    if (!state_->has_old_owner) {
        state_->copy_into_place();
    } else if (!state_->is_stream) {
        state_->rename_into_place();
    }
    state_->finish();
}

bool AtomicFile::publish_over(const FileSnapshot& original) {
    State& state = *state_;
    const Descriptor old(::open(state.target.c_str(), O_RDONLY | O_CLOEXEC));
    if (!old.is_open()) return false;
    state.close_under_hidden_name();
    state.require(sync_to_disk(Descriptor(::open(state.hidden.c_str(), O_RDONLY | O_CLOEXEC)).get()));
    take_turn(old.get());

    bool is_done = original.is_still_at(state.target);
    if (is_done && state.has_old_owner) {
        is_done = state.swap_into_place(original);
    } else if (is_done) {
        state.copy_into_place();
    }
    state.finish();
    return is_done;
}

void raise_open_file_limit() {
    constexpr rlim_t enough = 1 << 16;
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= enough) return;
    limit.rlim_cur = std::min(enough, limit.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace cleave::detail::inline platform
