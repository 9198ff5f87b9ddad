// What is wrong with a file and its art, as the library's users are told.
#include <gtest/gtest.h>

#include <algorithm>

#include "cleave/check.hpp"
#include "game/specials/special_names.hpp"
#include "game/textures.hpp"
#include "support/art_wad.hpp"
#include "support/files.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Lumps = std::vector<Lump>;

Lump small_patch(LumpName name) {
    return patch_lump(name, plain_picture(64, 128, 1));
}

Lump raw_flat(LumpName name) {
    return make_lump(name, ByteBuffer(4096, 2));
}

Lump png_lump(LumpName name) {
    return make_lump(name, encode_png(64, 128, std::vector<Rgba>(8192)));
}

Lump info_lump(LumpName name, std::string_view text) {
    return make_lump(name, bytes_of(text));
}

Lumps marked(LumpName start, Lumps lumps, LumpName end) {
    lumps.insert(lumps.begin(), make_lump(start));
    lumps.push_back(make_lump(end));
    return lumps;
}

// A small Doom II, and a PWAD for it.
class FileChecks : public testing::Test {
protected:
    FileChecks() {
        for (const char* name : {"AASHITTY", "WALL", "SKY1", "SKY3", "BFALL1", "BFALL4"}) add_texture(name);
        for (const SwitchPair& pair : original_switches(Game::doom2, false)) {
            add_texture(pair.off);
            add_texture(pair.on);
        }
        iwad.lumps = {palette_lump(),       patch_names_lump({"SOLID"}), textures_lump("TEXTURE1", textures),
                      small_patch("SOLID"), small_patch("TITLEPIC"),     info_lump("D_RUNNIN", "MUS")};
        for (const Lumps& part :
             {wad_of({square_room("MAP01"), square_room("MAP02"), square_room("MAP31")}).lumps,
              marked("S_START", {small_patch("BAR1A0"), small_patch("BAR1B0")}, "S_END"),
              marked("F_START", {raw_flat("FLOOR"), raw_flat("CEILING"), raw_flat("NUKAGE1"), raw_flat("NUKAGE3")},
                     "F_END")})
            iwad.lumps.insert(iwad.lumps.end(), part.begin(), part.end());
    }

    void add_texture(const std::string& name, std::int16_t patch = 0) {
        textures.push_back({name, 64, 128, {{.patch = patch}}});
    }
    void remove_texture(const std::string& name) {
        std::erase_if(textures, [&](const Composite& texture) { return texture.name == name; });
    }
    Lumps own_textures(Lumps more = {}) const {
        more.push_back(patch_names_lump({"SOLID", "OWN"}));
        more.push_back(textures_lump("TEXTURE1", textures));
        return more;
    }
    void use(const std::string& old_name, const std::string& name) {
        std::ranges::replace(level.textures.rows, old_name, name);
    }
    void give_special(int special, std::uint32_t line = 0) { level.lines[LineId{line}].special = special; }

    // Such as "error missing-patch", for the file and then its map. `said` gets the messages.
    Words found_in(const Wad& wad, Target target) {
        const Scratch scratch;
        write_wad(iwad, Destination(scratch.path("doom2.wad"), Output()));
        write_wad(wad, Destination(scratch.path("mod.wad"), Output()));
        OpenOptions options = open;
        options.iwad = names_iwad ? scratch.path("doom2.wad") : "";
        const cleave::File file = cleave::File::open(scratch.path("mod.wad"), options);
        const cleave::Art art = cleave::Art::for_file(file);
        const CheckOptions checks{.target = target, .ignore = {"no-nodes", "few-starts", "no-exit"}};
        std::vector<cleave::Finding> findings = cleave::check_file(file, art, checks);
        for (const cleave::Finding& finding : cleave::check(file.map(level.name()), art, checks))
            findings.push_back(finding);
        Words words;
        said.clear();
        for (const cleave::Finding& finding : findings) {
            words.push_back((finding.kind == cleave::Finding::Kind::error ? "error " : "warning ") + finding.code);
            said += finding.lump + ": " + finding.message + "\n";
        }
        return words;
    }
    Words found(const Lumps& more, Target target = Target::vanilla) {
        Wad wad = wad_of(level);
        wad.lumps.insert(wad.lumps.end(), more.begin(), more.end());
        return found_in(wad, target);
    }

    std::vector<Composite> textures;
    Wad iwad{.is_iwad = true};
    Level level = square_room();
    OpenOptions open{.environment = std::vector<std::pair<std::string, std::string>>()};
    bool names_iwad = true;
    std::string said;
};

