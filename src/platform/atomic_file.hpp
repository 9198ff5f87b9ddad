// Writing files, as far as that differs from system to system.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/bytes.hpp"

namespace cleave::detail::inline platform {

class FileSnapshot;

// A file that takes its place only when it is whole, with the owner, permissions and other attributes of the one that
// it replaces. Until then it has no name, or where the system cannot do that a hidden one. A link is followed, and a
// pipe or a device is written straight into. Every failure is an Error that names the path.
class AtomicFile {
public:
    explicit AtomicFile(const std::string& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    // If so, not even a kill leaves anything behind, and it may be written bit by bit during long work.
    [[nodiscard]] bool is_nameless() const;

    // The file that it replaces must leave the cache then. A thread with time to spare can see to that beforehand.
    void uncache_old() const;
    void append(std::span<const Bytes> parts);
    // Writes over the first bytes of a nameless file.
    void set_header(Bytes header);
    // For one that is whole but must wait: it may take a hidden name, since a process can have only so many files open.
    void park();

    void publish();
    // The same for a new version of `original`, which is on the disk before the old one goes. Returns false, having
    // changed nothing, if someone has saved that file since it was read.
    [[nodiscard]] bool publish_over(const FileSnapshot& original);

private:
    struct State;

    std::unique_ptr<State> state_;
};

// Lets more temporary files wait with no name. This changes the whole process, so it is for `main` to call.
void raise_open_file_limit();

}  // namespace cleave::detail::inline platform
