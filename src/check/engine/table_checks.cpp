#include "check/engine/table_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/things/check_position.hpp"
#include "base/sort_distinct.hpp"
#include "base/text.hpp"
#include "check/phrases.hpp"
#include "check/things/played_things.hpp"
#include "game/measures.hpp"
#include "level/builder_hints.hpp"
#include "level/lines.hpp"
#include "level/polyobjects.hpp"
#include "level/things.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/blockmap/write_blockmap.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/reject/hidden_pairs.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr const char* rebuild_reject = "run cleave nodes with --reject zero or --reject sight";

Finding hidden_pairs_finding(const std::vector<HiddenPair>& pairs) {
    const HiddenPair& first = pairs.front();
    Finding finding{
        .code = "stale-reject",
        .message = fmt::format(
            "REJECT keeps monsters in sector {} from seeing a player in plain sight in sector {}{}. "
            "Unless that is meant, {}.",
            number(first.viewer), number(first.target),
            pairs.size() > 1 ? fmt::format(", and likewise for at least {}", counted(pairs.size() - 1, "other pair"))
                             : "",
            rebuild_reject),
        .at = first.at};
    for (const HiddenPair& pair : pairs) finding.sectors.insert(finding.sectors.end(), {pair.viewer, pair.target});
    sort_distinct(finding.sectors);
    return finding;
}

void check_reject(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    const Bytes table = context.lumps->bytes("REJECT");
    const std::size_t size = reject_size(level.sectors.size());
    // ZDoom drops one that is too short.
    if (!has_set_bit(table) || (table.size() < size && context.options.target == Target::zdoom)) return;
    if (!reject_fits(table, level.sectors.size())) {
        findings.push_back({.code = "stale-reject",
                            .message = fmt::format("REJECT has {}, but the map's sectors need {}. It is for another "
                                                   "version of the map, and may blind any monster: {}.",
                                                   counted(table.size(), "byte"), size, rebuild_reject)});
        return;
    }
    const std::vector<HiddenPair> pairs = find_hidden_pairs(table, level, context.regions, context.reach());
    if (!pairs.empty()) findings.push_back(hidden_pairs_finding(pairs));
}

// Nothing if the target makes its own, or cannot read this one at all, which is an engine-limit.
std::optional<StoredBlockmap> blockmap_in_play(const CheckContext& context) {
    const Bytes lump = context.lumps->bytes("BLOCKMAP");
    const Target target = context.options.target;
    const std::size_t words = lump.size() / sizeof(std::uint16_t);
    if (words < blockmap_header_words || words > UINT16_MAX) return std::nullopt;
    if (target == Target::vanilla && !is_original_blockmap(lump)) return std::nullopt;
    const bool is_zdoom = target == Target::zdoom || (target == Target::any && context.level.format == MapFormat::udmf);
    using enum StoredBlockmap::FirstEntry;
    StoredBlockmap blockmap(lump, context.level.lines.size(), is_zdoom || target == Target::boom ? skipped : read);
    if (is_zdoom && (stored_node_formats(*context.lumps).empty() || is_damaged_blockmap(lump) ||
                     blockmap.has_unknown_line() || !blockmap.has_leading_zeros()))
        return std::nullopt;
    return blockmap;
}

// What the engine loses with a line.
enum class LineUse : std::uint8_t { none, some, blocks };

LineUse use_of_line(const CheckContext& context, const Line& line) {
    const Level& level = context.level;
    const std::optional<SectorId> front = level.sector(line, Facing::front), back = level.sector(line, Facing::back);
    const std::vector<bool>& may_move = context.reach().may_move;
    // Nothing gets into such a sector, of which a low sky's far edge is made.
    const auto is_solid = [&](std::optional<SectorId> id) {
        return !id || (level.sectors[*id].ceiling <= level.sectors[*id].floor && !may_move[number(*id)]);
    };
    if (is_solid(front) && is_solid(back)) return LineUse::none;
    if (!front || !back || is_wall_for(line, Walker::player) || is_wall_for(line, Walker::monster))
        return LineUse::blocks;
    const LineUse otherwise = line.special != 0 ? LineUse::some : LineUse::none;
    if (front == back) return otherwise;
    const Sector &a = level.sectors[*front], &b = level.sectors[*back];
    const double step = std::abs(a.floor - b.floor);
    const double opening = std::min(a.ceiling, b.ceiling) - std::max(a.floor, b.floor);
    const bool is_level = step == 0 && a.ceiling == b.ceiling;
    if (step > max_step_height || (opening < player_height && !is_level)) return LineUse::blocks;
    return !is_level || may_move[number(*front)] || may_move[number(*back)] ? LineUse::some : otherwise;
}

