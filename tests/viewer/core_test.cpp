#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "commands/verbs/view.hpp"
#include "platform/file.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"
#include "viewer/core/viewer.hpp"
#include "viewer/ui/canvas.hpp"

namespace cleave::detail::test {
namespace {

using Json = nlohmann::json;

// A host with no window. It runs each job at once, and keeps what the viewer has told it.
class TestHost {
public:
    explicit TestHost(ViewerOptions options, const std::string& settings_text = "")
        : options_(std::move(options)), viewer_(options_, open_files(options_), {"test", settings_text}, pool_) {
        frame();
    }

    // One tic later, and again until no job is left.
    void frame(std::vector<InputEvent> input_events = {}) {
        seconds_ += 1.0 / tics_per_second + 1e-9;
        for (FrameInput input{.events = std::move(input_events)};;) {
            input.window = window;
            last = viewer_.frame(seconds_, std::move(input));
            for (const std::string& line : last.events) events.push_back(Json::parse(line));
            if (last.saved_settings) saved_settings = last.saved_settings;
            window.is_fullscreen = last.fullscreen.value_or(window.is_fullscreen);
            if (!runs_jobs || (!last.load && !last.check)) return;
            input = {};
            if (last.load) input.loaded = run_load(options_, *last.load, pool_);
            if (last.check) input.checked = check_open_level(*last.check);
        }
    }
    void finish(const LoadRequest& load) {
        last = viewer_.frame(seconds_, {.window = window, .loaded = run_load(options_, load, pool_)});
    }

    void tap(std::initializer_list<Key> keys, Modifiers modifiers = {}) {
        for (const Key key : keys) frame({KeyDown{key, modifiers}, KeyUp{key}});
    }
    void hold(Key key, int tics) {
        frame({KeyDown{key}});
        for (int tic = 1; tic < tics; ++tic) frame();
        frame({KeyUp{key}});
    }
    // From the level, and back to it.
    void raise_option(int row) {
        tap({Key::escape, Key::down, Key::enter});
        for (int step = 0; step < row; ++step) tap({Key::down});
        tap({Key::right, Key::escape, Key::escape});
    }

    [[nodiscard]] std::vector<Json> named(const std::string& name) const {
        std::vector<Json> found;
        std::ranges::copy_if(events, std::back_inserter(found), [&](const Json& one) { return one["event"] == name; });
        return found;
    }
    [[nodiscard]] const LevelView& level() const { return last.contents.value().level.value(); }

    WindowState window{.size = {640, 480}};
    bool runs_jobs = true;
    FrameOutput last;
    std::vector<Json> events;
    std::optional<std::string> saved_settings;

private:
    ViewerOptions options_;
    ThreadPool pool_{1};
    Viewer viewer_;
    double seconds_ = 100;
};

// The start faces east, and the east wall is an exit switch.
Level room_with_exit(const std::string& name) {
    Sketch sketch;
    sketch.level.origin.map = name;
    sketch.room(box(0, 0, 256, 256));
    sketch.thing({64, 128});
    sketch.line_between({256, 256}, {256, 0}).special = 11;
    return sketch.level;
}

class ViewerCore : public testing::Test {
protected:
    ViewerCore() { save({"MAP01", "MAP02", "MAP03"}); }

    void save(std::initializer_list<const char*> names) {
        std::vector<Level> levels;
        for (const char* name : names) levels.push_back(room_with_exit(name));
        write_wad(wad_of(levels), {path});
    }
    [[nodiscard]] ViewerOptions at_title() const { return {path, {.search_for_iwad = false}}; }
    [[nodiscard]] ViewerOptions in_level(const ViewCommand& command = {}) const {
        return {path, {.maps = {"map01"}, .search_for_iwad = false}, command};
    }

