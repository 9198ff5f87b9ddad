#include "regions/tricks.hpp"

namespace cleave {

Tricks find_tricks(const Level& level, const Regions& /*regions*/) {
    Tricks tricks;
    for (const SectorId sector : level.sectors.ids()) tricks.shown.add({sector, sector});
    tricks.roles.rows.resize(level.lines.size());
    return tricks;
}

}  // namespace cleave
