#include "analysis/sectors/sector_index.hpp"

#include <algorithm>
#include <charconv>

namespace cleave::detail::inline analysis {
namespace {

template <class Id>
using ByTag = std::unordered_map<std::int32_t, std::vector<Id>>;

template <class Id, class Visit>
void for_each_tag(Id id, std::int32_t own, const Properties<Id>& properties, Visit visit) {
    if (own != 0) visit(own);
    if (properties.list.empty()) return;
    const std::string more = properties.text(id, "moreids").value_or("");
    for (const char *at = more.data(), *end = at + more.size(); at != end;) {
        std::int32_t tag = 0;
        at = std::max(std::from_chars(at, end, tag).ptr, at + 1);
        if (tag != 0) visit(tag);
    }
}

template <class Id>
bool has_any_tag(Id id, std::int32_t own, const Properties<Id>& properties) {
    bool found = false;
    for_each_tag(id, own, properties, [&](std::int32_t) { found = true; });
    return found;
}

template <class Id, class Item>
ByTag<Id> by_tag(const Table<Id, Item>& items, const Properties<Id>& properties) {
    ByTag<Id> found;
    for (const Id id : items.ids()) {
        for_each_tag(id, items[id].tag, properties, [&](std::int32_t tag) {
            std::vector<Id>& list = found[tag];
            if (list.empty() || list.back() != id) list.push_back(id);
        });
    }
    return found;
}

template <class Id>
std::span<const Id> look_up(const ByTag<Id>& lists, std::int32_t tag) {
    const auto found = lists.find(tag);
    return found == lists.end() ? std::span<const Id>() : found->second;
}

}  // namespace

SectorIndex::SectorIndex(const Level& level)
    : tagged_(by_tag(level.sectors, level.sector_properties)), identified_(by_tag(level.lines, level.line_properties)) {
    std::vector<std::pair<SectorId, LineId>> borders;
    borders.reserve(level.sides.size());
    for (const LineId id : level.lines.ids()) {
        const std::optional<SectorId> front = level.sector(level.lines[id], Facing::front);
        const std::optional<SectorId> back = level.sector(level.lines[id], Facing::back);
        if (front) borders.emplace_back(*front, id);
        if (back && back != front) borders.emplace_back(*back, id);
    }
    lines_ = {level.sectors.size(), borders};

    // Each sector enters itself in its neighbours' lists, which leaves them sorted.
    std::vector<std::pair<SectorId, SectorId>> pairs;
    std::vector<OptionalId<SectorId>> last_entered(level.sectors.size());
    for (const SectorId sector : level.sectors.ids()) {
        for (const LineId line : lines_[sector]) {
            const std::optional<SectorId> other = across(level, level.lines[line], sector);
            if (!other || other == sector || last_entered[number(*other)] == sector) continue;
            last_entered[number(*other)] = sector;
            pairs.emplace_back(*other, sector);
        }
    }
    neighbours_ = {level.sectors.size(), pairs};
}

std::span<const SectorId> SectorIndex::tagged(std::int32_t tag) const {
    return look_up(tagged_, tag);
}

std::span<const LineId> SectorIndex::lines_with_id(std::int32_t id) const {
    return look_up(identified_, id);
}

bool has_tag(const Level& level, SectorId sector) {
    return has_any_tag(sector, level.sectors[sector].tag, level.sector_properties);
}

bool has_id(const Level& level, LineId line) {
    return has_any_tag(line, level.lines[line].tag, level.line_properties);
}

std::optional<SectorId> across(const Level& level, const Line& line, SectorId sector) {
    if (!line.has(LineFlag::two_sided)) return std::nullopt;
    const std::optional<SectorId> front = level.sector(line, Facing::front);
    return front == sector ? level.sector(line, Facing::back) : front;
}

}  // namespace cleave::detail::inline analysis
