// As an outside user: nothing here but the public headers.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <functional>
#include <thread>

#include "api/hall.hpp"
#include "cleave/check.hpp"
#include "cleave/laser.hpp"
#include "cleave/mesh.hpp"
#include "cleave/nodes.hpp"
#include "cleave/render.hpp"

namespace cleave::inline v1 {
namespace {

TEST(Api, ANamedIwadSaysWhatTheGameIs) {
    // The same number is an imp in Doom, and nothing in Heretic.
    MapData data = pillared_hall(1);
    data.things.push_back({.at = {160, 160}, .type = 3001});
    const File file = File::from_bytes(build_wad(Map(data)).bytes, "hall.wad");
    const std::string iwad = testing::TempDir() + "cleave-api-heretic.wad";
    using namespace std::string_literals;
    std::ofstream(iwad, std::ios::binary) << "IWAD\1\0\0\0\14\0\0\0\0\0\0\0\0\0\0\0BLASPHEM"s;
    const auto is_unknown = [&](const Art& art) {
        return std::ranges::count(check(file.map("MAP01"), art), "unknown-thing", &Finding::code) > 0;
    };
    EXPECT_FALSE(is_unknown(Art()));
    EXPECT_TRUE(is_unknown(Art::for_file(file, {.iwad = iwad})));
    EXPECT_TRUE(is_unknown(Art::open({iwad})));
    std::filesystem::remove(iwad);
}

std::string refusal_of(const std::function<void()>& call, Error::Kind kind = Error::Kind::bad_input) {
    try {
        call();
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), kind) << error.what();
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return {};
}

Index subsector_at(const Nodes& nodes, Point point) {
    Child child = nodes.root;
    while (!child.is_subsector) {
        const Node& node = nodes.nodes.at(child.index);
        child = node.children[(point.y - node.origin.y) * node.dx < (point.x - node.origin.x) * node.dy ? 0 : 1];
    }
    return child.index;
}

TEST(Library, BuildsCellsThatTileTheFloorAndThatTheNodesLeadTo) {
    const Nodes nodes = build_nodes(Map(pillared_hall(3)), {.minisegs = true});
    double area = 0;
    for (Index index = 0; index < nodes.subsectors.size(); ++index) {
        const Subsector& cell = nodes.subsectors[index];
        Point middle;
        for (Index at = cell.first_seg; at < cell.first_seg + cell.seg_count; ++at) {
            const Seg& seg = nodes.segs.at(at);
            const Point from = nodes.vertices.at(seg.from), to = nodes.vertices.at(seg.to);
            area += (to.x * from.y - from.x * to.y) / 2;
            middle = {middle.x + from.x / cell.seg_count, middle.y + from.y / cell.seg_count};
            EXPECT_TRUE(seg.line != no_index || nodes.segs.at(seg.partner).partner == at);
        }
        EXPECT_EQ(cell.sector, 0U);
        EXPECT_EQ(subsector_at(nodes, middle), index);
    }
    EXPECT_EQ(area, 448 * 448 - 9 * 64 * 64);
}

TEST(Library, ReadsBackTheWadThatItBuilds) {
    for (const int style : {0, 1, 2, 3}) {
        MapData data = pillared_hall(2);
        data.hexen_style = (style & 1) != 0;
        data.udmf = (style & 2) != 0;
        const Map map = File::from_bytes(build_wad(Map(data)).bytes, "hall.wad").map("map01");
        const MapData read = map.data();
        EXPECT_EQ(read.vertices, data.vertices);
        EXPECT_EQ(read.hexen_style, data.hexen_style);
        EXPECT_EQ(read.sides.at(0).middle, "STARTAN2");
        EXPECT_EQ(read.things.at(0).flags, 7);
        EXPECT_EQ(build_wad(Map(read)).bytes, build_wad(map).bytes);
        EXPECT_EQ(build_lumps(map).lumps.at(1).name, data.udmf ? "TEXTMAP" : "THINGS");
    }
}

TEST(Library, NamesWhatIsWrongWithItsInput) {
    const auto refusal_with = [](const std::function<void(MapData&)>& damage) {
        MapData data = pillared_hall(1);
        damage(data);
        return refusal_of([&] { build_wad(Map(data)); });
    };
    EXPECT_EQ(refusal_with([](MapData& data) { data.lines[2].to = 8; }), "MAP01: line 2 names vertex 8 of 8");
    EXPECT_EQ(refusal_with([](MapData& data) { data.lines[2].back = 1; }), "MAP01: line 2 names side 1 of 1");
    EXPECT_EQ(refusal_with([](MapData& data) { data.sectors.clear(); }), "MAP01: side 0 names sector 0 of 0");
    refusal_with([](MapData& data) { data.vertices[0].x = NAN; });
    refusal_with([](MapData& data) { data.vertices[0].x = 0.5; });
    refusal_with([](MapData& data) { data.things[0].at.y = 1e9; });
    refusal_with([](MapData& data) { data.sectors[0].floor = INFINITY; });
    refusal_with([](MapData& data) { data.game = static_cast<Game>(-1); });
    refusal_with([](MapData& data) { data.lines.clear(); });

    const Map map(pillared_hall(1));
    refusal_of([] { File::open("no such file.wad"); });
    refusal_of([] { File::from_bytes({}, "empty.wad"); });
    refusal_of([] { Art::open({"no such file.wad"}); });
    refusal_of([] { to_png({.width = 2, .height = 2, .rgba = {1, 2, 3, 4}}); });
    refusal_of([&] { static_cast<void>(File::from_bytes(build_wad(map).bytes, "hall.wad").map("E1M1")); });
    refusal_of([&] { build_nodes(map, {}, {.threads = ~0U}); });
    refusal_of([&] { build_lumps(map, {.format = static_cast<NodeFormat>(99)}); });
    refusal_of([&] { render(map, {}, {.width = ~0U}); });
    refusal_of([&] { render(map, {}, {.from = Viewpoint{.at = {NAN, 0}}}); });
    refusal_of([&] { cut(map, {.thickness = NAN}); });
    refusal_of([&] { cut(map, {.sheet_width = -1}); });
    refusal_of([&] { cut(map, {.preset = "scissors"}); });
}

TEST(Library, MeshesWhatIsAskedFor) {
    const Mesh mesh = build_mesh(Map(pillared_hall(1)), {}, {.map_units = true, .ceilings = false});
    ASSERT_EQ(mesh.parts.size(), 2U);
    float floor_area = 0;
    for (const MeshPart& part : mesh.parts) {
        EXPECT_EQ(part.texture.rgba.size(), 4U * 64 * part.texture.height);
        for (std::size_t at = 0; at < part.indices.size(); at += 3) {
            const auto corner = [&](std::size_t which) { return part.vertices.at(part.indices[at + which]).position; };
            const auto a = corner(0), b = corner(1), c = corner(2);
            floor_area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
        }
    }
    EXPECT_EQ(floor_area, 192 * 192 - 64 * 64);
}

TEST(Library, FindsAnOpenSector) {
    MapData data = pillared_hall(1);
    const auto has_error = [&] {
        return std::ranges::count(check(Map(data), {}), Finding::Kind::error, &Finding::kind) > 0;
    };
    EXPECT_FALSE(has_error());
    data.lines.erase(data.lines.begin());
    EXPECT_TRUE(has_error());
}

TEST(Library, CutsSheetsAndAGuide) {
    const std::vector<CutFile> files = cut(Map(pillared_hall(1)), {.width = 100});
    for (const std::string name : {"guide.html", "sheet-01.svg"}) {
        const auto file = std::ranges::find(files, name, &CutFile::name);
        ASSERT_NE(file, files.end()) << name;
        EXPECT_EQ(file->bytes.at(0), '<');
    }
}

TEST(Library, DrawsARealMapWithItsOwnArtAfterTheFileIsDropped) {
    if (!std::filesystem::exists(freedoom_path)) GTEST_SKIP() << "Freedoom is not installed";
    const Map map = File::open(freedoom_path).map("MAP01");
    const Art art = Art::for_file(File::open(freedoom_path));
    const Image view = render(map, art, {.width = 64, .height = 40});
    EXPECT_EQ(view.rgba.size(), 4U * 64 * 40);
    EXPECT_NE(view.rgba, render(map, {}, {.width = 64, .height = 40}).rgba);
    EXPECT_EQ(to_png(view).at(1), 'P');
    EXPECT_EQ(build_glb(map, art).at(3), 'F');
    EXPECT_EQ(art.missing(), std::vector<std::string>{});
}

using LongCall = std::function<void(const Map&, const Control&)>;

const std::vector<LongCall> long_calls = {
    [](const Map& map, const Control& control) { build_nodes(map, {.smallest = true}, control); },
    [](const Map& map, const Control& control) { build_wad(map, {.reject = Reject::sight}, control); },
    [](const Map& map, const Control& control) { build_mesh(map, {}, {}, control); },
    [](const Map& map, const Control& control) { check(map, {}, {}, control); },
    [](const Map& map, const Control& control) { render(map, {}, {.width = 64, .height = 40}, control); },
    [](const Map& map, const Control& control) { cut(map, {}, control); },
};

TEST(Library, ReportsRisingProgressOnTheCallersThread) {
    const Map map(pillared_hall(8));
    for (const LongCall& call : long_calls) {
        std::vector<double> reports;
        call(map, {.threads = 2, .progress = [&, caller = std::this_thread::get_id()](double fraction) {
                       EXPECT_EQ(std::this_thread::get_id(), caller);
                       reports.push_back(fraction);
                   }});
        EXPECT_TRUE(std::ranges::is_sorted(reports));
        EXPECT_EQ(reports.at(0), 0);
        EXPECT_EQ(reports.back(), 1);
    }
}

TEST(Library, DoesNothingOnceStopped) {
    std::stop_source source;
    source.request_stop();
    for (const LongCall& call : long_calls) {
        refusal_of([&] { call(Map(pillared_hall(1)), {.stop = source.get_token()}); }, Error::Kind::cancelled);
    }
}

// Left alone, this search of every view in one map would take long.
void search_a_vast_hall(const Control& control) {
    check(Map(pillared_hall(60)), {}, {.views = true}, control);
}

TEST(Library, StopsWithinOneMap) {
    std::stop_source source;
    const auto stop_once_begun = [&](double fraction) {
        if (fraction > 0) source.request_stop();
    };
    refusal_of([&] { search_a_vast_hall({.progress = stop_once_begun, .stop = source.get_token()}); },
               Error::Kind::cancelled);
}

TEST(Library, PassesOnWhatTheProgressFunctionThrows) {
    const auto quit_once_begun = [](double fraction) {
        if (fraction > 0) throw std::logic_error("quit");
    };
    EXPECT_THROW(search_a_vast_hall({.progress = quit_once_begun}), std::logic_error);
}

}  // namespace
}  // namespace cleave::inline v1
