// The ZIP format, which a PK3 is.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "archive/output/output.hpp"

namespace cleave::detail::inline archive {

// All entries together may inflate to this much, which only a ZIP bomb comes near.
constexpr std::uint64_t max_inflated_size(std::uint64_t zip_size) {
    return (std::uint64_t{128} << 20) + 50 * zip_size;
}

// As both of an entry's headers store it. The defaults are deflate and 1980-01-01.
struct ZipEntryInfo {
    std::uint16_t version_needed = 20, flags = 0, method = 8, time = 0, date = 0x21;
};

struct ZipEntry {
    std::string name;  // as stored: never use it as a path unchecked
    ZipEntryInfo info;
    std::uint32_t crc = 0, size = 0;
    LazyBytes packed;
    std::uint16_t made_by = 20;
    std::uint32_t attributes = 0;
    ByteBuffer local_extra, central_extra, comment;
};

struct Zip {
    std::vector<ZipEntry> entries;
    ByteBuffer comment;
};

// Reads the directory and inflates nothing. Throws if it is damaged, or promises more than the limit.
Zip parse_zip(const LazyBytes& file, const std::string& path);

// Throws if the entry is encrypted, damaged, or packed by a method other than Deflate, bzip2, LZMA and XZ.
SharedBytes unpack(const ZipEntry& entry, const Origin& at);

// `entry` with new contents. It keeps its name and date, so the same input gives the same bytes.
ZipEntry repacked(ZipEntry entry, Bytes contents);
ZipEntry make_zip_entry(std::string name, Bytes contents);

// Entries are copied as they are packed.
ByteBuffer zip_bytes(const Zip& zip);
void write_zip(const Zip& zip, const Destination& destination);

}  // namespace cleave::detail::inline archive
