#include "cleave/check.hpp"

#include "check/check_level.hpp"
#include "check/tile_checks.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"

namespace cleave::inline v1 {
namespace {

template <class Id>
std::vector<Index> indices_of(const std::vector<Id>& ids) {
    std::vector<Index> indices;
    indices.reserve(ids.size());
    for (const Id id : ids) indices.push_back(number(id));
    return indices;
}

Finding finding_of(const detail::Finding& found) {
    using enum Finding::Kind;
    return {.kind = meaning_of("kind of finding", found.kind, {error, warning, trick}),
            .code = std::string(found.code.name()),
            .message = found.message,
            .at = found.at ? std::optional(point_of(*found.at)) : std::nullopt,
            .vertices = indices_of(found.vertices),
            .lines = indices_of(found.lines),
            .sides = indices_of(found.sides),
            .sectors = indices_of(found.sectors),
            .things = indices_of(found.things)};
}

Findings findings_in(const Map& map, const Art& art, const CheckOptions& options, ThreadPool& pool) {
    using enum detail::Target;
    const auto& state = Handles::state(map);
    if (const TileMap* tiles = state.input ? state.input->tile_map(*state.lumps) : nullptr) {
        return check_tile_map(*tiles);
    }
    return check_level(state.level, art_of(map, art), state.lumps,
                       {.target = meaning_of<std::optional<detail::Target>>(
                            "target", options.target, {std::nullopt, vanilla, limit_removing, boom, zdoom}),
                        .pedantic = options.pedantic,
                        .guessed_art = loaded_for(map, art).guessed_game,
                        .view_pool = options.views ? &pool : nullptr});
}

}  // namespace

std::vector<Finding> check(const Map& map, const Art& art, const CheckOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        std::vector<Finding> findings;
        for (const detail::Finding& found : findings_in(with_game_of(art, map, pool), art, options, pool)) {
            findings.push_back(finding_of(found));
        }
        return findings;
    });
}

}  // namespace cleave::inline v1