TEST_F(FileChecks, ATextureAddedToTheGamesListIsNoFault) {
    add_texture("NEW", 1);
    use("WALL", "NEW");
    for (const Target target : {Target::any, Target::vanilla, Target::boom})
        EXPECT_EQ(found(own_textures({small_patch("OWN")}), target), Words{}) << said;
}

TEST_F(FileChecks, AbsentPatchesAreOneFindingThoughNoMapUsesThem) {
    add_texture("NEW1", 1);
    add_texture("NEW2", 1);
    EXPECT_EQ(found(own_textures(), Target::any), Words{"warning missing-patch"});
    EXPECT_EQ(found(own_textures(), Target::boom), Words{"error missing-patch"});
    EXPECT_EQ(found(own_textures()), Words{"error missing-patch"});
    EXPECT_TRUE(said.starts_with("TEXTURE1: "));
    EXPECT_TRUE(mentions(said, "OWN in NEW1, OWN in NEW2"));
}

TEST_F(FileChecks, APatchMayBeInAnIwadThatWasNotNamed) {
    add_texture("NEW", 1);
    names_iwad = false;
    EXPECT_EQ(found(own_textures()), Words{"warning missing-patch"});
    open.search_for_iwad = false;
    EXPECT_EQ(found(own_textures({palette_lump()})), (Words{"warning unknown-flat", "warning unknown-flat"}));
}

TEST_F(FileChecks, BoomFindsNoPatchAmongTheFlats) {
    add_texture("NEW", 1);
    const Lumps lumps = own_textures(marked("FF_START", {small_patch("OWN")}, "F_END"));
    EXPECT_EQ(found(lumps), Words{});
    EXPECT_EQ(found(lumps, Target::boom), Words{"error missing-patch"});
}

TEST_F(FileChecks, OnlyZDoomAddsOneTextureListToAnother) {
    textures.resize(1);
    EXPECT_EQ(found(own_textures(), Target::zdoom), Words{});
    EXPECT_EQ(found(own_textures()),
              (Words{"error missing-game-texture", "error missing-game-texture", "error unknown-texture"}));
    EXPECT_TRUE(mentions(said, "SKY1, SKY3"));
}

TEST_F(FileChecks, AnAbsentSwitchStopsOnlyTheOriginalUnlessAPatchRenamesIt) {
    remove_texture("SW2ZIM");
    EXPECT_EQ(found(own_textures()), Words{"error missing-game-texture"});
    EXPECT_EQ(found(own_textures(), Target::boom), Words{"warning missing-game-texture"});
    EXPECT_EQ(found(own_textures({info_lump("DEHACKED", "Text 6 4\nSW2ZIMWALL\n")})), Words{});
}

TEST_F(FileChecks, AnAnimationThatStartsMustEndLater) {
    EXPECT_EQ(found(marked("FF_START", {raw_flat("NUKAGE1")}, "F_END")), Words{"error bad-animation"});
    EXPECT_EQ(found(marked("FF_START", {raw_flat("NUKAGE1"), raw_flat("NUKAGE3")}, "F_END")), Words{});
    remove_texture("BFALL4");
    EXPECT_EQ(found(own_textures(), Target::boom), Words{"error bad-animation"});
    remove_texture("BFALL1");
    EXPECT_EQ(found(own_textures(), Target::boom), Words{});
}

TEST_F(FileChecks, TheOriginalHoldsOnly64KiBOfSharedColumns) {
    textures.push_back({"WIDE", 576, 128});
    for (std::int16_t x = 0; x < 576; x += 64)
        textures.back().patches.insert(textures.back().patches.end(), 2, {.x = x});
    EXPECT_EQ(found(own_textures()), Words{"error bad-art"});
    textures.back().width = 512;
    EXPECT_EQ(found(own_textures()), Words{});
}

TEST_F(FileChecks, ATextureListThatIsCutShortIsAnError) {
    add_texture("NEW");
    const Lump whole = textures_lump("TEXTURE1", textures);
    EXPECT_EQ(found({{"TEXTURE1", whole.data.slice(0, whole.size() - 40)}}), Words{"error bad-art"});
}

TEST_F(FileChecks, OnlyZDoomReadsTxStart) {
    use("WALL", "NEW");
    const Lumps lumps = marked("TX_START", {small_patch("NEW")}, "TX_END");
    EXPECT_EQ(found(lumps, Target::zdoom), Words{});
    EXPECT_EQ(found(lumps, Target::boom), (Words{"warning unsupported-art", "error unknown-texture"}));
}