    Scratch scratch;
    std::string path = scratch.path("rooms.wad");
};

constexpr int status_bar_row = 2, fov_row = 3, mouse_speed_row = 4;

TEST_F(ViewerCore, OpensAtTheMenuAndLoadsTheChosenMap) {
    TestHost host(at_title());
    EXPECT_EQ(host.events, (std::vector{Json{{"event", "opened"}, {"driver", "test"}, {"maps", 3}},
                                        Json{{"event", "menu"}, {"on", true}}}));
    EXPECT_FALSE(host.last.contents->level);
    EXPECT_FALSE(host.last.captures_mouse);
    host.tap({Key::enter, Key::down, Key::enter});
    EXPECT_EQ(host.named("loaded").at(0)["map"], "MAP02");
    EXPECT_EQ(host.last.window_title, "rooms.wad MAP02 - cleave");
    EXPECT_TRUE(host.last.captures_mouse);
    EXPECT_EQ(host.level().view.x, 64);
}

TEST_F(ViewerCore, WalksToAnExitAndUsesItWithAKeyOrAClick) {
    TestHost host(in_level());
    for (const Key use : {Key::e, Key::mouse_right}) {
        host.hold(Key::w, 60);
        EXPECT_NEAR(host.level().view.x, 256 - player_radius, 0.1);
        host.tap({use});
        EXPECT_EQ(host.level().view.x, 64);
    }
    EXPECT_EQ(host.named("exit").size(), 2U);
    EXPECT_EQ(host.named("loaded").back()["map"], "MAP03");
}

TEST_F(ViewerCore, ArrowsTurnInFirstPersonButNotOnTheAutomap) {
    TestHost host(in_level());
    host.tap({Key::tab});
    EXPECT_FALSE(host.last.contents->level);
    EXPECT_FALSE(host.last.captures_mouse);
    const float line_end = host.last.contents->overlay.lines.at(0).x;
    host.hold(Key::left, 7);
    EXPECT_GT(host.last.contents->overlay.lines.at(0).x, line_end);
    host.tap({Key::tab});
    EXPECT_EQ(host.level().view.degrees, 0);
    host.hold(Key::left, 7);
    EXPECT_NEAR(host.level().view.degrees, 25, 1e-3);
}

TEST_F(ViewerCore, DraggingPansTheAutomap) {
    TestHost host(in_level());
    host.tap({Key::tab});
    const float line_end = host.last.contents->overlay.lines.at(0).x;
    const PointerMove move{.by = {10, 0}};
    host.frame({move, KeyDown{Key::mouse_left}, move, KeyUp{Key::mouse_left}, move});
    EXPECT_NEAR(host.last.contents->overlay.lines.at(0).x, line_end + 10, 1e-3);
}

TEST_F(ViewerCore, TheMenuStopsTheLevel) {
    TestHost host(in_level());
    host.frame({KeyDown{Key::w}});
    host.tap({Key::escape});
    const double tic = host.level().world_state.tic, x = host.level().view.x;
    host.tap({Key::f, Key::tab, Key::k});
    host.frame({MouseLook{{80, 0}}});
    EXPECT_EQ(host.level().world_state.tic, tic);
    EXPECT_EQ(host.level().view.x, x);
    EXPECT_EQ(host.level().view.degrees, 0);
    host.tap({Key::end, Key::enter});
    EXPECT_TRUE(host.last.quits);
    EXPECT_EQ(host.events.back()["event"], "quit");
}

std::vector<PixelRect> quad_places(const TestHost& host) {
    std::vector<PixelRect> places;
    for (const ScreenQuad& quad : host.last.contents->overlay.quads) places.push_back(quad.to);
    return places;
}

TEST_F(ViewerCore, F1OpensTheListOfKeysFromAnyPage) {
    TestHost by_menu(at_title()), by_key(at_title());
    by_menu.tap({Key::down, Key::down, Key::enter});
    by_key.tap({Key::down, Key::enter});
    EXPECT_NE(quad_places(by_key), quad_places(by_menu));
    by_key.tap({Key::f1});
    EXPECT_EQ(quad_places(by_key), quad_places(by_menu));
}

TEST_F(ViewerCore, LeavesAltAndRepeatsAlone) {
    TestHost host(in_level());
    host.tap({Key::tab, Key::f4}, {.alt = true});
    host.frame({KeyDown{.key = Key::tab, .is_repeat = true}});
    EXPECT_TRUE(host.named("automap").empty() && host.named("names").empty());
    host.tap({Key::enter}, {.alt = true});
    EXPECT_TRUE(host.window.is_fullscreen);
    host.tap({Key::f11});
    EXPECT_FALSE(host.window.is_fullscreen);
}

TEST_F(ViewerCore, KeysSwitchHowTheLevelIsDrawn) {
    TestHost host(in_level());
    host.tap({Key::f6, Key::f7});
    EXPECT_TRUE(host.level().style.is_filtered && host.level().style.is_full_bright);
    host.window.size = {64, 48};
    host.tap({Key::f2});
    EXPECT_FALSE(host.last.contents->level);
    EXPECT_EQ(host.last.contents->software.value().image.width, 64U);
    EXPECT_EQ(host.named("resized").size(), 1U);
}

TEST_F(ViewerCore, AsksForAScreenshotAndReportsIt) {
    TestHost host(in_level());
    host.tap({Key::f12});
    EXPECT_EQ(host.last.screenshot, "MAP01");
    host.frame({ScreenshotResult{"MAP01-001.png"}});
    EXPECT_EQ(host.named("screenshot").at(0)["file"], "MAP01-001.png");
}

TEST_F(ViewerCore, KeepsTheCameraThroughABrokenSaveAndAGoodOne) {
    TestHost host(in_level());
    host.hold(Key::w, 60);
    write_file(path, bytes_of("PWAD"));
    host.frame({FilesChanged{}});
    EXPECT_TRUE(host.last.load_failure);
    EXPECT_GT(host.level().view.x, 200);
    save({"MAP01"});
    host.frame({FilesChanged{}});
    EXPECT_GT(host.named("reloaded").at(0)["x"], 200);
}

TEST_F(ViewerCore, KeepsItsLevelWhenADroppedFileCannotBeShown) {
    TestHost host(in_level());
    host.frame({DropFailure{Error({.file = "notes.txt"}, "is not a WAD")}});
    EXPECT_EQ(host.named("failed").at(0)["text"], "notes.txt: is not a WAD");
    EXPECT_EQ(host.named("failed").at(0)["map"], "MAP01");
    EXPECT_FALSE(host.last.quits);
}

TEST_F(ViewerCore, ReloadsAnotherMapOnceTheStartingMapIsGone) {
    TestHost host(in_level());
    host.tap({Key::page_down});
    save({"MAP03", "MAP02"});
    host.frame({FilesChanged{}});
    EXPECT_TRUE(host.named("failed").empty());
    EXPECT_EQ(host.named("reloaded").at(0)["map"], "MAP02");
}

TEST_F(ViewerCore, OffersTheOtherMapsOnceTheMapOnScreenIsGone) {
    TestHost host(in_level());
    save({"MAP02"});
    host.frame({FilesChanged{}});
    EXPECT_TRUE(host.last.load_failure);
    host.tap({Key::page_down});
    EXPECT_EQ(host.named("loaded").back()["map"], "MAP02");
}

TEST_F(ViewerCore, ThrowsIfTheStartingMapIsAbsentAtTheStart) {
    save({"MAP02"});
    EXPECT_THROW(TestHost{in_level()}, Error);
}

TEST_F(ViewerCore, RunsOneLoadAtATimeAndMergesThoseThatWait) {
    TestHost host(in_level());
    host.runs_jobs = false;
    host.tap({Key::f5});
    const LoadRequest first = host.last.load.value();
    host.tap({Key::f5, Key::page_up});
    EXPECT_FALSE(host.last.load);
    host.finish(first);
    EXPECT_EQ(host.last.load.value().map, "MAP03");
    EXPECT_TRUE(host.last.load->rereads_files);
}

TEST_F(ViewerCore, ThrowsIfTheFirstLevelCannotBeShown) {
    Wad wad = wad_of(room_with_exit("MAP01"));
    replace_lump(wad, "VERTEXES", {});
    write_wad(wad, {path});
    EXPECT_THROW(TestHost{at_title()}, Error);
}

// As version 0.1.0 wrote it, with no value at its default.
constexpr const char* released_settings =
    "field_of_view 110\nmouse_speed 12\ninvert_mouse 1\nalways_run 1\nstatus_bar 0\n";

TEST(SavedSettings, ReadsAllOfTheFirstReleasesFile) {
    EXPECT_EQ(
        SavedSettings(released_settings).with_flags({}),
        (MenuSettings{
            .status_bar = false, .field_of_view = 110, .mouse_speed = 12, .invert_mouse = true, .always_run = true}));
}

TEST(SavedSettings, SkipsDamagedLinesAndClampsValues) {
    EXPECT_EQ(SavedSettings("colour red\n\nmouse_speed\nall_keys 1\nfield_of_view 999\r\nalways_run 7").with_flags({}),
              (MenuSettings{.field_of_view = MenuSettings::max_fov, .always_run = true}));
}

TEST_F(ViewerCore, UsesTheSavedSettings) {
    TestHost host(in_level(), released_settings);
    host.frame({MouseLook{{-100, 10}}});
    EXPECT_NEAR(host.level().view.fov, 110, 1e-9);
    EXPECT_NEAR(host.level().view.degrees, 30, 1e-9);
    EXPECT_NEAR(host.level().view.pitch, 3, 1e-9);
    EXPECT_EQ(host.level().viewport.height, 480);
    EXPECT_FALSE(host.saved_settings);
}

TEST_F(ViewerCore, AFlagWinsOverASavedSettingAndIsNotSaved) {
    TestHost host(in_level({.field = 90}), released_settings);
    EXPECT_NEAR(host.level().view.fov, 90, 1e-9);
    host.raise_option(mouse_speed_row);
    host.raise_option(status_bar_row);
    MenuSettings expected = SavedSettings(released_settings).with_flags({});
    expected.mouse_speed = 13;
    expected.status_bar = true;
    EXPECT_EQ(SavedSettings(host.saved_settings.value()).with_flags({}), expected);
    EXPECT_NEAR(host.level().view.fov, 90, 1e-9);

    host.raise_option(fov_row);
    EXPECT_EQ(SavedSettings(*host.saved_settings).with_flags({}).field_of_view, 95);
}

TEST_F(ViewerCore, AClickChangesAndSavesASetting) {
    TestHost host(at_title());
    for (const Vec2 at : {Vec2{160, 110}, Vec2{268, 96}}) {
        const PixelRect pixel = game_screen(host.window.size).pixels({at.x, at.y, 0, 0});
        host.frame({KeyDown{.key = Key::mouse_left, .pointer = {pixel.left, pixel.top}}});
    }
    EXPECT_EQ(SavedSettings(host.saved_settings.value()).with_flags({}).field_of_view, MenuSettings::max_fov);
}

using CodesAndTexts = std::vector<std::pair<std::string, std::string>>;

CodesAndTexts findings_by_f3(const std::string& input, const std::string& map) {
    TestHost host({input, {.maps = {map}, .search_for_iwad = false}});
    host.tap({Key::f3});
    const std::size_t count = host.named("checked").at(0)["findings"];
    for (std::size_t step = 1; step < count; ++step) host.tap({Key::f3});
    CodesAndTexts found;
    for (const Json& finding : host.named("finding")) found.emplace_back(finding["code"], finding["text"]);
    return found;
}

TEST(ViewerFindings, OnTileMapsAreThoseOfTheCheckCommand) {
    std::size_t total = 0;
    for (const char* set : {"wolf", "noah"}) {
        std::map<std::string, CodesAndTexts> by_map{{"MAP01", {}}};
        std::istringstream lines(run_cleave({"check", tile_sample(set), "--json"}).out);
        for (std::string line; std::getline(lines, line); ++total) {
            const Json finding = Json::parse(line);
            by_map[finding["map"]].emplace_back(finding["code"], finding["message"]);
        }
        for (const auto& [map, expected] : by_map)
            EXPECT_EQ(findings_by_f3(tile_sample(set), map), expected) << set << ' ' << map;
    }
    EXPECT_GT(total, 0U);
}

TEST_F(ViewerCore, GoesToTheViewOfAFindingThatHasOne) {
    ThreadPool pool(1);
    PreparedLevel prepared = prepare_level(open_files(in_level()), "MAP01", 3, pool);
    LevelSession session(prepared.open, std::move(prepared.play), {});
    session.set_findings({{.code = "missing-texture", .at = point(256, 128), .view = ViewPosition{point(40, 50), 20}},
                          {.code = "missing-texture", .at = point(256, 128)}});
    session.play.face(0, 30);
    session.go_to_finding(1);
    EXPECT_EQ(session.play.eye(), (Eye{{40, 50}, 41, 20}));
    session.go_to_finding(1);
    EXPECT_GT(session.play.eye().at.x, 64);
}

TEST(KeyHelp, NamesTheBoundKeysInRowsThatFit) {
    const std::vector<MenuRow> rows = key_help();
    const auto keys_for = [&](const std::string& help) {
        const auto row = std::ranges::find(rows, help, &MenuRow::detail);
        return row != rows.end() ? row->name : "";
    };
    EXPECT_EQ(keys_for("Walk"), "W, A, S, D, arrows");
    EXPECT_EQ(keys_for("Full screen"), "F11, Alt+Enter");
    EXPECT_EQ(keys_for("Previous, next finding"), "Shift+F3, F3");
    const ScreenArt art{Art()};
    for (const MenuRow& row : rows) {
        EXPECT_EQ(row.name.find('?'), std::string::npos) << row.detail;
        EXPECT_LE(art.plain_font().width(row.name), 110) << row.name;
    }
}

std::set<std::string> idle_options(const ViewCommand& command) {
    std::set<std::string> options;
    for (const Diagnostic& warning : validate_view(command, "castle.wad", {})) options.insert(warning.option);
    return options;
}

TEST(ViewOptions, WarnOfFlagsThatDoNothing) {
    using Names = std::set<std::string>;
    EXPECT_EQ(idle_options({.view = {.stretch = true}, .fly = true}), Names{"stretch"});
    EXPECT_EQ(idle_options({.view = {.stretch = true}, .fly = true, .timed_frames = 9}), Names{"fly"});
    EXPECT_EQ(idle_options({.view = {.things = false, .skill = 5}}), Names{"skill"});
    EXPECT_THROW(idle_options({.screenshot = "hall.jpg"}), Error);
}

}  // namespace
}  // namespace cleave::detail::test
