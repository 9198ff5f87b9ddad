#pragma once

#include <string>
#include <string_view>

#include "formats/prune_plan.hpp"

namespace cleave::detail::inline formats {

// `text` must be readable, and `plan` of its level. Inside a block only the references change. Comments between blocks
// are lost.
std::string prune_textmap(std::string_view text, const PrunePlan& plan, bool number_blocks);

}  // namespace cleave::detail::inline formats
