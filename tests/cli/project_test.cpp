// What a team meets: several inputs, baselines, cleave.toml and annotations.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>

#include "cleave/command.hpp"
#include "platform/file.hpp"
#include "support/files.hpp"
#include "support/packers.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

class InProject : public InScratch {
protected:
    InProject() {
        save("clean.wad", 0);
        save("maps/faulty.wad", 2, "MAP02");
    }

    static void put(const std::string& path, std::string_view text) {
        std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
        write_file(path, as_bytes(text));
    }

    // With so many things that no skill has, which is a warning for each.
    static void save(const std::string& path, int faults, const std::string& map = "MAP01") {
        Level level = square_room(map);
        // Names that any IWAD which the search may find has.
        for (std::string& name : std::span(level.textures.rows).subspan(1))
            name = name == "WALL" ? "STARTAN3" : "FLAT1";
        for (int fault = 0; fault < faults; ++fault)
            level.things.rows.insert(level.things.rows.begin(), Thing{.at = point(20 + fault, 20), .type = 2014});
        put(path, as_text(wad_bytes(wad_of(level))));
    }

    // Only those faults count, and they are errors.
    static Outcome gate(Words words) {
        words.insert(words.begin(), {"check", "--ignore", "warning", "--fatal", "unspawned-thing"});
        return run_cleave(words);
    }

    static std::multiset<std::string> files_named(const std::string& json) {
        std::multiset<std::string> files;
        std::istringstream lines(json);
        for (std::string line; std::getline(lines, line);) files.insert(nlohmann::json::parse(line).at("file"));
        return files;
    }
};

TEST_F(InProject, EachFindingNamesItsFileAsItWasNamed) {
    const std::multiset<std::string> twice = {"./maps/faulty.wad", "./maps/faulty.wad"};
    EXPECT_EQ(files_named(gate({"./maps/faulty.wad", "--json"}).out), twice);
    EXPECT_EQ(files_named(gate({"clean.wad", "./maps/faulty.wad", "maps/faulty.wad", "--json"}).out), twice);
    const Outcome text = gate({"clean.wad", "maps/faulty.wad"});
    EXPECT_EQ(text.status, 1);
    EXPECT_TRUE(text.out.starts_with("maps/faulty.wad: MAP02 (")) << text.out;
    EXPECT_TRUE(
        text.out.ends_with("file             map    errors  warnings  tricks\n"
                           "clean.wad        MAP01       0         0       0\n"
                           "maps/faulty.wad  MAP02       2         0       0\n"))
        << text.out;
}

