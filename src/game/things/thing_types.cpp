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

const ThingType* ThingTypes::find(std::int32_t number) const {
    for (const std::vector<ThingType>& rows : tables) {
        if (const ThingType* type = find_in(rows, number)) return type;
    }
    return nullptr;
}

ThingTypes built_in_things(Game game) {
    namespace tables = thing_tables;
    const std::array own = {tables::doom, tables::doom, tables::heretic, tables::hexen, tables::strife};
    ThingTypes types;
    for (const std::span<const ThingType> rows : {own[number(game)], tables::common, tables::ports})
        types.tables.emplace_back(rows.begin(), rows.end());
    return types;
}

}  // namespace cleave::detail::inline game
