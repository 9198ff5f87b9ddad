#include "repair/level_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "analysis/sectors/wall_texture_size.hpp"
#include "level/map_info_of.hpp"
#include "level/surfaces/texture_transform.hpp"

namespace cleave::detail::inline repair {
namespace {

using Changes = std::map<std::string, std::string, std::less<>>;

// `to` is the last item so far. Adding to a list moves its text, so they are copied out first.
void copy_properties(PropertyList& list, std::uint32_t from, std::uint32_t to, const Changes& changes = {}) {
    std::vector<std::pair<std::string, std::string>> copies;
    for (const Property& property : list.all(from)) {
        if (!changes.contains(property.key)) copies.emplace_back(property.key, property.raw_value);
    }
    copies.insert(copies.end(), changes.begin(), changes.end());
    for (const auto& [key, raw_value] : copies) list.add(to, {key, raw_value});
}

std::optional<SideId>& side_of(Line& line, Facing facing) {
    return facing == Facing::front ? line.front : line.back;
}

bool is_of_line(const BadReference& reference) {
    return reference.field != BadReference::Field::side_sector;
}

std::vector<bool> damaged_lines(const Level& level) {
    std::vector<bool> damaged(level.lines.size());
    for (const BadReference& reference : level.bad_references) {
        if (is_of_line(reference)) damaged[reference.item] = true;
    }
    return damaged;
}

// Moves the textures of `side`, a copy of `original`, as far left as `distance`. Offsets count texels, so parts of
// different scales need different ones: UDMF has a key for each part, and the changes to those are returned.
Changes shift_textures(const Level& level, const Art& art, SideId original, double distance, Side& side) {
    constexpr double longest_shift = 1 << 30;
    const std::array<std::tuple<WallPart, TextureId, const char*>, 3> parts = {
        {{WallPart::solid, side.middle, "mid"},
         {WallPart::upper, side.upper, "top"},
         {WallPart::lower, side.lower, "bottom"}}};
    const bool forces_world_panning = map_rules_of(level).forces_world_panning;
    std::optional<double> common;
    Changes changes;
    for (const auto& [part, texture, suffix] : parts) {
        if (texture == TextureId::none) continue;
        const std::string& name = level.textures[texture];
        const WallScale scale = wall_scale(level, original, part);
        const WallTransform by_one{.offset_x = 1, .scale_x = scale.x, .forces_world_panning = forces_world_panning};
        const double step =
            wall_mapping(by_one, art.has_wall(name) ? wall_texture_size(*art.wall(name)) : WallTextureSize{}).shift_x;
        const double shift = std::clamp(distance / step, -longest_shift, longest_shift);
        if (!common) common = std::round(shift);
        if (level.format != MapFormat::udmf || std::abs(shift - *common) <= 0.5) continue;
        const std::string key = fmt::format("offsetx_{}", suffix);
        changes[key] = fmt::format("{:.3f}", level.side_properties.real(original, key).value_or(0) + shift - *common);
    }
    // Wrapping round moves no texture whose width is a power of two.
    const std::int64_t offset = side.offset_x + std::llround(common.value_or(distance));
    side.offset_x =
        level.format == MapFormat::udmf ? static_cast<std::int32_t>(offset) : static_cast<std::int16_t>(offset);
    return changes;
}

}  // namespace

LevelEditor::LevelEditor(Level& level, const Art& art) : level_(&level), art_(&art), damaged_(damaged_lines(level)) {
    users_.rows.resize(level.sides.size());
    for (const Line& line : level.lines) {
        if (line.front) ++users_[*line.front];
        if (line.back) ++users_[*line.back];
    }
}

bool LevelEditor::is_damaged(LineId line) const {
    return number(line) < damaged_.size() && damaged_[number(line)];
}

SideId LevelEditor::add_copy(SideId original, double shift) {
    Side side = level_->sides[original];
    const Changes changes = shift == 0 ? Changes{} : shift_textures(*level_, *art_, original, shift, side);
    copy_properties(level_->side_properties.list, number(original), level_->sides.size(), changes);
    users_.add(1);
    return level_->sides.add(side);
}

Side& LevelEditor::own_side(LineSide side) {
    std::optional<SideId>& id = side_of(level_->lines[side.line], side.facing);
    if (users_[*id] > 1) {
        --users_[*id];
        id = add_copy(*id, 0);
    }
    return level_->sides[*id];
}

void LevelEditor::add_side(LineSide side, SectorId sector) {
    users_.add(1);
    side_of(level_->lines[side.line], side.facing) = level_->sides.add({.sector = sector});
}

void LevelEditor::set_flag(LineId line, LineFlag flag, bool on) {
    std::uint32_t& flags = level_->lines[line].flags;
    flags = on ? flags | number(flag) : flags & ~number(flag);
}

void LevelEditor::drop_repaired_references() {
    std::erase_if(level_->bad_references, [&](const BadReference& reference) {
        return !is_of_line(reference) && level_->sides[SideId{reference.item}].sector;
    });
}

TextureId LevelEditor::texture(const std::string& name) {
    const auto known = std::ranges::find(level_->textures, name);
    if (known == level_->textures.end()) return level_->textures.add(name);
    return static_cast<TextureId>(known - level_->textures.begin());
}

void LevelEditor::replace_vertices(const Table<VertexId, VertexId>& replacements) {
    for (Line& line : level_->lines.rows) {
        line.from = replacements[line.from];
        line.to = replacements[line.to];
    }
}

std::vector<LineId> LevelEditor::split(LineId id, std::span<const VertexId> cuts) {
    const Line whole = level_->lines[id];
    const auto distance = [&](VertexId a, VertexId b) {
        return units_between(widen(level_->vertices[a]), widen(level_->vertices[b]));
    };
    std::vector<LineId> added;
    for (std::size_t index = 0; index <= cuts.size(); ++index) {
        const bool is_first = index == 0;
        const bool is_last = index == cuts.size();
        Line piece = whole;
        if (!is_first) piece.from = cuts[index - 1];
        if (!is_last) piece.to = cuts[index];
        // Each old sidedef stays with the piece at its own left end, where its offset holds good.
        if (whole.front && !is_first) piece.front = add_copy(*whole.front, distance(whole.from, piece.from));
        if (whole.back && !is_last) piece.back = add_copy(*whole.back, distance(whole.to, piece.to));
        if (is_first) {
            level_->lines[id] = piece;
        } else {
            copy_properties(level_->line_properties.list, number(id), level_->lines.size());
            added.push_back(level_->lines.add(piece));
        }
    }
    return added;
}

void LevelEditor::remove_lines(std::span<const LineId> lines) {
    Table<LineId, Line> kept;
    PropertyList properties;
    for (const LineId id : level_->lines.ids()) {
        const Line& line = level_->lines[id];
        if (std::ranges::binary_search(lines, id)) {
            if (line.front) --users_[*line.front];
            if (line.back) --users_[*line.back];
            continue;
        }
        for (const Property& property : level_->line_properties.list.all(number(id))) {
            properties.add(kept.size(), property);
        }
        kept.add(line);
    }
    for (BadReference& reference : level_->bad_references) {
        if (!is_of_line(reference)) continue;
        const auto removed_before = std::ranges::lower_bound(lines, LineId{reference.item}) - lines.begin();
        reference.item -= static_cast<std::uint32_t>(removed_before);
    }
    level_->lines = std::move(kept);
    level_->line_properties.list = std::move(properties);
    damaged_ = damaged_lines(*level_);
}

}  // namespace cleave::detail::inline repair
