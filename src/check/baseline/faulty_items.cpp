#include "check/baseline/faulty_items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

// Messages quote the names that come from the file, such as a texture's.
std::string quoted_name(std::string_view message) {
    const std::size_t open = message.find('"'), close = message.find('"', open + 1);
    return close == std::string_view::npos ? "" : printable(message.substr(open, close + 1 - open));
}

// Its first sentence, with # for each number that is no part of a name: all that tells one such finding from another.
// "And 7 more" keeps its number, which alone shows that the list has grown.
std::string without_numbers(const Finding& finding) {
    std::string_view rest = std::string_view{finding.message}.substr(0, finding.message.find(". "));
    std::string text = finding.lump.empty() ? "" : finding.lump + ": ";
    bool is_quoted = false, is_in_word = false;
    while (!rest.empty()) {
        const std::size_t sign = rest.size() > 1 && rest[0] == '-' ? 1 : 0;
        if (!is_quoted && !is_in_word && is_digit(rest[sign])) {
            std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789.,", sign));
            digits = digits.substr(0, digits.find_last_not_of(".,") + 1);
            rest.remove_prefix(digits.size());
            text += rest.starts_with(" more") ? digits : "#";
            continue;
        }
        is_quoted = is_quoted != (rest[0] == '"');
        is_in_word = std::isalnum(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == '_';
        text += rest[0];
        rest.remove_prefix(1);
    }
    return printable(trimmed(text));
}

Place place_without_items(const Finding& finding) {
    if (!finding.at) return {.detail = without_numbers(finding)};
    Place place = point_place(*finding.at, without_numbers(finding));
    if (finding.code == "view-overflow" || finding.code == "hall-of-mirrors") place.shape = Place::Shape::near;
    return place;
}

// The parts of one side that have height and no texture.
std::vector<WallPart> untextured_parts(const Level& level, const Line& line, Facing facing) {
    const std::optional<SideId> id = line.side(facing);
    const std::optional<SectorId> own = level.sector(line, facing), beyond = level.sector(line, opposite(facing));
    if (!id || !own) return {};
    const Side& side = level.sides[*id];
    std::vector<WallPart> parts;
    if (!beyond) {
        if (side.middle == TextureId::none) parts.push_back(WallPart::solid);
        return parts;
    }
    const Sector &near = level.sectors[*own], &far = level.sectors[*beyond];
    const bool is_between_skies =
        near.ceiling_flat == far.ceiling_flat && is_sky_flat(level.textures[near.ceiling_flat], level.definitions());
    if (side.upper == TextureId::none && far.ceiling < near.ceiling && !is_between_skies)
        parts.push_back(WallPart::upper);
    if (side.lower == TextureId::none && far.floor > near.floor) parts.push_back(WallPart::lower);
    return parts;
}

class FaultyItemFinder {
public:
    explicit FaultyItemFinder(const Level& level) : level_(level) {}

    void add(const Finding& finding) {
        finding_ = &finding;
        found_.of_finding.emplace_back();
        name_ = quoted_name(finding.message);
        // A fault that spreads to another skill is new.
        skills_.clear();
        for (const int skill : finding.skills) skills_ += fmt::format("{}{}", skills_.empty() ? " skills " : "", skill);
        add_items();
        if (found_.of_finding.back().empty())
            add_item(ItemType::finding, found_.of_finding.size(), place_without_items(finding));
    }

    FaultyItems take() && { return std::move(found_); }

private:
    enum class ItemType : std::uint8_t { thing, vertex, line, front, back, sidedef, sector, name, finding };

    // The lines that a thing is stuck in, and the sectors that a line faces, may be edited without changing the fault.
    void add_items() {
        const Finding& finding = *finding_;
        // An overflow's sectors only say what must be open.
        if (finding.cell || finding.code == "view-overflow") return;
        for (const std::string& name : finding.names)
            add_item(ItemType::name, 0, Place{.detail = printable(trimmed(name))});
        for (const ThingId id : finding.things) {
            const Thing& thing = level_.things[id];
            add_item(ItemType::thing, number(id), point_place(thing.at, fmt::format("type {}{}", thing.type, skills_)));
        }
        if (!finding.things.empty()) return;
        for (const VertexId id : finding.vertices)
            add_item(ItemType::vertex, number(id), point_place(level_.vertices[id]));
        sides_ = {finding.sides.begin(), finding.sides.end()};
        sectors_ = {finding.sectors.begin(), finding.sectors.end()};
        for (const LineId id : finding.lines) add_line(id);
        if (!finding.lines.empty()) return;
        for (const SectorId id : finding.sectors) add_sector(id);
        for (const SideId id : finding.sides) add_item(ItemType::sidedef, number(id), Place{.detail = "sidedef"});
    }

    void add_line(LineId id) {
        const std::size_t before = found_.of_finding.back().size();
        for (const Facing facing : both_facings) {
            for (const std::string& part : faulty_parts(level_.lines[id], facing))
                add_item(facing == Facing::front ? ItemType::front : ItemType::back, number(id),
                         side_place(level_, id, facing, part));
        }
        if (found_.of_finding.back().size() == before)
            add_item(ItemType::line, number(id), line_place(level_, id, detail_of(level_.lines[id].special)));
    }

    // For the codes of which one line can have several faults.
    [[nodiscard]] std::vector<std::string> faulty_parts(const Line& line, Facing facing) const {
        const std::optional<SideId> side = line.side(facing);
        const std::optional<SectorId> sector = level_.sector(line, facing);
        if (!side || !sector) return {};
        if (!sides_.empty() ? !sides_.contains(*side) : !sectors_.empty() && !sectors_.contains(*sector)) return {};
        if (finding_->code == "wrong-sector-reference") return {""};
        if (finding_->code != "missing-texture") return {};
        std::vector<std::string> all, named;
        for (const WallPart part : untextured_parts(level_, line, facing)) {
            all.emplace_back(wall_part_name(part));
            if (finding_->message.find(all.back()) != std::string::npos) named.push_back(all.back());
        }
        // Where a side lacks both steps, each may have a finding, and a kind, of its own.
        return finding_->lines.size() == 1 && !named.empty() ? named : all;
    }

    void add_sector(SectorId id) {
        const std::string detail = detail_of(level_.sectors[id].special);
        if (!add_known(ItemType::sector, number(id), detail)) {
            if (!index_) index_.emplace(level_);
            add_new(placed_sector(level_, *index_, id, detail));
        }
    }

    [[nodiscard]] std::string detail_of(std::int32_t special) const {
        return finding_->code == "unknown-special" ? fmt::format("special {}", special)
                                                   : std::string(trimmed(name_ + skills_));
    }

    void add_item(ItemType type, std::size_t id, Place place) {
        if (!add_known(type, id, place.detail)) add_new({std::move(place)});
    }

    // If it is not known, add_new must follow.
    bool add_known(ItemType type, std::size_t id, const std::string& detail) {
        const auto [known, is_new] =
            indices_.try_emplace({finding_->code.name(), type, id, detail}, found_.items.size());
        found_.of_finding.back().push_back(known->second);
        if (is_new) return false;
        FaultyItem& item = found_.items[known->second];
        item.worst = std::min(item.worst, finding_->kind);
        item.mildest = std::max(item.mildest, finding_->kind);
        return true;
    }

    void add_new(PlacedItem item) {
        found_.items.push_back({finding_->code, finding_->kind, finding_->kind, std::move(item)});
    }

    const Level& level_;
    std::optional<SectorIndex> index_;
    FaultyItems found_;
    std::map<std::tuple<std::string_view, ItemType, std::size_t, std::string>, std::size_t> indices_;

    // Of the finding that is being added:
    const Finding* finding_ = nullptr;
    std::string name_, skills_;
    std::set<SideId> sides_;
    std::set<SectorId> sectors_;
};

}  // namespace

FaultyItems find_faulty_items(const Level& level, const Findings& findings) {
    FaultyItemFinder finder(level);
    for (const Finding& finding : findings) finder.add(finding);
    return std::move(finder).take();
}

}  // namespace cleave::detail::inline check
