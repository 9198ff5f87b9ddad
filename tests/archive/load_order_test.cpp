#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "archive/find_iwad.hpp"
#include "archive/load_order.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Paths = std::vector<std::string>;

Lump filled(LumpName name, std::uint8_t value, std::size_t size = 4096) {
    return make_lump(name, ByteBuffer(size, value));
}

Lump marker(LumpName name) {
    return make_lump(name);
}

// The first byte of the lump, or -1.
int found(const LoadOrder& files, LumpName name, Namespace space = Namespace::global) {
    const LoadOrder::Entry* lump = files.find(name, space);
    return lump != nullptr ? lump->bytes().front() : -1;
}

TEST(LoadOrder, TakesTheLastLumpOfAName) {
    const LoadOrder files =
        load_order_of({{.lumps = {filled("A", 1), filled("B", 2)}}, {.lumps = {filled("A", 3), filled("a", 4)}}});
    EXPECT_EQ(found(files, "A"), 4);
    EXPECT_EQ(found(files, "B"), 2);
    EXPECT_EQ(found(files, "C"), -1);
    EXPECT_EQ(files.find_all("A").size(), 3U);
}

TEST(LoadOrder, MergesTheRangesOfAllFilesWhateverTheirSpelling) {
    const LoadOrder files = load_order_of({{.lumps = {marker("F_START"), marker("F1_START"), filled("OLD", 1),
                                                      filled("STEP", 2), marker("F_END"), filled("STEP", 3)}},
                                           {.lumps = {marker("FF_START"), filled("NEW", 4, 8192), marker("F_END"),
                                                      marker("SS_START"), filled("STEP", 5), marker("S_END")}}});
    EXPECT_EQ(found(files, "OLD", Namespace::flats), 1);
    EXPECT_EQ(found(files, "NEW", Namespace::flats), 4);
    EXPECT_EQ(found(files, "F1_START", Namespace::flats), -1);
    EXPECT_EQ(found(files, "STEP", Namespace::flats), 2);
    EXPECT_EQ(found(files, "STEP"), 3);
    EXPECT_EQ(found(files, "STEP", Namespace::sprites), 5);
    EXPECT_EQ(found(files, "OLD"), -1);
}

TEST(LoadOrder, GoesBySizeWhereARangeOfFlatsLacksAMarker) {
    for (const Wad& wad : {Wad{.lumps = {filled("FLAT", 1), filled("PNAMES", 2, 12), marker("F_END")}},
                           Wad{.lumps = {marker("FF_START"), filled("FLAT", 1), filled("PNAMES", 2, 12)}}}) {
        const LoadOrder files = load_order_of({wad});
        EXPECT_EQ(found(files, "FLAT", Namespace::flats), 1);
        EXPECT_EQ(found(files, "PNAMES", Namespace::flats), -1);
        EXPECT_EQ(found(files, "PNAMES"), 2);
    }
}

TEST(IwadFolders, StartWithTheUsersOwnAndEndWithTheSystems) {
    std::map<std::string, std::string> variables = {
        {"DOOMWADDIR", "/one"}, {"DOOMWADPATH", "/two::/one:/three"}, {"HOME", "/me"}, {"XDG_DATA_DIRS", "/usr/share"}};
    EXPECT_EQ(
        iwad_folders("maps/castle.wad", [&](const char* name) { return variables[name]; }),
        (Paths{"/one", "/two", "/three", "maps", ".", "/me/.local/share/games/doom", "/me/.local/share/doom",
               "/usr/share/games/doom", "/usr/share/doom", "/usr/local/share/games/doom", "/usr/local/share/doom"}));
}

TEST(IwadFolders, EndWithTheGamesInEachOfSteamsLibraries) {
    const Scratch home;
    const Paths games = {home.path("a \"path\"/steamapps/common/Doom 2/base"),
                         home.path(".steam/root/steamapps/common/Ultimate Doom/rerelease")};
    for (const std::string& folder : {games[0], games[1], home.path(".steam/root/config")})
        std::filesystem::create_directories(folder);
    // Its end is missing, as after a crash.
    const std::string list = R"("libraryfolders" { "1" { "label" "" "path" ")" + home.path(R"(a \"path\")") +
                             R"(" "apps" { "2300" "1" } } "2" { "path" "/absent\)";
    write_file(home.path(".steam/root/config/libraryfolders.vdf"), as_bytes(list));
    std::map<std::string, std::string> variables = {{"HOME", home.path("")}};
    const Paths folders = iwad_folders("castle.wad", [&](const char* name) { return variables[name]; });
    EXPECT_EQ(Paths(folders.end() - 2, folders.end()), games);
}

TEST(FindIwads, PrefersAWholeGameThatSuitsTheMapAndThenTheEarlierFolder) {
    const Scratch near;
    const Scratch far;
    const Paths best_first = {near.path("Freedoom2.WAD"), far.path("doom2.wad"), near.path("tnt.wad"),
                              far.path("DOOM.WAD"), near.path("hexen.wad")};
    for (const std::string& path : best_first) write_file(path, as_bytes("IWAD"));
    write_file(near.path("castle.wad"), as_bytes("PWAD"));
    std::filesystem::create_directory(near.path("doom2.wad"));

    const Paths folders = {near.path("absent"), near.path(""), far.path("")};
    EXPECT_EQ(find_iwads(folders, {}), best_first);
    EXPECT_EQ(find_iwads(folders, {Game::doom, true}).front(), far.path("DOOM.WAD"));

    EXPECT_EQ(locate_iwad(folders, "freedoom2"), near.path("Freedoom2.WAD"));
    EXPECT_EQ(locate_iwad(folders, "doom.wad"), far.path("DOOM.WAD"));
    EXPECT_EQ(locate_iwad(folders, "./doom.wad"), "./doom.wad");
}

}  // namespace
}  // namespace cleave::detail::test
