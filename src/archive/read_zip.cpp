#include <fmt/core.h>

#include <algorithm>

#include "archive/zip_records.hpp"
#include "base/deflate.hpp"

namespace cleave {
namespace {

using namespace zip;

struct Directory {
    std::uint64_t offset = 0, count = 0;
    Bytes comment;
};

ByteBuffer copy_of(Bytes bytes) {
    return {bytes.begin(), bytes.end()};
}

bool has_signature(Bytes file, std::uint64_t at, std::string_view signature) {
    return at <= file.size() && as_text(file).substr(at).starts_with(signature);
}

// The end record is followed by a comment of up to 64 KiB, which may itself hold the signature.
std::size_t find_end(Bytes file, const Origin& at) {
    constexpr std::size_t record_size = signature_size + sizeof(End);
    constexpr std::size_t reach = record_size + 0xFFFF;
    for (std::size_t back = record_size; back <= std::min(file.size(), reach); ++back) {
        const std::size_t start = file.size() - back;
        if (!has_signature(file, start, end_signature)) continue;
        const End end = Records<End>(file.subspan(start + signature_size))[0];
        const bool leads_somewhere = end.directory == start || end.directory == see_zip64 || end.disk != 0 ||
                                     has_signature(file, end.directory, central_signature);
        if (leads_somewhere && record_size + end.comment_size <= back) return start;
    }
    throw Error(at, "the ZIP is cut short or damaged: it does not end with its directory");
}

Directory find_directory(ByteReader& reader, Bytes file) {
    const std::size_t start = find_end(file, reader.origin());
    reader.seek(start + signature_size);
    const auto end = reader.read<End>();
    if (end.disk != 0 && end.disk != see_zip64_count) {
        throw Error(reader.origin(), "is one part of a split ZIP: join the parts first");
    }
    const Directory directory{end.directory, end.count, reader.take(end.comment_size)};
    constexpr std::size_t locator_size = signature_size + sizeof(Locator);
    if (start < locator_size || !has_signature(file, start - locator_size, locator_signature)) return directory;

    reader.seek(start - sizeof(Locator));
    const std::uint64_t end64 = reader.read<Locator>().end64;
    if (!has_signature(file, end64, end64_signature)) return directory;
    reader.seek(end64 + signature_size);
    const auto wide = reader.read<End64>();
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
ZipEntry read_entry(ByteReader& directory, const SharedBytes& file) {
    const auto header = directory.read<CentralHeader>();
    ZipEntry entry{.name = std::string(as_text(directory.take(header.local.name_size))),
                   .stamp = header.local.stamp,
                   .crc = header.local.sizes.crc,
                   .made_by = header.made_by,
                   .attributes = header.attributes};
    Extra extra = split_extra(directory.take(header.local.extra_size));
    entry.central_extra = std::move(extra.others);
    entry.comment = copy_of(directory.take(header.comment_size));

    const Origin at = directory.origin().in_lump(entry.name);
    ByteReader wide(extra.zip64, at);
    const auto widened = [&](std::uint32_t value) { return value == see_zip64 ? wide.read<std::uint64_t>() : value; };
    const std::uint64_t size = widened(header.local.sizes.plain);
    const std::uint64_t packed_size = widened(header.local.sizes.packed);
    const std::uint64_t offset = widened(header.offset);
    if (size > max_file_size) throw Error(at, "inflates to more than the limit of 2 GiB");
    if (!has_signature(file.bytes, offset, local_signature)) {
        throw Error(at, fmt::format("the ZIP is damaged: no entry starts at byte {}", offset));
    }
    ByteReader data(file.bytes, at);
    data.seek(offset + signature_size);
    const auto local = data.read<LocalHeader>();
    data.take(local.name_size);
    entry.local_extra = split_extra(data.take(local.extra_size)).others;
    entry.packed = {data.take(packed_size), file.owner};
    entry.size = static_cast<std::uint32_t>(size);
    return entry;
}

std::string method_name(std::uint16_t method) {
    constexpr std::array<std::pair<std::uint16_t, const char*>, 8> names = {{{1, "Shrink"},
                                                                             {6, "Implode"},
                                                                             {9, "Deflate64"},
                                                                             {12, "bzip2"},
                                                                             {14, "LZMA"},
                                                                             {93, "Zstandard"},
                                                                             {95, "XZ"},
                                                                             {98, "PPMd"}}};
    for (const auto& [number, name] : names) {
        if (number == method) return name;
    }
    return fmt::format("method {}", method);
}

}  // namespace

bool is_zip(Bytes file) {
    return has_signature(file, 0, local_signature) || has_signature(file, 0, end_signature) ||
           has_signature(file, 0, descriptor_signature);
}

Zip parse_zip(const SharedBytes& file, const std::string& path) {
    const Origin at{.file = path};
    ByteReader reader(file.bytes, at);
    const Directory directory = find_directory(reader, file.bytes);
    Zip zip{.comment = copy_of(directory.comment)};
    std::uint64_t stored_size = 0;
    std::uint64_t inflated_size = 0;
    std::uint64_t earning_size = 0;
    // Some writers let the count wrap at 65,536, so the records are believed before it.
    for (std::uint64_t next = directory.offset; has_signature(file.bytes, next, central_signature);
         next = reader.position()) {
        reader.seek(next + signature_size);
        const ZipEntry& entry = zip.entries.emplace_back(read_entry(reader, file));
        stored_size += entry.packed.bytes.size() + entry.local_extra.size();
        inflated_size += entry.size;
        if (stored_size > file.bytes.size()) throw Error(at, "the ZIP is damaged: its entries overlap");
        // Packed bytes earn room for their own entry alone, so padding earns none for a bomb.
        constexpr std::uint64_t ratio = max_inflated_size(1) - max_inflated_size(0);
        earning_size += std::min<std::uint64_t>(entry.packed.bytes.size(), entry.size / ratio);
        if (const std::uint64_t limit = max_inflated_size(earning_size); inflated_size > limit) {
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
    const std::uint16_t method = entry.stamp.method;
    if ((entry.stamp.flags & encrypted_flag) != 0) throw Error(at, "is encrypted: pack it again with no password");
    if (method != stored && method != deflated) {
        throw Error(at, fmt::format("is compressed with {}: pack it again with Deflate", method_name(method)));
    }
    // A false size shows only once that much is inflated.
    const std::uint64_t limit = std::max<std::uint64_t>(192 << 20, 16 * std::uint64_t{entry.packed.bytes.size()});
    if (entry.size > limit) {
        throw Error(at, fmt::format("inflates past the limit for an entry of its size, {} MiB", limit >> 20));
    }
    SharedBytes plain = method == stored ? entry.packed : share(raw_inflate(entry.packed.bytes, entry.size, at));
    if (crc32(plain.bytes) != entry.crc) throw Error(at, "is damaged: its CRC does not match its contents");
    return plain;
}

}  // namespace cleave
