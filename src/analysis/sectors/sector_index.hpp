#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "base/groups.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// What the engine works out when a level loads, to find what a special acts on. Every list is in ascending order.
class SectorIndex {
public:
    explicit SectorIndex(const Level& level);

    // UDMF's `moreids` count too. Nothing has the tag 0.
    [[nodiscard]] std::span<const SectorId> tagged(std::int32_t tag) const;
    [[nodiscard]] std::span<const LineId> lines_with_id(std::int32_t id) const;

    [[nodiscard]] std::span<const LineId> lines_of(SectorId sector) const { return lines_[sector]; }
    // The other sectors across its two-sided lines, each once.
    [[nodiscard]] std::span<const SectorId> neighbours(SectorId sector) const { return neighbours_[sector]; }

private:
    std::unordered_map<std::int32_t, std::vector<SectorId>> tagged_;
    std::unordered_map<std::int32_t, std::vector<LineId>> identified_;
    Groups<SectorId, LineId> lines_;
    Groups<SectorId, SectorId> neighbours_;
};

// Whether a special or a script could name it, by UDMF's `moreids` too.
bool has_tag(const Level& level, SectorId sector);
bool has_id(const Level& level, LineId line);

// The sector on the other side of one of `sector`'s lines, if the line is two-sided.
std::optional<SectorId> across(const Level& level, const Line& line, SectorId sector);

}  // namespace cleave::detail::inline analysis
