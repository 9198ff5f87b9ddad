#include "game/things/thing_types.hpp"

#include <array>

#include "base/ids.hpp"
#include "game/things/thing_tables.hpp"

namespace cleave::detail::inline game {
namespace {

const ThingType* find_in(std::span<const ThingType> rows, std::int32_t number) {
    const auto after = std::ranges::upper_bound(rows, number, {}, &ThingType::number);
    if (after == rows.begin()) return nullptr;
    const ThingType& row = *(after - 1);
    return number - row.number < row.count ? &row : nullptr;
}

}  // namespace

const ThingType* find_thing_type(std::int32_t number, Game game) {
    namespace tables = thing_tables;
    const std::array own = {tables::doom, tables::doom, tables::heretic, tables::hexen, tables::strife};
    for (const std::span<const ThingType> rows : {own[cleave::detail::number(game)], tables::common, tables::ports}) {
        if (const ThingType* type = find_in(rows, number)) return type;
    }
    return nullptr;
}

}  // namespace cleave::detail::inline game