TEST_F(FileChecks, APngIsAnErrorWhereTheEngineDrawsIt) {
    add_texture("NEW", 1);
    EXPECT_EQ(found(own_textures({png_lump("OWN")})), Words{"warning unsupported-art"});
    EXPECT_EQ(found({png_lump("TITLEPIC")}), Words{"error unsupported-art"});
    EXPECT_EQ(found(marked("SS_START", {png_lump("BAR1A0")}, "SS_END"), Target::boom), Words{"error unsupported-art"});
    use("WALL", "NEW");
    EXPECT_EQ(found(own_textures({png_lump("OWN")})), (Words{"warning unsupported-art", "error unsupported-art"}));
    EXPECT_EQ(found(own_textures({png_lump("OWN")}), Target::any), Words{});
}

TEST_F(FileChecks, FlatsPlayWithFileOnlyIfTheyExtendTheIwadsRange) {
    use("FLOOR", "NEW");
    EXPECT_EQ(found(marked("FF_START", {raw_flat("NEW")}, "F_END")), Words{});
    EXPECT_EQ(found(marked("F_START", {raw_flat("NEW")}, "F_END")), Words{"warning needs-merge"});
    EXPECT_EQ(found(marked("FF_START", {raw_flat("NEW")}, "FF_END")), Words{"warning needs-merge"});
    EXPECT_TRUE(mentions(said, "-merge"));
    EXPECT_EQ(found(marked("FF_START", {raw_flat("NEW")}, "FF_END"), Target::boom), Words{});
    EXPECT_EQ(found({make_lump("FF_START"), raw_flat("NEW")}, Target::boom), Words{"error bad-art"});
}

TEST_F(FileChecks, ALumpOutsideTheMarkersHidesAFlatFromTheOriginal) {
    EXPECT_EQ(found({raw_flat("FLOOR")}), (Words{"warning bad-art", "error unknown-flat"}));
    EXPECT_EQ(found({raw_flat("FLOOR")}, Target::boom), Words{"warning bad-art"});
}

TEST_F(FileChecks, SomeOfTheSpritesNeedMerge) {
    for (const LumpName start : {"S_START", "SS_START"}) {
        for (const LumpName end : {"S_END", "SS_END"})
            EXPECT_EQ(found(marked(start, {small_patch("BAR1A0")}, end)), Words{"warning needs-merge"}) << said;
    }
    EXPECT_EQ(found(marked("S_START", {small_patch("BAR1A0"), small_patch("BAR1B0")}, "S_END")), Words{});
}

TEST_F(FileChecks, AFrameThatTurnsNeedsEveryRotation) {
    Lumps views = {small_patch("BAR1C1"), small_patch("BAR1C2C8"), small_patch("BAR1C3C7"), small_patch("BAR1C4C6")};
    for (const Target target : {Target::any, Target::vanilla, Target::boom})
        EXPECT_EQ(found(marked("SS_START", views, "SS_END"), target), Words{"error bad-sprite"});
    EXPECT_TRUE(mentions(said, "BAR1 frame C lacks rotation 5"));
    views.push_back(small_patch("BAR1C5"));
    views.push_back(small_patch("NONEA1"));
    EXPECT_EQ(found(marked("SS_START", views, "SS_END"), Target::boom), Words{});
}

TEST_F(FileChecks, OnlyTheOriginalRefusesAGapInFramesOrAFrameOfBothKinds) {
    for (const LumpName name : {"BAR1E0", "BAR1A1"}) {
        EXPECT_EQ(found(marked("SS_START", {small_patch(name)}, "SS_END")), Words{"error bad-sprite"});
        EXPECT_EQ(found(marked("SS_START", {small_patch(name)}, "SS_END"), Target::boom), Words{});
    }
}

TEST_F(FileChecks, ZDoomNeedsOnlyTheEditorsLumpsInOrder) {
    ThreadPool pool(1);
    Wad wad = rebuild_wad(wad_of(level), {}, pool).wad;
    EXPECT_EQ(found_in(wad, Target::vanilla), Words{});
    std::swap(wad.lumps[9], wad.lumps[10]);
    EXPECT_EQ(found_in(wad, Target::boom), Words{"error lump-order"});
    EXPECT_EQ(found_in(wad, Target::any), Words{"warning lump-order"});
    EXPECT_EQ(found_in(wad, Target::zdoom), Words{});
    std::swap(wad.lumps[2], wad.lumps[3]);
    EXPECT_EQ(found_in(wad, Target::zdoom), Words{"error lump-order"});
}

TEST_F(FileChecks, AMapThatIsThereTwiceIsAnError) {
    EXPECT_EQ(found(wad_of(level).lumps, Target::any), Words{"error duplicate-map"});
    EXPECT_TRUE(said.starts_with("MAP01: "));
}

