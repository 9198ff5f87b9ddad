// explain_split against the tree that build_nodes gives.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <span>

#include "api/hall.hpp"
#include "cleave/nodes.hpp"

namespace cleave::inline v1 {
namespace {

using SplitReasons = std::multiset<std::string>;

constexpr std::array<NodeOptions, 4> every_kind_of_tree = {
    {{}, {.minisegs = true}, {.smallest = true}, {.minisegs = true, .smallest = true}}};

// A hall of crooked pillars. With `has_loops`, some are self-referencing sectors instead.
MapData crooked_hall(unsigned seed, int across, bool has_loops, double scale = 1) {
    std::mt19937 random(seed);
    MapData data = pillared_hall(across);
    for (std::size_t vertex = 4; vertex < data.vertices.size(); ++vertex) {
        data.vertices[vertex].x += static_cast<double>(random() % 41) - 20;
        data.vertices[vertex].y += static_cast<double>(random() % 41) - 20;
    }
    for (Point& vertex : data.vertices) vertex = {vertex.x * scale, vertex.y * scale};
    data.sectors.push_back(data.sectors.front());
    data.sides.push_back({.sector = 1});
    for (std::size_t first = 4; has_loops && first < data.lines.size(); first += 4) {
        if (random() % 3 != 0) continue;
        for (Line& line : std::span(data.lines).subspan(first, 4)) line.front = line.back = 1;
    }
    return data;
}

// A self-referencing hook round a pocket that no partition can join to a wall of the hall.
MapData hall_with_hook() {
    MapData data{.sides = {{.sector = 0}, {.sector = 1}}, .sectors = {{}, {}}};
    add_square(data, -512, -512, 1024, false);
    const std::vector<Point> hook = {{0, 0},     {0, 300},   {300, 300}, {300, 120}, {150, 120}, {150, 200}, {180, 200},
                                     {180, 150}, {270, 150}, {270, 270}, {30, 270},  {30, 30},   {300, 30},  {300, 0}};
    data.vertices.insert(data.vertices.end(), hook.begin(), hook.end());
    const auto corners = static_cast<Index>(hook.size());
    for (Index corner = 0; corner < corners; ++corner)
        data.lines.push_back({.from = 4 + corner, .to = 4 + (corner + 1) % corners, .front = 1, .back = 1});
    return data;
}

template <class Directed>
double distance_to_left(const Directed& line, Point point) {
    return (line.dx * (point.y - line.origin.y) - line.dy * (point.x - line.origin.x)) / std::hypot(line.dx, line.dy);
}

double length_of_segs(const std::vector<SplitSeg>& segs) {
    double length = 0;
    for (const auto& [from, to] : segs) length += std::hypot(to.x - from.x, to.y - from.y);
    return length;
}

// A line's two sides count once where both are below the child.
double length_of_segs_below(const Nodes& tree, const MapData& data, Child top) {
    std::map<Index, std::vector<std::pair<double, double>>> stretches;
    for (std::vector<Child> open = {top}; !open.empty();) {
        const Child child = open.back();
        open.pop_back();
        if (!child.is_subsector) {
            open.insert(open.end(), tree.nodes[child.index].children.begin(), tree.nodes[child.index].children.end());
            continue;
        }
        const Subsector& subsector = tree.subsectors[child.index];
        for (const Seg& seg : std::span(tree.segs).subspan(subsector.first_seg, subsector.seg_count)) {
            if (seg.line == no_index) continue;
            const Point start = data.vertices[data.lines[seg.line].from];
            const auto along = [&](Index at) {
                return std::hypot(tree.vertices[at].x - start.x, tree.vertices[at].y - start.y);
            };
            stretches[seg.line].emplace_back(std::minmax({along(seg.from), along(seg.to)}));
        }
    }
    double length = 0;
    for (auto& [line, parts] : stretches) {
        std::ranges::sort(parts);
        double reached = 0;
        for (const auto& [from, to] : parts) {
            length += std::max(0.0, to - std::max(from, reached));
            reached = std::max(reached, to);
        }
    }
    return length;
}

void expect_halves_of(const Node& node, const Split& split, const Nodes& tree, const MapData& data) {
    constexpr double slack = 0.02;
    for (const auto& [from, to] : split.right)
        EXPECT_LT(std::max(distance_to_left(node, from), distance_to_left(node, to)), slack);
    for (const auto& [from, to] : split.left)
        EXPECT_GT(std::min(distance_to_left(node, from), distance_to_left(node, to)), -slack);
    EXPECT_NEAR(length_of_segs(split.right), length_of_segs_below(tree, data, node.children[0]), 1);
    EXPECT_NEAR(length_of_segs(split.left), length_of_segs_below(tree, data, node.children[1]), 1);
    for (const SplitCut& cut : split.cuts) {
        const Point from = data.vertices[data.lines.at(cut.line).from], to = data.vertices[data.lines[cut.line].to];
        EXPECT_NEAR(distance_to_left(node, cut.at), 0, slack);
        EXPECT_NEAR(distance_to_left(Node{from, to.x - from.x, to.y - from.y}, cut.at), 0, slack);
    }
}

void expect_choice_of(const Node& node, const Split& split) {
    ASSERT_EQ(std::ranges::count_if(split.candidates, &SplitCandidate::is_chosen), 1);
    const SplitCandidate& chosen = *std::ranges::find_if(split.candidates, &SplitCandidate::is_chosen);
    EXPECT_EQ(std::tuple(chosen.origin.x, chosen.origin.y, chosen.dx, chosen.dy),
              std::tuple(node.origin.x, node.origin.y, node.dx, node.dy));
    EXPECT_EQ(chosen.right, split.right.size());
    EXPECT_EQ(chosen.left, split.left.size());
    EXPECT_EQ(chosen.cuts, split.cuts.size());
    EXPECT_TRUE(std::ranges::is_sorted(split.candidates, {},
                                       [](const SplitCandidate& line) { return line.cost.value_or(INFINITY); }));
    const bool is_by_cost = !split.reason.starts_with("Look-ahead") && !split.reason.starts_with("The search");
    EXPECT_TRUE(!is_by_cost || split.candidates.front().is_chosen) << split.reason;
    for (const SplitCandidate& other : split.candidates) {
        const bool is_collinear = other.dx * node.dy == other.dy * node.dx && distance_to_left(node, other.origin) == 0;
        EXPECT_TRUE(other.is_chosen || (other.cost && !is_collinear));
    }
}

// Of every `step`th node from the root.
SplitReasons checked_reasons(const Map& map, const NodeOptions& options, std::size_t step = 1) {
    const Nodes tree = build_nodes(map, options);
    const MapData data = map.data();
    SplitReasons reasons;
    for (std::size_t back = 0; back < tree.nodes.size(); back += step) {
        const auto node = static_cast<Index>(tree.nodes.size() - 1 - back);
        SCOPED_TRACE(node);
        const Split split = explain_split(map, node, options, {.threads = 1});
        expect_choice_of(tree.nodes[node], split);
        expect_halves_of(tree.nodes[node], split, tree, data);
        reasons.insert(split.reason);
    }
    return reasons;
}

bool any_reason_has(const SplitReasons& reasons, std::string_view words) {
    return std::ranges::any_of(reasons, [&](const std::string& one) { return one.find(words) != std::string::npos; });
}

TEST(ExplainSplit, AgreesWithEveryNodeOfADrawnLevel) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const Map map(crooked_hall(seed, 4, false, seed % 2 == 0 ? 1 : 1.013));
        for (const NodeOptions& options : every_kind_of_tree) {
            const SplitReasons reasons = checked_reasons(map, options);
            EXPECT_EQ(any_reason_has(reasons, "Look-ahead"), options.smallest) << seed;
            EXPECT_FALSE(any_reason_has(reasons, "The search")) << seed;
        }
    }
}

