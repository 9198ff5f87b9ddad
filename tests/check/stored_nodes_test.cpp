#include <gtest/gtest.h>

#include "check/check_level.hpp"
#include "formats/read_level.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/rebuild_map.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

Wad built(const Level& level, NodeFormat format = NodeFormat::vanilla) {
    const Wad wad = wad_of(level);
    ThreadPool pool(1);
    return {.lumps = rebuild_map(find_maps(wad).front(), with_format({}, format), pool).lumps};
}

// Those about nodes and limits.
Findings found_in(const Wad& wad, Target target = Target::any) {
    const MapLumps map = find_maps(wad).front();
    Findings findings = check_level(read_level(map), Art(), &map, {.target = target});
    std::erase_if(findings, [](const Finding& each) {
        return !each.code.name().ends_with("nodes") && each.code != "engine-limit";
    });
    return findings;
}

std::string codes_in(const Wad& wad, Target target = Target::any) {
    std::string codes;
    for (const Finding& finding : found_in(wad, target)) codes.append(finding.code.name()).append(";");
    return codes;
}

Level hall_with_platform(double platform_right = 128) {
    Sketch sketch;
    sketch.island(sketch.room(box(0, 0, 256, 256)), box(64, 64, platform_right, 128), {.floor = 64});
    sketch.thing({32, 32});
    return sketch.level;
}

TEST(StoredNodes, ThatFitAreNoFinding) {
    for (const NodeFormat format : {NodeFormat::vanilla, NodeFormat::xgl3}) {
        EXPECT_EQ(codes_in(built(random_level({.jitter = 0.2, .diagonals = 0.3}, 1), format)), "");
    }
}

TEST(StoredNodes, AreStaleOnceAVertexHasMoved) {
    Wad wad = built(hall_with_platform(), NodeFormat::xnod);
    replace_lump(wad, "VERTEXES", lump_bytes(wad_of(hall_with_platform(160)), "VERTEXES"));
    EXPECT_EQ(codes_in(wad), "stale-nodes;");
}

TEST(StoredNodes, MayBeAbsentOrDamaged) {
    EXPECT_EQ(codes_in(wad_of(hall_with_platform())), "no-nodes;");
    Wad wad = built(hall_with_platform());
    replace_lump(wad, "SEGS", ByteBuffer(12));
    EXPECT_EQ(codes_in(wad), "damaged-nodes;");
}

TEST(StoredNodes, WithAMovedPartitionPutAPlaceInTheWrongSector) {
    Wad wad = built(hall_with_platform());
    ByteBuffer bytes = lump_bytes(wad, "NODES");
    auto first = Records<NodeRecord<std::int16_t, std::uint16_t>>(bytes)[0];
    first.dx = static_cast<std::int16_t>(-first.dx);
    first.dy = static_cast<std::int16_t>(-first.dy);
    std::memcpy(bytes.data(), &first, sizeof first);
    replace_lump(wad, "NODES", bytes);
    const Findings findings = found_in(wad);
    ASSERT_FALSE(findings.empty());
    EXPECT_EQ(findings.front().code.name(), "wrong-sector-in-nodes");
    EXPECT_EQ(findings.front().kind, FindingKind::error);
}

TEST(EngineLimits, DependOnTheTarget) {
    const Wad extended = built(hall_with_platform(), NodeFormat::xnod);
    EXPECT_EQ(codes_in(extended, Target::vanilla), "engine-limit;");
    EXPECT_EQ(codes_in(extended, Target::limit_removing), "");
    const Wad gl_nodes = built(hall_with_platform(), NodeFormat::xgln);
    EXPECT_EQ(codes_in(gl_nodes, Target::boom), "engine-limit;");
    EXPECT_EQ(codes_in(gl_nodes, Target::zdoom), "");
}

TEST(EngineLimits, Allow64ScrollingWalls) {
    Level level = random_level({}, 1);
    for (std::uint32_t line = 0; line < 64; ++line) level.lines[LineId{line}].special = 48;
    EXPECT_EQ(codes_in(built(level), Target::vanilla), "");
    level.lines[LineId{64}].special = 48;
    EXPECT_EQ(codes_in(built(level), Target::vanilla), "engine-limit;");
}

TEST(CheckCommand, ExitsByWhatIsIgnoredAndWhatIsFatal) {
    const Scratch scratch;
    const std::string path = scratch.path("castle.wad");
    write_wad(wad_of(square_room()), path);
    const auto check = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"check", path, "--ignore", "unknown-texture,unknown-flat"});
        return run_cleave(flags);
    };
    EXPECT_EQ(check({}).status, 0);
    EXPECT_NE(check({}).out.find("MAP01: warning: The map has no nodes"), std::string::npos);
    EXPECT_EQ(check({"--fatal", "warning"}).status, 1);
    EXPECT_EQ(check({"--ignore", "warning"}).out, "");
    const Outcome fatal = check({"--ignore", "warning", "--fatal", "no-nodes", "--json"});
    EXPECT_EQ(fatal.status, 1);
    EXPECT_TRUE(fatal.out.starts_with(R"({"map":"MAP01","code":"no-nodes","kind":"error")")) << fatal.out;
    EXPECT_EQ(check({"--fatal", "no-such-code"}).status, 2);
}

TEST(CheckCommand, KeepsAMapsNameTextInTheReport) {
    const Scratch scratch;
    write_wad(wad_of(square_room("<B>&\"")), scratch.path("a.wad"));
    run_cleave({"check", scratch.path("a.wad"), "--report", scratch.path("a.html")});
    const std::string page = file_text(scratch.path("a.html"));
    EXPECT_NE(page.find("&#60;B&#62;&#38;&#34;"), std::string::npos);
    EXPECT_EQ(page.find("<B>"), std::string::npos);
}

}  // namespace
}  // namespace cleave::detail::test