TEST_F(FileChecks, AnAbsentNextMapIsAnErrorIfAnExitLeadsThere) {
    const Lumps info = {info_lump("MAPINFO", "map MAP01 \"A\" { next = \"MAP40\" }")};
    EXPECT_EQ(found(info, Target::any), Words{"warning bad-mapinfo"});
    give_special(doom_line::S1_Exit);
    EXPECT_EQ(found(info, Target::any), Words{"error bad-mapinfo"});
    EXPECT_EQ(found(info, Target::boom), Words{});
    EXPECT_EQ(found({info_lump("UMAPINFO", "map MAP01 { next = \"MAP40\" endcast = true }")}, Target::boom), Words{});
}

TEST_F(FileChecks, ANextMapMayBeGivenByItsWarpNumber) {
    give_special(doom_line::S1_Exit);
    EXPECT_EQ(found({info_lump("MAPINFO", R"(map MAP01 "A" { next = "&wt@02" })")}, Target::any), Words{}) << said;
}

TEST_F(FileChecks, AMapInfoThatIsSharedMayNameTheMapsOfOtherFiles) {
    give_special(doom_line::S1_Exit);
    const Lump info = info_lump("MAPINFO", R"(episode KEEP { } map KEEP "B" { }
        map MAP01 "A" { next = "KEEP" music = "D_NONE" })");
    const Scratch shared;
    open.files = {shared.path("shared.wad")};
    write_wad(Wad{.lumps = {info}}, Destination(open.files.front(), Output()));
    EXPECT_EQ(found({}, Target::any), Words{"warning bad-mapinfo"});
    EXPECT_TRUE(mentions(said, "D_NONE for MAP01"));
}

TEST_F(FileChecks, MapInfoMayNameWhatTheIwadOrTheEngineHas) {
    const Lumps lumps = {info_lump("ZMAPINFO", R"(episode E4M1 { optional }
        map MAP01 "A" { next = "EndGameC" secretnext = "MAP02" sky1 = "BOX" music = "$MUSIC_RUNNIN" }
        map MAP02 "B" { next = EndPic, "CREDIT" sky1 = "SKY1" music = "d_runnin:2" }
        map MAP31 "C" { music = "THEME" })"),
                         info_lump("GLDEFS", "skybox BOX { A B C }"),
                         info_lump("SNDINFO", "$musicalias THEME D_RUNNIN")};
    EXPECT_EQ(found(lumps, Target::any), Words{}) << said;
}

TEST_F(FileChecks, AnAbsentSkyStopsBoomsHeirsAndAnAbsentSongDoesNot) {
    const Lumps info = {info_lump("UMAPINFO", "map MAP01 { skytexture = \"NOSKY\" music = \"D_NONE\" }")};
    EXPECT_EQ(found(info, Target::boom), (Words{"error bad-mapinfo", "warning bad-mapinfo"}));
    EXPECT_TRUE(mentions(said, "D_NONE for MAP01"));
    EXPECT_EQ(found(info, Target::zdoom), (Words{"warning bad-mapinfo", "warning bad-mapinfo"}));
}

TEST_F(FileChecks, AMapThatWasNotChosenIsNeitherAbsentNorJudged) {
    Lumps lumps = wad_of(square_room("KEEP")).lumps;
    lumps.push_back(info_lump("MAPINFO", "map MAP01 \"A\" { next = \"KEEP\" } map KEEP \"B\" { next = \"MOAT\" }"));
    EXPECT_EQ(found(lumps, Target::any), Words{"warning bad-mapinfo"});
    open.maps = {"MAP01"};
    EXPECT_EQ(found(lumps, Target::any), Words{});
}

TEST_F(FileChecks, ASecretExitNeedsASlotOrAMapInfoThatTheTargetReads) {
    give_special(doom_line::S1_Exit_Secret);
    const Lumps info = {info_lump("MAPINFO", "map MAP01 \"A\" { secretnext = \"MAP31\" }")};
    EXPECT_EQ(found({}, Target::any), Words{"warning no-secret-level"});
    EXPECT_EQ(found(info, Target::any), Words{});
    EXPECT_EQ(found(info, Target::boom), Words{"warning no-secret-level"});
    level.origin.map = "MAP15";
    EXPECT_EQ(found({}), Words{});
}

TEST_F(FileChecks, ASecretExitThatIsTheOnlyWayToTheNextMapIsAnError) {
    give_special(doom_line::S1_Exit_Secret);
    EXPECT_EQ(found(wad_of(square_room("MAP02")).lumps), Words{"error no-secret-level"});
    give_special(doom_line::S1_Exit, 1);
    EXPECT_EQ(found(wad_of(square_room("MAP02")).lumps), Words{"warning no-secret-level"});
}

}  // namespace
}  // namespace cleave::detail::test
