#include <gtest/gtest.h>

#include "project/load_art.hpp"
#include "support/packers.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Words = std::vector<std::string>;

ByteBuffer room_wad(const std::string& map = "MAP01") {
    return wad_bytes(wad_of(square_room(map)));
}

// Each lump holds `text`.
Wad wad_with(std::initializer_list<LumpName> names, std::string_view text, Wad wad = {}) {
    for (const LumpName name : names) wad.lumps.push_back(make_lump(name, bytes_of(text)));
    return wad;
}

ByteBuffer iwad_with(std::initializer_list<LumpName> names) {
    return wad_bytes(wad_with(names, "iwad", {.is_iwad = true}));
}

ByteBuffer map_with(const std::string& name, const Look& look, const std::vector<int>& things = {}) {
    Sketch sketch;
    sketch.level.origin.map = name;
    sketch.room(box(0, 0, 256, 256), look);
    for (const int type : things) sketch.thing({64, 64}, type);
    return wad_bytes(wad_of(sketch.level));
}

// The first file is the input, and no folder but theirs is searched.
Project project_of(const PackedFiles& files, OpenOptions options = {}) {
    for (const auto& [name, bytes] : files) options.in_memory.push_back({name, bytes});
    options.environment.emplace();
    return Project(files.front().first, std::move(options));
}

Words map_names_in(const ByteBuffer& archive) {
    const Project project = project_of({{"up/load.zip", archive}});
    Words names;
    for (const MapLumps& map : project.input().maps) names.push_back(map.name());
    return names;
}

Words games_in(const PackedFiles& entries, OpenOptions options = {}) {
    const Project project = project_of({{"up/mod.pk3", zip_of(entries)}}, std::move(options));
    Words words;
    for (const MapLumps& map : project.input().maps) words.emplace_back(game_info(map.game.value()).word);
    return words;
}

Words texts_named(LumpName name, const PackedFiles& files, OpenOptions options = {}) {
    options.search_for_iwad = false;
    const Project project = project_of(files, std::move(options));
    const LoadedArt loaded = load_art(project, project.input().maps.front());
    Words texts;
    for (const LoadOrder::Entry& entry : loaded.art.files().find_all(name)) texts.emplace_back(as_text(entry.bytes()));
    return texts;
}

Words texts_in_zip(LumpName name, const PackedFiles& entries) {
    return texts_named(name, {{"up/load.zip", zip_of(entries)}});
}

TEST(Upload, GivesTheSameMapsHoweverItIsWrapped) {
    const PackedFiles pk3 = {{"maps/keep.wad", room_wad()}, {"source/old.wad", room_wad("MAP09")}};
    for (const PackedFiles& mod : {pk3,
                                   PackedFiles{{"Castle.WAD", room_wad("KEEP")}},
                                   PackedFiles{{"castle.pk3", zip_of(pk3)}},
                                   {{"castle.pk7", seven_zip_of(pk3)}}}) {
        for (const std::string top : {"", "My Mod/", "mod-main/src/", "a\\b\\c\\"}) {
            PackedFiles files = {{"readme.txt", {}}, {"screenshots/one.png", {}}, {"backup/a.wad", room_wad("OLD")}};
            for (const auto& [name, bytes] : mod) files.emplace_back(top + name, bytes);
            EXPECT_EQ(map_names_in(zip_of(files)), Words{"KEEP"}) << top << mod.front().first;
            EXPECT_EQ(map_names_in(seven_zip_of(files)), Words{"KEEP"}) << top << mod.front().first;
        }
    }
}

