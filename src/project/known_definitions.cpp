#include "project/known_definitions.hpp"

#include <algorithm>
#include <array>

namespace cleave::detail::inline project {

std::shared_ptr<const Definitions> KnownDefinitions::of(Game game, const LoadOrder& order) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Definitions>& known = by_game_[game];
    if (!known) known = read_definitions(game, order);
    return known;
}

const std::vector<InfoReference>& KnownDefinitions::references(const LoadOrder& order) {
    const std::scoped_lock lock(mutex_);
    if (!references_) references_ = read_info_lumps(order).references;
    return *references_;
}

bool holds_only_maps(const Archive& archive) {
    // By name, since a MAPINFO may lie among a map's own lumps.
    static constexpr auto of_maps =
        std::to_array<LumpName>({"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS",
                                 "REJECT", "BLOCKMAP", "BEHAVIOR", "SCRIPTS", "TEXTMAP", "ZNODES", "DIALOGUE"});
    return archive.container() == Container::wad && std::ranges::all_of(archive.wad().lumps, [](const Lump& lump) {
               return lump.size() == 0 || lump.name.starts_with("GL_") || std::ranges::count(of_maps, lump.name) > 0;
           });
}

}  // namespace cleave::detail::inline project
