#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/bytes.hpp"

namespace cleave::detail::inline platform {

// Offsets in a WAD are signed 32-bit numbers.
constexpr std::uint64_t max_file_size = 0x7FFF'FFFF;

// Bytes, with whatever keeps them alive. Copies share the storage.
struct SharedBytes {
    Bytes bytes;
    std::shared_ptr<const void> owner;
};

SharedBytes share(ByteBuffer buffer);

// A command reads its input through a FileReader instead, and writes through an Output.
SharedBytes read_file(const std::string& path);
// A failure leaves the old file whole.
void write_file(const std::string& path, Bytes bytes);

}  // namespace cleave::detail::inline platform
