// What is written stays in its folder, holds names only as text, and replaces the old output whole or not at all.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "archive/output/file_batch.hpp"
#include "archive/output/write_archive.hpp"
#include "base/file_name.hpp"
#include "base/text.hpp"
#include "formats/map_lumps.hpp"
#include "formats/read_level.hpp"
#include "support/art_wad.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

namespace fs = std::filesystem;

class SafeOutput : public testing::Test {
protected:
    SafeOutput() { make_folder(out); }

    // One room, with a stray thing for the checker to report. `name` is that of the map and of every texture.
    void save_room(const std::string& name, int side = 256) {
        Sketch sketch;
        sketch.room(box(0, 0, side, 256));
        sketch.thing({128, 128});
        sketch.thing({-128, -128});
        sketch.level.origin.map = name;
        for (std::uint32_t id = 1; id < sketch.level.textures.size(); ++id) sketch.level.textures[TextureId{id}] = name;
        write_wad(wad_of(sketch.level), input);
        write_wad(art_wad({{name}}, {name}), art);
    }

    // `command` is the subcommand, the output's name in `out`, and any more flags.
    Outcome run_into(const Words& command, const std::string& file) {
        const std::string& verb = command[0];
        Words words = {verb, file, verb == "check" ? "--report" : "-o", out + command[1], "--json"};
        if (verb == "mesh" || verb == "render" || verb == "check") words.insert(words.end(), {"--iwad", art});
        words.insert(words.end(), command.begin() + 2, command.end());
        return run_cleave(words);
    }

    // With room for all but one byte of the largest file that the command makes.
    void expect_old_output_kept(const Words& command, const std::string& file) {
        fs::remove_all(out);
        make_folder(out);
        ASSERT_LT(run_into(command, file).status, 2);
        std::size_t largest = 0;
        for (const auto& [path, text] : all_files_in(out)) {
            largest = std::max(largest, text.size());
            if (fs::is_regular_file(path)) write_file(path, as_bytes("old"));
        }
        const FileTexts before = all_files_in(scratch.path(""));
        const Outcome outcome = with_file_size(largest - 1, [&] { return run_into(command, file); });
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.err.find("cannot write: File too large"), std::string::npos) << outcome.err;
        EXPECT_TRUE(all_files_in(scratch.path("")) == before);
    }

    template <class Action>
    static Outcome with_file_size(rlim_t size, Action action) {
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit lowered{size, limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lowered);
        Outcome outcome = action();
        setrlimit(RLIMIT_FSIZE, &limit);
        return outcome;
    }

    Scratch scratch;
    std::string input = scratch.path("in.wad"), art = scratch.path("art.wad"), out = scratch.path("deep/out/");
    std::vector<Words> into_folder = {{"mesh", "", "--format", "glb"}, {"mesh", "", "--format", "gltf"},
                                      {"mesh", "", "--format", "obj"}, {"mesh", "", "--format", "stl"},
                                      {"mesh", "", "--format", "3mf"}, {"render", "", "--size", "32x20"},
                                      {"laser", "", "--width", "60"}};
    std::vector<Words> into_file = {{"nodes", "a.wad"}, {"convert", "udmf.wad"}, {"map", "a.svg"}, {"check", "a.html"}};
};

void expect_plain_lines(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) ASSERT_EQ(line, printable(line));
}

void expect_only_text(const std::string& path, const std::string& bytes) {
    SCOPED_TRACE(path);
    const std::string kind = fs::path(path).extension();
    const auto is_one_of = [&](const Words& kinds) { return std::ranges::find(kinds, kind) != kinds.end(); };
    if (is_one_of({".json", ".gltf"})) {
        EXPECT_TRUE(nlohmann::json::accept(bytes));
    } else if (kind == ".glb") {
        EXPECT_TRUE(nlohmann::json::accept(bytes.substr(20, Records<std::uint32_t>(as_bytes(bytes))[3])));
    } else if (is_one_of({".svg", ".html", ".obj", ".mtl", ".dxf"})) {
        expect_plain_lines(bytes);
        for (const char* raw : {"<Q>", "&Q", "\"Q", "\nQ"}) EXPECT_EQ(bytes.find(raw), std::string::npos) << raw;
    }
}

class AwkwardName : public SafeOutput, public testing::WithParamInterface<const char*> {};

TEST_P(AwkwardName, StaysInTheFolderAndStaysText) {
    save_room(GetParam());
    const FileTexts before = all_files_in(scratch.path(""));
    into_folder.insert(into_folder.end(), into_file.begin(), into_file.end());
    for (const Words& command : into_folder) {
        const Outcome outcome = run_into(command, input);
        EXPECT_LT(outcome.status, 2) << outcome.err;
        expect_plain_lines(outcome.err);
        std::istringstream lines(outcome.out);
        for (std::string line; std::getline(lines, line);) EXPECT_TRUE(nlohmann::json::accept(line)) << line;
    }
    expect_plain_lines(run_cleave({"info", input}).out);
    for (const auto& [path, bytes] : all_files_in(scratch.path(""))) {
        if (before.contains(path)) continue;
        const std::string name = fs::path(path).filename();
        EXPECT_TRUE(path.starts_with(out) && name == printable(name) && !is_special_on_windows(name)) << path;
        expect_only_text(path, bytes);
    }
    const Wad converted = read_wad(out + "udmf.wad");
    const Level level = read_level(find_maps(converted).at(0));
    EXPECT_EQ(level.textures[level.sides[SideId{0}].middle], GetParam());
}

