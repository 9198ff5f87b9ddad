// The target for archives as people upload them: 7z, every method of a ZIP, one inside another, and GAMEINFO.

#include "archive/load_order.hpp"
#include "project/companions.hpp"
#include "support/packers.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {

void feed_upload(Bytes input) {
    ByteBuffer file(input.begin(), input.end());
    // A change to packed bytes seldom gets past their checksum, so anything else is taken for a list of names, or for
    // the text of the two lumps.
    if (kind_of_content(input) == FileKind::other) {
        const ByteBuffer map = wad_bytes(test::wad_of(test::square_room()));
        test::PackedFiles files = {{"mod/gameinfo.txt", file}, {"mod/iwadinfo.txt", file}};
        for (const std::string_view name :
             split_list(as_text(input.first(std::min<std::size_t>(input.size(), 2048))), '\n'))
            files.emplace_back(name, map);
        file = test::zip_of(files);
    }
    OpenOptions options;
    options.environment.emplace();
    const Project project(MemoryFile{"fuzz.zip", std::move(file)}, std::move(options));
    require(!project.input().maps.empty(), "an input has a map");
    for (const std::string& name : project.declared().files_to_load)
        require(name.find_first_of("/\\") == std::string::npos, "GAMEINFO names no path");
    Diagnostics notes;
    const LoadOrder files = own_files(project, notes);
    for (const LoadOrder::Entry* entry : files.all_in(Namespace::global))
        require(entry->bytes().data() == entry->bytes().data(), "a lump is unpacked once");
}

Seeds upload_seeds() {
    const ByteBuffer map = wad_bytes(test::wad_of(test::square_room()));
    const ByteBuffer text = test::bytes_of(
        "mod/maps/a.wad\nmod/filter/game-raven/maps/a.wad\nold/b.wad\nres/c.wad\nres/c.deh\n"
        "IWAD = \"heretic.wad\"\nLOAD = \"a.wad\", \"x/b.pk3\"\nIWad { Game = \"Hexen\" Autoname = \"a.b\" }");
    const test::PackedFiles mod = {{"maps/map01.wad", map}, {"gameinfo.txt", text}};
    Seeds seeds = {text, test::zip_of({{"up/mod.pk3", test::zip_of(mod)}, {"up/art.pk7", test::seven_zip_of(mod)}})};
    for (const char* method : {"lzma1", "lzma2", "bzip2", "copy"}) seeds.push_back(test::seven_zip_of(mod, method));
    for (const ZipEntry& entry : test::entries_by_other_methods("maps/map01.wad", map))
        seeds.push_back(zip_bytes({.entries = {entry}}));
    return seeds;
}

}  // namespace cleave::detail::fuzz
