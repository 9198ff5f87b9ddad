#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "limits/fit/fit_map.hpp"
#include "nodes/rebuild_map.hpp"
#include "project/write_input.hpp"

namespace cleave::detail::inline commands {

// Why a map was left with the nodes that it had.
enum class KeptFor : std::uint8_t { demo, being_sound };

struct MapOutcome {
    std::optional<RebuiltMap> built;
    std::optional<Diagnostic> failure;  // why it was not built
    std::optional<KeptFor> kept;        // if so, `built` has no lumps, and describes the old tree
    std::string name;
    std::vector<LimitUse> limits;  // of a map that was built for the original engine
    bool keeps_stored_tree = false;
};

// Nothing for `automatic`. The others are in the same order in both.
constexpr std::optional<NodeFormat> stored_format(v1::NodeFormat format) {
    if (format == v1::NodeFormat::automatic) return std::nullopt;
    return static_cast<NodeFormat>(static_cast<int>(format) - 1);
}

static_assert(stored_format(v1::NodeFormat::vanilla) == NodeFormat::vanilla &&
              stored_format(v1::NodeFormat::zgl3) == NodeFormat::zgl3);

// Throws if they contradict each other.
RebuildOptions rebuild_options(const LumpOptions& options);

// Rebuilds the input's maps and writes `output` as write_input does, unless that would change nothing or every map has
// failed. A map that fails does not stop the others. In place, a map that one of the input's demos plays keeps nodes
// that fit it, unless the user named it. The outcomes may have lost their lumps: a plain WAD is written while later
// maps are being built.
std::vector<MapOutcome> rebuild_input(Input input, const RebuildOptions& options, const Destination& output,
                                      ThreadPool& pool);

// Each map's failure, or its warnings.
Diagnostics diagnostics_of(const std::vector<MapOutcome>& outcomes);

struct RebuiltWad {
    Wad wad;
    std::vector<MapOutcome> maps;
};

// Rebuilds all the maps of an input, and puts them together with as_one_wad.
RebuiltWad rebuild_as_wad(const Input& input, const RebuildOptions& options, const Output& output, ThreadPool& pool);

}  // namespace cleave::detail::inline commands
