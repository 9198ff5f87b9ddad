#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/bytes.hpp"

namespace cleave {

// Offsets in a WAD are signed 32-bit numbers.
constexpr std::uint64_t max_file_size = 0x7FFF'FFFF;

// Bytes, with whatever keeps them alive. Copies share the storage.
struct SharedBytes {
    Bytes bytes;
    std::shared_ptr<const void> owner;
};

SharedBytes share(ByteBuffer buffer);

// Maps the file where it can, so that the unused parts of a large IWAD cost nothing.
SharedBytes read_file(const std::string& path);

// Writes beside `path` and renames into place: a failure leaves the old file whole, and `parts` may point into it.
void write_file(const std::string& path, std::span<const Bytes> parts);
void write_file(const std::string& path, Bytes bytes);

}  // namespace cleave
