#pragma once

#include "formats/udmf/udmf_blocks.hpp"
#include "level/level.hpp"
#include "platform/file_snapshot.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline formats {

// The level that a TEXTMAP describes, with its references still unchecked: read_level finishes it. With no
// `game`, it is guessed.
Level read_udmf(LazyBytes text, const Origin& origin, std::optional<Game> game, SideDetail detail, ThreadPool& pool);

}  // namespace cleave::detail::inline formats
