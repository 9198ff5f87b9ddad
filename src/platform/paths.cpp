#include "platform/paths.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace cleave::detail::inline platform {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
    std::error_code failure;
    fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, failure), failure);
    // That stops at a link to nothing, through which a file can still be made.
    constexpr int most_links = 40;
    std::error_code absent;
    for (int links = 0; !failure && fs::is_symlink(real, absent); ++links) {
        real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real, absent), failure);
        if (links == most_links) failure = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    if (failure) throw Error({.file = path.string()}, "cannot write: " + failure.message());
    return real.has_filename() ? real : real.parent_path();
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code absent;
    // By name too, for the one may be absent just now, as it is while some editors save.
    return one == other || fs::equivalent(one, other, absent) ||
           (!fs::exists(one, absent) && real_path(one) == real_path(other));
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(path, folder).in2 == folder.end();
}

}  // namespace cleave::detail::inline platform
