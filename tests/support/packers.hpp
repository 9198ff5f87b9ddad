// Archives of the kinds that cleave reads and does not write.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "archive/zip.hpp"

namespace cleave::detail::test {

using PackedFiles = std::vector<std::pair<std::string, ByteBuffer>>;

ByteBuffer zip_of(const PackedFiles& files);
// Solid. `method` is libarchive's word: lzma1, lzma2, bzip2, ppmd or copy.
ByteBuffer seven_zip_of(const PackedFiles& files, const char* method = "lzma2");

// With bzip2, LZMA and XZ.
std::vector<ZipEntry> entries_by_other_methods(const std::string& name, Bytes contents);

}  // namespace cleave::detail::test
