// Every code that `cleave check` can report. Scripts rely on them, so none is ever renamed. docs/mappers/findings.md
// explains each.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace cleave::detail::inline check {

constexpr auto finding_codes = std::to_array<std::string_view>({
    // Tricks
    "self-referencing-sector",
    "overlapping-lines",
    "one-way-window",
    "floor-bleed",
    "ceiling-bleed",
    "transparent-door",
    "sky-step",
    "see-through-gate",
    "invisible-wall",
    // Geometry
    "wrong-sector-reference",
    "unclosed-sector",
    "missing-back-side",
    "missing-front-side",
    "missing-two-sided-flag",
    "unjoined-vertex",
    "vertex-on-line",
    "crossing-lines",
    "zero-length-line",
    "bad-reference",
    "unused-element",
    "shared-side",
    "fractional-vertex",
    "map-too-large",
    "inverted-sector",
    "passable-wall",
    // Textures
    "missing-texture",
    "missing-texture-when-moved",
    "unknown-texture",
    "unknown-flat",
    "medusa",
    "tutti-frutti",
    "holed-solid-wall",
    "dead-switch",
    "unused-texture",
    "misaligned-texture",
    // Things
    "thing-in-void",
    "no-player-start",
    "unknown-thing",
    "obsolete-thing",
    "stuck-thing",
    "unspawned-thing",
    "few-starts",
    // Specials
    "unknown-special",
    "missing-tag",
    "unmatched-tag",
    "door-without-sector",
    "no-activation",
    "unknown-script",
    "bad-polyobject",
    // The route; tile maps have the first three too
    "no-exit",
    "missing-key",
    "unreachable-key",
    "unreachable-exit",
    "unreachable-secret",
    "unreachable-monster",
    "unchecked-route",
    // Stored nodes and engines
    "no-nodes",
    "damaged-nodes",
    "stale-nodes",
    "wrong-sector-in-nodes",
    "stale-reject",
    "stale-blockmap",
    "engine-limit",
    "view-overflow",
    "hall-of-mirrors",
    // The file and its art
    "missing-patch",
    "missing-game-texture",
    "bad-animation",
    "bad-sprite",
    "bad-art",
    "unsupported-art",
    "needs-merge",
    "lump-order",
    "duplicate-map",
    "bad-mapinfo",
    "no-secret-level",
    // Tile maps
    "several-starts",
    "open-edge",
    "door-without-walls",
    "stuck-push-wall",
    "mixed-floor-codes",
});

constexpr bool is_code(std::string_view name) {
    return std::ranges::find(finding_codes, name) != finding_codes.end();
}

}  // namespace cleave::detail::inline check
