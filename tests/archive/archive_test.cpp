#include <gtest/gtest.h>

#include <filesystem>

#include "archive/archive.hpp"
#include "archive/output/write_archive.hpp"
#include "archive/text_lump.hpp"
#include "game/maps/map_info.hpp"
#include "project/input.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Names = std::vector<std::string>;

ZipEntry map_entry(const std::string& name, const std::string& marker = "MAP01") {
    return make_zip_entry(name, wad_bytes(wad_of(square_room(marker))));
}

class Archives : public testing::Test {
protected:
    std::string saved(std::vector<ZipEntry> entries) {
        write_zip({.entries = std::move(entries)}, path("in.dat"));
        return path("in.dat");
    }
    std::string path(const std::string& name) { return scratch_.path(name); }
    static std::string refusal(const std::string& file) {
        return error_from([&] { open_input(file); });
    }
    static Names maps_in(const std::string& file, const Names& wanted = {}) {
        Names names;
        for (const MapLumps& map : open_input(file, wanted).maps) names.push_back(map.name());
        return names;
    }

private:
    Scratch scratch_;
};

#define EXPECT_HOLDS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST_F(Archives, NameMapsByTheirFilesHoweverTheyWerePacked) {
    const std::string file = saved({map_entry("Mod\\Maps\\Castle.WAD"), map_entry("Mod/extra.wad", "E1M1"),
                                    map_entry("Mod/maps/old/keep.wad"), map_entry("__MACOSX/Mod/maps/._Castle.WAD")});
    EXPECT_EQ(maps_in(file), (Names{"CASTLE", "E1M1"}));
    EXPECT_EQ(maps_in(file, {"e1m1"}), Names{"E1M1"});
}

TEST_F(Archives, SayWhyAnEntryCannotBeRead) {
    const auto refusal_after = [&](void (*damage)(ZipEntry&)) {
        ZipEntry entry = map_entry("maps/a.wad");
        damage(entry);
        return refusal(saved({entry}));
    };
    EXPECT_HOLDS(refusal_after([](ZipEntry& entry) { entry.info.flags |= 1; }), "maps/a.wad: is encrypted");
    EXPECT_HOLDS(refusal_after([](ZipEntry& entry) { entry.info.method = 98; }), "PPMd");
    EXPECT_HOLDS(refusal_after([](ZipEntry& entry) { ++entry.crc; }), "CRC");
    EXPECT_HOLDS(refusal_after([](ZipEntry& entry) { entry.size = 10; }), "does not inflate to");
    EXPECT_HOLDS(refusal_after([](ZipEntry& entry) { entry.size = 1 << 30; }), "past the limit");
    write_file(path("a.pk7"), as_bytes("7z\xBC\xAF\x27\x1C"));
    EXPECT_HOLDS(refusal(path("a.pk7")), "7z");
}

TEST_F(Archives, AreRefusedWhereverTheyAreCut) {
    const ByteBuffer whole = zip_bytes({.entries = {map_entry("maps/a.wad")}});
    for (std::size_t size = 4; size < whole.size(); ++size) {
        const SharedBytes part{Bytes(whole).first(size)};
        EXPECT_HOLDS(error_from([&] { parse_zip(part, "a.pk3"); }), "cut short");
    }
}

