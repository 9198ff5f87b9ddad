#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>
#include <string_view>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "wolf3d/trace/trace_figures.hpp"
#include "wolf3d/trace/trace_tree.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

// Made from the files of these names when the project is configured.
constexpr std::string_view lesson_style =
#include "wolf3d/trace/lesson.css.inc"
    ;
// Each uses those before it.
constexpr std::array lesson_scripts = {
#include "plot/address.js.inc"
    ,
#include "wolf3d/trace/lesson_walk.js.inc"
    ,
#include "wolf3d/trace/lesson_level.js.inc"
    ,
#include "wolf3d/trace/lesson_map.js.inc"
    ,
#include "wolf3d/trace/lesson_tree.js.inc"
    ,
#include "wolf3d/trace/lesson_rivals.js.inc"
    ,
#include "wolf3d/trace/lesson_chapters.js.inc"
    ,
#include "wolf3d/trace/lesson_play.js.inc"
    ,
#include "wolf3d/trace/lesson.js.inc"
};

constexpr std::string_view compat_scoring = R"(<p>This tree follows MAPTRACE, id Software's compiler.
The line of each seg is tried in
turn, and has two figures: how many segs it cuts, and how many are on its smaller side. Few cuts save memory, and even
sides keep the tree shallow.</p><p>A line takes the lead only if it cuts no more than the leader <em>and</em> its smaller
side is larger. The last leader wins. So the order matters: a line with fewer cuts can lose.</p>)";

constexpr std::string_view kept_scoring = R"(<p>A search for a better tree ended with {} and a depth of {}, against
MAPTRACE's {} and {}. It may be worse in neither, so MAPTRACE's tree was kept.</p>)";

constexpr std::string_view search_scoring = R"(<p>This tree comes from a search. A line that looks good now may force
many cuts later, so a line is judged by the whole branch that grows from it.</p><p>
A quick <strong>guess</strong> ranks the lines: {guess} for each cut, plus the difference between the sides.
(A jamb's cut is free, since its door forces that anyway.)
For the lowest guesses a trial branch is built down to its leaves, and the best of those is tried again with more care.
A trial's <strong>score</strong> is {cut} for each cut and {node} for each node,
plus {deep} for each node past a depth of {limit}. The lowest score wins.</p>)";

constexpr std::string_view lesson_page = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: how a BSP tree is built and walked</title><style>{style}</style></head><body>
<h1>{title}: how a BSP tree is built and walked</h1>
<noscript>This page needs JavaScript. The pictures beside it show the same steps.</noscript>
<nav id="chapters" aria-label="Chapters"></nav>
<div id="controls"><button id="previous" title="Left arrow">Previous</button><button id="play" title="Space">Play</button>
<button id="next" title="Right arrow">Next</button><input id="slider" autocomplete="off" type="range" min="0" aria-label="Step">
<span id="count"></span><label id="pace">Speed <select id="speed" autocomplete="off"><option value="0.5">0.5&times;
<option value="1" selected>1&times;<option value="2">2&times;<option value="4">4&times;<option value="10">10&times;</select></label>
<div id="wait"></div></div>
<main><div><div id="plan"><svg id="map" role="img" aria-label="The level, with north up"></svg>
<svg id="axes" aria-hidden="true"></svg></div><div id="legend"></div>
<div id="view"><canvas id="strip" width="240" height="50" aria-label="What the viewer sees"></canvas>
<div id="turning"><label for="angle">Turn</label><input id="angle" autocomplete="off" type="range" min="0" max="359">
<label><input id="zoom" autocomplete="off" type="checkbox"> Zoom in</label><button id="finish">Finish the view</button></div></div></div>
<div><div id="words" aria-live="polite"></div>
<div id="trees"><svg id="tree" viewBox="0 0 480 130" role="img" aria-label="The whole tree"></svg>
<svg id="branch" viewBox="0 0 480 130" role="img" aria-label="The current branch"></svg>
<p class="hint">The whole tree, and a close-up. Backs go left and fronts right. Click a node to go to it.</p></div>
<div id="choice"><p id="outcome"></p>
<div id="scores"><table><thead><tr><th>Line<th>Front<th>Back<th>Cuts{figures}<th>Result</thead><tbody id="rivals"></tbody></table></div>
<p class="hint">Choose a row to see its line on the map. &uarr; and &darr; move between rows.</p></div>
<details id="scoring" open><summary>How the line is chosen</summary>{scoring}</details>
<p class="hint">Keys: &larr; &rarr; step, Home and End, space plays. In the walk, A and D turn; click the map to move,
and drag to aim.</p></div></main>
<script>const level = {data};{scripts}</script></body></html>
)";

template <class Items, class Write>
std::string script_list(const Items& items, const Write& write) {
    std::string text;
    for (const auto& item : items) text += fmt::format("{}{}", text.empty() ? "" : ",", write(item));
    return fmt::format("[{}]", text);
}

std::string script_grid(const TraceGrid& grid) {
    constexpr std::string_view letters = "#D.";  // by TraceClass
    std::string text;
    for (const std::uint8_t tile : grid.cells) text += letters[static_cast<std::size_t>(trace_class(tile))];
    return text;
}

