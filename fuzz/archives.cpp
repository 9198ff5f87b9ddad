// The targets for WADs and ZIPs.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "archive/load_order.hpp"
#include "archive/zip.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "project/project.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

// An archive is opened by its path. This file has no name in any folder, so a crash leaves nothing behind.
std::string path_holding(Bytes input) {
    static const int file = fileno(std::tmpfile());
    require(ftruncate(file, 0) == 0 && pwrite(file, input.data(), input.size(), 0) == std::ssize(input),
            "the temporary file can be written");
    return fmt::format("/dev/fd/{}", file);
}

void read_every_lump(const LoadOrder& files) {
    for (const Namespace space : {Namespace::global, Namespace::flats, Namespace::sprites, Namespace::textures,
                                  Namespace::hires, Namespace::patches}) {
        for (const LoadOrder::Entry* entry : files.all_in(space)) {
            require(files.find(entry->name(), space) == entry, "a listed lump is found by its name");
            require(entry->bytes().data() == entry->bytes().data(), "a lump is unpacked once");
        }
    }
}

}  // namespace

void feed_wad(Bytes input) {
    const Wad wad = parse_wad(SharedBytes{input}, "fuzz.wad");
    const Wad again = parse_wad(share(wad_bytes(wad)), "again.wad");
    const auto same = [](const Lump& one, const Lump& other) {
        return one.stored_name == other.stored_name && as_text(one.bytes()) == as_text(other.bytes());
    };
    require(std::ranges::equal(wad.lumps, again.lumps, same), "a WAD is read back as it was written");
    game_of_lumps(wad.lumps, wad.is_iwad);
    read_every_lump(test::load_order_of({wad}));
    for (const MapLumps& map : find_maps(wad)) {
        require(map.first + map.lumps.size() <= wad.lumps.size(), "a map lies within its WAD");
        stored_node_formats(map);
        attempt([&] { read_level(map); });
    }
}

void feed_zip(Bytes input) {
    const Zip zip = parse_zip(SharedBytes{input}, "fuzz.pk3");
    for (const ZipEntry& entry : zip.entries) {
        const std::size_t most = std::max<std::size_t>(entry.size, entry.packed.size());
        attempt([&] { require(unpack(entry, {}).bytes.size() <= most, "an entry inflates no further than it says"); });
    }
    const Zip again = parse_zip(share(zip_bytes(zip)), "again.pk3");
    const auto same = [](const ZipEntry& one, const ZipEntry& other) {
        return one.name == other.name && one.crc == other.crc &&
               as_text(one.packed.bytes()) == as_text(other.packed.bytes());
    };
    require(std::ranges::equal(zip.entries, again.entries, same), "a ZIP is read back as it was written");

    const std::string path = path_holding(input);
    read_every_lump(LoadOrder::of({open_archive(path)}));
    require(!Project(path).input().maps.empty(), "an input has a map");
}

}  // namespace cleave::detail::fuzz
