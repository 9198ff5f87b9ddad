#include <algorithm>

#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

constexpr std::string_view lump_marker = "\n@LUMP ";

}  // namespace

ByteBuffer bundle(std::span<const Lump> lumps) {
    ByteBuffer input;
    for (const Lump& lump : lumps) {
        append_bytes(input, as_bytes(lump_marker));
        append(input, lump.name.raw());
        append_bytes(input, lump.bytes());
    }
    return input;
}

// Each lump gets a block of its own, so that the address sanitizer sees a read past its end.
Wad unbundle(Bytes input) {
    const std::string_view text = as_text(input);
    Wad wad{.path = "fuzz.wad"};
    for (std::size_t start = text.find(lump_marker); start != std::string_view::npos;) {
        start += lump_marker.size();
        const std::size_t end = text.find(lump_marker, start);
        const std::string_view part = text.substr(start, end - start);
        const std::string_view body = part.substr(std::min(part.size(), sizeof(RawName)));
        wad.lumps.push_back(make_lump(LumpName(part), ByteBuffer(body.begin(), body.end())));
        start = end;
    }
    return wad;
}

}  // namespace cleave::detail::fuzz
