#include "archive/member.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline archive {

std::string_view Member::top_folder() const {
    const std::size_t slash = path.find('/');
    return std::string_view{path}.substr(0, slash == std::string::npos ? 0 : slash);
}

std::string_view Member::stem() const {
    const std::string_view name = std::string_view{path}.substr(path.rfind('/') + 1);
    return name.substr(0, name.rfind('.'));
}

bool Member::is_map_wad() const {
    return top_folder() == "MAPS" && path.find('/') == path.rfind('/') && path.ends_with(".WAD");
}

std::optional<std::size_t> Member::filter_rank(std::span<const std::string> filters) const {
    if (filter.empty()) return 0;
    const auto found = std::ranges::find(filters, filter);
    if (found == filters.end()) return std::nullopt;
    return static_cast<std::size_t>(found - filters.begin()) + 1;
}

std::string with_forward_slashes(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    std::size_t start = 0;
    while (path.compare(start, 2, "./") == 0) start += 2;
    return path.substr(start);
}

std::string member_path(std::string_view any_spelling) {
    const std::string path = upper_case(with_forward_slashes(any_spelling));
    return path.substr(std::min(path.find_first_not_of('/'), path.size()));
}

bool is_patch_name(std::string_view name) {
    const std::string capitals = upper_case(name);
    return capitals.ends_with(".DEH") || capitals.ends_with(".BEX");
}

}  // namespace cleave::detail::inline archive
