#pragma once

#include "formats/convert/losses.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

using LineIds = Table<LineId, std::int32_t>;

// As the engines have them, so 0 where a TEXTMAP gave only a special's tag.
LineIds line_ids_of(const Level& level);

// The id of the lines that a Hexen-style special acts on; 0 if it acts on none.
std::int32_t named_line_id(std::int32_t special, const SpecialArgs& args);

// Reports each line that has lost the id that it had `before`, or gained one that a special names.
void report_changed_ids(const Level& level, const LineIds& before, Losses& losses);

}  // namespace cleave::detail::inline formats
