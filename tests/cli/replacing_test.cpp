// What an output may replace, and what a rerun may delete.
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <random>

#include "archive/output/file_batch.hpp"
#include "archive/output/write_archive.hpp"
#include "base/progress.hpp"
#include "commands/rebuild_wad.hpp"
#include "support/art_wad.hpp"
#include "support/files.hpp"
#include "support/sketch.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

namespace fs = std::filesystem;

void put_text(const std::string& path, const std::string& text) {
    if (fs::path(path).has_parent_path()) fs::create_directories(fs::path(path).parent_path());
    std::ofstream(path, std::ios::binary) << text;
}

std::string text_of(const Wad& wad) {
    return std::string(as_text(wad_bytes(wad)));
}

std::string zip_of(const FileTexts& files) {
    Zip zip;
    for (const auto& [name, text] : files) zip.entries.push_back(make_zip_entry(name, as_bytes(text)));
    return std::string(as_text(zip_bytes(zip)));
}

Level terraces(int count, const std::string& name = "MAP01") {
    Sketch sketch;
    for (int step = 0; step < count; ++step)
        sketch.room(box(256 * step, 0, 256 * step + 256, 256), {.floor = 16.0 * step, .ceiling = 256});
    sketch.thing({128, 128});
    sketch.level.origin.map = name;
    return sketch.level;
}

Wad as_game(Wad wad) {
    wad.is_iwad = true;
    wad.lumps.push_back(palette_lump());
    return wad;
}

class Replacing : public InScratch {
protected:
    Replacing() {
        put_text("in.wad", text_of(wad_of(terraces(4))));
        put_text("art.wad", text_of(art_wad({{"WALL"}}, {"FLOOR", "CEILING"})));
    }

    static void expect_refused(const Words& command, const std::string& cause) {
        const FileTexts before = all_files_in(".");
        const Outcome outcome = run_cleave(command);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.err, cause));
        EXPECT_TRUE(all_files_in(".") == before);
    }

    static std::string warnings_of(const Words& command) {
        const Outcome outcome = run_cleave(command);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err;
    }
};

struct OutputFlag {
    Words command;        // which ends with the flag
    std::string named;    // what it is given
    std::string written;  // a file that it then writes, if that is another
    enum { other, wad, zip } kind = other;
};

std::vector<OutputFlag> output_flags() {
    const Words mesh = {"mesh", "in.wad", "--iwad", "art.wad", "-o"};
    const Words render = {"render", "in.wad", "--iwad", "art.wad", "--size", "16x10", "-o"};
    return {{{"nodes", "in.wad", "-o"}, "out.tmp", "", OutputFlag::wad},
            {{"nodes", "in.pk3", "-o"}, "out.wad", "", OutputFlag::wad},
            {{"nodes", "in.pk3", "-o"}, "out.pk3", "", OutputFlag::zip},
            {{"nodes", "in.pk3", "-o"}, "out/", "out/notes.txt"},
            {{"convert", "in.wad", "-o"}, "out.wad", "", OutputFlag::wad},
            {{"convert", "wolf", "--map", "0", "--iwad", "art.wad", "-o"}, "out.wad", "", OutputFlag::wad},
            {{"check", "in.wad", "--iwad", "art.wad", "--fix", "-o"}, "out.wad", "", OutputFlag::wad},
            {{"check", "in.wad", "--iwad", "art.wad", "--report"}, "out.html"},
            {{"check", "wolf", "--report"}, "out.html"},
            {{"zdbsp", "in.wad", "-o"}, "out.wad", "", OutputFlag::wad},
            {{"map", "in.wad", "--iwad", "art.wad", "-o"}, "out.svg"},
            {mesh, "out.glb"},
            {mesh, "out.gltf"},
            {mesh, "out.gltf", "out.bin"},
            {mesh, "out.obj", "out.mtl"},
            {mesh, "out.obj", "out_textures/WALL.png"},
            {mesh, "out.stl"},
            {mesh, "out.3mf"},
            {mesh, "out/", "out/MAP01.glb"},
            {render, "out.png"},
            {render, "out/", "out/MAP01.png"},
            {{"render", "in.wad", "--iwad", "art.wad", "--size", "16x10", "--steps", "2", "-o"}, "a.png", "a-0002.png"},
            {{"laser", "in.wad", "--width", "40", "-o"}, "out", "out/sheet-01.svg"},
            {{"trace", "wolf", "--map", "0", "--compat", "-o"}, "out", "out/map00.bin"}};
}