// For each region, whether a player gets there, or a monster that walks from where it starts.
std::vector<bool> walked_regions(const CheckContext& context) {
    const Level& level = context.level;
    const Regions& regions = context.regions;
    std::vector<std::pair<RegionId, RegionId>> ways;
    for (const EdgeId id : regions.edges.ids()) {
        const auto blocks = [&](const LineSpan& span) {
            return use_of_line(context, level.lines[span.line]) == LineUse::blocks;
        };
        const Edge& edge = regions.edges[id];
        if (std::ranges::none_of(regions.along_edge[id], blocks))
            ways.insert(ways.end(), {{edge.front, edge.back}, {edge.back, edge.front}});
    }
    const Groups<RegionId, RegionId> neighbours(regions.regions.size(), ways);
    std::vector<RegionId> waiting;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type != nullptr && type->category == ThingCategory::monster && played_mask_of(context, thing) != 0)
            waiting.push_back(regions.at(thing.at));
    }
    std::vector<bool> is_walked(regions.regions.size());
    while (!waiting.empty()) {
        const RegionId id = waiting.back();
        waiting.pop_back();
        if (is_walked[number(id)] || !regions.regions[id].physical) continue;
        is_walked[number(id)] = true;
        waiting.insert(waiting.end(), neighbours[id].begin(), neighbours[id].end());
    }
    for (const RegionId id : regions.regions.ids()) {
        if (context.reach().regions[id] == Access::reached) is_walked[number(id)] = true;
    }
    return is_walked;
}

struct BlockmapGap {
    LineId line{};
    FixedPoint at;
    LineUse use{};
};

// Builders leave out lines that do nothing, and those that the mapper marks. Polyobjects have a blockmap of their own.
std::vector<BlockmapGap> find_blockmap_gaps(const CheckContext& context, const StoredBlockmap& blockmap) {
    const Level& level = context.level;
    const LineHints hints(level, true);
    std::vector<bool> moves(level.lines.size());
    for (const Polyobject& polyobject : find_polyobjects(level)) {
        for (const LineId id : polyobject.lines) moves[number(id)] = true;
    }
    std::vector<BlockmapGap> gaps;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
        const std::optional<Vec2> gap = blockmap.find_gap(id, to_units(from), to_units(to));
        if (!gap || from == to || moves[number(id)] || !hints.of(line).in_blockmap) continue;
        if (const LineUse use = use_of_line(context, line); use != LineUse::none)
            gaps.push_back({id, to_fixed(*gap), use});
    }
    return gaps;
}

Finding gaps_finding(const CheckContext& context, std::vector<BlockmapGap> gaps) {
    const std::vector<bool> is_walked = walked_regions(context);
    const auto lets_through = [&](const BlockmapGap& gap) {
        return gap.use == LineUse::blocks &&
               std::ranges::any_of(context.regions.of_line[gap.line], [&](const LineSpan& span) {
                   const Edge& edge = context.regions.edges[span.edge];
                   return is_walked[number(edge.front)] || is_walked[number(edge.back)];
               });
    };
    const bool is_error = std::ranges::stable_partition(gaps, lets_through).begin() != gaps.begin();
    Finding finding{.code = "stale-blockmap", .kind = error_if(is_error), .at = gaps.front().at};
    for (const BlockmapGap& gap : gaps) finding.lines.push_back(gap.line);
    finding.message =
        fmt::format("The blockmap lacks {}, in whole or in part. {}. Rebuild it with cleave nodes.",
                    first_of("line", finding.lines),
                    is_error ? "Players, monsters and shots will pass through there"
                             : "No wall within reach is among them, but steps, shots or specials there may not work");
    return finding;
}

void check_blockmap(const CheckContext& context, Findings& findings) {
    const std::optional<StoredBlockmap> blockmap = blockmap_in_play(context);
    if (!blockmap) return;
    if (std::vector<BlockmapGap> gaps = find_blockmap_gaps(context, *blockmap); !gaps.empty()) {
        findings.push_back(gaps_finding(context, std::move(gaps)));
    } else if (blockmap->has_unknown_line()) {
        findings.push_back({.code = "stale-blockmap",
                            .message = "The blockmap lists a line that the map no longer has, so the engine will read "
                                       "stray memory, and may crash. Rebuild it with cleave nodes."});
    }
}

}  // namespace

void check_stored_tables(const CheckContext& context, Findings& findings) {
    if (context.lumps == nullptr) return;
    check_reject(context, findings);
    check_blockmap(context, findings);
}

}  // namespace cleave::detail::inline check
