// A ZIP where a command would write a folder.
#include <algorithm>
#include <fstream>

#include "archive/zip.hpp"
#include "support/files.hpp"
#include "support/sketch.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

class ZipOutput : public InScratch {
protected:
    ZipOutput() { write_wad(wad_of({square_room("MAP02"), square_room("MAP01")}), std::string("in.wad")); }

    static Outcome run_to(Words command, const std::string& output, const Words& more = {}) {
        command.insert(command.end(), {"-o", output});
        command.insert(command.end(), more.begin(), more.end());
        return run_cleave(command);
    }

    static Zip zip_at(const std::string& path) { return parse_zip(share(bytes_of(file_text(path))), path); }

    static FileTexts unpacked(const std::string& path) {
        FileTexts files;
        for (const ZipEntry& entry : zip_at(path).entries) files[entry.name] = as_text(unpack(entry, {}).bytes);
        return files;
    }

    static FileTexts visible_files_in(const std::string& folder) {
        FileTexts files;
        for (const auto& [path, text] : all_files_in(folder)) {
            if (std::filesystem::is_regular_file(path) && !path.ends_with(".cleave"))
                files[path.substr(folder.size())] = text;
        }
        return files;
    }

    static void expect_kept(const Words& command, const std::string& path, const std::string& why) {
        const FileTexts before = all_files_in(".");
        const Outcome outcome = run_to(command, path);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(mentions(outcome.err, why));
        EXPECT_TRUE(all_files_in(".") == before);
    }

    const Words laser = {"laser", "in.wad", "--map", "MAP01"};
    const Words mesh = {"mesh", "in.wad", "--format", "obj"};
    const Words solids = {"mesh", "in.wad", "--format", "3mf"};
    const Words trace = {"trace", tile_sample("noah"), "--map", "0-1", "--draw"};
};

TEST_F(ZipOutput, HoldsTheFoldersFilesInOrderOnAnyThreads) {
    for (const Words& command : {laser, mesh, solids, trace}) {
        SCOPED_TRACE(command.front());
        std::filesystem::remove_all("out");
        ASSERT_EQ(run_to(command, "out/").status, 0);
        ASSERT_EQ(run_to(command, "one.zip", {"--threads", "1"}).status, 0);
        ASSERT_EQ(run_to(command, "many.ZiP", {"--threads", "4"}).status, 0);
        EXPECT_TRUE(unpacked("one.zip") == visible_files_in("out/"));
        EXPECT_TRUE(std::ranges::is_sorted(zip_at("one.zip").entries, {}, &ZipEntry::name));
        EXPECT_TRUE(file_text("one.zip") == file_text("many.ZiP"));
    }
}

TEST_F(ZipOutput, NamesFilesAsTheyAreInsideIt) {
    const Outcome traced = run_to(trace, "out.zip", {"--json"});
    EXPECT_TRUE(mentions(traced.out, R"("file":"map01.bin","page":"map01/index.html")"));
    EXPECT_TRUE(mentions(traced.err, "Wrote map00.bin to map01.bin in out.zip: 2 levels"));
    EXPECT_TRUE(mentions(run_to(laser, "out.zip").err, "Open guide.html in out.zip"));
    EXPECT_TRUE(mentions(run_to(mesh, "out.zip", {"--json"}).out, R"("file":"MAP02.obj")"));
    EXPECT_TRUE(mentions(run_to(solids, "out.zip").err, "Wrote MAP01.3mf in out.zip"));
}

TEST_F(ZipOutput, IsAFolderIfItEndsInASlashOrIsOneAlready) {
    ASSERT_EQ(run_to(laser, "wood.zip/").status, 0);
    ASSERT_EQ(run_to(mesh, "wood.zip").status, 0);
    EXPECT_TRUE(std::filesystem::exists("wood.zip/guide.html") && std::filesystem::exists("wood.zip/MAP01.obj"));
}

TEST_F(ZipOutput, ReplacesNoZipButItsOwnAsItWasWritten) {
    const std::string why = "is not a ZIP as cleave wrote it";
    write_zip({.entries = {make_zip_entry("maps/map01.wad", as_bytes(file_text("in.wad")))}}, std::string("maps.zip"));
    for (const Words& command : {laser, mesh, solids, trace}) expect_kept(command, "maps.zip", why);
    expect_kept({"mesh", "maps.zip"}, "maps.zip", "is an input");

    ASSERT_EQ(run_to(mesh, "painted.zip").status, 0);
    Zip painted = zip_at("painted.zip");
    painted.entries.back() = repacked(painted.entries.back(), as_bytes(std::string("paint")));
    write_zip(painted, std::string("painted.zip"));
    expect_kept(mesh, "painted.zip", why);

    std::ofstream("damaged.zip") << "PK";
    expect_kept(laser, "damaged.zip", why);
}

TEST_F(ZipOutput, IsLeftAsItWasIfNothingCanBeMade) {
    ASSERT_EQ(run_to(trace, "out.zip").status, 0);
    // Read as Noah's, a Wolf level's push wall has no slot.
    expect_kept({"trace", tile_sample("wolf"), "--game", "noah", "--map", "1"}, "out.zip", "MAP02: cell (");
}

}  // namespace
}  // namespace cleave::detail::test
