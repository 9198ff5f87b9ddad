#include "support/packers.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <bzlib.h>
#include <lzma.h>

#include <array>
#include <stdexcept>

#include "archive/zip_records.hpp"

namespace cleave::detail::test {
namespace {

void require_packed(bool succeeded) {
    if (!succeeded) throw std::runtime_error("the library could not pack it");
}

ByteBuffer room_to_pack(std::size_t size) {
    return ByteBuffer(2 * size + 4096);
}

ByteBuffer bzip2_stream(ByteBuffer plain) {
    ByteBuffer packed = room_to_pack(plain.size());
    auto size = static_cast<unsigned>(packed.size());
    require_packed(BZ2_bzBuffToBuffCompress(reinterpret_cast<char*>(packed.data()), &size,
                                            reinterpret_cast<char*>(plain.data()), static_cast<unsigned>(plain.size()),
                                            1, 0, 0) == BZ_OK);
    packed.resize(size);
    return packed;
}

ByteBuffer lzma_stream_for_zip(Bytes plain) {
    lzma_options_lzma options{};
    lzma_lzma_preset(&options, 0);
    const std::array<lzma_filter, 2> filters = {{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
    ByteBuffer packed = room_to_pack(plain.size());
    constexpr std::uint8_t header_size = 4, properties_size = 5;
    packed[2] = properties_size;
    std::size_t size = header_size + properties_size;
    require_packed(lzma_properties_encode(filters.data(), &packed[header_size]) == LZMA_OK &&
                   lzma_raw_buffer_encode(filters.data(), nullptr, plain.data(), plain.size(), packed.data(), &size,
                                          packed.size()) == LZMA_OK);
    packed.resize(size);
    return packed;
}

ByteBuffer xz_stream(Bytes plain) {
    ByteBuffer packed = room_to_pack(plain.size());
    std::size_t size = 0;
    require_packed(lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, plain.data(), plain.size(), packed.data(),
                                           &size, packed.size()) == LZMA_OK);
    packed.resize(size);
    return packed;
}

}  // namespace

ByteBuffer zip_of(const PackedFiles& files) {
    Zip zip;
    for (const auto& [name, contents] : files) zip.entries.push_back(make_zip_entry(name, contents));
    return zip_bytes(zip);
}

ByteBuffer seven_zip_of(const PackedFiles& files, const char* method) {
    std::size_t size = 0;
    for (const auto& [name, contents] : files) size += contents.size() + 2 * name.size() + 64;
    ByteBuffer packed = room_to_pack(size);
    ::archive* writer = archive_write_new();
    archive_write_set_format_7zip(writer);
    archive_write_set_format_option(writer, "7zip", "compression", method);
    archive_write_set_format_option(writer, "7zip", "compression-level", "1");
    archive_write_open_memory(writer, packed.data(), packed.size(), &size);
    for (const auto& [name, contents] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, static_cast<la_int64_t>(contents.size()));
        archive_write_header(writer, entry);
        archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    require_packed(archive_write_free(writer) == ARCHIVE_OK);
    packed.resize(size);
    return packed;
}

std::vector<ZipEntry> entries_by_other_methods(const std::string& name, Bytes contents) {
    std::vector<ZipEntry> entries;
    const auto add = [&](std::uint16_t method, ByteBuffer packed) {
        ZipEntry& entry = entries.emplace_back(make_zip_entry(name, contents));
        entry.info.method = method;
        entry.packed = share(std::move(packed));
    };
    add(zip::bzip2_method, bzip2_stream({contents.begin(), contents.end()}));
    add(zip::lzma_method, lzma_stream_for_zip(contents));
    add(zip::xz_method, xz_stream(contents));
    return entries;
}

}  // namespace cleave::detail::test
