#include "base/deflate.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>

namespace cleave {
namespace {

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* state, void (*release)(T*)) {
    if (state == nullptr) throw std::bad_alloc();
    return {state, release};
}

}  // namespace

ByteBuffer zlib_compress(Bytes plain, int level) {
    const auto state = owned(libdeflate_alloc_compressor(std::clamp(level, 1, 12)), libdeflate_free_compressor);
    ByteBuffer stream(libdeflate_zlib_compress_bound(state.get(), plain.size()));
    // The library copies from its input even when that is empty, so it must not be null.
    const void* input = plain.empty() ? stream.data() : plain.data();
    stream.resize(libdeflate_zlib_compress(state.get(), input, plain.size(), stream.data(), stream.size()));
    return stream;
}

ByteBuffer zlib_decompress(Bytes stream, std::size_t limit, const Origin& at) {
    const auto state = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    // The library cannot resume, so each guess at the size starts afresh. Doubling keeps the total work linear.
    for (std::size_t room = std::min(limit, 4 * stream.size() + 4096);; room += std::min(room, limit - room)) {
        ByteBuffer plain(std::max<std::size_t>(room, 1));
        std::size_t size = 0;
        const libdeflate_result result =
            libdeflate_zlib_decompress(state.get(), stream.data(), stream.size(), plain.data(), room, &size);
        if (result == LIBDEFLATE_SUCCESS) {
            plain.resize(size);
            return plain;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) throw Error(at, "the compressed data is damaged or cut short");
        if (room == limit)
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
        const auto state = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        ByteBuffer plain(size);
        const libdeflate_result result =
            libdeflate_deflate_decompress(state.get(), stream.data(), stream.size(), plain.data(), size, nullptr);
        if (result == LIBDEFLATE_SUCCESS) return plain;
    }
    throw Error(at, fmt::format("is damaged: it does not inflate to the {} bytes that it claims", size));
}

std::uint32_t crc32(Bytes bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace cleave
