// The records of a ZIP file, after PKWARE's APPNOTE. Each follows its signature.
#pragma once

#include <cstdint>

#include "archive/zip.hpp"

namespace cleave::detail::inline archive::zip {

constexpr std::string_view local_signature = "PK\3\4", central_signature = "PK\1\2", end_signature = "PK\5\6",
                           end64_signature = "PK\6\6", locator_signature = "PK\6\7", descriptor_signature = "PK\7\10";
constexpr std::size_t signature_size = 4;

constexpr std::uint16_t encrypted_flag = 1, descriptor_flag = 8, utf8_flag = 0x800;
constexpr std::uint16_t stored = 0, deflated = 8, bzip2_method = 12, lzma_method = 14, xz_method = 95;
constexpr std::uint16_t zip64_field = 1;
// The true number is in a ZIP64 record.
constexpr std::uint16_t zip64_count_marker = 0xFFFF;
constexpr std::uint32_t zip64_marker = 0xFFFF'FFFF;

#pragma pack(push, 1)
struct Sizes {
    std::uint32_t crc, packed, plain;
};

struct LocalHeader {
    ZipEntryInfo info;
    Sizes sizes;
    std::uint16_t name_size, extra_size;
};

struct CentralHeader {
    std::uint16_t made_by;
    LocalHeader local;
    std::uint16_t comment_size, disk, internal_attributes;
    std::uint32_t attributes, offset;
};

struct End {
    std::uint16_t disk, directory_disk, count_on_disk, count;
    std::uint32_t directory_size, directory;
    std::uint16_t comment_size;
};

struct End64 {
    std::uint64_t size_of_rest;
    std::uint16_t made_by, version_needed;
    std::uint32_t disk, directory_disk;
    std::uint64_t count_on_disk, count, directory_size, directory;
};

struct Locator {
    std::uint32_t disk;
    std::uint64_t end64;
    std::uint32_t disks;
};
#pragma pack(pop)

}  // namespace cleave::detail::inline archive::zip