TEST_F(Archives, HoldMoreThan65535Entries) {
    const Zip zip{.entries = std::vector(70'000, make_zip_entry("a", as_bytes("b")))};
    EXPECT_EQ(parse_zip(share(zip_bytes(zip)), "").entries.size(), 70'000U);
}

TEST_F(Archives, KeepWhatNodesDoesNotBuildAsItIsPacked) {
    ZipEntry locked = map_entry("maps/b.wad");
    locked.info.flags |= 9;
    const std::string file = saved({map_entry("maps/a.wad"), locked});
    EXPECT_EQ(run_cleave({"nodes", file, "--map", "a", "-o", path("a.pk3")}).status, 0);
    EXPECT_EQ(run_cleave({"nodes", file}).status, 2);
    EXPECT_EQ(file_text(file), file_text(path("a.pk3")));
    EXPECT_FALSE(open_input(file).maps.front().bytes("SEGS").empty());
    EXPECT_EQ(as_text(Archive(file).zip().entries[1].packed.bytes()), as_text(locked.packed.bytes()));
}

TEST_F(Archives, TurnIntoWhatTheOutputIsCalled) {
    const std::string file = saved({map_entry("maps/e2m3.wad"), make_zip_entry("docs/read.txt", as_bytes("hello"))});
    ASSERT_EQ(run_cleave({"nodes", file, "-o", path("tree/")}).status, 0);
    EXPECT_EQ(file_text(path("tree/docs/read.txt")), "hello");
    ASSERT_EQ(run_cleave({"nodes", path("tree")}).status, 0);
    for (const char* output : {"tree/out.pk3", "tree/out.pk3", "out.wad"}) {
        ASSERT_EQ(run_cleave({"nodes", path("tree"), "-o", path(output)}).status, 0);
        EXPECT_EQ(maps_in(path(output)), Names{"E2M3"});
    }
    EXPECT_EQ(Archive(path("tree/out.pk3")).members().size(), 2U);
    EXPECT_EQ(Archive(path("out.wad")).container(), Container::wad);
}

TEST_F(Archives, NeverPlaceAFileOutsideTheOutput) {
    make_folder(path("out"));
    std::filesystem::create_directory_symlink(path(""), path("out/link"));
    for (const std::string& name : Names{"../stray", "a\\..\\..\\stray", path("stray"), "link/stray"}) {
        const std::string file = saved({map_entry("maps/a.wad"), make_zip_entry(name, as_bytes("x"))});
        EXPECT_HOLDS(run_cleave({"nodes", file, "-o", path("out")}).err, "leads out of");
        EXPECT_FALSE(std::filesystem::exists(path("stray")) || std::filesystem::exists(path("out/maps")));
    }
}

TEST_F(Archives, SortLumpsByFolderAndReportTheDamagedOnesThatAreUsed) {
    ZipEntry damaged = make_zip_entry("sprites/vile^1.lmp", as_bytes("x"));
    ++damaged.crc;
    const LoadOrder files =
        LoadOrder::of({open_archive(saved({make_zip_entry("flats/wet/Long_Pool.lmp", as_bytes("f")), damaged}))});
    EXPECT_EQ(as_text(files.find("LONG_POO", Namespace::flats)->bytes()), "f");
    EXPECT_EQ(as_text(files.find_path("FLATS/wet/long_pool.lmp")->bytes()), "f");
    EXPECT_EQ(files.find("LONG_POO"), nullptr);
    EXPECT_TRUE(files.failures().empty());
    EXPECT_TRUE(files.find("VILE\\1", Namespace::sprites)->bytes().empty());
    EXPECT_EQ(files.failures().size(), 1U);
}

std::string decoded(std::string_view bytes) {
    return decode_text(as_bytes(bytes));
}

TEST(DecodeText, ReadsUtf8AndUtf16AndLatin1) {
    using namespace std::string_view_literals;
    EXPECT_EQ(decoded("é🚪\r\n"), "é🚪\n");
    EXPECT_EQ(decoded("\xEF\xBB\xBFé🚪\r"), "é🚪\n");
    EXPECT_EQ(decoded("\xFF\xFE\xE9\0\x3D\xD8\xAA\xDE\r\0\n\0"sv), "é🚪\n");
    EXPECT_EQ(decoded("\xFE\xFF\0\xE9\xD8\x3D\xDE\xAA\0\n"sv), "é🚪\n");
    EXPECT_EQ(decoded("\xE9\xFF"), "éÿ");
    EXPECT_EQ(decoded("\xC0\xA1"), "À¡") << "as UTF-8 it would be overlong";
}

TEST(DecodeText, DropsTheLastCharacterOfUtf16ThatIsCutShort) {
    const std::string_view whole("\xFF\xFEz\0\x3D\xD8\xAA\xDE", 8);
    for (std::size_t size = 4; size < whole.size(); ++size) EXPECT_EQ(decoded(whole.substr(0, size)), "z") << size;
}

MapInfo info_from(const std::vector<std::pair<LumpName, std::string>>& lumps) {
    Wad wad;
    for (const auto& [name, text] : lumps) wad.lumps.push_back(make_lump(name, bytes_of(text)));
    return MapInfos(load_order_of({wad})).of("MAP02");
}

TEST(MapInfo, IsTheSameInEverySyntax) {
    for (const char* text : {
             "; Hexen's\rmap 2 \"Caf\xE9\"\rsky2 SKY1 0\rsky1 night 0\rmap 3 \"Other\"\rsky1 DAY 0",
             ("defaultmap\r\nsky1 NIGHT 0\r\nclusterdef 1\r\nexittext \"map MAP02 x\"\r\n"
              "map map02 lookup NAME\r\ncluster 1"),
             "\xEF\xBB\xBFMAP MAP02 \"$name\"{/* sky1 = A */Sky1=\"Night\",0.5}skill x{sky1=B}",
             "map MAP02\n{\nlevelname = \"Café\" // so\nskytexture = \"NIGHT\"\n}",
             "include \"more\"",
         }) {
        EXPECT_EQ(info_from({{"MAPINFO", text},
                             {"MORE", "include more\nmap MAP02 Café { sky1 = NIGHT }"},
                             {"LANGUAGE", "[enu default]\nNAME = \"Ca\" \"fé\";\n[fr]\nNAME = \"Non\";"}}),
                  (MapInfo{"Café", "NIGHT"}))
            << text;
    }
}

TEST(MapInfo, SaysWhereExitsLead) {
    for (const char* text :
         {"map 2 \"\"\nnext 5\nsecretnext attic", "map MAP02 { next = \"map05\" nextsecret = \"ATTIC\" }"}) {
        EXPECT_EQ(info_from({{"MAPINFO", text}}), (MapInfo{.next = "MAP05", .secret_next = "ATTIC"})) << text;
    }
}

TEST(MapInfo, PrefersZMapInfo) {
    EXPECT_EQ(info_from({{"ZMAPINFO", "map MAP02 Z {}"},
                         {"MAPINFO", "map MAP02 M { sky1 = M }"},
                         {"UMAPINFO", "map MAP02 { levelname = \"U\" }"}}),
              (MapInfo{"Z", ""}));
}

TEST_F(Archives, GiveInfoTheirTitlesAndSkies) {
    const std::string file = saved(
        {map_entry("maps/a.wad"), make_zip_entry("zmapinfo.txt", as_bytes("map a \"The Keep\" { sky1 = DUSK }"))});
    EXPECT_HOLDS(run_cleave({"info", file}).out, "The Keep");
    EXPECT_HOLDS(run_cleave({"info", file, "--json"}).out, "DUSK");
}

}  // namespace
}  // namespace cleave::detail::test
