// How findings list and name their items.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline check {

// Appends unless it is the last already, which keeps a list that is built in order free of repeats.
template <class Id>
void append_once(std::vector<Id>& ids, Id id) {
    if (ids.empty() || ids.back() != id) ids.push_back(id);
}

inline std::string point_text(FixedPoint point) {
    return fmt::format("({:g}, {:g})", to_units(point.x), to_units(point.y));
}

// "line 4", "lines 4, 5 and 9", "lines 1, 2, 3, 4 and 12 more".
template <class Id>
std::string listed(std::string_view one, std::string_view many, const std::vector<Id>& ids) {
    constexpr std::size_t max_listed = 5;
    const std::size_t shown = ids.size() > max_listed ? max_listed - 1 : ids.size();
    std::string text(ids.size() == 1 ? one : many);
    for (std::size_t index = 0; index < shown; ++index) {
        text += fmt::format("{} {}", index == 0 ? "" : index + 1 == ids.size() ? " and" : ",", number(ids[index]));
    }
    return shown == ids.size() ? text : fmt::format("{} and {} more", text, ids.size() - shown);
}

inline std::string listed(const std::vector<LineId>& lines) {
    return listed("line", "lines", lines);
}

// "line 4", "line 4 and 2 more".
template <class Id>
std::string first_of(std::string_view noun, const std::vector<Id>& ids) {
    const std::string first = fmt::format("{} {}", noun, number(ids.front()));
    return ids.size() > 1 ? fmt::format("{} and {} more", first, ids.size() - 1) : first;
}

// "", " on skill 3", " on skills 1, 2 and 3".
inline std::string on_skills(const std::vector<int>& skills) {
    constexpr std::size_t every = 5;
    if (skills.size() == every) return "";
    std::string text = skills.size() == 1 ? " on skill" : " on skills";
    for (std::size_t index = 0; index < skills.size(); ++index)
        text += fmt::format("{} {}", index == 0 ? "" : index + 1 == skills.size() ? " and" : ",", skills[index]);
    return text;
}

// "Line 3 has", "Lines 3 and 5 have".
template <class Id>
std::string which_have(const std::string& noun, const std::vector<Id>& ids) {
    return listed(noun, noun + "s", ids) + (ids.size() == 1 ? " has" : " have");
}

}  // namespace cleave::detail::inline check
