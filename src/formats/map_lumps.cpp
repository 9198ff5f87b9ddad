#include "formats/map_lumps.hpp"

#include <algorithm>

#include "formats/binary_records.hpp"

namespace cleave::detail::inline formats {
namespace {

// The last three mark a console map.
constexpr std::array<LumpName, 15> binary_lump_names = {"LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "THINGS",
                                                        "SEGS",     "SSECTORS", "NODES",    "REJECT",  "BLOCKMAP",
                                                        "BEHAVIOR", "SCRIPTS",  "LEAFS",    "LIGHTS",  "MACROS"};
constexpr std::array<LumpName, 5> gl_lump_names = {"GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS"};

// A set of binary_lump_names, one bit each.
using LumpSet = unsigned;
constexpr LumpSet geometry_lumps = 0b1111;

LumpSet as_set(LumpName name) {
    const auto found = std::ranges::find(binary_lump_names, name);
    return found == binary_lump_names.end() ? 0 : 1U << (found - binary_lump_names.begin());
}

struct LumpRun {
    std::size_t begin = 0, end = 0;
    LumpSet names = 0;
};

// Extends the run until a name repeats or is no map lump.
LumpRun extended(std::span<const Lump> lumps, LumpRun run) {
    for (; run.end < lumps.size(); ++run.end) {
        const LumpSet name = as_set(lumps[run.end].name);
        if (name == 0 || (run.names & name) != 0) break;
        run.names |= name;
    }
    return run;
}

bool is_gl_data(std::span<const Lump> lumps, std::size_t at) {
    return at < lumps.size() && std::ranges::find(gl_lump_names, lumps[at].name) != gl_lump_names.end();
}

bool is_gl_marker(std::span<const Lump> lumps, std::size_t at) {
    return is_gl_data(lumps, at + 1) && lumps[at].name.starts_with("GL_");
}

std::size_t past_gl_lumps(std::span<const Lump> lumps, std::size_t end) {
    if (is_gl_marker(lumps, end)) ++end;
    while (is_gl_data(lumps, end)) ++end;
    return end;
}

constexpr std::size_t most_foreign_lumps = 8;

// Engines find the marker of GL_ lumps by its name, so they too may follow foreign lumps.
std::size_t own_gl_marker(std::span<const Lump> lumps, std::size_t end, LumpName map) {
    for (std::size_t at = end; at < std::min(lumps.size(), end + most_foreign_lumps) && as_set(lumps[at].name) == 0;
         ++at) {
        if (is_gl_marker(lumps, at)) return lumps[at].name == LumpName("GL_" + map.text()) ? at : end;
    }
    return end;
}

// With no ENDMAP, the map ends after the lumps that can only be its own.
std::size_t past_text_map(std::span<const Lump> lumps, std::size_t textmap) {
    for (std::size_t at = textmap + 1; at < lumps.size(); ++at) {
        const LumpName name = lumps[at].name;
        if (name == "ENDMAP") return at + 1;
        if (name == "TEXTMAP" || name == "LINEDEFS") break;
    }
    std::size_t end = textmap + 1;
    const auto is_own = [](LumpName name) { return as_set(name) != 0 || name == "ZNODES" || name == "DIALOGUE"; };
    while (end < lumps.size() && is_own(lumps[end].name)) ++end;
    return end;
}

// A tool that sorts lumps by name leaves some of them ahead of the marker. They start no earlier than `first_free`.
LumpRun with_lumps_before(std::span<const Lump> lumps, LumpRun run, std::size_t first_free) {
    for (; run.begin > first_free; --run.begin) {
        const Lump& before = lumps[run.begin - 1];
        const LumpSet name = as_set(before.name);
        if (name == 0 || (run.names & name) != 0 || before.name.text() > lumps[run.begin].name.text()) break;
        run.names |= name;
    }
    return run;
}

LumpRun binary_map_at(std::span<const Lump> lumps, std::size_t marker, std::size_t first_free) {
    const LumpRun after = extended(lumps, {.begin = marker, .end = marker + 1});
    return after.names == 0 ? after : with_lumps_before(lumps, after, first_free);
}

// Whether the run is only the first half of a sorted map, whose marker comes next.
bool continues_after(std::span<const Lump> lumps, const LumpRun& run) {
    if ((run.names & geometry_lumps) == geometry_lumps || run.end == lumps.size()) return false;
    return binary_map_at(lumps, run.end, run.begin + 1).begin == run.begin + 1;
}

bool could_be_hexen(std::span<const Lump> lumps, const LumpRun& run) {
    return std::ranges::none_of(lumps.subspan(run.begin, run.end - run.begin), [](const Lump& lump) {
        return (lump.name == "LINEDEFS" && lump.size() % sizeof(HexenLineRecord) != 0) ||
               (lump.name == "THINGS" && lump.size() % sizeof(HexenThingRecord) != 0);
    });
}

// A few foreign lumps may lie among a map's own. They are included if what follows them cannot be another map.
LumpRun past_foreign_lumps(std::span<const Lump> lumps, LumpRun run) {
    for (std::size_t foreign = run.end; foreign + 1 < lumps.size() && foreign < run.end + most_foreign_lumps;
         ++foreign) {
        const LumpName name = lumps[foreign].name;
        if (as_set(name) != 0 || name == "TEXTMAP" || name.text().ends_with("_START")) break;
        const LumpRun rest = extended(lumps, {.end = foreign + 1});
        if (rest.names == 0) continue;
        // Lumps with the last few names also occur outside maps.
        const LumpSet only_in_maps = as_set(could_be_hexen(lumps, run) ? "SCRIPTS" : "BEHAVIOR") - 1;
        if ((rest.names & run.names) != 0 || (rest.names & only_in_maps) == 0) break;
        return past_foreign_lumps(lumps, {run.begin, rest.end, run.names | rest.names});
    }
    return run;
}

}  // namespace

const Lump* MapLumps::find(LumpName name) const {
    const auto found =
        std::ranges::find_if(lumps, [&](const Lump& lump) { return lump.name == name && &lump != marker; });
    return found == lumps.end() ? nullptr : &*found;
}

LazyBytes MapLumps::data(LumpName name) const {
    const Lump* lump = find(name);
    return lump != nullptr ? lump->data : LazyBytes{};
}

Bytes MapLumps::bytes(LumpName name) const {
    const Lump* lump = find(name);
    return lump != nullptr ? lump->bytes() : Bytes{};
}

std::size_t MapLumps::size(LumpName name) const {
    const Lump* lump = find(name);
    return lump != nullptr ? lump->size() : 0;
}

bool MapLumps::is_gl(const Lump& lump) const {
    const auto at = static_cast<std::size_t>(&lump - lumps.data());
    return &lump != marker && (is_gl_data(lumps, at) || is_gl_marker(lumps, at));
}

std::vector<Lump> MapLumps::trailing_lumps() const {
    std::vector<Lump> trailing;
    for (const LumpName name : {"BEHAVIOR", "SCRIPTS"}) {
        if (const Lump* lump = find(name)) trailing.push_back({name, lump->data});
    }
    constexpr LumpSet placed = 0b1111'1111'1111;
    for (const Lump& lump : lumps) {
        if (&lump != marker && (as_set(lump.name) & placed) == 0 && !is_gl(lump)) trailing.push_back(lump);
    }
    return trailing;
}

MapLumps MapLumps::with(std::span<const Lump> copy) const {
    MapLumps changed = *this;
    changed.lumps = copy;
    changed.marker = &copy[static_cast<std::size_t>(marker - lumps.data())];
    return changed;
}

std::vector<MapLumps> find_maps(const Wad& wad) {
    const std::span<const Lump> lumps = wad.lumps;
    const std::optional<Game> game = game_of_lumps(lumps, wad.is_iwad);
    std::vector<MapLumps> maps;
    std::size_t first_free = 0;
    for (std::size_t marker = 0; marker + 1 < lumps.size(); marker = std::max(marker + 1, first_free)) {
        LumpRun run{.begin = marker};
        MapFormat format = MapFormat::udmf;
        if (lumps[marker + 1].name == "TEXTMAP") {
            run.end = past_text_map(lumps, marker + 1);
        } else {
            if (as_set(lumps[marker].name) != 0) continue;
            run = binary_map_at(lumps, marker, first_free);
            if (run.names == 0 || continues_after(lumps, run)) continue;
            run = past_foreign_lumps(lumps, run);
            if ((run.names & geometry_lumps) == 0) continue;
            run.end = own_gl_marker(lumps, run.end, lumps[marker].name);
            format = (run.names & as_set("BEHAVIOR")) != 0 ? MapFormat::hexen : MapFormat::doom;
        }
        first_free = past_gl_lumps(lumps, run.end);
        maps.push_back({.origin = {.file = wad.path, .map = lumps[marker].name.text()},
                        .format = format,
                        .first = run.begin,
                        .lumps = lumps.subspan(run.begin, first_free - run.begin),
                        .marker = &lumps[marker],
                        .game = game});
    }
    return maps;
}

}  // namespace cleave::detail::inline formats