TEST(ExplainSplit, AgreesWithTheNodesOfARealMap) {
    if (!std::filesystem::exists(freedoom_path)) GTEST_SKIP() << "needs Freedoom";
    const Map map = File::open(freedoom_path).map("MAP01");
    for (const NodeOptions& options : every_kind_of_tree) {
        const SplitReasons reasons = checked_reasons(map, options, options.smallest ? 23 : 7);
        EXPECT_EQ(any_reason_has(reasons, "Look-ahead"), options.smallest);
    }
}

TEST(ExplainSplit, FollowsTheSearchRoundSelfReferencingSectors) {
    SplitReasons reasons;
    for (const NodeOptions& options : every_kind_of_tree) {
        reasons.merge(checked_reasons(Map(hall_with_hook()), options));
        for (unsigned seed = 0; seed < 6; ++seed)
            reasons.merge(checked_reasons(Map(crooked_hall(seed, 3, true)), options));
    }
    for (const char* words : {"fewer subsectors in the wrong sector", "such sectors go first", "found no better line"})
        EXPECT_TRUE(any_reason_has(reasons, words)) << words;
}

TEST(ExplainSplit, GivesTheCostsOfItsRule) {
    const Map map(pillared_hall(1));
    const Split split = explain_split(map, build_nodes(map).root.index);
    EXPECT_EQ(split.reason, "It is the cheapest of 4 of the cell's 8 lines; no other divides the cell.");
    EXPECT_TRUE(split.rule.starts_with("A line costs 17 for each seg that it cuts, plus")) << split.rule;
    ASSERT_EQ(split.candidates.size(), 4U);
    for (const SplitCandidate& line : split.candidates) {
        EXPECT_EQ(std::tuple(line.right, line.left, line.cuts), std::tuple(4U, 6U, 2U));
        // The pillar's own side is on the right, but lies along the line.
        EXPECT_NEAR(line.cost.value_or(0), 2 * 17 + 3.0 * 3 / 10 + 3 * 9, 0.001);
    }
}

TEST(ExplainSplit, IsTheSameOnAnyThreads) {
    const Map map(crooked_hall(1, 24, false));
    const Nodes tree = build_nodes(map);
    for (const Child child : tree.nodes.back().children) {
        const Split one = explain_split(map, child.index, {}, {.threads = 1});
        const Split many = explain_split(map, child.index, {}, {.threads = 4});
        expect_choice_of(tree.nodes[child.index], many);
        EXPECT_EQ(std::tuple(one.reason, one.left.size()), std::tuple(many.reason, many.left.size()));
    }
}

TEST(ExplainSplit, RefusesANodeThatTheTreeLacks) {
    for (const int pillars : {0, 1}) {
        const Map map(pillared_hall(pillars));
        try {
            explain_split(map, static_cast<Index>(build_nodes(map).nodes.size()));
            ADD_FAILURE() << "nothing was thrown";
        } catch (const Error& error) {
            EXPECT_EQ(error.diagnostic().code, "bad-option");
            EXPECT_EQ(error.diagnostic().option, "node");
        }
    }
}

}  // namespace
}  // namespace cleave::inline v1