TEST(Upload, LoadsResourcesBeforeMapsAndLeavesVariantsOut) {
    const auto resource = [](const char* text) { return wad_bytes(wad_with({"WHO"}, text)); };
    const PackedFiles files = {{"top.wad", resource("top")},
                               {"ep1/a.wad", wad_bytes(wad_with({"WHO"}, "map", wad_of(square_room("E1M1"))))},
                               {"ep1/easy/a.wad", room_wad("EASY")},
                               {"ep2/b.wad", room_wad("E2M1")},
                               {"res/art.pk3", zip_of({{"who.txt", bytes_of("art")}})},
                               {"optional/gore.wad", resource("gore")}};
    EXPECT_EQ(map_names_in(zip_of(files)), (Words{"E1M1", "E2M1"}));
    EXPECT_EQ(texts_in_zip("WHO", files), (Words{"top", "art", "map"}));
    const Diagnostics notes = project_of({{"up/load.zip", zip_of(files)}}).warnings();
    ASSERT_EQ(notes.size(), 1U);
    EXPECT_TRUE(notes[0].message.ends_with("ep1/easy/a.wad, optional/gore.wad"));
}

TEST(Upload, LoadsTheResourcesAroundALooseWad) {
    const ByteBuffer wad = wad_bytes(wad_with({"WHO"}, "wad")), pk3 = zip_of({{"who.txt", bytes_of("pk3")}});
    EXPECT_EQ(texts_in_zip("WHO", {{"a.wad", room_wad()}, {"art/b.wad", wad}, {"old/b.wad", wad}}), Words{"wad"});
    EXPECT_EQ(texts_in_zip("WHO", {{"a.wad", room_wad()}, {"b.pk3", pk3}, {"graphics/shot.png", {}}}), Words{"pk3"});
    EXPECT_EQ(texts_in_zip("DEHACKED", {{"a.wad", room_wad()}, {"b.deh", bytes_of("deh")}, {"textures.txt", {}}}),
              Words{"deh"});
}

TEST(ProjectFolder, GivesItsSourceAndNotItsLastBuild) {
    const auto maps_in = [](const PackedFiles& files) {
        OpenOptions options;
        for (const auto& [name, bytes] : files) options.in_memory.push_back({"project/" + name, bytes});
        const Project project("project", options);
        Words names;
        for (const MapLumps& map : project.input().maps) names.push_back(map.name());
        return names;
    };
    const ByteBuffer build = zip_of({{"maps/old.wad", room_wad()}});
    EXPECT_EQ(maps_in({{"release.pk3", build}, {"src/maps/new.wad", room_wad()}}), Words{"NEW"});
    EXPECT_EQ(maps_in({{"release.pk3", build}, {"readme.txt", {}}}), Words{"OLD"});
    EXPECT_EQ(maps_in({{"art.pk3", zip_of({{"maps/titlemap.wad", room_wad()}})}, {"mine.wad", room_wad()}}),
              (Words{"TITLEMAP", "MAP01"}));
}

TEST(Upload, KeepsTheMeaningOfAProperPk3) {
    const PackedFiles files = {{"maps/a.wad", room_wad()},
                               {"more/maps/b.wad", room_wad()},
                               {"inner.pk3", zip_of({{"maps/c.wad", room_wad()}})},
                               {"loose.deh", bytes_of("patch")}};
    EXPECT_EQ(map_names_in(zip_of(files)), Words{"A"});
    EXPECT_EQ(texts_in_zip("DEHACKED", files), Words{});
    const ByteBuffer art = zip_of({{"textures/a.png", {}}, {"source/x.wad", wad_bytes(wad_with({"WHO"}, "x"))}});
    EXPECT_EQ(texts_named("WHO", {{"up/a.wad", room_wad()}, {"up/art.pk3", art}}, {.files = {"up/art.pk3"}}), Words{});
}

TEST(Upload, IsRefusedPastTheLimitsOfNesting) {
    ByteBuffer nested = zip_of({{"maps/a.wad", room_wad()}});
    for (std::size_t level = 0; level < max_archive_nesting; ++level) nested = zip_of({{"in.zip", nested}});
    EXPECT_EQ(map_names_in(nested), Words{"A"});
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "archives deep", error_from([&] {
                            map_names_in(zip_of({{"in.zip", nested}}));
                        }));

    Zip large{.entries = {make_zip_entry("maps/a.wad", room_wad()), make_zip_entry("large", {})}};
    large.entries.back().size = 100 << 20;
    const Project two = project_of({{"up/a.zip", zip_of({{"a.pk3", zip_bytes(large)}, {"b.pk3", zip_bytes(large)}})}});
    ASSERT_EQ(two.input().failures.size(), 1U);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "past the limit", two.input().failures[0].message);
}

