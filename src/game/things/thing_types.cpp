#include "game/things/thing_types.hpp"

#include <array>
#include <set>

#include "base/ids.hpp"
#include "base/text.hpp"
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
    if (const auto found = defined_.find(number); found != defined_.end())
        return found->second ? &found->second->type : nullptr;
    for (const std::span<const ThingType> rows : tables_) {
        if (const ThingType* type = find_in(rows, number)) return type;
    }
    // A binary map's types are read as unsigned, but the engines take them as signed.
    const std::int32_t as_signed = static_cast<std::int16_t>(number);
    return as_signed < 0 && number == static_cast<std::uint16_t>(number) ? find(as_signed) : nullptr;
}

std::vector<ThingType> ThingTypes::all() const {
    std::set<std::int32_t> numbers;
    for (const auto& [number, meaning] : defined_) numbers.insert(number);
    for (const std::span<const ThingType> rows : tables_) {
        for (const ThingType& row : rows) {
            for (std::int32_t step = 0; step < row.count; ++step) numbers.insert(row.number + step);
        }
    }
    std::vector<ThingType> types;
    for (const std::int32_t number : numbers) {
        if (const ThingType* type = find(number)) {
            types.push_back(*type);
            types.back().number = number;
            types.back().count = 1;
        }
    }
    return types;
}

std::vector<ThingType> ThingTypes::defined() const {
    std::vector<ThingType> types;
    for (const auto& [number, meaning] : defined_) {
        if (meaning) types.push_back(meaning->type);
    }
    return types;
}

void ThingTypes::define(const ThingType& type) {
    const auto kept = std::make_shared<Defined>(
        Defined{std::string(type.name), std::string(type.sprite), std::string(type.class_name), type});
    kept->type.name = kept->name;
    kept->type.sprite = kept->sprite;
    kept->type.class_name = kept->class_name;
    kept->type.traits |= thing_traits::from_mod;
    kept->type.count = 1;
    defined_[kept->type.number] = kept;
}

void ThingTypes::undefine(std::int32_t number) {
    defined_[number] = nullptr;
}

ThingTypes built_in_things(Game game) {
    namespace tables = thing_tables;
    const std::array own = {tables::doom, tables::doom, tables::heretic, tables::hexen, tables::strife};
    const std::span<const ThingType> added = is_either_doom(game) ? tables::doom_ports : std::span<const ThingType>();
    return ThingTypes(
        {own[number(game)], tables::common, added, tables::ports, tables::zandronum, tables::eternity_and_odamex});
}

const ThingType* built_in_class(std::string_view name) {
    using namespace thing_tables;
    if (name.empty()) return nullptr;
    const auto same_letter = [](char a, char b) { return upper_case(a) == upper_case(b); };
    const auto has_name = [&](const ThingType& row) { return std::ranges::equal(row.class_name, name, same_letter); };
    // ZDoom's own come first, since the games' rows lack what ZDoom gives them.
    for (const std::span<const ThingType> rows :
         {classes, common, ports, doom_in_zdoom, doom, doom_ports, heretic, hexen, strife, zandronum}) {
        if (const auto found = std::ranges::find_if(rows, has_name); found != rows.end()) return &*found;
    }
    return nullptr;
}

}  // namespace cleave::detail::inline game