// At the player's start, or else on the first floor; just off the cell's centre, through which a door's line may run.
std::string script_viewer(const Trace& trace) {
    constexpr int start_north = 19, start_east = 20, start_west = 22;
    const std::vector<TileCell> cells = trace_grid_cells();
    const auto is_start = [&](TileCell cell) {
        return trace.objects[cell] >= start_north && trace.objects[cell] <= start_west;
    };
    const auto preference = [&](TileCell cell) {
        return (is_start(cell) ? 2 : 0) + (trace_class(trace.pushed[cell]) == TraceClass::open ? 1 : 0);
    };
    const TileCell cell = std::ranges::max(cells, {}, preference);
    const int turns = is_start(cell) ? trace.objects[cell] - start_east : 0;
    return fmt::format("{{x:{}.1,y:{}.1,angle:{}}}", 2 * cell.x + 1, 2 * cell.y + 1, turns * std::numbers::pi / 2);
}

// A seg reaches many branches, and is written once.
class ScriptSegs {
public:
    std::size_t id(const Trace& trace, const TraceSeg& seg) {
        const std::string text = fmt::format("[{},{},{},{},{}]", static_cast<int>(seg.direction), seg.plane, seg.min,
                                             seg.max, static_cast<int>(trace_seg_kind(trace, seg)));
        const auto [known, is_new] = ids_.try_emplace(text, ids_.size());
        if (is_new) list += fmt::format("{},", text);
        return known->second;
    }

    std::string list;

private:
    std::map<std::string, std::size_t> ids_;
};

std::string script_candidate(const TraceCandidate& candidate) {
    const TraceScore& score = candidate.score;
    return fmt::format("[{:d},{},{},{},{},{},{}{}]", score.line.vertical, score.line.plane, score.high, score.low,
                       score.cuts, static_cast<int>(candidate.verdict), candidate.figure,
                       candidate.trial ? fmt::format(",{}", *candidate.trial) : "");
}

std::string script_split(const Trace& trace, const TraceBranch& node, TraceLine line,
                         const std::vector<TraceCandidate>& candidates) {
    return fmt::format(R"(vertical:{:d},plane:{},front:{},back:{},cuts:{},score:"{}",rivals:{})", line.vertical,
                       line.plane, static_cast<std::uint32_t>(node.high), static_cast<std::uint32_t>(node.low),
                       script_list(cut_places(node), std::identity()), split_score(trace, node),
                       script_list(candidates, script_candidate));
}

// Nothing in it is text from a file.
std::string script_level(const Trace& trace, const TraceSearchRecord& search) {
    const bool is_compat = trace.tree.rule == TraceRule::compat;
    ScriptSegs segs;
    int nodes = 0;
    int leaves = 0;
    const std::string parts = script_list(trace.tree.branches.ids(), [&](TraceBranchId id) {
        const TraceBranch& branch = trace.tree.branches[id];
        const TraceBox box = near_segs(branch.box, trace.segs);
        const std::vector<TraceCandidate> candidates =
            is_compat ? maptrace_candidates(branch.segs) : search.candidates[id];
        return fmt::format("{{number:{},box:[{},{},{},{}],segs:{},{}}}\n", branch.split ? ++nodes : ++leaves, box.west,
                           box.north, box.east, box.south,
                           script_list(branch.segs, [&](const TraceSeg& seg) { return segs.id(trace, seg); }),
                           branch.split ? script_split(trace, branch, branch.split->line, candidates) : "");
    });
    const auto push = [](const TracePush& wall) {
        return fmt::format("[{},{},{},{}]", wall.from.x, wall.from.y, wall.to.x, wall.to.y);
    };
    const auto door = [](TileCell cell) { return fmt::format("[{},{}]", cell.x, cell.y); };
    const auto area = [&](TileCell cell) {
        return trace_class(trace.pushed[cell]) == TraceClass::open ? int{trace.areas[cell]} : -1;
    };
    return fmt::format(R"({{compat:{},start:{},tiles:"{}",moved:"{}",pushes:{},doors:{},areas:{},segs:[{}],parts:{}}})",
                       is_compat, script_viewer(trace), script_grid(trace.tiles), script_grid(trace.pushed),
                       script_list(trace.pushes, push), script_list(trace.doors, door),
                       script_list(trace_grid_cells(), area), segs.list, parts);
}

std::string scoring_text(const Trace& trace, const TraceSearchRecord& search) {
    if (trace.tree.rule == TraceRule::search) {
        return fmt::format(search_scoring, fmt::arg("guess", cut_in_balance), fmt::arg("cut", cut_cost),
                           fmt::arg("node", node_cost), fmt::arg("deep", too_deep_cost),
                           fmt::arg("limit", search.depth_limit));
    }
    if (search.tree.nodes == 0) return std::string(compat_scoring);
    return fmt::format(kept_scoring, counted(static_cast<std::size_t>(search.tree.cuts), "cut"), search.tree.depth,
                       trace.tree.cuts, trace.tree.depth)
        .append(compat_scoring);
}

}  // namespace

std::string trace_lesson(const Trace& trace, const std::string& title) {
    // The search is run again, so that tracing alone need not keep its figures.
    const TraceSearchRecord search =
        trace.rule == TraceRule::search ? record_trace_search(trace.segs) : TraceSearchRecord{};
    std::string scripts;
    for (const char* script : lesson_scripts) scripts += script;
    return fmt::format(
        lesson_page, fmt::arg("title", escape_markup(title)), fmt::arg("style", lesson_style),
        fmt::arg("figures", trace.tree.rule == TraceRule::compat ? "<th>Smaller side" : "<th>Guess<th>Score"),
        fmt::arg("scoring", scoring_text(trace, search)), fmt::arg("data", script_level(trace, search)),
        fmt::arg("scripts", scripts));
}

}  // namespace cleave::detail::inline wolf3d
