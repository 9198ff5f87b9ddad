#include "check/report/plan_data.hpp"

#include <fmt/core.h>

#include "plot/play_area.hpp"

namespace cleave::detail::inline check {
namespace {

template <class Items, class Write>
std::string plan_array(const Items& items, const Write& write) {
    std::string text;
    for (const auto& item : items) text += fmt::format("{}[{}]", text.empty() ? "" : ",", write(item));
    return fmt::format("[{}]", text);
}

template <class Id>
std::string number_or_null(std::optional<Id> id) {
    return id ? std::to_string(number(*id)) : "null";
}

}  // namespace

std::string plan_point(FixedPoint at) {
    return fmt::format("{:.7g},{:.7g}", to_units(at.x), 0 - to_units(at.y));
}

std::string plan_data(const Level& level) {
    const auto line = [](const Line& of) {
        return fmt::format("{},{},{},{}", number(of.from), number(of.to), number_or_null(of.front),
                           number_or_null(of.back));
    };
    const auto side = [](const Side& of) { return number_or_null(of.sector); };
    const auto thing = [](const Thing& of) { return plan_point(of.at); };
    const auto placed = [](const PlacedLine& of) {
        return fmt::format("[{}],[{}]", plan_point(of.from), plan_point(of.to));
    };
    const Bounds area = play_area(level).value_or(Bounds{});
    return fmt::format(R"({{"area":[[{}],[{}]],"vertices":{},"lines":{},"sides":{},"things":{},"polyobjects":{}}})",
                       plan_point(area.low), plan_point(area.high), plan_array(level.vertices, plan_point),
                       plan_array(level.lines, line), plan_array(level.sides, side), plan_array(level.things, thing),
                       plan_array(placed_polyobject_lines(level), placed));
}

}  // namespace cleave::detail::inline check
