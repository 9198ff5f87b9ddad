// Reading files, as far as that differs from system to system.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace cleave::detail::inline platform {

// The same under every name that a file has.
struct FileId {
    std::uint64_t device = 0, number = 0;

    auto operator<=>(const FileId&) const = default;
};

// A write to the file changes it.
struct FileStamp {
    FileId id;
    std::uint64_t size = 0;
    std::int64_t modified = 0;

    bool operator==(const FileStamp&) const = default;
};

// Links are followed. Nothing unless there is an ordinary file.
std::optional<FileStamp> file_stamp(const std::string& path);

// Every failure is an Error that names the file.
class OpenFile {
public:
    explicit OpenFile(std::string path);
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    // Nothing for a pipe.
    [[nodiscard]] std::optional<FileStamp> stamp() const;
    // Fills `room` unless the file ends first, and returns the count. A pipe can only be read in order.
    [[nodiscard]] std::size_t read(std::span<std::uint8_t> room, std::uint64_t offset) const;

private:
    std::string path_;
    std::intptr_t handle_;
    bool is_pipe_ = false;
};

}  // namespace cleave::detail::inline platform
