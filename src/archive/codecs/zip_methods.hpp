// The methods of a ZIP that need a library beside Deflate's.
#pragma once

#include <cstddef>

#include "base/bytes.hpp"

namespace cleave::detail::inline archive {

// Each throws an Error if the stream is damaged, or ends before `size` bytes.
ByteBuffer unpack_bzip2(Bytes stream, std::size_t size, const Origin& at);
ByteBuffer unpack_lzma(Bytes stream, std::size_t size, const Origin& at);
ByteBuffer unpack_xz(Bytes stream, std::size_t size, const Origin& at);

}  // namespace cleave::detail::inline archive
