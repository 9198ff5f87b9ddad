#include "project/select_maps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.hpp"

namespace cleave::detail::inline project {
namespace {

// The name with each number padded to one width, so that MAP100 follows MAP99 and E1M10 comes before E2M1.
std::string sort_key(std::string_view name) {
    std::string key;
    while (!name.empty()) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
        key += digits > 0 ? fmt::format("{:0>8}", name.substr(0, digits)) : std::string(1, name.front());
        name.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return key;
}

bool in_range(const std::string& name, std::string_view range) {
    const std::size_t dash = range.find('-');
    if (dash == std::string_view::npos || dash == 0) return false;
    const std::string key = sort_key(name);
    return sort_key(trimmed(range.substr(0, dash))) <= key && key <= sort_key(trimmed(range.substr(dash + 1)));
}

}  // namespace

std::vector<std::string> wanted_items(const std::vector<std::string>& lists) {
    std::vector<std::string> items;
    for (const std::string& list : lists) {
        for (const std::string_view item : split_list(list)) {
            if (!item.empty()) items.push_back(upper_case(item));
        }
    }
    return items;
}

std::vector<bool> choose_maps(const std::vector<MapLumps>& maps, const std::vector<std::string>& wanted,
                              const std::string& file) {
    if (maps.empty()) throw no_such_map("", maps, file);
    std::vector<bool> chosen(maps.size(), wanted.empty());
    if (wanted.empty()) return chosen;

    std::vector<std::string> items;
    for (const std::string& list : wanted) {
        // A map's own name may hold a comma.
        const bool is_one = std::ranges::find(maps, upper_case(list), &MapLumps::name) != maps.end() && !list.empty();
        for (std::string& item : is_one ? std::vector{upper_case(list)} : wanted_items({list}))
            items.push_back(std::move(item));
    }
    if (items.empty()) throw Error({.file = file}, "no map is named; it has " + list_names(maps));

    for (const std::string& item : items) {
        // A map's own name may hold a dash.
        const bool is_name = std::ranges::find(maps, item, &MapLumps::name) != maps.end();
        bool found = false;
        for (std::size_t index = 0; index < maps.size(); ++index) {
            if (is_name ? maps[index].name() == item : in_range(maps[index].name(), item)) found = chosen[index] = true;
        }
        if (!found) throw no_such_map(item, maps, file);
    }
    return chosen;
}

Error no_such_map(const std::string& name, const std::vector<MapLumps>& maps, const std::string& file) {
    if (maps.empty()) return {"no-such-map", {.file = file}, "holds no maps"};
    std::vector<std::string> names(maps.size());
    std::ranges::transform(maps, names.begin(), &MapLumps::name);
    return {"no-such-map",
            {.file = file},
            fmt::format("has no map {}; it has {}{}", name, list_names(maps), did_you_mean(name, names))};
}

std::string list_names(const std::vector<MapLumps>& maps) {
    constexpr std::size_t most = 100;
    std::string names;
    for (std::size_t index = 0; index < std::min(maps.size(), most); ++index) {
        names += (index > 0 ? ", " : "") + maps[index].name();
    }
    return maps.size() > most ? fmt::format("{} and {} more", names, maps.size() - most) : names;
}

}  // namespace cleave::detail::inline project
