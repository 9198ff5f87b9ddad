#include "cleave/convert.hpp"

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/convert_map.hpp"
#include "commands/public_values.hpp"
#include "commands/trace_map.hpp"
#include "commands/verbs/verbs.hpp"
#include "game/maps/map_info.hpp"
#include "project/tile_input.hpp"

namespace cleave::inline v1 {

ConvertedMap convert(const Map& map, MapFormat format, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        validated(std::optional(format), declare_map_format);
        const StoredMap stored(map);
        const LoadOrder files = stored.files();
        detail::ConvertedMap made =
            convert_map(stored.lumps(), format, pool, {MapInfos(files).rules_of(map.name()), &files});
        ConvertedMap converted{.lumps = lumps_of(made.lumps), .warnings = std::move(made.warnings)};
        for (const detail::Loss& loss : made.losses)
            converted.losses.push_back({loss.what, loss.noun, loss.example, loss.items});
        return converted;
    });
}

std::vector<MemoryFile> trace(const File& file, const std::string& map, const TraceOptions& options,
                              const Control& control) {
    return long_call(control, [&](ThreadPool&) {
        TileSet set = tile_set_of(Handles::state(file).project);
        keep_chosen(set, {map});
        if (!set.bad_maps.empty()) throw detail::Error(set.bad_maps.front().failure);
        return written_to_memory([&](const Destination& folder) {
            for (const TileMap& level : set.maps) trace_map(level, options, folder);
        });
    });
}

}  // namespace cleave::inline v1
