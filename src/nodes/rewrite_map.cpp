#include "nodes/rewrite_map.hpp"

#include <algorithm>
#include <limits>

#include "formats/binary_records.hpp"
#include "formats/read_level.hpp"
#include "formats/udmf/patch_textmap.hpp"
#include "formats/udmf/udmf_scanner.hpp"
#include "formats/udmf/write_udmf.hpp"
#include "formats/write_level.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/lumps/node_records.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline nodes {
namespace {

// A Level holds no bad number, and would be written as if each had been put right. They go back in, to be reported
// again; one that a new item would answer to becomes the highest there is.
void restore_bad_references(Level& level) {
    using enum BadReference::Field;
    const bool is_text = level.format == MapFormat::udmf;
    const std::uint32_t highest = is_text ? std::numeric_limits<std::int32_t>::max() : no_side_record - 1;
    for (const BadReference& reference : level.bad_references) {
        const auto beyond = [&](std::uint32_t count) {
            return reference.value >= count && reference.value <= highest ? static_cast<std::uint32_t>(reference.value)
                                                                          : highest;
        };
        if (reference.field == side_sector) {
            level.sides[SideId{reference.item}].sector = SectorId{beyond(level.sectors.size())};
            continue;
        }
        // A binary map's nodes add vertices of their own.
        const VertexId vertex{is_text ? beyond(level.vertices.size()) : highest};
        Line& line = level.lines[LineId{reference.item}];
        if (reference.field == line_from) line.from = vertex;
        if (reference.field == line_to) line.to = vertex;
        if (reference.field == line_front) line.front = SideId{beyond(level.sides.size())};
        if (reference.field == line_back) line.back = SideId{beyond(level.sides.size())};
    }
}

// A name that means what it did keeps its letter case, and whatever follows its end.
ByteBuffer with_old_spellings(Bytes new_sides, Bytes old_sides) {
    const Records<SideRecord> sides(new_sides);
    const Records<SideRecord> old(old_sides);
    ByteBuffer bytes;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        SideRecord side = sides[index];
        for (RawName SideRecord::*part : {&SideRecord::upper, &SideRecord::lower, &SideRecord::middle}) {
            if (index >= old.size()) break;
            const RawName spelling = old[index].*part;
            const LumpName was(spelling);
            if (LumpName(side.*part) == (was == "" ? LumpName("-") : was)) side.*part = spelling;
        }
        append(bytes, side);
    }
    return bytes;
}

ByteBuffer with_old_text(const MapLumps& map, Level before, Bytes new_text) {
    restore_bad_references(before);
    try {
        const std::string text = patch_textmap(as_text(map.bytes("TEXTMAP")), write_udmf(before), as_text(new_text));
        return {text.begin(), text.end()};
    } catch (const UdmfSyntaxError& error) {
        throw Error(map.origin.in_lump("TEXTMAP"), error.problem);
    }
}

// `format`, then the wider GL formats that can replace it.
NodeFormats gl_formats_from(NodeFormat format) {
    using enum NodeFormat;
    const NodeFormats family = !format_info(format).is_extended ? NodeFormats{gl2, gl5}
                               : format_info(format).compressed ? NodeFormats{zgln, zgl2, zgl3}
                                                                : NodeFormats{xgln, xgl2, xgl3};
    return {std::ranges::find(family, format), family.end()};
}

RebuildOptions options_as_stored(const MapLumps& map) {
    const std::vector<NodeFormat> stored = stored_node_formats(map);
    RebuildOptions options;
    for (const NodeFormat format : stored) {
        if (!format_info(format).is_gl) {
            if (format == NodeFormat::deep) options.formats.front() = format;
            if (format_info(format).is_extended)
                options.formats = {format, format_info(format).compressed ? NodeFormat::zgl3 : NodeFormat::xgl3};
        } else if (format_info(format).is_extended && format == stored.front()) {
            options.formats = options.udmf_formats = gl_formats_from(format);
        } else {
            options.gl_formats = gl_formats_from(format);
        }
    }
    return options;
}

// For each line before an edit, its number after it. Only lines with no length are ever removed.
using LineNumbers = Table<LineId, OptionalId<LineId>>;

LineNumbers line_numbers(const Level& before, const Level& after) {
    LineNumbers numbers;
    std::uint32_t next = 0;
    for (const Line& line : before.lines) {
        const auto is_next = [&] {
            const Line& kept = after.lines[LineId{next}];
            return after.vertices[kept.from] == before.vertices[line.from] &&
                   after.vertices[kept.to] == before.vertices[line.to];
        };
        const bool has_length = before.vertices[line.from] != before.vertices[line.to];
        numbers.add(next < after.lines.size() && (has_length || is_next()) ? OptionalId(LineId{next++})
                                                                           : OptionalId<LineId>());
    }
    return numbers;
}

// How far an edit reaches. Each takes in those before it.
enum class EditReach : std::uint8_t { textures, numbers, sectors, lines };

