#include "nodes/prune_map.hpp"

#include <algorithm>

#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "formats/udmf/prune_textmap.hpp"
#include "formats/udmf/udmf_scanner.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline nodes {
namespace {

template <class Stored, class Change>
ByteBuffer kept_records(Bytes bytes, const Renumbering& items, Change change) {
    const Records<Stored> records(bytes);
    ByteBuffer out;
    append_each(out, items.kept, [&](std::uint32_t old) {
        Stored record = records[old];
        change(record);
        return record;
    });
    return out;
}

template <class Stored>
ByteBuffer kept_lines(Bytes bytes, const PrunePlan& plan) {
    return kept_records<Stored>(bytes, plan.lines, [&](Stored& line) {
        line.from = plan.vertices(line.from);
        line.to = plan.vertices(line.to);
        if (line.front != no_side_record) line.front = plan.sides(line.front);
        if (line.back != no_side_record) line.back = plan.sides(line.back);
    });
}

// Empty if the old table did not fit the old sectors.
ByteBuffer kept_reject(Bytes old, const Renumbering& sectors) {
    const std::size_t before = sectors.new_numbers.size();
    if (!reject_fits(old, before)) return {};
    ByteBuffer table(reject_size(sectors.kept.size()));
    std::size_t bit = 0;
    for (const std::size_t viewer : sectors.kept) {
        for (const std::size_t target : sectors.kept) {
            table[bit / 8] |= static_cast<std::uint8_t>(int{is_rejected(old, before, viewer, target)} << (bit % 8));
            ++bit;
        }
    }
    return table;
}

ByteBuffer kept_text(const MapLumps& map, const PrunePlan& plan, bool number_blocks) {
    try {
        const std::string text = prune_textmap(as_text(map.bytes("TEXTMAP")), plan, number_blocks);
        return {text.begin(), text.end()};
    } catch (const UdmfSyntaxError& error) {
        throw Error(map.origin.in_lump("TEXTMAP"), error.problem);
    }
}

bool has_wall(const Level& level) {
    return std::ranges::any_of(level.lines, [&](const Line& line) {
        return level.vertices[line.from] != level.vertices[line.to] &&
               (level.sector(line, Facing::front) || level.sector(line, Facing::back));
    });
}

}  // namespace

std::optional<std::vector<Lump>> prune_map(const MapLumps& map, const PruneOptions& options, ThreadPool& pool) {
    if (map.format != MapFormat::udmf && map.bytes("VERTEXES").empty()) return std::nullopt;
    const Level level = read_level(map, pool);
    if (!has_wall(level)) return std::nullopt;
    const PrunePlan plan = plan_pruning(level, options);

    std::vector<Lump> lumps(map.lumps.begin(), map.lumps.end());
    const auto replace = [&](LumpName name, ByteBuffer bytes) {
        if (const Lump* old = map.find(name)) {
            lumps[static_cast<std::size_t>(old - map.lumps.data())].data = share(std::move(bytes));
        }
    };
    if (plan.sectors.kept.size() < level.sectors.size()) {
        replace("REJECT", kept_reject(map.bytes("REJECT"), plan.sectors));
    }
    if (map.format == MapFormat::udmf) {
        replace("TEXTMAP", kept_text(map, plan, options.number_blocks));
        return lumps;
    }
    const auto unchanged = [](const auto&) {};
    if (options.lines_and_vertices) {
        replace("VERTEXES", kept_records<VertexRecord>(map.bytes("VERTEXES"), plan.vertices, unchanged));
    }
    replace("LINEDEFS", map.format == MapFormat::hexen ? kept_lines<HexenLineRecord>(map.bytes("LINEDEFS"), plan)
                                                       : kept_lines<DoomLineRecord>(map.bytes("LINEDEFS"), plan));
    replace("SIDEDEFS", kept_records<SideRecord>(map.bytes("SIDEDEFS"), plan.sides,
                                                 [&](SideRecord& side) { side.sector = plan.sectors(side.sector); }));
    replace("SECTORS", kept_records<SectorRecord>(map.bytes("SECTORS"), plan.sectors, unchanged));
    return lumps;
}

std::vector<Lump> unbuilt_lumps(const MapLumps& map) {
    constexpr std::array<LumpName, 6> built = {"SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP", "ZNODES"};
    const auto is_built = [&](LumpName name) { return std::ranges::find(built, name) != built.end(); };
    std::vector<Lump> lumps = {*map.marker};
    if (map.format == MapFormat::udmf) {
        for (const Lump& lump : map.lumps) {
            if (&lump != map.marker && !is_built(lump.name)) lumps.push_back(lump);
        }
        return lumps;
    }
    for (const LumpName name :
         {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"}) {
        const Lump* old = map.find(name);
        lumps.push_back(old == nullptr || is_built(name) ? make_lump(name) : *old);
    }
    for (const Lump& lump : map.trailing_lumps()) lumps.push_back(lump);
    return lumps;
}

}  // namespace cleave::detail::inline nodes
