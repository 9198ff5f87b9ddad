// Finding the mod in an archive or a folder, as people upload them.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "archive/member.hpp"

namespace cleave::detail::inline archive {

// A mod's top, or a WAD that is loaded, lies at most this many folders down.
constexpr std::size_t max_mod_depth = 16;

struct LayoutOptions {
    std::string own_name;     // the archive's, in capitals and without its extension
    bool needs_maps = false;  // so a top that has none is not the whole mod
    // A folder's PK3 with maps, beside WADs with maps, is most often a packed copy of them.
    bool is_folder = false;
    // Asked of WADs and archives, and only where the names do not settle it.
    std::function<bool(const Member&)> holds_maps;
};

struct Layout {
    std::vector<std::size_t> loaded;       // the members whose role is not `file`, in load order
    std::vector<std::string> passed_over;  // WADs and archives that the user may have expected among those
};

// Sets the path, filter and role of each member. They come with their whole paths, and sorted by those.
Layout lay_out_members(std::span<Member> members, const LayoutOptions& options);

}  // namespace cleave::detail::inline archive