EditReach reach_of_edit(const Level& before, const Level& after, const LineNumbers& numbers) {
    EditReach reach = before.lines.size() == after.lines.size() ? EditReach::textures : EditReach::numbers;
    std::uint32_t kept = 0;
    for (const LineId id : before.lines.ids()) {
        if (!numbers[id]) continue;
        ++kept;
        const Line &old = before.lines[id], &line = after.lines[*numbers[id]];
        if (before.vertices[old.from] != after.vertices[line.from] ||
            before.vertices[old.to] != after.vertices[line.to] || (old.front || old.back) != (line.front || line.back))
            return EditReach::lines;
        const auto is_changed = [&](Facing facing) { return before.sector(old, facing) != after.sector(line, facing); };
        if (old.from != line.from || old.to != line.to) reach = std::max(reach, EditReach::numbers);
        if (old.flags != line.flags || std::ranges::any_of(both_facings, is_changed)) reach = EditReach::sectors;
    }
    return kept == after.lines.size() ? reach : EditReach::lines;
}

// A map's SEGS for its lines' new numbers. Nothing unless its only tree is a vanilla one, in which each line is still
// there. That is the kind on which tricks rely.
std::optional<ByteBuffer> renumbered_segs(const MapLumps& map, const LineNumbers& numbers) {
    if (stored_node_formats(map) != std::vector{NodeFormat::vanilla}) return std::nullopt;
    const Records<ClassicSegRecord<std::uint16_t>> segs(map.bytes("SEGS"));
    ByteBuffer bytes;
    for (std::size_t index = 0; index < segs.size(); ++index) {
        ClassicSegRecord<std::uint16_t> seg = segs[index];
        const LineId line{seg.line};
        if (number(line) >= numbers.size() || !numbers[line]) return std::nullopt;
        seg.line = static_cast<std::uint16_t>(number(*numbers[line]));
        append(bytes, seg);
    }
    return bytes;
}

// `changed` is `map` after the edit, and `before` was read from `map`.
RebuiltMap rebuild_edited(const MapLumps& map, const Level& before, const MapLumps& changed, EditReach reach,
                          Renew renew, ThreadPool& pool) {
    RebuildOptions options = options_as_stored(map);
    options.keep_nodes = !renew.nodes;
    options.is_as_stored = false;
    options.keep_blockmap = !renew.blockmap && map.size("BLOCKMAP") > 0 &&
                            !is_damaged_blockmap(map.bytes("BLOCKMAP")) &&
                            (nodes_fit(map, before) || blockmap_fits(map, before));
    options.zeros_for_udmf = false;
    Diagnostics warnings;
    options.reject =
        should_keep_reject(map, before, reach > EditReach::numbers, warnings) ? Reject::keep : Reject::zero;
    if (map.size("REJECT") == 0 && !stored_node_formats(map).empty()) options.reject = Reject::empty;
    RebuiltMap built = rebuild_map(changed, options, pool);
    built.warnings.insert(built.warnings.end(), warnings.begin(), warnings.end());
    return built;
}

}  // namespace

RebuiltMap renew_lumps(const MapLumps& map, const Level& level, Renew renew, ThreadPool& pool) {
    return rebuild_edited(map, level, map, EditReach::textures, renew, pool);
}

RebuiltMap rewrite_map(const MapLumps& map, Level edited, Renew renew, ThreadPool& pool) {
    constexpr std::array<LumpName, 4> rewritten = {"TEXTMAP", "VERTEXES", "LINEDEFS", "SIDEDEFS"};
    const Level before = read_level(map, pool);
    const LineNumbers numbers = line_numbers(before, edited);
    const EditReach reach = reach_of_edit(before, edited, numbers);
    const std::optional<ByteBuffer> segs = reach == EditReach::numbers ? renumbered_segs(map, numbers) : std::nullopt;
    renew.nodes |= (reach != EditReach::textures && !segs) || stored_node_formats(map).empty();
    renew.blockmap |= reach == EditReach::lines || before.lines.size() != edited.lines.size();
    restore_bad_references(edited);
    std::vector<Lump> lumps(map.lumps.begin(), map.lumps.end());
    for (const Lump& lump : write_level(edited, map.marker->name)) {
        const Lump* old = map.find(lump.name);
        if (old == nullptr || std::ranges::find(rewritten, lump.name) == rewritten.end()) continue;
        if (!renew.nodes && lump.name == "VERTEXES") continue;  // which ends with their split points
        LazyBytes& data = lumps[static_cast<std::size_t>(old - map.lumps.data())].data;
        data = lump.data;
        if (lump.name == "SIDEDEFS") data = share(with_old_spellings(lump.bytes(), old->bytes()));
        if (lump.name == "TEXTMAP") data = share(with_old_text(map, before, lump.bytes()));
    }
    if (segs) lumps[static_cast<std::size_t>(map.find("SEGS") - map.lumps.data())].data = share(ByteBuffer(*segs));
    return rebuild_edited(map, before, map.with(lumps), reach, renew, pool);
}

}  // namespace cleave::detail::inline nodes
