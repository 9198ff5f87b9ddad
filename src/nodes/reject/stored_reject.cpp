#include "nodes/reject/stored_reject.hpp"

#include <algorithm>

#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"

namespace cleave::detail::inline nodes {
namespace {

// As a table from lines of sight is: each sector sees itself, and is seen by those that it sees.
bool is_symmetric(Bytes table, std::size_t sectors) {
    const auto hides = [&](std::size_t viewer, std::size_t target) {
        return is_rejected(table, sectors, viewer, target);
    };
    for (std::size_t viewer = 0; viewer < sectors; ++viewer) {
        if (hides(viewer, viewer)) return false;
        for (std::size_t target = 0; target < viewer; ++target) {
            if (hides(viewer, target) != hides(target, viewer)) return false;
        }
    }
    return true;
}

}  // namespace

bool has_set_bit(Bytes bytes) {
    return std::ranges::any_of(bytes, [](std::uint8_t byte) { return byte != 0; });
}

bool reject_fits(Bytes table, std::size_t sectors) {
    const std::size_t size = reject_size(sectors);
    if (size == 0 || table.size() <= size) return size > 0 && table.size() == size;
    // What looks like padding may be the rest of a table from before some sectors were joined.
    for (std::size_t more = sectors + 1; reject_size(more) <= table.size(); ++more) {
        if (reject_size(more) < table.size()) continue;
        constexpr std::size_t word = 4;
        const bool is_rounded_up = table.size() % word == 0 && table.size() - size < word;
        if ((has_set_bit(table.subspan(size)) && !is_rounded_up) || is_symmetric(table, more)) return false;
    }
    return true;
}

bool should_keep_reject(const MapLumps& map, const Level& level, bool is_being_edited, Diagnostics& warnings) {
    const Bytes table = map.bytes("REJECT");
    if (!has_set_bit(table)) return false;
    const char* doubt = !reject_fits(table, level.sectors.size()) ? "it is for another number of sectors"
                        : is_being_edited                         ? "the repairs change the map"
                        : stored_node_formats(map).empty()        ? "no nodes show that the map is as it was"
                        : !nodes_fit(map, level)                  ? "the map has changed since it was built"
                                                                  : nullptr;
    if (doubt == nullptr) return true;
    warnings.push_back(warning_at("stale-reject", map.origin.in_lump("REJECT"),
                                  std::string("cleared so that it blinds no monster, since ").append(doubt), "reject"));
    return false;
}

}  // namespace cleave::detail::inline nodes
