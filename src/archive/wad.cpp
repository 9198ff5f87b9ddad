#include "archive/wad.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "archive/lump_count.hpp"
#include "archive/wad_layout.hpp"
#include "platform/pages.hpp"

namespace cleave::detail::inline archive {
namespace {

struct Header {
    std::array<char, 4> magic;
    std::int32_t lump_count, directory;
};

struct DirectoryEntry {
    std::int32_t offset, size;
    RawName name;
};

Header read_header(const LazyBytes& file, const Origin& at) {
    const SharedBytes head = file.slice(0, sizeof(Header)).transient();
    const Bytes start = head.bytes;
    if (start.empty()) throw Error(at, "the file is empty");
    const std::string_view magic = as_text(start).substr(0, 4);
    if (magic != "IWAD" && magic != "PWAD") throw Error(at, "not a WAD: it does not start with IWAD or PWAD");
    const auto header = ByteReader(start, at).read<Header>();
    const std::int64_t end = header.directory + std::int64_t{header.lump_count} * std::int64_t{sizeof(DirectoryEntry)};
    const bool in_file =
        std::cmp_greater_equal(header.directory, sizeof(Header)) && std::cmp_less_equal(end, file.size());
    if (header.lump_count < 0 || (header.lump_count > 0 && !in_file)) {
        throw Error(at, fmt::format("cut short or damaged: a directory of {} lumps at byte {} does not fit the file's "
                                    "{} bytes",
                                    header.lump_count, header.directory, file.size()));
    }
    return header;
}

// Packers let equal lumps share their bytes, which saves a fraction. Each lump is still read and written on its own.
void check_total_lump_size(const Wad& wad, std::uint64_t file_size) {
    const std::uint64_t limit = (std::uint64_t{64} << 20) + 4 * file_size;
    std::uint64_t total = 0;
    for (const Lump& lump : wad.lumps) total += lump.size();
    if (total <= limit) return;
    throw Error({.file = wad.path}, fmt::format("its lumps share their bytes so often that they add up to {} MiB, past "
                                                "the limit for a WAD of this size, {} MiB",
                                                total >> 20, limit >> 20));
}

constexpr std::array<std::uint8_t, sizeof(Header)> blank_header{};

// The file's parts in order. The first and the last point into `header` and `layout`.
std::vector<LazyBytes> lay_out(const Wad& wad, WadLayout& layout, ByteBuffer& header) {
    for (const Lump& lump : wad.lumps) layout.add(lump);
    header = layout.finish(wad.is_iwad);
    std::vector<LazyBytes> parts = layout.take_parts();
    parts.front() = SharedBytes{header};
    return parts;
}

}  // namespace

WadLayout::WadLayout(std::string path)
    : path_(std::move(path)),
      parts_{SharedBytes{blank_header}},
      placed_end_(sizeof(Header)),
      listed_end_(sizeof(Header)) {}

std::uint64_t WadLayout::place(const LazyBytes& data) {
    if (data.size() == 0) return listed_end_;
    Placed& placed = placed_[{data.address(), data.size()}];
    if (placed.offset == 0 || (data.owner() && placed.owner.expired())) {
        placed = {placed_end_, data.owner()};
        parts_.push_back(data);
        placed_end_ += data.size();
    }
    return placed.offset;
}

void WadLayout::add(const Lump& lump) {
    const std::uint64_t offset = place(lump.data);
    const std::size_t size = lump.size();
    listed_end_ = std::max(listed_end_, offset + size);
    append(directory_,
           DirectoryEntry{static_cast<std::int32_t>(offset), static_cast<std::int32_t>(size), lump.stored_name});
    if (file_size() > max_file_size) throw Error({.file = path_}, "a WAD cannot hold more than 2 GiB");
}

ByteBuffer WadLayout::finish(bool is_iwad) {
    parts_.emplace_back(SharedBytes{directory_});
    ByteBuffer header;
    append(header, Header{{is_iwad ? 'I' : 'P', 'W', 'A', 'D'},
                          static_cast<std::int32_t>(directory_.size() / sizeof(DirectoryEntry)),
                          static_cast<std::int32_t>(placed_end_)});
    return header;
}

void check_lump_count(std::size_t count, const Origin& at) {
    constexpr std::size_t most_lumps = 500'000;
    if (count > most_lumps) throw Error(at, fmt::format("holds more than the limit of {} lumps", most_lumps));
}

Lump make_lump(LumpName name, ByteBuffer bytes) {
    return {.name = name, .data = share(std::move(bytes))};
}

Wad parse_wad(const LazyBytes& file, const std::string& path) {
    const Header header = read_header(file, {.file = path});
    Wad wad{.path = path, .is_iwad = header.magic[0] == 'I'};
    if (header.lump_count == 0) return wad;

    const auto count = static_cast<std::size_t>(header.lump_count);
    check_lump_count(count, {.file = path});
    const SharedBytes entries =
        file.slice(static_cast<std::size_t>(header.directory), count * sizeof(DirectoryEntry)).transient();
    const Records<DirectoryEntry> directory(entries.bytes);
    wad.lumps.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        const DirectoryEntry entry = directory[index];
        Lump& lump = wad.lumps.emplace_back(Lump{.name = LumpName(entry.name), .stored_name = entry.name});
        if (entry.size == 0) continue;  // its offset means nothing
        if (entry.offset < 0 || entry.size < 0 ||
            std::cmp_greater(std::int64_t{entry.offset} + entry.size, file.size())) {
            throw Error({.file = path, .lump = lump.name.text()},
                        fmt::format("lump {} claims {} bytes at {}, outside the file's {} bytes", index, entry.size,
                                    entry.offset, file.size()));
        }
        lump.data = file.slice(static_cast<std::size_t>(entry.offset), static_cast<std::size_t>(entry.size));
    }
    check_total_lump_size(wad, file.size());
    return wad;
}

ByteBuffer wad_bytes(const Wad& wad) {
    ByteBuffer header;
    WadLayout layout(wad.path);
    const std::vector<LazyBytes> parts = lay_out(wad, layout, header);
    // Fresh pages cost more than the copying, so the file takes its room once, and its source is not kept.
    ByteBuffer file;
    file.reserve(static_cast<std::size_t>(layout.file_size()));
    populate_pages({file.data(), file.capacity()});
    for (const LazyBytes& part : parts) append_bytes(file, part.transient().bytes);
    return file;
}

void write_wad(const Wad& wad, const Destination& destination) {
    ByteBuffer header;
    WadLayout layout(destination.path);
    // All is read before any is written, so that a source which has changed leaves nothing in a pipe.
    std::vector<Bytes> parts;
    for (const LazyBytes& part : lay_out(wad, layout, header)) parts.push_back(part.bytes());
    write_output(destination, wad.kind(), parts);
}

}  // namespace cleave::detail::inline archive
