// base/deflate_codec.hpp on zlib. Its streams differ from libdeflate's, and inflate to the same bytes.
#include "base/deflate_codec.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <new>

namespace cleave::detail::inline base {

ByteBuffer zlib_compress(Bytes plain, int level) {
    const auto plain_size = static_cast<uLong>(plain.size());
    uLongf size = compressBound(plain_size);
    ByteBuffer stream(size);
    if (compress2(stream.data(), &size, plain.data(), plain_size, std::clamp(level, 1, Z_BEST_COMPRESSION)) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.resize(size);
    return stream;
}

InflateResult inflate_into(std::span<std::uint8_t> buffer, Bytes stream, DeflateWrapper wrapper) {
    z_stream state{.next_in = stream.data(),
                   .avail_in = static_cast<uInt>(stream.size()),
                   .next_out = buffer.data(),
                   .avail_out = static_cast<uInt>(buffer.size())};
    if (inflateInit2(&state, wrapper == DeflateWrapper::zlib ? MAX_WBITS : -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const int result = inflate(&state, Z_FINISH);
    inflateEnd(&state);
    using enum InflateResult::Status;
    if (result == Z_STREAM_END) return {ok, buffer.size() - state.avail_out};
    return {result == Z_BUF_ERROR && state.avail_out == 0 ? buffer_full : damaged, 0};
}

std::uint32_t crc32(Bytes bytes, std::uint32_t so_far) {
    return static_cast<std::uint32_t>(crc32_z(so_far, bytes.data(), bytes.size()));
}

}  // namespace cleave::detail::inline base
