#pragma once

#include <string>
#include <string_view>

namespace cleave::detail::inline formats {

// `saved` with the changes that lead from `before` to `after`. Both of those come from write_udmf, and `before` is of
// the level read from `saved`. Blocks that mean what they did keep their text, and so does all between the blocks.
std::string patch_textmap(std::string_view saved, std::string_view before, std::string_view after);

}  // namespace cleave::detail::inline formats
