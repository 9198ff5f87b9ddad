// The part of base/file.hpp that is the same on every system.
#pragma once

#include <cstdint>
#include <string>

namespace cleave {

void refuse_if_too_large(const std::string& path, std::uint64_t size);

}  // namespace cleave
