#include "analysis/things/voodoo_dolls.hpp"

#include <map>
#include <utility>

#include "level/things.hpp"

namespace cleave::detail::inline analysis {

std::vector<bool> find_voodoo_dolls(const Level& level) {
    constexpr std::uint32_t for_teams = thing_traits::from_zandronum | thing_traits::from_odamex;
    std::vector<bool> is_doll(level.things.size());
    std::map<std::pair<std::int32_t, std::int32_t>, ThingId> last;
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || type->category != ThingCategory::start) continue;
        if (thing.type == deathmatch_start || type->has(for_teams)) continue;
        const auto [known, is_first] = last.try_emplace({thing.type, thing.args[0]}, id);
        if (!is_first) is_doll[number(std::exchange(known->second, id))] = true;
    }
    return is_doll;
}

}  // namespace cleave::detail::inline analysis
