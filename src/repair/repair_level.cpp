#include "repair/repair_level.hpp"

#include <algorithm>

#include "analysis/faults/missing_textures.hpp"
#include "base/progress.hpp"
#include "repair/geometry_repairs.hpp"
#include "repair/supply_textures.hpp"

namespace cleave::detail::inline repair {
namespace {

// A round repairs every fault of one kind, and repairing one kind may uncover another. Only cuts at crossings that are
// rounded into ever new crossings can go on for long.
constexpr int max_rounds = 32;

GeometryFaults faults_to_repair(const Repaired& state, const RepairOptions& options) {
    GeometryFaults faults = find_geometry_faults(state.level, state.regions, state.tricks);
    if (options.spares("unjoined-vertex")) faults.unjoined.clear();
    if (options.spares("vertex-on-line")) faults.vertices_on_lines.clear();
    if (options.spares("crossing-lines")) faults.crossings.clear();
    if (options.spares("wrong-sector-reference")) faults.wrong_references.clear();
    if (options.spares("zero-length-line")) faults.zero_length.clear();
    const auto is_of_trick = [&](LineId line) {
        const Tricks::Role& role = state.tricks.roles[line];
        return role.is_window || role.is_self_referencing || role.is_stacked;
    };
    std::erase_if(faults.vertices_on_lines, [&](const VertexOnLine& fault) { return is_of_trick(fault.line); });
    std::erase_if(faults.crossings,
                  [&](const Crossing& fault) { return is_of_trick(fault.first) || is_of_trick(fault.second); });
    std::erase_if(faults.missing_sides, [&](const MissingSide& missing) {
        return options.spares(missing.side.facing == Facing::back ? "missing-back-side" : "missing-front-side");
    });
    if (options.choose_faults) options.choose_faults(state, faults);
    return faults;
}

bool lacks_textures(const Repaired& state, const Art& art) {
    Table<TextureId, std::uint8_t> is_blank;
    for (const std::string& name : state.level.textures) is_blank.add(art.is_null_texture(name) ? 1 : 0);
    is_blank[TextureId::none] = 1;
    std::vector<ShownWall> walls = find_shown_walls(state.level, state.regions, is_blank);
    if (walls.empty()) return false;
    clear_null_textures(state.level, art, walls);
    return !find_missing_textures(state.level, walls, state.tricks).empty();
}

Repairs repair_textures(LevelEditor& editor, const Repaired& state, const RepairOptions& options) {
    if (!options.choose_walls && !lacks_textures(state, editor.art())) return {};
    std::vector<ShownWall> walls = find_shown_walls(state.level, state.regions);
    clear_null_textures(state.level, editor.art(), walls);
    return supply_textures(editor, walls,
                           options.choose_walls ? options.choose_walls(state, walls)
                                                : find_missing_textures(state.level, walls, state.tricks));
}

// The shape comes before what the sides name, because owners are only as reliable as the faces. Lines are removed last,
// so that the list of repairs gives the numbers of the file.
Repairs repair_one_kind(LevelEditor& editor, const Repaired& state, const RepairOptions& options) {
    const GeometryFaults faults = faults_to_repair(state, options);
    Repairs made = join_vertices(editor, faults);
    if (made.empty() && !options.spares("bad-reference")) made = assign_missing_sectors(editor, state.regions);
    if (made.empty()) made = split_lines(editor, faults);
    if (made.empty()) made = add_missing_sides(editor, faults);
    if (made.empty()) made = correct_references(editor, state.regions, faults);
    if (made.empty() && !options.spares("missing-texture")) made = repair_textures(editor, state, options);
    if (made.empty()) made = remove_zero_length_lines(editor, faults);
    return made;
}

}  // namespace

Repaired repair_level(Level level, const Art& art, const RepairOptions& options) {
    Regions regions = find_regions(level);
    Repaired state{.level = std::move(level), .regions = std::move(regions)};
    LevelEditor editor(state.level, art);
    for (int round = 0;; ++round) {
        ProgressScope::stop_if_cancelled();
        state.tricks = find_tricks(state.level, state.regions);
        Repairs made = round < max_rounds ? repair_one_kind(editor, state, options) : Repairs{};
        if (made.empty()) return state;
        if (!made.front().texture) state.regions = find_regions(state.level);
        std::ranges::move(made, std::back_inserter(state.repairs));
    }
}

}  // namespace cleave::detail::inline repair
