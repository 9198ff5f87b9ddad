#include "formats/losses.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave {

std::string describe(const Loss& loss) {
    if (loss.count == 1) return fmt::format("{}: {}", loss.what, loss.example);
    const std::string items =
        loss.noun == "vertex" ? fmt::format("{} vertices", loss.count) : counted(loss.count, loss.noun);
    return fmt::format("{}: {}, such as {}", loss.what, items, loss.example);
}

void Losses::add(std::string_view what, std::string_view noun, std::uint32_t item, std::string_view detail) {
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        if (kinds[at].what != what || kinds[at].noun != noun) continue;
        if (last_items_[at] != item) ++kinds[at].count;
        last_items_[at] = item;
        return;
    }
    const bool is_numbered = noun != "lump" && noun != "map";
    kinds.push_back({std::string(what), std::string(noun),
                     is_numbered ? fmt::format("{} {} ({})", noun, item, detail) : std::string(detail), 1});
    last_items_.push_back(item);
}

}  // namespace cleave
