#pragma once

#include <span>
#include <vector>

#include "cleave/options.hpp"
#include "commands/run/json_line.hpp"

namespace cleave::detail::inline commands {

// The field `open` of a view, unless there are none.
inline void add_open_sectors(JsonLine& view, std::span<const OpenSector> sectors) {
    std::vector<JsonLine> items;
    for (const OpenSector& open : sectors) {
        JsonLine& item = items.emplace_back().integer("sector", open.sector);
        if (open.floor) item.real("floor", *open.floor);
        if (open.ceiling) item.real("ceiling", *open.ceiling);
    }
    if (!items.empty()) view.objects("open", items);
}

}  // namespace cleave::detail::inline commands
