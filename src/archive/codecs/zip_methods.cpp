#include "archive/codecs/zip_methods.hpp"

#include <bzlib.h>
#include <fmt/core.h>
#include <lzma.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"

namespace cleave::detail::inline archive {
namespace {

Error wrong_size(std::size_t size, const Origin& at) {
    return {at, fmt::format("is damaged: it does not unpack to the {} bytes that it claims", size)};
}

// A ZIP's LZMA need not mark its end, so a full buffer ends it. The entry's CRC then vouches for it.
ByteBuffer run_decoder(lzma_stream& decoder, lzma_ret started, Bytes stream, std::size_t size, const Origin& at) {
    const std::unique_ptr<lzma_stream, decltype(&lzma_end)> closer(&decoder, lzma_end);
    if (started != LZMA_OK) throw wrong_size(size, at);
    ByteBuffer plain(size);
    decoder.next_in = stream.data();
    decoder.avail_in = stream.size();
    decoder.next_out = plain.data();
    decoder.avail_out = plain.size();
    lzma_ret result = LZMA_OK;
    while (result == LZMA_OK && decoder.avail_out > 0) result = lzma_code(&decoder, LZMA_RUN);
    if (result == LZMA_MEMLIMIT_ERROR)
        throw Error(at, "has an XZ dictionary past the limit: pack it with a smaller one");
    if (decoder.avail_out > 0) throw wrong_size(size, at);
    return plain;
}

}  // namespace

ByteBuffer unpack_bzip2(Bytes stream, std::size_t size, const Origin& at) {
    if (size == 0) return {};
    ByteBuffer plain(size);
    auto length = static_cast<unsigned>(size);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the library only reads it
    char* source = const_cast<char*>(as_text(stream).data());
    const int result = BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(plain.data()), &length, source,
                                                  static_cast<unsigned>(stream.size()), 0, 0);
    if (result != BZ_OK || length != size) throw wrong_size(size, at);
    return plain;
}

ByteBuffer unpack_lzma(Bytes stream, std::size_t size, const Origin& at) {
    // APPNOTE 5.8.8: a version and the size of the properties, of two bytes each, and then the properties.
    constexpr std::size_t header_size = 4, properties_size = 5;
    std::array<lzma_filter, 2> filters = {{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
    if (stream.size() < header_size + properties_size ||
        lzma_properties_decode(filters.data(), nullptr, &stream[header_size], properties_size) != LZMA_OK)
        throw wrong_size(size, at);
    const std::unique_ptr<void, decltype(&std::free)> options(filters[0].options, std::free);
    // No match reaches further back than the entry is long.
    std::uint32_t& dictionary = static_cast<lzma_options_lzma*>(options.get())->dict_size;
    dictionary = std::min(dictionary, static_cast<std::uint32_t>(size));
    lzma_stream decoder = LZMA_STREAM_INIT;
    return run_decoder(decoder, lzma_raw_decoder(&decoder, filters.data()),
                       stream.subspan(header_size + properties_size), size, at);
}

ByteBuffer unpack_xz(Bytes stream, std::size_t size, const Origin& at) {
    constexpr std::uint64_t spare_memory = 200 << 20;  // xz -9 takes 65 MiB, whatever it packs
    lzma_stream decoder = LZMA_STREAM_INIT;
    return run_decoder(decoder, lzma_stream_decoder(&decoder, spare_memory + 2 * size, 0), stream, size, at);
}

}  // namespace cleave::detail::inline archive