TEST(LoosePatch, FollowsItsWad) {
    const ByteBuffer with_lump = wad_bytes(wad_with({"DEHACKED"}, "lump", wad_of(square_room())));
    EXPECT_EQ(texts_in_zip("DEHACKED", {{"a/Z.wad", with_lump},
                                        {"a/z.BEX", bytes_of("bex")},
                                        {"a/z.deh", bytes_of("deh")},
                                        {"a/z_hard.deh", bytes_of("other")}}),
              (Words{"lump", "deh", "bex"}));
    EXPECT_EQ(texts_in_zip("DEHACKED", {{"z.wad", room_wad()}, {"any.deh", bytes_of("deh")}}), Words{"deh"});

    PackedFiles disk = {{"up/z.wad", room_wad()}, {"up/Z.DEH", bytes_of("beside")}, {"up/x.bex", bytes_of("named")}};
    EXPECT_EQ(texts_named("DEHACKED", disk), Words{"beside"});
    EXPECT_EQ(texts_named("DEHACKED", disk, {.files = {"up/x.bex"}}), Words{"named"});
    disk.front().second = with_lump;
    EXPECT_EQ(texts_named("DEHACKED", disk), Words{"lump"});
    EXPECT_EQ(texts_named("DEHACKED", disk, {.files = {"up/x.bex"}}), (Words{"lump", "named"}));
}

TEST(Unpack, ReadsBzip2AndLzmaAndXzAndRefusesThemCutShort) {
    const ByteBuffer plain = room_wad();
    for (ZipEntry entry : entries_by_other_methods("a", plain)) {
        EXPECT_EQ(as_text(unpack(entry, {}).bytes), as_text(plain)) << entry.info.method;
        const LazyBytes whole = entry.packed;
        for (std::size_t size = 0; size < whole.size() / 2; ++size) {
            entry.packed = whole.slice(0, size);
            EXPECT_PRED_FORMAT2(testing::IsSubstring, "is damaged", error_from([&] { unpack(entry, {}); }));
        }
    }
}

TEST(SevenZip, GivesItsEntriesInAnyOrderAndUnpacksEachOnce) {
    PackedFiles files;
    for (int index = 0; index < 50; ++index) files.emplace_back(std::to_string(index), bytes_of(std::to_string(index)));
    for (const char* method : {"lzma1", "lzma2", "bzip2", "ppmd", "copy"}) {
        const ByteBuffer whole = seven_zip_of(files, method);
        const SevenZip packed(SharedBytes{whole}, "a.7z");
        ASSERT_EQ(packed.entries().size(), files.size());
        for (std::size_t index = files.size(); index-- > 0;) {
            EXPECT_EQ(as_text(packed.unpack(index, {}).bytes), packed.entries()[index].name) << method;
            EXPECT_EQ(packed.unpack(index, {}).bytes.data(), packed.unpack(index, {}).bytes.data());
        }
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "cut short", error_from([&] {
                                const SevenZip cut(SharedBytes{Bytes(whole).first(whole.size() / 2)}, "a.7z");
                            }));
    }
}