TEST_F(InProject, AFileThatFailsDoesNotStopTheOthers) {
    put("broken.wad", "PWAD");
    const Outcome outcome = gate({"broken.wad", "maps/faulty.wad", "clean.wad", "--report", "all.html"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(mentions(outcome.out, "(failed)"));
    EXPECT_TRUE(mentions(outcome.err, "Checked 2 maps in 2 files: 2 errors"));
    for (const char* map : {"MAP01", "MAP02"}) EXPECT_TRUE(mentions(file_text("all.html"), map));
}

TEST_F(InProject, ANamedMapNeedBeInOnlyOneInput) {
    EXPECT_EQ(gate({"clean.wad", "maps/faulty.wad", "--map", "MAP01"}).status, 0);
    EXPECT_EQ(gate({"clean.wad", "maps/faulty.wad", "--map", "MAP01,MAP02"}).status, 1);
    EXPECT_TRUE(
        mentions(gate({"clean.wad", "maps/faulty.wad", "--map", "MAP01,MAP03"}).err, "no input has a map MAP03"));
}

TEST_F(InProject, AnInputsOwnMapinfoCountsForItAloneAndASharedOneForAll) {
    const auto info = [](const std::string& text) {
        return make_lump("MAPINFO", ByteBuffer(as_bytes(text).begin(), as_bytes(text).end()));
    };
    put("shared.wad", as_text(wad_bytes({.lumps = {info("DoomEdNums { 20001 = Clip }")}})));
    Level level = square_room();
    for (const int type : {20001, 20002}) level.things.add({.at = point(20, type - 19980), .type = type});
    Wad wad = wad_of(level);
    for (const char* path : {"a.wad", "b.wad", "d.wad"}) put(path, as_text(wad_bytes(wad)));
    wad.lumps.push_back(info("DoomEdNums { 20002 = Clip }"));
    put("c.wad", as_text(wad_bytes(wad)));
    const Outcome outcome = run_cleave({"check", "a.wad", "b.wad", "c.wad", "d.wad", "--file", "shared.wad", "--json"});
    std::string unknown;
    std::istringstream lines(outcome.out);
    for (std::string line; std::getline(lines, line);) {
        if (line.find("unknown-thing") != std::string::npos) unknown += line + '\n';
    }
    EXPECT_EQ(files_named(unknown), (std::multiset<std::string>{"a.wad", "b.wad", "d.wad"})) << outcome.out;
}

TEST_F(InProject, SeveralInputsAreRewrittenInPlaceOrIntoAFolder) {
    ASSERT_EQ(run_cleave({"nodes", "clean.wad", "maps/faulty.wad", "-o", "built/"}).status, 0);
    ASSERT_EQ(run_cleave({"nodes", "clean.wad", "-o", "alone/"}).status, 0);
    EXPECT_NE(file_text("built/clean.wad"), file_text("clean.wad"));
    ASSERT_EQ(run_cleave({"nodes", "clean.wad", "maps/faulty.wad"}).status, 0);
    EXPECT_EQ(file_text("built/faulty.wad"), file_text("maps/faulty.wad"));
    EXPECT_EQ(file_text("alone/clean.wad"), file_text("clean.wad"));
    EXPECT_EQ(gate({"clean.wad", "maps/faulty.wad", "--fix", "-o", "fixed/"}).status, 1);
    EXPECT_EQ(all_files_in("fixed").size(), 2U);
}

TEST_F(InProject, NoOutputOfSeveralInputsReplacesAnotherOrAnInput) {
    save("maps/clean.wad", 1);
    std::filesystem::create_directory("links");
    std::filesystem::create_symlink("../maps/faulty.wad", "links/clean.wad");
    const FileTexts before = all_files_in(".");
    for (const Words& words :
         std::vector<Words>{{"nodes", "clean.wad", "maps/faulty.wad", "-o", "one.wad"},
                            {"nodes", "clean.wad", "maps/clean.wad", "-o", "built/"},
                            {"nodes", "clean.wad", "maps", "-o", "maps/"},
                            {"nodes", "clean.wad", "meant-as-output.wad"},
                            {"check", "clean.wad", "maps/faulty.wad", "--fix", "-o", "clean.wad"},
                            {"check", "clean.wad", "maps/faulty.wad", "--report", "maps/faulty.wad"}}) {
        EXPECT_EQ(run_cleave(words).status, 2) << words.back();
        EXPECT_EQ(all_files_in("."), before) << words.back();
    }
    EXPECT_EQ(run_cleave({"nodes", "clean.wad", "maps/faulty.wad", "-o", "links/"}).status, 2);
    EXPECT_EQ(file_text("maps/faulty.wad"), before.at("./maps/faulty.wad"));
}

TEST_F(InProject, TheLibraryTakesSeveralInputsFromMemory) {
    const OpenOptions both{
        .in_memory = {{"a.wad", wad_bytes(wad_of(square_room()))}, {"b.wad", wad_bytes(wad_of(square_room()))}}};
    const Sink sink = Sink::memory();
    const Report report = run({{"a.wad", both, NodesCommand{}}, {"b.wad", {}, NodesCommand{}}}, sink);
    EXPECT_EQ(report.files, (Words{"a.wad", "b.wad"}));
    EXPECT_THROW(run({{"a.wad", both, InfoCommand{}}, {"b.wad", {}, InfoCommand{}}}, sink), v1::Error);
}

TEST_F(InProject, TheTextFoldsManyFindingsOfOneCodeAndJsonDoesNot) {
    save("many.wad", 30);
    const std::string text = gate({"many.wad"}).out;
    EXPECT_EQ(std::ranges::count(text, '\n'), 6);
    EXPECT_TRUE(mentions(text, "MAP01: error: And 25 more"));
    EXPECT_EQ(files_named(gate({"many.wad", "--json"}).out).size(), 30U);
}

TEST_F(InProject, ABaselineHidesOldFindingsFromAnyFolderAndNoNewOne) {
    ASSERT_EQ(gate({"clean.wad", "maps/faulty.wad", "--write-baseline", "known.txt"}).status, 0);
    std::filesystem::current_path("maps");
    const Words again = {"faulty.wad", "--baseline", "../known.txt", "--json"};
    EXPECT_EQ(gate(again).status, 0);
    save("faulty.wad", 1, "MAP02");
    EXPECT_TRUE(mentions(gate(again).err, "accepted 1 finding; 1 entry no longer matches"));
    save("faulty.wad", 3, "MAP02");
    EXPECT_EQ(gate(again).status, 1);
    EXPECT_EQ(files_named(gate(again).out).size(), 1U);
}

TEST_F(InProject, ABaselineFollowsARenamedFileButLendsNothingToASecondOne) {
    ASSERT_EQ(gate({"maps/faulty.wad", "--write-baseline", "known.txt"}).status, 0);
    save("faulty-v2.wad", 2, "MAP02");
    EXPECT_EQ(gate({"faulty-v2.wad", "--baseline", "known.txt"}).status, 0);
    EXPECT_EQ(gate({"faulty-v2.wad", "maps/faulty.wad", "--baseline", "known.txt"}).status, 1);
}

TEST_F(InProject, WritingABaselineKeepsWhatWasNotCheckedAndReplacesNothingElse) {
    ASSERT_EQ(gate({"clean.wad", "maps/faulty.wad", "--write-baseline", "known.txt"}).status, 0);
    const std::string whole = file_text("known.txt");
    put("known.txt", whole + "=======\n");
    EXPECT_TRUE(mentions(gate({"clean.wad", "--baseline", "known.txt"}).err, "known.txt: line 6"));
    ASSERT_EQ(gate({"clean.wad", "--write-baseline", "known.txt"}).status, 0);
    EXPECT_EQ(file_text("known.txt"), whole);
    put("notes.txt", "my notes");
    put("later.txt", "# cleave baseline 2\n");
    const FileTexts before = all_files_in(".");
    for (const char* other : {"notes.txt", "later.txt", "clean.wad", "new.wad"})
        EXPECT_EQ(gate({"clean.wad", "--write-baseline", other}).status, 2) << other;
    EXPECT_EQ(all_files_in("."), before);
}

TEST_F(InProject, WritingABaselineForOneMapKeepsWhatTheFileHasAboutOthers) {
    Wad wad = wad_of({square_room("MAP01"), square_room("MAP01"), square_room("MAP02"), square_room("MAP02")});
    put("twice.wad", as_text(wad_bytes(wad)));
    ASSERT_EQ(gate({"twice.wad", "--write-baseline", "known.txt"}).status, 0);
    const std::string whole = file_text("known.txt");
    ASSERT_TRUE(mentions(whole, "duplicate-map"));
    ASSERT_EQ(gate({"twice.wad", "--map", "MAP01", "--write-baseline", "known.txt"}).status, 0);
    EXPECT_EQ(file_text("known.txt"), whole);
}

TEST_F(InProject, WadsThatAreLoadedOneAtATimeMayEachHaveAMapOfOneName) {
    save("team/ann.wad", 0);
    save("team/bob.wad", 0);
    EXPECT_EQ(gate({"team"}).status, 0);
    EXPECT_TRUE(mentions(run_cleave({"check", "team"}).out, "[duplicate-map]"));
    const ByteBuffer wad = bytes_of(file_text("clean.wad"));
    for (const char* name : {"both.zip", "both.pk3"}) put(name, as_text(zip_of({{"a.wad", wad}, {"b.wad", wad}})));
    put("mod.zip", as_text(zip_of({{"a.wad", wad}, {"maps/map01.wad", wad}})));
    EXPECT_EQ(gate({"both.zip"}).status, 0);
    EXPECT_EQ(gate({"both.pk3"}).status, 1);
    EXPECT_EQ(gate({"mod.zip"}).status, 1);
}

TEST_F(InProject, AMapInfoAnywhereInTheInputIsItsOwn) {
    const ByteBuffer info = bytes_of("episode KEEP { }");
    const ByteBuffer wad = wad_bytes(Wad{.lumps = {make_lump("MAPINFO", info)}});
    save("mod/maps/map01.wad", 0);
    put("mod/info.wad", as_text(wad));
    put("mod.pk3", as_text(zip_of({{"mapinfo.txt", info}, {"maps/map01.wad", bytes_of(file_text("clean.wad"))}})));
    for (const char* input : {"mod", "mod/", "mod.pk3"})
        EXPECT_TRUE(mentions(run_cleave({"check", input}).out, "[bad-mapinfo]")) << input;
}

TEST_F(InProject, SettingsThatWereFoundTakeNoPaletteOrFolderFromOutsideTheirOwn) {
    put("private/key", std::string(768, 'k'));
    std::filesystem::create_directory("maps/art");
    std::filesystem::create_directory_symlink("../private", "maps/link");
    Task task{"maps/faulty.wad", {}, CheckCommand{}};
    for (const char* text : {"palette = '../private/key'", "palette = 'link/key'", "file = ['../private']"}) {
        put("maps/cleave.toml", text);
        EXPECT_TRUE(mentions(run_cleave({"check", task.input}).err, "is outside this file's folder")) << text;
        EXPECT_TRUE(apply_settings(task, {.file = "maps/cleave.toml"})) << text;
    }
    put("maps/cleave.toml", "palette = 'own.pal'\nfile = ['art', '.', '../clean.wad']");
    EXPECT_TRUE(apply_settings(task));
}

TEST_F(InProject, SettingsAreFoundAboveTheInputAndFlagsWin) {
    put("cleave.toml", "\xEF\xBB\xBF# ours\r\ntarget = 'boom'\r\n[check]\r\nignore = [\r\n'unspawned-thing',\r\n]\r\n");
    const Outcome used = run_cleave({"check", "maps/faulty.wad"});
    EXPECT_EQ(used.status, 1);  // Boom needs nodes
    EXPECT_TRUE(used.err.starts_with("Used cleave.toml: target, ignore\n")) << used.err;
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad", "--target", "any"}).status, 0);
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad", "--target", "any", "--fatal", "unspawned-thing"}).status, 1);
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad", "--no-settings"}).status, 0);
    put("maps/cleave.toml", "");
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad"}).status, 0);
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad", "--settings", "cleave.toml"}).status, 1);
    EXPECT_EQ(run_cleave({"check", "maps/faulty.wad", "clean.wad"}).status, 1);
}

TEST_F(InProject, TheSettingsPathsAreFromTheirOwnFolder) {
    put("maps/cleave.toml", "iwad = 'game'\nfile = ['res\\art.wad']\nbaseline = '../known.txt'");
    put("maps/GAME.WAD", "");
    Task task{"maps/faulty.wad", {}, CheckCommand{}};
    ASSERT_TRUE(apply_settings(task));
    EXPECT_EQ(task.open.iwad, "maps/GAME.WAD");
    EXPECT_EQ(task.open.files, Words{"maps/res/art.wad"});
    EXPECT_EQ(std::get<CheckCommand>(task.command).baseline, "maps/../known.txt");
}

TEST_F(InProject, AMistakeInTheSettingsIsNamedWithItsLineAndNothingIsWritten) {
    const std::vector<std::pair<std::string, std::string>> mistakes = {
        {"\ntaget = 'boom'", "line 2: unknown key \"taget\". Did you mean target?"},
        {"target = 'bom'", "line 1: target: \"bom\" is not"},
        {"target = ['boom']", "line 1: target: takes one value"},
        {"\n\ntarget = boom", "line 3: not TOML"},
        {"\xC3\xA9 = 1", "line 1: not TOML"},
        {"[\n", "line 1: not TOML"},
        {"[chek]\nviews = true", "line 1: unknown command [chek]. Did you mean check?"},
        {"[nodes]\nviews = true", "line 2: unknown key \"views\" in [nodes]"},
        {"iwad = '/dev/null'", "not an ordinary file"},
        {"output = 'a.wad'", "may not set it"},
        {"report = 'a.html'", "may not set it"},
        {"check.write-baseline = 'a'", "may not set it"},
        {"[check]\nfix = true", "may not set it"},
        {"[view]\nscreenshot = 'a.png'", "may not set it"},
        {std::string(70'000, ' '), "larger than"},
        {"a = " + std::string(30'000, '['), "line 1: not TOML"}};
    const std::string before = file_text("clean.wad");
    for (const auto& [text, message] : mistakes) {
        put("cleave.toml", text);
        const Outcome outcome = run_cleave({"nodes", "clean.wad"});
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_TRUE(mentions(outcome.err, message));
    }
    EXPECT_EQ(file_text("clean.wad"), before);
    EXPECT_EQ(run_cleave_zdbsp({"clean.wad"}).status, 0);
}

TEST_F(InProject, AnnotationsEscapeNamesAndNoOtherLineIsACommand) {
    save("::error::1,5% ##[x]\n.wad", 1);
    const Outcome outcome = gate({"::error::1,5% ##[x]\n.wad", "absent##[x].wad", "--annotations"});
    std::istringstream lines(outcome.out + outcome.err);
    Words commands;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("::") || line.find("##[") != std::string::npos) commands.push_back(line);
    }
    ASSERT_EQ(commands.size(), 2U) << outcome.out;
    EXPECT_TRUE(
        commands[0].starts_with("::error file=%3A%3Aerror%3A%3A1%2C5%25 ##[x]\\x0A.wad,title=unspawned-thing::"
                                "::error::1,5%25 ##[x]\\x0A.wad: MAP01 (20, 20): "))
        << commands[0];
    EXPECT_TRUE(commands[1].starts_with("::error file=absent##[x].wad,title=cannot-read::")) << commands[1];
}

}  // namespace
}  // namespace cleave::detail::test