enum class Way { copy, symbolic_link, hard_link, by_name };

class EveryOutput : public Replacing, public testing::WithParamInterface<std::size_t> {
protected:
    EveryOutput() {
        fs::copy(tile_sample("wolf"), "wolf");
        const std::string other_map = text_of(wad_of(terraces(2, "MAP09")));
        valuables = {{"other.wad", other_map},
                     {"game.wad", text_of(as_game(wad_of(terraces(1))))},
                     {"mod.pk3", zip_of({{"maps/map09.wad", other_map}})},
                     {"mod.pk7", "7z\xBC\xAF\x27\x1C and so on"},
                     {"art.wad", file_text("art.wad")},
                     {"in.wad", file_text("in.wad")},
                     {"in.pk3", zip_of({{"maps/map01.wad", file_text("in.wad")}, {"notes.txt", "hello"}})},
                     {"wolf/GAMEMAPS.WL6", file_text("wolf/GAMEMAPS.WL6")}};
    }

    void lay_out(const std::string& victim, Way way) const {
        for (const fs::directory_entry& entry : std::vector(fs::directory_iterator("."), {})) {
            if (entry.path().filename() != "wolf") fs::remove_all(entry);
        }
        for (const auto& [name, contents] : valuables) put_text(name, contents);
        if (way == Way::by_name) return;
        put_text(place, valuables.at(victim));
        if (way != Way::copy) fs::remove(place);
        if (way == Way::symbolic_link) fs::create_symlink(fs::absolute(victim), place);
        if (way == Way::hard_link) fs::create_hard_link(victim, place);
    }

    // Only a WAD replaces a PWAD and only a ZIP a ZIP, and of the inputs only the one that is rebuilt.
    [[nodiscard]] bool may_replace(const std::string& victim, Way way) const {
        const bool is_read =
            way != Way::copy && victim != flag.command[1] && std::ranges::count(flag.command, victim) > 0;
        return flag.kind != OutputFlag::other && !is_read && victim != "game.wad" &&
               (victim.ends_with(".wad") || victim.ends_with(".pk3"));
    }

    void aim_at(const std::string& victim, Way way) {
        SCOPED_TRACE(flag.command[0] + " " + place + " at " + victim + ", way " +
                     std::to_string(static_cast<int>(way)));
        lay_out(victim, way);
        const Words spellings = {victim, "./" + victim, "wolf/../" + victim, fs::absolute(victim)};
        Words words = flag.command;
        words.push_back(way == Way::by_name ? spellings[random() % spellings.size()] : flag.named);
        const Outcome outcome =
            words[0] == "zdbsp" ? run_cleave_zdbsp({words.begin() + 1, words.end()}) : run_cleave(words);
        ASSERT_LT(outcome.status, 128);

        constexpr std::size_t signature = 4;
        const std::size_t kept = may_replace(victim, way) ? signature : std::string::npos;
        EXPECT_TRUE(file_text(way == Way::by_name ? victim : place).substr(0, kept) ==
                    valuables[victim].substr(0, kept));
        for (const auto& [name, contents] : valuables)
            EXPECT_TRUE(file_text(name) == contents || (name == victim && may_replace(victim, way))) << name;
    }

    OutputFlag flag = output_flags()[GetParam()];
    std::string place = flag.written.empty() ? flag.named : flag.written;
    FileTexts valuables;
    std::mt19937 random{static_cast<unsigned>(GetParam())};
};

TEST_P(EveryOutput, LosesNothingOfValue) {
    for (const auto& [victim, text] : valuables) {
        aim_at(victim, Way::copy);
        aim_at(victim, random() % 2 == 0 ? Way::symbolic_link : Way::hard_link);
        if (flag.written.empty()) aim_at(victim, Way::by_name);
    }
}

INSTANTIATE_TEST_SUITE_P(Flags, EveryOutput, testing::Range<std::size_t>(0, output_flags().size()));

TEST_F(Replacing, AnOutputIsOfTheKindThatItsNameSays) {
    expect_refused({"nodes", "in.wad", "-o", "new.pk3"}, "has the name of a ZIP archive");
    expect_refused({"convert", "in.wad", "-o", "new.png"}, "has the name of a picture");
    expect_refused({"check", "in.wad", "--report", "new.wad"}, "has the name of a WAD");
    expect_refused({"laser", "in.wad", "-o", "new.pk3"}, "the output is a folder");
    expect_refused({"check", "in.wad", "--fix", "-o", "both", "--report", "./both"}, "named for both");
}

