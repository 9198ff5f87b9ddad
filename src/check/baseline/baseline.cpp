#include "check/baseline/baseline.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "check/baseline/faulty_items.hpp"
#include "check/baseline/place_matcher.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr std::array kinds_worst_first = {FindingKind::error, FindingKind::warning, FindingKind::trick};

// For each item, the worst kind of finding that it is accepted in.
using AcceptedKinds = std::vector<std::optional<FindingKind>>;

AcceptedKinds match_items(const std::vector<FaultyItem>& items, const BaselineEntries& entries, PlaceMatcher& matcher) {
    AcceptedKinds accepted(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        const FaultyItem& faulty = items[index];
        const auto is_same = [&](std::size_t entry) { return entries[entry].kind == faulty.worst; };
        if (matcher.take_equal(faulty.item.place, is_same)) accepted[index] = faulty.worst;
    }
    // Errors choose first, since an error's entry would serve a warning too.
    for (const FindingKind kind : kinds_worst_first) {
        const auto is_as_bad = [&](std::size_t entry) { return entries[entry].kind <= kind; };
        for (std::size_t index = 0; index < items.size(); ++index) {
            const FaultyItem& faulty = items[index];
            if (accepted[index] || kind < faulty.worst || kind > faulty.mildest) continue;
            if (matcher.take_edited(faulty.item, is_as_bad)) accepted[index] = kind;
        }
    }
    return accepted;
}

// So that one matcher serves all codes.
Place with_code(Place place, std::string_view code) {
    place.detail.append(" ").append(code);
    return place;
}

void drop_accepted_in(CheckedMap& map, const BaselineEntries& entries, PlaceMatcher& matcher) {
    FaultyItems faulty = find_faulty_items(map.level, map.findings);
    for (FaultyItem& each : faulty.items) each.item.place = with_code(std::move(each.item.place), each.code.name());
    const AcceptedKinds accepted = match_items(faulty.items, entries, matcher);
    Findings fresh;
    for (std::size_t index = 0; index < map.findings.size(); ++index) {
        Finding& finding = map.findings[index];
        const auto is_accepted = [&](std::size_t item) { return accepted[item] && accepted[item] <= finding.kind; };
        if (!std::ranges::all_of(faulty.of_finding[index], is_accepted)) fresh.push_back(std::move(finding));
    }
    map.findings = std::move(fresh);
}

}  // namespace

std::string baseline_name(std::string_view name) {
    return trimmed(name).empty() ? "?" : printable(trimmed(name));
}

BaselineEntries baseline_entries(const CheckedMap& map) {
    BaselineEntries entries;
    for (FaultyItem& faulty : find_faulty_items(map.level, map.findings).items)
        entries.push_back({std::string(faulty.code.name()), faulty.worst, std::move(faulty.item.place)});
    return entries;
}

BaselineEntries drop_accepted(std::span<CheckedMap* const> maps, const BaselineEntries& entries) {
    std::vector<Place> places;
    places.reserve(entries.size());
    for (const BaselineEntry& entry : entries) places.push_back(with_code(entry.place, entry.code));
    PlaceMatcher matcher(std::move(places));
    for (CheckedMap* map : maps) drop_accepted_in(*map, entries, matcher);
    BaselineEntries unmatched;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (!matcher.is_taken(index)) unmatched.push_back(entries[index]);
    }
    return unmatched;
}

}  // namespace cleave::detail::inline check
