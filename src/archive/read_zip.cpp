#include <fmt/core.h>

#include <algorithm>

#include "archive/codecs/zip_methods.hpp"
#include "archive/zip_records.hpp"
#include "base/deflate.hpp"

namespace cleave::detail::inline archive {
namespace {

using namespace zip;

struct Directory {
    std::uint64_t offset = 0, count = 0;
    Bytes comment;
};

ByteBuffer copy_of(Bytes bytes) {
    return {bytes.begin(), bytes.end()};
}

bool has_signature(const LazyBytes& file, std::uint64_t at, std::string_view signature) {
    return as_text(file.slice(at, signature.size()).bytes()) == signature;
}

LazyBytes zip_part(const LazyBytes& file, std::uint64_t start, std::uint64_t size, const Origin& at) {
    LazyBytes part = file.slice(start, size);
    if (part.size() == size) return part;
    throw Error(at, fmt::format("cut short: {} bytes at {} run past the end ({})", size, start, file.size()));
}

// The record that follows the signature at `start`.
template <class T>
T record_after_signature(const LazyBytes& file, std::uint64_t start, const Origin& at) {
    return Records<T>(zip_part(file, start + signature_size, sizeof(T), at).bytes())[0];
}

// The end record is followed by a comment of up to 64 KiB, which may itself hold the signature.
std::size_t find_end(const LazyBytes& file, const Origin& at) {
    constexpr std::size_t record_size = signature_size + sizeof(End);
    const std::size_t reach = std::min(file.size(), record_size + 0xFFFF);
    const std::string_view tail = as_text(file.slice(file.size() - reach, reach).bytes());
    for (std::size_t back = record_size; back <= reach; ++back) {
        if (!tail.substr(reach - back).starts_with(end_signature)) continue;
        const std::size_t start = file.size() - back;
        const auto end = record_after_signature<End>(file, start, at);
        const bool is_plausible = end.directory == start || end.directory == zip64_marker || end.disk != 0 ||
                                  has_signature(file, end.directory, central_signature);
        if (is_plausible && record_size + end.comment_size <= back) return start;
    }
    throw Error(at, "the ZIP is cut short or damaged: it does not end with its directory");
}

Directory find_directory(const LazyBytes& file, const Origin& at) {
    const std::size_t start = find_end(file, at);
    const auto end = record_after_signature<End>(file, start, at);
    if (end.disk != 0 && end.disk != zip64_count_marker)
        throw Error(at, "is one part of a split ZIP: join the parts first");
    const Directory directory{end.directory, end.count,
                              file.slice(start + signature_size + sizeof(End), end.comment_size).bytes()};
    constexpr std::size_t locator_size = signature_size + sizeof(Locator);
    if (start < locator_size || !has_signature(file, start - locator_size, locator_signature)) return directory;

    const std::uint64_t end64 = record_after_signature<Locator>(file, start - locator_size, at).end64;
    if (!has_signature(file, end64, end64_signature)) return directory;
    const auto wide = record_after_signature<End64>(file, end64, at);
    return {wide.directory, wide.count, directory.comment};
}

struct Extra {
    Bytes zip64;
    ByteBuffer others;
};

Extra split_extra(Bytes fields) {
    constexpr std::size_t header_size = 4;
    Extra extra;
    while (fields.size() >= header_size) {
        const Records<std::uint16_t> header(fields);
        const Bytes field = fields.first(std::min(header_size + header[1], fields.size()));
        if (header[0] == zip64_field) {
            extra.zip64 = field.subspan(header_size);
        } else {
            append_bytes(extra.others, field);
        }
        fields = fields.subspan(field.size());
    }
    return extra;
}

// The sizes come from the directory alone: a ZIP written as a stream has zeros in its local headers.
ZipEntry read_entry(ByteReader& directory, const LazyBytes& file) {
    const auto header = directory.read<CentralHeader>();
    ZipEntry entry{.name = std::string(as_text(directory.take(header.local.name_size))),
                   .info = header.local.info,
                   .crc = header.local.sizes.crc,
                   .made_by = header.made_by,
                   .attributes = header.attributes};
    Extra extra = split_extra(directory.take(header.local.extra_size));
    entry.central_extra = std::move(extra.others);
    entry.comment = copy_of(directory.take(header.comment_size));

    const Origin at = directory.origin().in_lump(entry.name);
    ByteReader wide(extra.zip64, at);
    const auto widened = [&](std::uint32_t value) {
        return value == zip64_marker ? wide.read<std::uint64_t>() : value;
    };
    const std::uint64_t size = widened(header.local.sizes.plain);
    const std::uint64_t packed_size = widened(header.local.sizes.packed);
    const std::uint64_t offset = widened(header.offset);
    if (size > max_file_size) throw Error(at, "inflates to more than the limit of 2 GiB");
    if (!has_signature(file, offset, local_signature)) {
        throw Error(at, fmt::format("the ZIP is damaged: no entry starts at byte {}", offset));
    }
    const auto local = record_after_signature<LocalHeader>(file, offset, at);
    const std::uint64_t extra_start = offset + signature_size + sizeof(LocalHeader) + local.name_size;
    entry.local_extra = split_extra(zip_part(file, extra_start, local.extra_size, at).bytes()).others;
    entry.packed = zip_part(file, extra_start + local.extra_size, packed_size, at);
    entry.size = static_cast<std::uint32_t>(size);
    return entry;
}

std::string method_name(std::uint16_t method) {
    constexpr std::array<std::pair<std::uint16_t, const char*>, 5> names = {
        {{1, "Shrink"}, {6, "Implode"}, {9, "Deflate64"}, {93, "Zstandard"}, {98, "PPMd"}}};
    for (const auto& [number, name] : names) {
        if (number == method) return name;
    }
    return fmt::format("method {}", method);
}

SharedBytes decompressed(const ZipEntry& entry, const Origin& at) {
    switch (entry.info.method) {
        case stored:
            return entry.packed.shared();
        case deflated:
            return share(raw_inflate(entry.packed.bytes(), entry.size, at));
        case bzip2_method:
            return share(unpack_bzip2(entry.packed.bytes(), entry.size, at));
        case lzma_method:
            return share(unpack_lzma(entry.packed.bytes(), entry.size, at));
        case xz_method:
            return share(unpack_xz(entry.packed.bytes(), entry.size, at));
        default:
            throw Error(
                at, fmt::format("is compressed with {}: pack it again with Deflate", method_name(entry.info.method)));
    }
}

}  // namespace

Zip parse_zip(const LazyBytes& file, const std::string& path) {
    const Origin at{.file = path};
    const Directory directory = find_directory(file, at);
    const Bytes records = file.slice(directory.offset, file.size()).bytes();
    ByteReader reader(records, at);
    Zip zip{.comment = copy_of(directory.comment)};
    std::uint64_t stored_size = 0;
    std::uint64_t inflated_size = 0;
    std::uint64_t credited_size = 0;
    // Some writers let the count wrap at 65,536, so the records are read until they end.
    while (as_text(records).substr(reader.position()).starts_with(central_signature)) {
        reader.take(signature_size);
        const ZipEntry& entry = zip.entries.emplace_back(read_entry(reader, file));
        stored_size += entry.packed.size() + entry.local_extra.size();
        inflated_size += entry.size;
        if (stored_size > file.size()) throw Error(at, "the ZIP is damaged: its entries overlap");
        // Compressed bytes raise the limit for their own entry only, so padding does not make room for a ZIP bomb.
        constexpr std::uint64_t ratio = max_inflated_size(1) - max_inflated_size(0);
        credited_size += std::min<std::uint64_t>(entry.packed.size(), entry.size / ratio);
        if (const std::uint64_t limit = max_inflated_size(credited_size); inflated_size > limit) {
            throw Error(at.in_lump(entry.name),
                        fmt::format("inflates past the limit for a ZIP of this size, {} MiB in all", limit >> 20));
        }
    }
    if (zip.entries.size() < directory.count) {
        throw Error(at, fmt::format("the ZIP is damaged: its directory holds {} of {} entries", zip.entries.size(),
                                    directory.count));
    }
    return zip;
}

SharedBytes unpack(const ZipEntry& entry, const Origin& at) {
    if ((entry.info.flags & encrypted_flag) != 0) throw Error(at, "is encrypted: pack it again with no password");
    // A false size shows only once that much is inflated.
    const std::uint64_t limit = std::max<std::uint64_t>(192 << 20, 16 * std::uint64_t{entry.packed.size()});
    if (entry.size > limit) {
        throw Error(at, fmt::format("inflates past the limit for an entry of its size, {} MiB", limit >> 20));
    }
    SharedBytes plain = decompressed(entry, at);
    if (crc32(plain.bytes) != entry.crc) throw Error(at, "is damaged: its CRC does not match its contents");
    return plain;
}

}  // namespace cleave::detail::inline archive
