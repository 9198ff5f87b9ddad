#include <algorithm>

#include "archive/zip_records.hpp"
#include "base/deflate.hpp"

namespace cleave::detail::inline archive {
namespace {

using namespace zip;

template <Record T>
void append_with_signature(ByteBuffer& out, std::string_view signature, const T& record) {
    append_bytes(out, as_bytes(signature));
    append(out, record);
}

// An encrypted entry's password check depends on whether it has a descriptor, so it keeps one.
bool keeps_descriptor(const ZipEntry& entry) {
    return (entry.info.flags & encrypted_flag) != 0 && (entry.info.flags & descriptor_flag) != 0;
}

LocalHeader header_of(const ZipEntry& entry, Bytes extra) {
    ZipEntryInfo info = entry.info;
    if (!keeps_descriptor(entry)) info.flags &= static_cast<std::uint16_t>(~descriptor_flag);
    return {info,
            {entry.crc, static_cast<std::uint32_t>(entry.packed.size()), entry.size},
            static_cast<std::uint16_t>(entry.name.size()),
            static_cast<std::uint16_t>(extra.size())};
}

void append_central(ByteBuffer& out, const ZipEntry& entry, std::uint64_t offset) {
    append_with_signature(out, central_signature,
                          CentralHeader{.made_by = entry.made_by,
                                        .local = header_of(entry, entry.central_extra),
                                        .comment_size = static_cast<std::uint16_t>(entry.comment.size()),
                                        .attributes = entry.attributes,
                                        .offset = static_cast<std::uint32_t>(offset)});
    for (const Bytes part : {as_bytes(entry.name), Bytes(entry.central_extra), Bytes(entry.comment)})
        append_bytes(out, part);
}

void append_end(ByteBuffer& directory, const Zip& zip, std::uint64_t offset) {
    const std::uint64_t size = directory.size();
    const std::uint64_t count = zip.entries.size();
    if (count >= zip64_count_marker) {
        constexpr std::uint16_t version = 45;
        append_with_signature(
            directory, end64_signature,
            End64{sizeof(End64) - sizeof(std::uint64_t), version, version, 0, 0, count, count, size, offset});
        append_with_signature(directory, locator_signature, Locator{0, offset + size, 1});
    }
    const auto short_count = static_cast<std::uint16_t>(std::min<std::uint64_t>(count, zip64_count_marker));
    append_with_signature(directory, end_signature,
                          End{0, 0, short_count, short_count, static_cast<std::uint32_t>(size),
                              static_cast<std::uint32_t>(offset), static_cast<std::uint16_t>(zip.comment.size())});
    append_bytes(directory, zip.comment);
}

// The file's parts in order. All but the entries' data point into `records`.
std::vector<Bytes> lay_out(const Zip& zip, const std::string& path, std::vector<ByteBuffer>& records) {
    std::vector<Bytes> parts;
    std::uint64_t size = 0;
    const auto add = [&](Bytes part) {
        size += parts.emplace_back(part).size();
        if (size > max_file_size) throw Error({.file = path}, "would be larger than the limit of 2 GiB");
    };
    ByteBuffer directory;
    for (const ZipEntry& entry : zip.entries) {
        append_central(directory, entry, size);
        const LocalHeader header = header_of(entry, entry.local_extra);
        ByteBuffer& local = records.emplace_back();
        append_with_signature(local, local_signature, header);
        append_bytes(local, as_bytes(entry.name));
        append_bytes(local, entry.local_extra);
        add(local);
        add(entry.packed.bytes());
        if (keeps_descriptor(entry)) {
            append_with_signature(records.emplace_back(), descriptor_signature, Sizes(header.sizes));
            add(records.back());
        }
    }
    append_end(directory, zip, size);
    add(records.emplace_back(std::move(directory)));
    return parts;
}

}  // namespace

ZipEntry repacked(ZipEntry entry, Bytes contents) {
    ByteBuffer packed = raw_deflate(contents);
    const bool shrinks = packed.size() < contents.size();
    entry.info.version_needed = ZipEntryInfo{}.version_needed;
    entry.info.flags &= utf8_flag;
    entry.info.method = shrinks ? deflated : stored;
    entry.crc = crc32(contents);
    entry.size = static_cast<std::uint32_t>(contents.size());
    entry.packed = share(shrinks ? std::move(packed) : ByteBuffer(contents.begin(), contents.end()));
    return entry;
}

ZipEntry make_zip_entry(std::string name, Bytes contents) {
    return repacked({.name = std::move(name), .info = {.flags = utf8_flag}}, contents);
}

ByteBuffer zip_bytes(const Zip& zip) {
    std::vector<ByteBuffer> records;
    ByteBuffer file;
    for (const Bytes part : lay_out(zip, "", records)) append_bytes(file, part);
    return file;
}

void write_zip(const Zip& zip, const Destination& destination) {
    std::vector<ByteBuffer> records;
    write_output(destination, FileKind::zip, lay_out(zip, destination.path, records));
}

}  // namespace cleave::detail::inline archive
