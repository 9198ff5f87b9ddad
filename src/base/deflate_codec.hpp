// What deflate.cpp asks of a compression library. zlib_compress and crc32 are the library's too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/deflate.hpp"

namespace cleave::detail::inline base {

enum class DeflateWrapper { none, zlib };

struct Inflation {
    enum class End { whole, out_of_room, damaged };
    End end;
    std::size_t size;  // if it is whole
};

// `room` must not be empty. Whatever follows the stream is ignored.
Inflation inflate_into(std::span<std::uint8_t> room, Bytes stream, DeflateWrapper wrapper);

}  // namespace cleave::detail::inline base