TEST_F(Replacing, AModelReplacesItsOwnKindThoughThatIsAZip) {
    for (int run = 0; run < 2; ++run) warnings_of({"mesh", "in.wad", "-o", "print.3mf"});
}

TEST_F(Replacing, APictureThatTheRunReadsIsAnInput) {
    put_text("mod/maps/map01.wad", file_text("in.wad"));
    warnings_of({"render", "in.wad", "--iwad", "art.wad", "--size", "16x16", "-o", "mod/shot.png"});
    fs::create_directory("mod/textures");
    fs::copy("mod/shot.png", "mod/textures/wall.png");
    expect_refused({"render", "mod", "--iwad", "art.wad", "-o", "mod/textures/wall.png"}, "is an input");
    warnings_of({"render", "mod", "--iwad", "art.wad", "-o", "mod/shot.png"});
}

TEST_F(Replacing, AnIwadIsRewrittenOnlyWhereItIsNamedAsTheOutput) {
    const std::string game = text_of(as_game(wad_of(terraces(2))));
    put_text("games/game.wad", game);
    expect_refused({"nodes", "games/game.wad"}, "is an IWAD");
    expect_refused({"nodes", "games"}, "is an IWAD");
    put_text("games/mine.wad", text_of(wad_of(terraces(2, "MAP02"))));
    EXPECT_TRUE(mentions(warnings_of({"nodes", "games"}), "game.wad: is an IWAD"));
    EXPECT_TRUE(file_text("games/game.wad") == game);
    warnings_of({"nodes", "games/game.wad", "-o", "games/game.wad"});
    EXPECT_FALSE(lump_bytes(read_wad("games/game.wad"), "NODES").empty());
}

TEST_F(Replacing, NoHintNamesAFileThatExistsAsTheOutput) {
    EXPECT_FALSE(mentions(run_cleave({"nodes", "in.wad", "art.wad"}).err, "-o"));
    EXPECT_TRUE(mentions(run_cleave({"nodes", "in.wad", "new.wad"}).err, "-o new.wad"));
}

TEST_F(Replacing, NamesArePrintedAsTheyAre) {
    EXPECT_TRUE(mentions(warnings_of({"nodes", "in.wad", "-o", "terror.wad"}), "terror.wad"));
}

TEST_F(Replacing, TwoMapsOfOneNameGiveOneFileAndAWarning) {
    put_text("mod/a.wad", text_of(wad_of(terraces(2))));
    put_text("mod/b.wad", text_of(wad_of(terraces(3))));
    for (const Words& command : std::vector<Words>{{"render", "mod", "--iwad", "art.wad", "-o", "out/"},
                                                   {"mesh", "mod", "--iwad", "art.wad", "-o", "out/"},
                                                   {"map", "mod", "--iwad", "art.wad", "-o", "plan.svg"},
                                                   {"laser", "mod", "-o", "wood"},
                                                   {"nodes", "mod", "-o", "mod.pk3"}}) {
        const std::string said = warnings_of(command);
        EXPECT_TRUE(mentions(said, "a.wad") && mentions(said, "b.wad") && !mentions(said, "2 pictures")) << said;
    }
    expect_refused({"nodes", "mod", "-o", "new.wad"}, "b.wad has a map of this name too");
}

TEST_F(Replacing, ModelsWhoseFilesWouldShareANameAreRefused) {
    put_text("two.wad", text_of(wad_of({terraces(2, "A."), terraces(3, "A_252E")})));
    const Outcome outcome = run_cleave({"mesh", "two.wad", "--iwad", "art.wad", "--format", "gltf", "-o", "out/"});
    EXPECT_EQ(outcome.status, 2) << outcome.err;
}

TEST_F(Replacing, AWadOfAnArchivesMapsSaysWhatItLeftOut) {
    Wad with_music = wad_of(terraces(2));
    with_music.lumps.push_back(make_lump("D_RUNNIN", {1}));
    put_text("mod.pk3", zip_of({{"maps/map01.wad", text_of(with_music)}, {"textures/wall.png", "x"}}));
    const std::string said = warnings_of({"nodes", "mod.pk3", "-o", "new.wad"});
    EXPECT_TRUE(mentions(said, "1 other lump of maps/map01.wad, textures/wall.png"));
}

