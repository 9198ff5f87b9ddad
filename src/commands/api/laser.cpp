#include "cleave/laser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "laser/build_stack.hpp"
#include "laser/folder.hpp"

namespace cleave::inline v1 {

std::vector<CutFile> cut(const Map& map, const CutOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const auto* const preset = std::ranges::find(presets, options.preset, &Preset::name);
        if (preset == presets.end()) throw detail::Error(fmt::format("there is no preset \"{}\"", options.preset));
        const SheetOptions sheets{.width = options.sheet_width, .height = options.sheet_height, .kerf = options.kerf};
        const StackOptions wishes{
            .layers = options.layers,
            .width =
                options.width == 0 ? 0 : in_range("the model's width", options.width, shortest_model, longest_model),
            .thickness = in_range("the thickness", options.thickness, thinnest_sheet, thickest_sheet)};

        const Stack stack = build_stack(level_of(map), fitting_sheets(wishes, sheets), pool);
        std::vector<CutFile> files;
        for (const FolderFile& file : laser_folder(stack, sheets, *preset, pool).files) {
            files.push_back({file.name, {file.bytes.begin(), file.bytes.end()}});
        }
        return files;
    });
}

}  // namespace cleave::inline v1