TEST(Upload, IsRebuiltWithEveryOtherEntry) {
    const Scratch scratch;
    const PackedFiles mod = {{"mod/maps/a.wad", room_wad()}, {"mod/.hidden", bytes_of("x")}};
    const std::string zip = scratch.path("a.zip"), pk7 = scratch.path("a.pk7"), pk3 = scratch.path("a.pk3");
    write_file(zip, zip_of({{"up/mod.pk3", zip_of(mod)}, {"read.txt", bytes_of("text")}}));
    ASSERT_EQ(run_cleave({"nodes", zip}).status, 0);
    const Input rebuilt = open_input(zip);
    EXPECT_FALSE(rebuilt.maps.at(0).bytes("SEGS").empty());
    EXPECT_EQ(rebuilt.archive->zip().entries.size(), 2U);
    EXPECT_EQ(rebuilt.archive->inner(*rebuilt.archive->loaded().at(0))->zip().entries.at(1).name, "mod/.hidden");

    write_file(pk7, seven_zip_of(mod));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "name a PK3 or a folder", run_cleave({"nodes", pk7}).err);
    ASSERT_EQ(run_cleave({"nodes", pk7, "-o", pk3}).status, 0);
    EXPECT_FALSE(open_input(pk3).maps.at(0).bytes("SEGS").empty());
    EXPECT_EQ(Archive(pk3).zip().entries.size(), 2U);

    const ByteBuffer holding_pk7 = zip_of({{"mod.pk7", seven_zip_of(mod)}});
    write_file(zip, holding_pk7);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "name it alone", run_cleave({"nodes", zip}).err);
    EXPECT_EQ(file_text(zip), as_text(holding_pk7));
}

TEST(ModsGame, IsWhatGameInfoNamesHoweverThatIsWritten) {
    for (const char* text : {"IWAD = \"heretic.wad\"", "\xEF\xBB\xBFiwad=\"BLASPHEMER\"\r\n",
                             "// iwad = \"doom.wad\"\rstartupcolors = \"a\", \"b\"\rIwad = \"C:\\\\x/Heretic.WAD\""}) {
        EXPECT_EQ(
            games_in({{"maps/e1m1.wad", room_wad()}, {"maps/x.wad", room_wad()}, {"GameInfo.txt", bytes_of(text)}}),
            Words(2, "heretic"))
            << text;
    }
    const PackedFiles own_game = {{"maps/a.wad", room_wad()}, {"iwadinfo", bytes_of("IWad { Game = \"Hexen\" }")}};
    EXPECT_EQ(games_in(own_game), Words{"hexen"});
    EXPECT_EQ(games_in(own_game, {.game = Game::strife}), Words{"strife"});
}

TEST(ModsGame, IsGuessedFromAllItsMapsWhicheverAreChosen) {
    const PackedFiles strife = {{"maps/map01.wad", map_with("MAP01", {.ceiling_flat = "F_SKY001"})},
                                {"maps/map02.wad", room_wad()}};
    EXPECT_EQ(games_in(strife), Words(2, "strife"));
    EXPECT_EQ(games_in(strife, {.maps = {"MAP02"}}), Words{"strife"});
    EXPECT_EQ(games_in({strife.front(), {"mapinfo", bytes_of("gameinfo { skyflatname = F_SKY001 }")}}), Words{"doom2"});
    EXPECT_EQ(games_in({{"maps/e1m1.wad", room_wad()}, {"maps/titlemap.wad", room_wad()}}), Words(2, "doom"));

    const std::vector<int> of_heretic = {1, 66, 90, 92, 94, 95, 96}, of_doom = {1, 2007, 2011, 3001, 3004};
    EXPECT_EQ(games_in({{"maps/map01.wad", map_with("MAP01", {.floor_flat = "FLOOR04"}, of_heretic)}}),
              Words{"heretic"});
    EXPECT_EQ(games_in({{"maps/map01.wad", map_with("MAP01", {.floor_flat = "FLOOR04"}, of_doom)}}), Words{"doom2"});
    EXPECT_EQ(games_in({{"maps/map01.wad", map_with("MAP01", {.floor_flat = "FLOOR0_1"}, of_heretic)}}),
              Words{"doom2"});
}

