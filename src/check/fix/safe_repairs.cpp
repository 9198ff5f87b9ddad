#include "check/fix/safe_repairs.hpp"

#include <algorithm>
#include <set>

#include "check/geometry/geometry_checks.hpp"
#include "check/textures/missing_texture_checks.hpp"
#include "nodes/lumps/tree_faults.hpp"

namespace cleave::detail::inline check {
namespace {

class RepairChooser {
public:
    RepairChooser(const Art& art, const MapLumps* lumps, const CheckOptions& options, ThreadPool* pool)
        : art_(art), lumps_(lumps), options_(options), pool_(pool) {}

    void choose_faults(const Repaired& state, GeometryFaults& faults) {
        if (!errors_) errors_ = find_errors(state);
        const Level& level = state.level;
        const bool builds_nodes = !has_sound_tree_ || std::ranges::any_of(state.repairs, &Repair::changes_walls);
        const auto is_error = [&](std::string_view code, LineId line) { return errors_->contains({code, line}); };
        const auto is_left = [&](std::string_view code, LineId line) { return !builds_nodes && !is_error(code, line); };
        std::erase_if(faults.unjoined, [&](const UnjoinedVertices& pair) {
            return level.vertices[pair.keep] != level.vertices[pair.stray] && is_left("unjoined-vertex", pair.lines[0]);
        });
        std::erase_if(faults.vertices_on_lines,
                      [&](const VertexOnLine& fault) { return is_left("vertex-on-line", fault.line); });
        std::erase_if(faults.crossings, [&](const Crossing& fault) { return is_left("crossing-lines", fault.first); });
        // A back side makes a wall into an opening.
        std::erase_if(faults.missing_sides, [&](const MissingSide& missing) {
            if (missing.side.facing == Facing::front || is_error("missing-back-side", missing.side.line)) return false;
            return missing.owner || !builds_nodes;
        });
        // Out of sight, a side may name another sector on purpose, to pass it a sound or a height.
        const CheckContext context = context_of(state);
        std::erase_if(faults.wrong_references, [&](const WrongReference& wrong) {
            if (is_error("wrong-sector-reference", wrong.sides[0].line)) return false;
            const LineSpan& line_span = state.regions.of_line[wrong.sides[0].line].front();
            return !builds_nodes ||
                   context.reach().regions[state.regions.beside(line_span, wrong.sides[0].facing)] == Access::none;
        });
    }

    [[nodiscard]] std::vector<ShownWall> choose_walls(const Repaired& state, std::span<const ShownWall> walls) const {
        return find_walls_to_texture(context_of(state), walls);
    }

private:
    using Errors = std::set<std::pair<std::string_view, LineId>>;

    [[nodiscard]] CheckContext context_of(const Repaired& state) const {
        const auto is_texture = [](const Repair& repair) { return repair.texture.has_value(); };
        const MapLumps* lumps = std::ranges::all_of(state.repairs, is_texture) ? lumps_ : nullptr;
        return {state.level, state.regions, state.tricks, art_, lumps, options_, {}, pool_};
    }

    Errors find_errors(const Repaired& state) {
        has_sound_tree_ = lumps_ != nullptr && sound_stored_tree(*lumps_, state.level, state.regions);
        Findings findings;
        check_geometry(context_of(state), findings);
        select_findings(findings, options_);
        Errors errors;
        for (const Finding& finding : findings) {
            if (finding.kind != FindingKind::error) continue;
            for (const LineId line : finding.lines) errors.emplace(finding.code.name(), line);
        }
        return errors;
    }

    const Art& art_;
    const MapLumps* lumps_;
    const CheckOptions& options_;
    ThreadPool* pool_;
    std::optional<Errors> errors_;  // of the level before any repair; lines keep their numbers until the last
    bool has_sound_tree_ = false;
};

}  // namespace

Repaired repair_safely(Level level, const Art& art, const MapLumps* lumps, const CheckOptions& options,
                       ThreadPool* pool) {
    RepairChooser chooser(art, lumps, options, pool);
    return repair_level(std::move(level), art,
                        {.spared = options.ignore,
                         .choose_faults = std::bind_front(&RepairChooser::choose_faults, &chooser),
                         .choose_walls = std::bind_front(&RepairChooser::choose_walls, &chooser)});
}

}  // namespace cleave::detail::inline check
