#include "laser/output/plan_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace cleave::detail::inline laser {

std::string layer_file_name(std::size_t layer) {
    return fmt::format("layer-{:02}.svg", layer + 1);
}

std::string plan_json(const Stack& stack, std::span<const std::string> sheets) {
    using Json = nlohmann::ordered_json;
    Json layers = Json::array();
    for (const Layer& layer : stack.layers) {
        layers.push_back({{"file", layer_file_name(layers.size())},
                          {"floors_up_to", layer.floors_up_to ? Json(*layer.floors_up_to) : Json()},
                          {"damaging", layer.is_damaging},
                          {"parts", layer.parts.size()}});
    }
    Json pins = Json::array();
    for (const Pin& pin : stack.pins) {
        pins.push_back({{"x", to_units(pin.at.x)},
                        {"y", to_units(stack.size.y - pin.at.y)},
                        {"diameter", stack.pin_diameter},
                        {"length", stack.pin_length(pin)}});
    }

    const Json plan{{"map", stack.name},
                    {"origin", {stack.origin.x, stack.origin.y}},
                    {"mm_per_unit", stack.mm_per_unit},
                    {"size", {to_units(stack.size.x), to_units(stack.size.y), stack.height()}},
                    {"thickness", stack.thickness},
                    {"layers", layers},
                    {"pins", pins},
                    {"sheets", std::vector(sheets.begin(), sheets.end())}};
    return plan.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace cleave::detail::inline laser