TEST(GameInfo, SteersTheSearchAndLoadsOnlyWhatLiesBeside) {
    const ByteBuffer mod =
        zip_of({{"maps/e1m1.wad", room_wad()},
                {"who", bytes_of("mod")},
                {"gameinfo", bytes_of(R"(iwad = "tnt.wad" load = "ART.wad", "../far/x.wad", "key")")}});
    const PackedFiles files = {{"up/mod.pk3", mod},
                               {"up/doom2.wad", iwad_with({"MAP01"})},
                               {"up/TNT.WAD", iwad_with({"MAP01"})},
                               {"up/art.wad", wad_bytes(wad_with({"WHO"}, "art"))},
                               {"up/key", wad_bytes(wad_with({"WHO"}, "key"))},
                               {"far/x.wad", wad_bytes(wad_with({"WHO"}, "far"))}};
    EXPECT_EQ(texts_named("WHO", files), (Words{"art", "mod"}));
    const Project project = project_of(files);
    const LoadedArt loaded = load_art(project, project.input().maps.front());
    EXPECT_EQ(loaded.iwad, "up/TNT.WAD");
    EXPECT_EQ(std::ranges::count(loaded.of_companions, "missing-file", &Diagnostic::code), 2);
}

TEST(FilterFolders, AreReadForTheGameAndTheIwadFromTheWidestToTheNarrowest) {
    PackedFiles entries = {{"maps/map01.wad", room_wad()}, {"who", bytes_of("all")}};
    for (const std::string name : {"doom.id.doom2", "doom.freedoom", "doom.doom2", "Doom", "doom.i", "game-doom",
                                   "game-doomchex", "game-raven", "game-hexen", "hexen"})
        entries.emplace_back("filter/" + name + "/who.txt", bytes_of(name));
    const PackedFiles files = {{"up/mod.pk3", zip_of(entries)}, {"up/x.wad", iwad_with({"MAP01", "FREEDOOM"})}};
    EXPECT_EQ(texts_named("WHO", files),
              (Words{"all", "game-doomchex", "game-doom", "Doom", "doom.id.doom2", "doom.doom2"}));
    EXPECT_EQ(texts_named("WHO", files, {.iwad = "up/x.wad"}),
              (Words{"all", "game-doomchex", "game-doom", "Doom", "doom.freedoom"}));
    EXPECT_EQ(texts_named("WHO", files, {.game = Game::hexen}), (Words{"all", "game-raven", "game-hexen", "hexen"}));
}

TEST(FilterFolders, HoldTheMapThatIsPlayed) {
    const Project project = project_of({{"up/mod.pk3", zip_of({{"maps/a.wad", room_wad()},
                                                               {"filter/game-doom/maps/a.wad", room_wad()},
                                                               {"filter/game-strife/maps/a.wad", room_wad()}})}});
    EXPECT_EQ(map_named(project.input(), "A").origin.file, "up/mod.pk3/filter/game-doom/maps/a.wad");
    EXPECT_EQ(project.input().maps.size(), 2U);
}

TEST(FilterFolders, GoByTheIwadThatTheSearchFinds) {
    const ByteBuffer mod =
        zip_of({{"filter/doom.freedoom/maps/a.wad", room_wad()}, {"filter/doom.id/maps/b.wad", room_wad()}});
    const Project project = project_of({{"up/mod.pk3", mod}, {"up/doom2.wad", iwad_with({"MAP01", "FREEDOOM"})}});
    ASSERT_EQ(project.input().maps.size(), 1U);
    EXPECT_EQ(project.input().maps[0].name(), "A");
}

TEST(IwadHeader, DoesNotPutAModBeneathTheIwad) {
    Wad mod = wad_with({"PLAYPAL"}, "mod", wad_of(square_room()));
    mod.is_iwad = true;
    const PackedFiles files = {{"up/mod.wad", wad_bytes(mod)}, {"up/doom2.wad", iwad_with({"PLAYPAL", "MAP01"})}};
    EXPECT_EQ(texts_named("PLAYPAL", files, {.iwad = "up/doom2.wad"}), (Words{"iwad", "mod"}));
    const Project project = project_of(files);
    EXPECT_EQ(load_art(project, project.input().maps.front()).iwad, "up/doom2.wad");
}

}  // namespace
}  // namespace cleave::detail::test
