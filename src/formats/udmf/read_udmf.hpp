#pragma once

#include <string_view>

#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline formats {

// The level that a TEXTMAP describes, with its references still unchecked: read_level finishes it. With no
// `game`, it is guessed.
Level read_udmf(std::string_view text, const Origin& origin, std::optional<Game> game, ThreadPool& pool);

}  // namespace cleave::detail::inline formats
