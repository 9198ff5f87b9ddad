// Commands and options, as an outside user has them.
#include <gtest/gtest.h>
#include <sched.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include "api/hall.hpp"
#include "cleave/cleave.hpp"

namespace cleave::inline v1 {
namespace {

namespace fs = std::filesystem;
using FileBytes = std::vector<std::uint8_t>;
using FileNames = std::vector<std::string>;

FileBytes bytes_on_disk(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

FileNames names_of(const std::vector<MemoryFile>& files) {
    FileNames names;
    for (const MemoryFile& file : files) names.push_back(file.name);
    return names;
}

template <class Call>
Diagnostic refusal_of(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    return {.message = "nothing was thrown"};
}

class LibraryCommand : public testing::Test {
protected:
    LibraryCommand() { fs::create_directories(folder); }
    ~LibraryCommand() override { fs::remove_all(folder); }

    const fs::path folder =
        testing::TempDir() + "cleave-commands-" + testing::UnitTest::GetInstance()->current_test_info()->name();
    const FileBytes wad = build_wad(Map(pillared_hall(2))).bytes;
    const File file = File::from_bytes(wad, "hall.wad", {.search_for_iwad = false});
    const Map map = file.map("MAP01");
};

TEST_F(LibraryCommand, GivesTheSameFilesInMemoryAsInAFolder) {
    const std::vector<Command> commands = {
        NodesCommand{.lumps = {.format = NodeFormat::xgln}},
        MeshCommand{.output = "hall.gltf"},
        MeshCommand{.output = "models/", .format = MeshCommand::Format::stl},
        CheckCommand{.report = "hall.html", .fix = true, .output = "mended.wad"},
        MeshCommand{.output = "models.zip", .format = MeshCommand::Format::obj},
        LaserCommand{.output = "wood"},
        LaserCommand{.output = "wood.zip"},
        RenderCommand{.output = "hall.png", .view = {.width = 64, .height = 40}, .steps = 2},
        PlotCommand{.output = "plan.svg"},
        ConvertCommand{.output = "text.wad"},
        ZdbspCommand{}};
    for (const Command& command : commands) {
        SCOPED_TRACE(command.index());
        const Sink memory = Sink::memory();
        const Report report = run(file, command, memory);
        ASSERT_NE(report.status, Report::Status::failed) << to_string(report.diagnostics.front());
        EXPECT_FALSE(report.files.empty());
        EXPECT_EQ(report.files, names_of(memory.files()));
        EXPECT_EQ(run(file, command, Sink::folder((folder / "new").string())).status, report.status);
        for (const MemoryFile& made : memory.files())
            EXPECT_EQ(made.bytes, bytes_on_disk(folder / "new" / made.name)) << made.name;
    }
}

TEST_F(LibraryCommand, NeverTakesAFileOnDiskForAnInputInMemoryOfTheSameName) {
    const std::string path = (folder / "hall.wad").string();
    std::ofstream(path) << "someone else's";
    const Report report = run(File::from_bytes(wad, path), NodesCommand{});
    EXPECT_EQ(report.status, Report::Status::failed);
    EXPECT_EQ(report.diagnostics.at(0).option, "output");
    EXPECT_EQ(fs::file_size(path), 14U);
}

TEST_F(LibraryCommand, LeavesAnInputOnDiskAloneWhenTheSinkIsMemory) {
    const std::string path = (folder / "hall.wad").string();
    std::ofstream(path, std::ios::binary) << std::string(wad.begin(), wad.end());
    const Sink memory = Sink::memory();
    run(File::open(path), NodesCommand{.output = path, .lumps = {.format = NodeFormat::xnod}}, memory);
    EXPECT_EQ(bytes_on_disk(path), wad);
    EXPECT_EQ(describe(File::from_bytes(memory.files().at(0).bytes, "new.wad").map("MAP01")).nodes.at(0).format,
              "xnod");
}

TEST_F(LibraryCommand, GoesOnPastAMapThatFailsInAFolderInMemory) {
    const File mod =
        File::open("mod", {.in_memory = {{"mod/maps/bad.wad", {'P', 'W', 'A', 'D'}}, {"mod/maps/good.wad", wad}}});
    const Sink memory = Sink::memory();
    const Report report = run(mod, NodesCommand{}, memory);
    EXPECT_EQ(report.status, Report::Status::failed);
    EXPECT_EQ(report.diagnostics.at(0).file, "mod/maps/bad.wad");
    EXPECT_TRUE(report.json.at(0).starts_with(R"({"map":"GOOD","built":true)")) << report.json.at(0);
    EXPECT_EQ(report.files, (FileNames{"mod/maps/bad.wad", "mod/maps/good.wad"}));
}

TEST_F(LibraryCommand, FindsAnIwadInMemoryAndByTheEnvironmentThatItIsGiven) {
    const FileBytes empty_iwad = {'I', 'W', 'A', 'D', 0, 0, 0, 0, 12, 0, 0, 0};
    const auto iwad_note = [&](OpenOptions options) {
        options.in_memory.push_back({"games/doom2.wad", empty_iwad});
        const Report report = run(File::from_bytes(wad, "hall.wad", options), CheckCommand{}, Sink::memory());
        const auto note = std::ranges::find(report.diagnostics, "found-iwad", &Diagnostic::code);
        return note != report.diagnostics.end() ? note->message : "";
    };
    const std::vector<std::pair<std::string, std::string>> variables = {{"DOOMWADDIR", "games"}};
    EXPECT_EQ(iwad_note({.environment = variables}), "Took the art from games/doom2.wad");
    EXPECT_EQ(iwad_note({.search_for_iwad = false, .environment = variables}), "");
}

TEST_F(LibraryCommand, ReportsFindingsAsTheFunctionOnOneMapDoes) {
    MapData data = pillared_hall(1);
    data.lines.pop_back();
    const File broken = File::from_bytes(build_wad(Map(data)).bytes, "open.wad", {.search_for_iwad = false});
    const CheckOptions options{.ignore = {"unknown-texture"}, .fatal = {"warning"}};
    const std::vector<Finding> findings = check(broken.map("MAP01"), Art(), options);
    const Report report = run(broken, CheckCommand{options});
    EXPECT_EQ(report.status, Report::Status::found_errors);
    ASSERT_EQ(report.json.size(), findings.size());
    for (std::size_t index = 0; index < findings.size(); ++index) {
        EXPECT_EQ(findings[index].kind, Finding::Kind::error);
        EXPECT_NE(report.json[index].find('"' + findings[index].code + '"'), std::string::npos);
    }
}

TEST_F(LibraryCommand, HasAFunctionOnOneMapThatGivesTheSameBytes) {
    const auto made_by = [&](const Command& command) {
        const Sink memory = Sink::memory();
        run(file, command, memory);
        return memory.files();
    };
    const Art art = Art::for_file(file);
    EXPECT_EQ(plot(map, art, "a.png", {.show = PlotKind::bsp}).file.bytes,
              made_by(PlotCommand{"a.png", {.show = PlotKind::bsp}}).at(0).bytes);
    EXPECT_EQ(export_solid(map, art, "a.3mf").bytes, made_by(MeshCommand{"a.3mf"}).at(0).bytes);
    const std::vector<MemoryFile> model = export_model(map, art, "a.obj", MeshCommand().model);
    EXPECT_EQ(model.back().name, "a.obj");
    EXPECT_EQ(model.back().bytes, made_by(MeshCommand{"a.obj"}).at(1).bytes);
    const Map text = File::from_bytes(made_by(ConvertCommand{"a.wad"}).at(0).bytes, "a.wad").map("MAP01");
    EXPECT_EQ(convert(map, MapFormat::udmf).lumps.at(1).bytes, build_lumps(text).lumps.at(1).bytes);
}

TEST_F(LibraryCommand, FindsTheRouteThatAPlanShows) {
    MapData data = pillared_hall(1);
    EXPECT_EQ(find_route(Map(data), Art()).verdict, Route::Verdict::no_exit);
    data.lines.at(2).special = 11;
    const Route route = find_route(Map(data), Art(), {.skill = 1});
    EXPECT_EQ(route.verdict, Route::Verdict::finishable);
    ASSERT_EQ(route.steps.size(), 2U);
    EXPECT_EQ(route.steps[0].at, data.things[0].at);
    EXPECT_EQ(route.steps[0].line, no_index);
    EXPECT_EQ(route.steps[1].kind, RouteStep::Kind::exit);
    EXPECT_EQ(route.steps[1].line, 2U);
    EXPECT_EQ(plot(Map(data), Art(), "a.svg", {.show = PlotKind::route, .skill = 1}).route.value().text, route.text);
    EXPECT_EQ(refusal_of([&] { find_route(map, Art(), {.skill = 6}); }).option, "skill");
}

TEST_F(LibraryCommand, RepairsAMapThatWasGivenAsArrays) {
    MapData data = pillared_hall(1);
    data.lines.push_back({.from = 0, .to = 0, .front = 0});
    const RepairedMap repaired = repair(Map(data), Art());
    ASSERT_EQ(repaired.repairs.size(), 1U);
    EXPECT_EQ(repaired.repairs[0].lines, std::vector<Index>{8});
    EXPECT_EQ(std::ranges::find(repaired.lumps, "LINEDEFS", &Lump::name)->bytes.size(), 8U * 14);
    EXPECT_TRUE(repair(Map(data), Art(), {.ignore = {repaired.repairs[0].code}}).repairs.empty());
}

TEST_F(LibraryCommand, TracesATileSetInMemory) {
    OpenOptions options;
    for (const auto& entry : fs::directory_iterator(CLEAVE_TILE_SAMPLES "/noah"))
        options.in_memory.push_back({"set/" + entry.path().filename().string(), bytes_on_disk(entry)});
    const std::vector<MemoryFile> traced = trace(File::open("set", options), "1");
    ASSERT_EQ(names_of(traced), FileNames{"map01.bin"});
    EXPECT_EQ(traced[0].bytes, trace(File::open(CLEAVE_TILE_SAMPLES "/noah"), "MAP02").at(0).bytes);
}

TEST_F(LibraryCommand, RefusesAWrongOptionByItsDeclaration) {
    EXPECT_EQ(refusal_of([&] { cut(map, {.kerf = -1}); }).option, "kerf");
    EXPECT_EQ(refusal_of([&] { cut(map, {.thickness = std::nan("")}); }).option, "thickness");
    EXPECT_EQ(refusal_of([&] { render(map, Art(), {.skill = 0}); }).option, "skill");
    EXPECT_EQ(refusal_of([&] { build_mesh(map, Art(), {.things = static_cast<ThingStyle>(9)}); }).option, "things");
    EXPECT_EQ(refusal_of([&] { check(map, Art(), {.ignore = {"no-such-code"}}); }).option, "ignore");
    EXPECT_EQ(refusal_of([&] { run(file, LaserCommand{}); }).option, "output");
    EXPECT_EQ(refusal_of([&] { run(file, InfoCommand{}, Sink::memory(), {.threads = 5000}); }).option, "threads");
}

TEST_F(LibraryCommand, WarnsOfAnOptionThatDoesNothingAndNamesNoFlag) {
    const Report report = run(file, MeshCommand{.output = "a.glb", .solid = {.wall = 2}}, Sink::memory());
    EXPECT_EQ(std::ranges::find(report.diagnostics, "idle-option", &Diagnostic::code)->option, "wall");
    for (const Diagnostic& diagnostic : report.diagnostics)
        EXPECT_EQ(to_string(diagnostic).find("--"), std::string::npos);
}

TEST_F(LibraryCommand, RefusesAValueThatIsNoneOfAnOptionalChoice) {
    EXPECT_EQ(refusal_of([&] { convert(map, static_cast<MapFormat>(9)); }).option, "to");
    const MeshCommand mesh{.output = "m/", .format = static_cast<MeshCommand::Format>(9)};
    EXPECT_EQ(refusal_of([&] { run(file, mesh, Sink::memory()); }).option, "format");
    const ZdbspCommand zdbsp{.gl = static_cast<ZdbspCommand::Gl>(9)};
    EXPECT_EQ(refusal_of([&] { run(file, zdbsp, Sink::memory()); }).option, "gl");
    EXPECT_NE(refusal_of([&] { cut(map, {.preset = "acme"}); }).message.find("acme"), std::string::npos);
}

TEST_F(LibraryCommand, SparesAnIwadThatLiesInTheSinksFolder) {
    FileBytes iwad = wad;
    iwad[0] = 'I';
    const fs::path path = folder / "game.wad";
    std::ofstream(path, std::ios::binary) << std::string(iwad.begin(), iwad.end());
    const NodesCommand command{.lumps = {.format = NodeFormat::xnod}};
    const Report report = run(File::open(path.string()), command, Sink::folder(folder.string()));
    EXPECT_EQ(report.diagnostics.at(0).code, "unsafe-output");
    EXPECT_EQ(bytes_on_disk(path), iwad);
}

TEST_F(LibraryCommand, NamesAFolderInTheSinkHoweverItsPathIsSpelled) {
    for (const auto& [path, written] : {std::pair{"mod/maps/..", "mod/maps/a.wad"}, {"", "mod/maps/a.wad"}}) {
        const File mod = File::open(path, {.in_memory = {{"mod/maps/a.wad", wad}}});
        EXPECT_EQ(run(mod, NodesCommand{}, Sink::memory()).files, FileNames{written}) << path;
    }
}

TEST_F(LibraryCommand, TakesTheNameOfBytesForNoOtherFile) {
    EXPECT_EQ(File::from_bytes(wad, "GAMEMAPS").map_names(), FileNames{"MAP01"});
    const FileBytes iwad = {'I', 'W', 'A', 'D', 0, 0, 0, 0, 12, 0, 0, 0};
    const File named = File::from_bytes(wad, "doom2.wad", {.iwad = "doom2.wad", .in_memory = {{"doom2.wad", iwad}}});
    EXPECT_EQ(named.map_names(), FileNames{"MAP01"});
    const std::string absent = (folder / "doom2.wad").string();
    EXPECT_EQ(refusal_of([&] { File::from_bytes(wad, absent, {.iwad = absent}); }).file, absent);
}

TEST_F(LibraryCommand, KeepsAFolderInMemoryApartFromOneOnDisk) {
    const std::string path = CLEAVE_TILE_SAMPLES "/noah";
    EXPECT_EQ(File::open(path, {.in_memory = {{path + "/maps/own.wad", wad}}}).map_names(), FileNames{"OWN"});
}

TEST_F(LibraryCommand, NamesTheOptionOfAnOutputThatItRefuses) {
    const auto refused = [&](const Command& command) { return run(file, command, Sink::memory()).diagnostics.at(0); };
    EXPECT_EQ(refused(CheckCommand{.report = "page.wad"}).option, "report");
    EXPECT_EQ(refused(CheckCommand{.report = "pages/"}).code, "cannot-write");
    EXPECT_EQ(refused(ConvertCommand{.output = "."}).code, "cannot-write");
}

TEST(LibraryOption, ReadsBackEveryValueThatItDeclares) {
    for (CommandInfo& info : list_commands()) {
        OpenOptions open;
        Control control;
        std::set<std::string_view> names;
        for (const Option& option : list_options(info.defaults, open, control)) {
            SCOPED_TRACE(std::string(info.name) + " " + std::string(option.name));
            EXPECT_TRUE(names.insert(option.name).second);
            EXPECT_FALSE(option.help.empty());
            std::vector<std::string> values(option.choices.begin(), option.choices.end());
            if (option.type == Option::Type::flag) values = {"true", "false"};
            EXPECT_TRUE(option.get() == option.initial || option.type == Option::Type::flag);
            if (!option.initial.empty()) values.push_back(option.initial);
            for (const std::string& value : values) {
                option.set(value);
                EXPECT_EQ(option.get(), value);
            }
            if (option.type != Option::Type::integer && option.type != Option::Type::number) continue;
            const auto most = static_cast<long>(option.most);
            option.set(std::to_string(most));
            EXPECT_EQ(refusal_of([&] { option.set(std::to_string(most + 1)); }).option, option.name);
            EXPECT_EQ(std::stod(option.get()), option.most);
        }
    }
}

std::ptrdiff_t threads_alive() {
    return std::distance(fs::directory_iterator("/proc/self/task"), {});
}

TEST(LibraryGuest, ReportsProgressWithOneThreadAndStartsNoOther) {
    const std::ptrdiff_t before = threads_alive();
    std::stop_source stopper;
    const auto stop_once_begun = [&](double fraction) {
        EXPECT_EQ(threads_alive(), before);
        if (fraction > 0) stopper.request_stop();
    };
    const Control control{.threads = 1, .progress = stop_once_begun, .stop = stopper.get_token()};
    EXPECT_EQ(refusal_of([&] { build_nodes(Map(pillared_hall(120)), {.smallest = true}, control); }).code, "cancelled");
}

TEST(LibraryGuest, LeavesTheCallersProcessorsAsTheyAre) {
    const auto processors = [] {
        cpu_set_t set;
        sched_getaffinity(0, sizeof set, &set);
        return CPU_COUNT(&set);
    };
    const int before = processors();
    build_nodes(Map(pillared_hall(60)), {}, {.progress = [&](double) { EXPECT_EQ(processors(), before); }});
}

}  // namespace
}  // namespace cleave::inline v1
