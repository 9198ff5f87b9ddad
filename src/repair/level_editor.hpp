#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/faults/geometry_faults.hpp"
#include "art/art.hpp"

namespace cleave::detail::inline repair {

// The edits of a map editor. New items go at the end of their tables, so only removing lines changes any number.
class LevelEditor {
public:
    LevelEditor(Level& level, const Art& art);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const Art& art() const { return *art_; }
    // Whether the line names a vertex or a sidedef that does not exist, so that what it was meant to be is unknown.
    [[nodiscard]] bool is_damaged(LineId line) const;

    // The sidedef, for changing. If other lines share it, this line first gets a copy of its own.
    Side& own_side(LineSide side);
    void add_side(LineSide side, SectorId sector);
    void swap_sides(LineId line) { std::swap(level_->lines[line].front, level_->lines[line].back); }
    void set_flag(LineId line, LineFlag flag, bool on);
    // Drops the bad references of the sidedefs that have been given a sector.
    void drop_repaired_references();
    TextureId texture(const std::string& name);

    VertexId add_vertex(Vertex at) { return level_->vertices.add(at); }
    // Each line's ends become `replacements` of themselves.
    void replace_vertices(const Table<VertexId, VertexId>& replacements);
    // Cuts the line at `cuts`, which are in order from its start, and leaves its textures where they were. The line
    // becomes the first piece; the others are returned.
    std::vector<LineId> split(LineId id, std::span<const VertexId> cuts);
    // `lines` must be sorted.
    void remove_lines(std::span<const LineId> lines);

private:
    SideId add_copy(SideId original, double shift);

    Level* level_;
    const Art* art_;
    Table<SideId, std::uint32_t> users_;
    std::vector<bool> damaged_;  // by line; those past its end are undamaged
};

}  // namespace cleave::detail::inline repair