TEST_F(Replacing, PackingFollowsLinkedFoldersButNotRoundAndRound) {
    put_text("mod/maps/map01.wad", file_text("in.wad"));
    put_text("shared/rock/wet.png", "wet");
    fs::create_directory_symlink("../shared", "mod/textures");
    fs::create_directory_symlink("..", "shared/rock/up");
    fs::create_symlink("absent", "mod/gone");
    const std::string said = warnings_of({"nodes", "mod", "-o", "mod.pk3"});
    EXPECT_TRUE(mentions(said, "mod/gone: left out") && mentions(said, "rock/up: left out")) << said;
    Words names;
    for (const ArchivePtr packed = open_archive("mod.pk3"); const Member& member : packed->members())
        names.push_back(member.stored_path);
    EXPECT_EQ(names, (Words{"maps/map01.wad", "textures/rock/wet.png"}));
}

TEST_F(Replacing, UnpackingRefusesTwoDifferentEntriesOfOneName) {
    const auto pack = [&](const std::string& second) {
        write_zip({.entries = {make_zip_entry("maps/map01.wad", read_file("in.wad").bytes),
                               make_zip_entry("a/b.txt", as_bytes("one")), make_zip_entry(".hidden", {}),
                               make_zip_entry("a\\b.txt", as_bytes(second))}},
                  std::string("mod.pk3"));
    };
    pack("two");
    expect_refused({"nodes", "mod.pk3", "-o", "out/"}, "two different entries");
    pack("one");
    EXPECT_TRUE(mentions(warnings_of({"nodes", "mod.pk3", "-o", "out/"}), "hidden files: .hidden"));
}

TEST_F(Replacing, UnpackingKeepsWhatHasBeenEditedSince) {
    put_text(
        "mod.pk3",
        zip_of({{"maps/map01.wad", text_of(as_game(wad_of(terraces(2))))}, {"ZSCRIPT", "old"}, {"gone.txt", "x"}}));
    warnings_of({"nodes", "mod.pk3", "-o", "out/"});
    put_text("out/ZSCRIPT", "newer");
    put_text("mod.pk3", zip_of({{"maps/map01.wad", text_of(as_game(wad_of(terraces(3))))}, {"ZSCRIPT", "old"}}));
    const std::string said = warnings_of({"nodes", "mod.pk3", "-o", "out/"});
    EXPECT_EQ(file_text("out/.replaced/ZSCRIPT.bak"), "newer");
    EXPECT_TRUE(mentions(said, "ZSCRIPT.bak") && mentions(said, "gone.txt") && !mentions(said, "map01")) << said;
}

TEST_F(Replacing, AFoldersMapsAndScriptsAreInputsThoughTheyAreNotRead) {
    for (const char* path : {"mod/maps/map01.wad", "mod/maps/map02.wad"}) put_text(path, file_text("in.wad"));
    put_text("mod/ZSCRIPT", "mine");
    expect_refused({"nodes", "mod", "--map", "MAP01", "-o", "mod/maps/map02.wad"}, "part of the input");
    expect_refused({"check", "mod", "--report", "mod/ZSCRIPT"}, "part of the input");
    warnings_of({"nodes", "mod", "--map", "MAP02", "-o", "mod/maps/map02.wad"});
    EXPECT_EQ(read_wad("mod/maps/map02.wad").lumps.front().name, "MAP01");

    fs::create_directory("dist");
    fs::create_directory_symlink("../dist", "mod/dist");
    for (int run = 0; run < 2; ++run) warnings_of({"nodes", "mod", "-o", "dist/mod.pk3"});
}

TEST_F(Replacing, ALaserRerunDeletesOnlyItsOwnUnchangedFiles) {
    put_text("tall.wad", text_of(wad_of(terraces(8))));
    warnings_of({"laser", "tall.wad", "--layers", "8", "-o", "out"});
    fs::remove("out/layer-05.svg");
    put_text("out/layer-06.svg", "edited");
    put_text("out/layer-01.svg", "edited too");
    put_text("out/sheet-05.svg", "my own");
    const std::string said = warnings_of({"laser", "tall.wad", "--layers", "3", "-o", "out"});
    for (const char* gone : {"out/layer-04.svg", "out/layer-07.svg", "out/layer-08.svg"})
        EXPECT_FALSE(fs::exists(gone));
    EXPECT_EQ(file_text("out/layer-06.svg"), "edited");
    EXPECT_EQ(file_text("out/sheet-05.svg"), "my own");
    EXPECT_EQ(file_text("out/layer-01.svg.bak"), "edited too");
    EXPECT_TRUE(mentions(file_text("out/layer-01.svg"), "<svg"));
    EXPECT_TRUE(mentions(said, "out/layer-06.svg, out/sheet-05.svg") && mentions(said, "layer-01.svg.bak")) << said;

    put_text("mine/sheet-01.svg", "my own");
    expect_refused({"laser", "tall.wad", "-o", "mine"}, "sheet-01.svg: is in the way");
}

