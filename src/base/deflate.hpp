// The only interface to the compression library.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"

namespace cleave::detail::inline base {

// `level` runs from 1, the fastest, to 12, the smallest.
ByteBuffer zlib_compress(Bytes plain, int level = 6);

// Ignores whatever follows the stream. Throws an Error if it is damaged or holds more than `limit` bytes.
ByteBuffer zlib_decompress(Bytes stream, std::size_t limit, const Origin& at);

// The bare streams of a ZIP. Inflating throws an Error unless it gives exactly `size` bytes.
ByteBuffer raw_deflate(Bytes plain);
ByteBuffer raw_inflate(Bytes stream, std::size_t size, const Origin& at);

// `so_far` is that of the bytes before these.
std::uint32_t crc32(Bytes bytes, std::uint32_t so_far = 0);

}  // namespace cleave::detail::inline base
