// What reading and writing PNG files share.
#pragma once

#include <cstddef>
#include <string_view>

namespace cleave::detail::inline image {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
// A chunk is its length and type, its data, and a CRC.
constexpr std::size_t chunk_header_size = 8, chunk_overhead = chunk_header_size + 4;

}  // namespace cleave::detail::inline image
