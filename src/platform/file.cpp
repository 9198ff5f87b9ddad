#include "platform/file.hpp"

#include "platform/atomic_file.hpp"
#include "platform/file_reader.hpp"

namespace cleave::detail::inline platform {

SharedBytes share(ByteBuffer buffer) {
    const auto owner = std::make_shared<const ByteBuffer>(std::move(buffer));
    return {*owner, owner};
}

SharedBytes read_file(const std::string& path) {
    return FileReader().read(path);
}

void write_file(const std::string& path, Bytes bytes) {
    AtomicFile file(path);
    file.append({&bytes, 1});
    file.publish();
}

}  // namespace cleave::detail::inline platform
