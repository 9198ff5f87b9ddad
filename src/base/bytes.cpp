#include "base/bytes.hpp"

#include <fmt/core.h>

namespace cleave::detail::inline base {

void ByteReader::overrun(std::uint64_t size) const {
    throw Error(origin_, fmt::format("cut short: {} bytes at {} run past the end ({})", size, at_, bytes_.size()));
}

void append_bytes(ByteBuffer& out, Bytes bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

}  // namespace cleave::detail::inline base
