#include "base/deflate_codec.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>

namespace cleave::detail::inline base {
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

InflateResult inflate_into(std::span<std::uint8_t> buffer, Bytes stream, DeflateWrapper wrapper) {
    const auto state = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    const auto decompress =
        wrapper == DeflateWrapper::zlib ? libdeflate_zlib_decompress : libdeflate_deflate_decompress;
    std::size_t size = 0;
    const libdeflate_result result =
        decompress(state.get(), stream.data(), stream.size(), buffer.data(), buffer.size(), &size);
    using enum InflateResult::Status;
    if (result == LIBDEFLATE_SUCCESS) return {ok, size};
    return {result == LIBDEFLATE_INSUFFICIENT_SPACE ? buffer_full : damaged, 0};
}

std::uint32_t crc32(Bytes bytes, std::uint32_t so_far) {
    return libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

}  // namespace cleave::detail::inline base
