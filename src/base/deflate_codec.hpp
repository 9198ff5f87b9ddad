// What deflate.cpp asks of a compression library. zlib_compress and crc32 are the library's too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/deflate.hpp"

namespace cleave::detail::inline base {

enum class DeflateWrapper { none, zlib };

struct InflateResult {
    enum class Status { ok, buffer_full, damaged };
    Status status;
    std::size_t size;  // if it is ok
};

// `buffer` must not be empty. Whatever follows the stream is ignored.
InflateResult inflate_into(std::span<std::uint8_t> buffer, Bytes stream, DeflateWrapper wrapper);

}  // namespace cleave::detail::inline base
