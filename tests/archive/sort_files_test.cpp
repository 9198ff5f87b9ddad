#include "project/sort_files.hpp"

#include <gtest/gtest.h>

#include "support/tile_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using SortedRoles = std::vector<SortedFile::Role>;

std::vector<SortedFile> sorted_in_memory(const std::vector<MemoryFile>& files, std::vector<std::string> paths = {}) {
    for (const MemoryFile& file : files) paths.push_back(file.name);
    return sort_files(paths, FileReader(FileReader::Loading::lazy, files));
}

SortedRoles roles_of(const std::vector<SortedFile>& sorted) {
    SortedRoles roles;
    for (const SortedFile& file : sorted) roles.push_back(file.role);
    return roles;
}

TEST(SortFiles, GoesByContentAndNotByName) {
    using enum SortedFile::Role;
    Wad game = wad_of(square_room("E1M1"));
    Wad misnamed = game;
    game.is_iwad = misnamed.is_iwad = true;
    for (const char* name : {"PLAYPAL", "IWADINFO"}) game.lumps.push_back({LumpName(name)});
    const std::vector<SortedFile> sorted = sorted_in_memory({{"doom2.wad", wad_bytes(misnamed)},
                                                             {"mine.dat", wad_bytes(game)},
                                                             {"map01.wad", wad_bytes({.lumps = {{"F_START"}}})},
                                                             {"mod.deh", bytes_of("Patch File for DeHackEd v3.0\n")},
                                                             {"notes.txt", bytes_of("Title: A castle by the sea")}});
    EXPECT_EQ(roles_of(sorted), (SortedRoles{maps, iwad, art, art, other}));
    EXPECT_EQ(sorted[0].game, Game::doom);
    EXPECT_EQ(sorted[1].game, Game::doom);
    EXPECT_EQ(sorted[4].failure.value_or(Diagnostic()).file, "notes.txt");
}

TEST(SortFiles, LetsOneFileStandForATileSet) {
    using enum SortedFile::Role;
    const std::vector<SortedFile> sorted =
        sorted_in_memory({{"Wolf.PAL", ByteBuffer(768)}},
                         {tile_sample("wolf/GAMEMAPS.WL6"), tile_sample("wolf/MAPHEAD.WL6"), tile_sample("noah")});
    EXPECT_EQ(roles_of(sorted), (SortedRoles{tiles, other, tiles, palette}));
}

}  // namespace
}  // namespace cleave::detail::test