INSTANTIATE_TEST_SUITE_P(Names, AwkwardName,
                         testing::Values("../../Q", "..\\..\\", "/Q", "..", "NUL", "C:Q", "<Q>&Q\"Q", "A\nQ\x1B[2J",
                                         "\xFF\xEF\xBF\xBF\xC2\x9B"));

TEST(FileNames, KnowsWhatWindowsTakesForSomethingElse) {
    for (const char* name : {"con", "Aux.txt", "nul .a.b", "COM1", "a:b", ".. ", "a."})
        EXPECT_TRUE(is_special_on_windows(name)) << name;
    for (const char* name : {"console", "com.txt", "a b.wad"}) EXPECT_FALSE(is_special_on_windows(name)) << name;
}

TEST_F(SafeOutput, FollowsNoLinkOutOfTheFolder) {
    save_room("MAP01");
    into_folder.push_back({"trace", "", "--map", "0", "--draw"});
    make_folder(scratch.path("elsewhere"));
    for (const Words& command : into_folder) {
        const std::string file = command[0] == "trace" ? tile_sample("wolf") : input;
        ASSERT_EQ(run_into(command, file).status, 0);
        const std::vector<fs::directory_entry> entries(fs::directory_iterator(out), {});
        for (const fs::directory_entry& entry : entries) {
            const bool is_folder = entry.is_directory();
            fs::remove_all(entry);
            fs::create_symlink(scratch.path(is_folder ? "elsewhere" : "elsewhere/absent"), entry);
            EXPECT_NE(run_into(command, file).err.find("leads out of"), std::string::npos) << entry;
            EXPECT_TRUE(fs::is_empty(scratch.path("elsewhere"))) << entry;
            fs::remove(entry);
        }
    }
}

TEST_F(SafeOutput, AFullDiskLeavesTheOldOutput) {
    save_room("MAP01");
    for (const Words& command : std::vector<Words>{{"mesh", "a.glb"},
                                                   {"mesh", "a.gltf"},
                                                   {"mesh", "a.obj"},
                                                   {"mesh", "a.3mf"},
                                                   {"laser", ""},
                                                   {"render", "a.png", "--steps", "3"},
                                                   {"nodes", "a.wad"},
                                                   {"convert", "a.wad"}}) {
        SCOPED_TRACE(command[0] + " " + command[1]);
        expect_old_output_kept(command, input);
    }
    expect_old_output_kept({"trace", "", "--map", "0", "--draw"}, tile_sample("wolf"));
    write_zip(
        {.entries = {make_zip_entry("a.txt", as_bytes("new")), make_zip_entry("maps/a.wad", read_file(input).bytes)}},
        scratch.path("in.pk3"));
    expect_old_output_kept({"nodes", ""}, scratch.path("in.pk3"));
}

TEST_F(SafeOutput, AFullDiskLeavesAFileThatIsRebuiltInPlace) {
    save_room("MAP01");
    const FileTexts before = all_files_in(scratch.path(""));
    EXPECT_EQ(with_file_size(fs::file_size(input), [&] { return run_cleave({"nodes", input}); }).status, 2);
    EXPECT_TRUE(all_files_in(scratch.path("")) == before);
}

TEST_F(SafeOutput, ABatchOfMoreFilesThanMayBeOpenIsAllOrNothing) {
    for (const bool commits : {false, true}) {
        {
            FileBatch batch(out);
            for (int file = 0; file < 1100; ++file) batch.add("new/" + std::to_string(file), as_bytes("x"));
            if (commits) batch.commit();
        }
        EXPECT_EQ(all_files_in(out).size(), commits ? 1101U : 0U);
    }
}

// These run in a process of their own.
using SafeOutputDeathTest = SafeOutput;

TEST_F(SafeOutputDeathTest, AKillInMidWriteLeavesTheOldFilesAndNoOthers) {
    if (!fs::exists("/proc/self/fd")) GTEST_SKIP() << "files without names need Linux";
    write_file(out + "a", as_bytes("old"));
    const auto die_writing = [&] {
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        FileBatch batch(out);
        batch.add("a", as_bytes("new"));
        with_file_size(1000, [&] {
            write_file(out + "a", ByteBuffer(2000));
            return Outcome{};
        });
    };
    EXPECT_EXIT(die_writing(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(all_files_in(out), (FileTexts{{out + "a", "old"}}));
}

TEST_F(SafeOutputDeathTest, AReadOnlyFolderIsNamedAsTheCause) {
    write_file(out + "a", as_bytes("old"));
    fs::permissions(out + "a", fs::perms::all);
    fs::permissions(scratch.path(""), fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
    fs::permissions(out, fs::perms{0555});
    const auto write_as_nobody = [&] {
        constexpr uid_t nobody = 65534;  // root may write anywhere
        if (geteuid() == 0 && setuid(nobody) != 0) std::_Exit(2);
        const std::string expected = out + "a: cannot write: Permission denied";
        const bool is_named = error_from([&] { write_file(out + "a", as_bytes("new")); }) == expected &&
                              error_from([&] { FileBatch(out).add("a", as_bytes("new")); }) == expected;
        std::_Exit(is_named ? 0 : 1);
    };
    EXPECT_EXIT(write_as_nobody(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(all_files_in(out), (FileTexts{{out + "a", "old"}}));
    fs::permissions(out, fs::perms::owner_all);
}

}  // namespace
}  // namespace cleave::detail::test
