#include "render/open_sectors.hpp"

#include <fmt/core.h>

namespace cleave::detail::inline render {

std::string open_text(std::span<const OpenSector> sectors) {
    const auto height_text = [](std::optional<double> height) { return height ? fmt::format("{}", *height) : ""; };
    std::string text;
    for (const OpenSector& open : sectors) {
        text += fmt::format("{}{}", text.empty() ? "" : ",", open.sector);
        if (open.floor || open.ceiling)
            text += fmt::format(":{}:{}", height_text(open.floor), height_text(open.ceiling));
    }
    return text;
}

std::string open_flag(std::span<const OpenSector> sectors) {
    return sectors.empty() ? "" : " --open " + open_text(sectors);
}

void set_heights(Level& level, std::span<const OpenSector> sectors) {
    for (const OpenSector& open : sectors) {
        Sector& sector = level.sectors[SectorId{open.sector}];
        sector.floor = open.floor.value_or(sector.floor);
        sector.ceiling = open.ceiling.value_or(sector.ceiling);
    }
}

}  // namespace cleave::detail::inline render
