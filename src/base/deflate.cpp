#include "base/deflate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/deflate_codec.hpp"

namespace cleave::detail::inline base {

ByteBuffer zlib_decompress(Bytes stream, std::size_t limit, const Origin& at) {
    // The library cannot resume, so each guess at the size starts afresh. Doubling keeps the total work linear.
    for (std::size_t capacity = std::min(limit, 4 * stream.size() + 4096);;
         capacity += std::min(capacity, limit - capacity)) {
        ByteBuffer plain(std::max<std::size_t>(capacity, 1));
        const InflateResult result = inflate_into(plain, stream, DeflateWrapper::zlib);
        if (result.status == InflateResult::Status::ok && result.size <= capacity) {
            plain.resize(result.size);
            return plain;
        }
        if (result.status == InflateResult::Status::damaged)
            throw Error(at, "the compressed data is damaged or cut short");
        if (capacity == limit)
            throw Error(at, fmt::format("the compressed data holds more than the limit of {} bytes", limit));
    }
}

ByteBuffer raw_deflate(Bytes plain) {
    constexpr std::size_t zlib_header = 2;
    constexpr std::size_t zlib_checksum = 4;
    const ByteBuffer stream = zlib_compress(plain);
    return {stream.begin() + zlib_header, stream.end() - zlib_checksum};
}

ByteBuffer raw_inflate(Bytes stream, std::size_t size, const Origin& at) {
    if (size == 0) return {};
    // A size that the stream cannot reach is refused before memory is spent on it.
    constexpr std::size_t best_ratio = 1032;
    if (size / best_ratio <= stream.size()) {
        ByteBuffer plain(size);
        const InflateResult result = inflate_into(plain, stream, DeflateWrapper::none);
        if (result.status == InflateResult::Status::ok && result.size == size) return plain;
    }
    throw Error(at, fmt::format("is damaged: it does not inflate to the {} bytes that it claims", size));
}

}  // namespace cleave::detail::inline base
