#include "platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace cleave::detail::inline platform {

// A small room is mostly of pages that have been used before.
void populate_pages([[maybe_unused]] std::span<std::uint8_t> room) {
#ifdef MADV_POPULATE_WRITE
    const auto page = static_cast<std::size_t>(::getpagesize());
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(room.data()) % page;
    const std::span pages(room.data() - into_page, room.size() + into_page);
    constexpr std::size_t two_large_pages = 4 << 20;
    if (room.size() >= two_large_pages) ::madvise(pages.data(), pages.size(), MADV_HUGEPAGE);
    if (room.size() >= two_large_pages / 4) ::madvise(pages.data(), pages.size(), MADV_POPULATE_WRITE);
#endif
}

}  // namespace cleave::detail::inline platform
