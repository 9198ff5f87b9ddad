#include "formats/select_maps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cleave {
namespace {

std::vector<std::string> items_of(const std::vector<std::string>& lists) {
    std::vector<std::string> items;
    for (const std::string& list : lists) {
        items.emplace_back();
        for (const char letter : list) {
            if (letter == ',') {
                items.emplace_back();
            } else if (letter != ' ' || !items.back().empty()) {
                items.back() += upper_case(letter);
            }
        }
    }
    return items;
}

// Shorter names come first, so that MAP100 follows MAP99.
bool in_order(const std::string& first, const std::string& second) {
    return first.size() != second.size() ? first.size() < second.size() : first <= second;
}

bool in_range(const std::string& name, const std::string& range) {
    const std::size_t dash = range.find('-');
    return dash != std::string::npos && in_order(range.substr(0, dash), name) && in_order(name, range.substr(dash + 1));
}

}  // namespace

std::vector<MapLumps> select_maps(const Wad& wad, const std::vector<std::string>& wanted) {
    std::vector<MapLumps> maps = find_maps(wad);
    if (maps.empty()) throw Error({.file = wad.path}, "holds no maps");
    if (wanted.empty()) return maps;

    std::vector<bool> chosen(maps.size());
    for (const std::string& item : items_of(wanted)) {
        // A map's own name may hold a dash.
        const bool is_name = std::ranges::find(maps, item, &MapLumps::name) != maps.end();
        bool found = false;
        for (std::size_t index = 0; index < maps.size(); ++index) {
            if (is_name ? maps[index].name() == item : in_range(maps[index].name(), item)) found = chosen[index] = true;
        }
        if (!found) throw Error({.file = wad.path}, fmt::format("has no map {}; it has {}", item, list_names(maps)));
    }
    std::vector<MapLumps> selected;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (chosen[index]) selected.push_back(std::move(maps[index]));
    }
    return selected;
}

std::string list_names(const std::vector<MapLumps>& maps) {
    constexpr std::size_t most = 100;
    std::string names;
    for (std::size_t index = 0; index < std::min(maps.size(), most); ++index) {
        names += (index > 0 ? ", " : "") + maps[index].name();
    }
    return maps.size() > most ? fmt::format("{} and {} more", names, maps.size() - most) : names;
}

}  // namespace cleave
