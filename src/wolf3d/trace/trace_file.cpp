#include "wolf3d/trace/trace_file.hpp"

#include <algorithm>
#include <initializer_list>

namespace cleave::detail::inline wolf3d {
namespace {

void append_as_bytes(ByteBuffer& out, std::initializer_list<int> values) {
    for (const int value : values) out.push_back(static_cast<std::uint8_t>(value));
}

void append_as_words(ByteBuffer& out, std::initializer_list<std::size_t> values) {
    for (const std::size_t value : values) append(out, static_cast<std::uint16_t>(value));
}

// The objects and the doors. Returns how many there are.
std::size_t append_spawns(ByteBuffer& out, const Trace& trace) {
    TraceGrid objects = trace.objects;
    for (const TileCell door : trace.doors) objects[door] = trace.pushed[door];
    std::size_t count = 0;
    for (int y = 0; y < trace_side; ++y) {
        for (int x = 0; x < trace_side; ++x) {
            const TileCell cell{x, y};
            const int object = objects[cell];
            if (object == 0 || object == push_slot_mark) continue;
            ++count;
            append_as_bytes(out, {x, y, object});
            if (object == push_wall_mark) out.push_back(std::ranges::find(trace.pushes, cell, &TracePush::from)->tile);
        }
    }
    return count;
}

// A node is one record, and a leaf is one for each of its segs. Returns how many there are.
std::size_t append_tree_records(ByteBuffer& out, const TraceTree& tree) {
    constexpr int is_seg = 0x80, ends_leaf = 0x40;
    Table<TraceBranchId, std::size_t> first_record;
    std::size_t count = 0;
    for (const TraceBranch& branch : tree.branches) {
        first_record.add(count);
        count += branch.split ? 1 : branch.segs.size();
    }
    for (const TraceBranch& branch : tree.branches) {
        if (branch.split) {
            append_as_bytes(out, {branch.split->line.plane, branch.split->line.vertical ? 1 : 0});
            append_as_words(out, {first_record[branch.high], first_record[branch.low]});
            continue;
        }
        for (const TraceSeg& seg : branch.segs) {
            const int kind = is_seg + static_cast<int>(seg.direction) + (&seg == &branch.segs.back() ? ends_leaf : 0);
            append_as_bytes(out, {seg.plane, kind, seg.min, seg.max, seg.texture, seg.area});
        }
    }
    return count;
}

}  // namespace

ByteBuffer write_trace_file(const Trace& trace) {
    constexpr std::size_t sound_table_size = 64;
    ByteBuffer spawns;
    ByteBuffer records;
    const std::size_t spawn_count = append_spawns(spawns, trace);
    const std::size_t record_count = append_tree_records(records, trace.tree);

    ByteBuffer file;
    append_bytes(file, trace.areas.cells);
    append_bytes(file, trace.sounds);
    file.resize(trace.areas.cells.size() + sound_table_size);
    append_as_words(file, {spawn_count, trace_header_size, record_count, trace_header_size + spawns.size()});
    append_bytes(file, spawns);
    append_bytes(file, records);
    return file;
}

}  // namespace cleave::detail::inline wolf3d
