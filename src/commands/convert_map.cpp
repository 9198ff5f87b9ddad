#include "commands/convert_map.hpp"

#include <algorithm>

#include "commands/convert_quirks.hpp"
#include "formats/convert/convert_level.hpp"
#include "formats/read_level.hpp"
#include "formats/write_level.hpp"
#include "nodes/rebuild_map.hpp"
#include "nodes/reject/stored_reject.hpp"

namespace cleave::detail::inline commands {
namespace {

// Whether converting or building makes this lump anew.
bool is_remade(LumpName name) {
    constexpr std::array<LumpName, 12> remade = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "SEGS",
                                                 "SSECTORS", "NODES",    "BLOCKMAP", "TEXTMAP",  "ZNODES",  "ENDMAP"};
    return std::ranges::find(remade, name) != remade.end();
}

bool holds_nothing(const Lump& lump) {
    constexpr std::size_t empty_script_file = 16;
    return lump.size() <= (lump.name == "BEHAVIOR" ? empty_script_file : 0);
}

// Scripts and the like go wherever the format has a place for them. Old GL_ lumps only ask the builder for new ones.
void carry_other_lumps(const MapLumps& map, MapFormat format, std::vector<Lump>& lumps, Losses& losses) {
    lumps.front().data = map.marker->data;
    std::uint32_t place = 0;
    for (const Lump& lump : map.lumps) {
        ++place;
        if (&lump == map.marker || is_remade(lump.name) || holds_nothing(lump)) continue;
        const auto own = std::ranges::find(lumps, lump.name, &Lump::name);
        if (format == MapFormat::udmf) {
            lumps.insert(lumps.end() - 1, lump);
        } else if (own != lumps.end()) {
            *own = lump;
        } else if (lump.name == "REJECT" || (format == MapFormat::hexen && lump.name == "SCRIPTS") ||
                   (map.format != MapFormat::udmf && lump.name != "BEHAVIOR" && lump.name != "SCRIPTS")) {
            lumps.push_back(lump);
        } else {
            losses.add("dropped lumps", "lump", place, lump.name.text());
        }
    }
}

}  // namespace

ConvertedMap convert_map(const MapLumps& map, MapFormat format, ThreadPool& pool, const ConversionContext& context) {
    if (map.format == format) {
        RebuiltMap built = rebuild_map(map, {}, pool);
        return {.lumps = std::move(built.lumps), .warnings = std::move(built.warnings)};
    }
    Losses losses;
    const Level before = read_level(map, pool);
    const Level level = convert_level(before, format, losses, context);
    std::vector<Lump> lumps = write_level(level, map.marker->name);
    carry_other_lumps(map, format, lumps, losses);

    // Sectors keep their numbers and their shapes, so a valid table stays valid.
    Diagnostics warnings;
    const bool keeps_reject = should_keep_reject(map, before, false, warnings);
    if (!warnings.empty())
        losses.add("cleared a REJECT that may be stale", "lump",
                   static_cast<std::uint32_t>(map.find("REJECT") - map.lumps.data()) + 1, "REJECT");
    const RebuildOptions options{
        .is_as_stored = false, .reject = keeps_reject ? Reject::keep : Reject::zero, .zeros_for_udmf = false};
    RebuiltMap built = build_map(level, lumps, options, pool);
    for (Diagnostic& quirk : quirks_of_conversion(before, level)) built.warnings.push_back(std::move(quirk));
    return {std::move(built.lumps), std::move(losses.kinds), std::move(built.warnings)};
}

}  // namespace cleave::detail::inline commands
