#include "base/file_common.hpp"

#include <utility>

#include "base/file.hpp"

namespace cleave {

void refuse_if_too_large(const std::string& path, std::uint64_t size) {
    if (size > max_file_size) throw Error({.file = path}, "is larger than the limit of 2 GiB");
}

SharedBytes share(ByteBuffer buffer) {
    const auto owner = std::make_shared<const ByteBuffer>(std::move(buffer));
    return {*owner, owner};
}

void write_file(const std::string& path, Bytes bytes) {
    write_file(path, std::span<const Bytes>(&bytes, 1));
}

}  // namespace cleave