TEST_F(Replacing, NumberedPicturesOfAnEarlierRunGoAndAStrangersStay) {
    const Words steps = {"render", "in.wad", "--iwad", "art.wad", "--size", "32x20", "-o", "a.png", "--steps"};
    put_text("a-0009.png", "my own");
    for (const char* count : {"4", "2"}) {
        Words command = steps;
        command.emplace_back(count);
        EXPECT_TRUE(mentions(warnings_of(command), "a-0009.png"));
        EXPECT_EQ(fs::exists("a-0003.png"), *count == '4');
    }
    EXPECT_EQ(file_text("a-0009.png"), "my own");

    const std::string tiles = tile_sample("wolf");
    warnings_of({"trace", tiles, "--map", "MAP02", "--draw", "--compat", "-o", "out"});
    const std::size_t before = all_files_in("out").size();
    put_text("out/map01/6-split-0900.svg", "my own");
    EXPECT_TRUE(mentions(warnings_of({"trace", tiles, "--map", "MAP02", "--draw", "-o", "out"}), "6-split-0900.svg"));
    EXPECT_LT(all_files_in("out").size(), before);
    EXPECT_TRUE(mentions(file_text("out/map01/index.html"), "<h1>MAP02"));
}

TEST_F(Replacing, APaintedTextureIsKeptAndTheOthersFollowTheArt) {
    for (const std::string model : {"a.gltf", "a.obj"})
        warnings_of({"mesh", "in.wad", "--iwad", "art.wad", "-o", model});
    const std::string wall = file_text("a_textures/WALL.png");
    put_text("a_textures/FLOOR.png", "painted");
    put_text("art.wad", text_of(art_wad({{"WALL", 32, 32}}, {"FLOOR", "CEILING"})));
    for (const std::string model : {"a.gltf", "a.obj", "a.gltf"}) {
        EXPECT_TRUE(
            mentions(warnings_of({"mesh", "in.wad", "--iwad", "art.wad", "-o", model}), "a_textures/FLOOR.png"));
        EXPECT_EQ(file_text("a_textures/FLOOR.png"), "painted");
        EXPECT_TRUE(file_text("a_textures/WALL.png") != wall);
    }
}

TEST_F(Replacing, ASaveDuringARebuildInPlaceSurvives) {
    const std::string old = file_text("in.wad");
    std::string newer = old;
    newer[14] ^= 1;
    const std::vector<std::function<void(const std::string&)>> saves = {
        [&](const std::string& path) { put_text(path, newer + "longer"); },
        [&](const std::string& path) { put_text(path, ""); },
        [&](const std::string& path) { write_file(path, as_bytes(newer)); },
        [&](const std::string& path) {
            const auto time = fs::last_write_time(path);
            put_text(path, newer);
            fs::last_write_time(path, time);
        }};
    ThreadPool pool(2);
    for (const std::string input : {"in.wad", "mod", "mod.pk3"}) {
        for (const auto& save : saves) {
            const std::string file = input == "mod" ? "mod/maps/map01.wad" : input;
            put_text(file, input == "mod.pk3" ? zip_of({{"maps/map01.wad", old}}) : old);
            const Input opened = open_input(input);
            save(file);
            const FileTexts saved = all_files_in(".");
            const Destination in_place(input, Output(opened.archive->reader()));
            EXPECT_TRUE(mentions(error_from([&] { rebuild_input(opened, {}, in_place, pool); }), "saved again"));
            EXPECT_TRUE(all_files_in(".") == saved) << input;
        }
    }
}

