#include "formats/convert/losses.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave::detail::inline formats {

std::string describe(const Loss& loss) {
    if (loss.count == 1) return fmt::format("{}: {}", loss.what, loss.example);
    const std::string items =
        loss.noun == "vertex" ? fmt::format("{} vertices", loss.count) : counted(loss.count, loss.noun);
    return fmt::format("{}: {}, such as {}", loss.what, items, loss.example);
}

void Losses::add(std::string_view what, std::string_view noun, std::uint32_t item, std::string_view detail) {
    for (Loss& loss : kinds) {
        if (loss.what != what || loss.noun != noun) continue;
        if (loss.items.back() == item) return;
        loss.items.push_back(item);
        ++loss.count;
        return;
    }
    const bool is_numbered = noun != "lump" && noun != "map";
    kinds.push_back({std::string(what),
                     std::string(noun),
                     is_numbered ? fmt::format("{} {} ({})", noun, item, detail) : std::string(detail),
                     1,
                     {item}});
}

}  // namespace cleave::detail::inline formats
