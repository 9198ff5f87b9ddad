#include <array>
#include <nlohmann/json.hpp>

#include "calls.hpp"
#include "game/game.hpp"
#include "project/sort_files.hpp"

namespace cleave::web {

void sort_files(const Request& request, c::Result& result) {
    constexpr std::array roles = {"maps", "tiles", "iwad", "art", "palette", "settings", "other"};
    Json all = Json::array();
    for (const detail::SortedFile& file : detail::sort_files(request.arguments.get<std::vector<std::string>>())) {
        all.push_back({{"path", file.path},
                       {"role", roles.at(static_cast<std::size_t>(file.role))},
                       {"game", file.game ? Json(detail::game_info(*file.game).word) : Json()},
                       {"failure", file.failure ? Json(to_string(*file.failure)) : Json()}});
    }
    result.json = c::text_of(all);
}

}  // namespace cleave::web