TEST_F(Replacing, AFileThatShrinksUnderItsReaderGivesAMessage) {
    write_wad({.lumps = {make_lump("A", ByteBuffer(100'000, 1)), make_lump("B", ByteBuffer(100'000, 2))}},
              std::string("big.wad"));
    const Wad lazy = read_wad("big.wad"), eager = read_wad("big.wad", FileReader(FileReader::Loading::eager));
    const Bytes seen = lazy.lumps[0].bytes();
    put_text("big.wad", "");
    EXPECT_EQ(seen.back(), 1);
    EXPECT_THROW(static_cast<void>(lazy.lumps[1].bytes()), FileChanged);
    EXPECT_EQ(eager.lumps[1].bytes()[50'000], 2);
}

TEST_F(Replacing, ARebuildInPlaceKeepsTheFilesAttributes) {
    const bool has_notes = setxattr("in.wad", "user.note", "mine", 4, 0) == 0;
    constexpr gid_t team = 4321;
    const bool has_team = chown("in.wad", 1234, team) == 0;
    fs::permissions("in.wad", fs::perms{0660});
    warnings_of({"nodes", "in.wad"});
    struct stat status {};
    ASSERT_EQ(stat("in.wad", &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0660U);
    EXPECT_TRUE(!has_team || (status.st_uid == 1234 && status.st_gid == team));
    EXPECT_TRUE(!has_notes || getxattr("in.wad", "user.note", nullptr, 0) == 4);
}

TEST_F(Replacing, AFlagThatDoesNothingSaysSo) {
    warnings_of({"convert", "in.wad", "-o", "text.wad"});
    for (const Words& command :
         std::vector<Words>{{"convert", "in.wad", "-o", "a.wad", "--renumber"},
                            {"nodes", "text.wad", "--no-blockmap"},
                            {"map", "in.wad", "-o", "a.svg", "--grid=8"},
                            {"laser", "in.wad", "-o", "a", "--rim=9"},
                            {"mesh", "in.wad", "-o", "a.stl", "--lit"},
                            {"mesh", "in.wad", "-o", "a.glb", "--things=none", "--skill=1"},
                            {"info", tile_sample("wolf"), "--palette=" + tile_sample("palette.pal")}}) {
        const std::string flag = command.back().substr(0, command.back().find('='));
        EXPECT_TRUE(mentions(warnings_of(command), flag + " does nothing"));
        EXPECT_FALSE(mentions(warnings_of({command.begin(), command.end() - 1}), "does nothing"));
    }
}

// These run in a process of their own.
using ReplacingDeathTest = Replacing;

TEST_F(ReplacingDeathTest, CtrlCLeavesNoHiddenFiles) {
    const FileTexts before = all_files_in(".");
    const auto write_until_interrupted = [] {
        defer_interrupts_while_writing();
        const rlimit few_files{64, 64};
        setrlimit(RLIMIT_NOFILE, &few_files);
        try {
            FileBatch batch(std::string("out"));
            for (int file = 0; file < 200; ++file) {
                if (file == 150) std::raise(SIGINT);
                batch.add(std::to_string(file), as_bytes("x"));
            }
            batch.commit();
        } catch (const Cancelled&) {
            std::_Exit(1);
        }
    };
    EXPECT_EXIT(write_until_interrupted(), testing::KilledBySignal(SIGINT), "");
    EXPECT_TRUE(all_files_in(".") == before);
}

TEST_F(ReplacingDeathTest, ATeammatesRebuildLeavesTheFileItsOwners) {
    if (geteuid() != 0) GTEST_SKIP() << "only root can be two users";
    ASSERT_EQ(chown("in.wad", 1234, 4321), 0);
    fs::permissions("in.wad", fs::perms{0666});
    fs::permissions(".", fs::perms::all);
    const auto rebuild_as_teammate = [] {
        if (setgid(5000) != 0 || setuid(5000) != 0) std::_Exit(2);
        ThreadPool pool(1);
        const Input input = open_input("in.wad");
        rebuild_input(input, {}, Destination("in.wad", Output(input.archive->reader())), pool);
        std::_Exit(0);
    };
    EXPECT_EXIT(rebuild_as_teammate(), testing::ExitedWithCode(0), "");
    struct stat status {};
    ASSERT_EQ(stat("in.wad", &status), 0);
    EXPECT_TRUE(status.st_uid == 1234 && status.st_gid == 4321);
    EXPECT_FALSE(lump_bytes(read_wad("in.wad"), "NODES").empty());
    EXPECT_EQ(all_files_in(".").size(), 2U);
}

}  // namespace
}  // namespace cleave::detail::test
