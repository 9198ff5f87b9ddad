#include "laser/output/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "archive/output/file_set.hpp"
#include "base/progress.hpp"
#include "laser/output/guide.hpp"
#include "laser/output/overview.hpp"
#include "laser/output/plan_json.hpp"
#include "laser/output/preview.hpp"
#include "mesh/export/glb.hpp"

namespace cleave::detail::inline laser {

std::string sheet_stem(std::size_t sheet) {
    return fmt::format("sheet-{:02}", sheet + 1);
}

LaserFolder laser_folder(const Stack& stack, const CutOptions& options, ThreadPool& pool) {
    const CutPlan cut_plan = in_progress_scope(0.3, [&] { return plan_cutting(stack, options, pool); });
    const Preset preset = preset_of(options);
    const Drawing test = kerf_test();
    LaserFolder folder{.totals = cut_plan.totals};
    std::vector<std::function<std::string()>> writers;
    const auto add = [&](const std::string& name, std::function<std::string()> writer) {
        folder.files.push_back({.name = name});
        writers.push_back(std::move(writer));
        return name;
    };
    const auto add_for_cutter = [&](const std::string& stem, const Drawing& drawing) {
        add(dxf_name(stem), [&] { return dxf_text(drawing, preset); });
        return add(svg_name(stem), [&] { return svg_text(drawing, preset); });
    };

    add("preview.glb", [&] { return std::string(as_text(glb_bytes(preview_scene(cut_plan.stack, pool)))); });
    add("guide.html", [&] { return guide_html(cut_plan, options); });
    add("overview.svg", [&] { return overview_svg(stack); });
    for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
        folder.layers.push_back(
            add(layer_file_name(layer), [&, layer] { return svg_text(layer_drawing(stack, layer), preset); }));
    }
    for (const Sheet& sheet : cut_plan.sheets) {
        folder.sheets.push_back(add_for_cutter(sheet_stem(folder.sheets.size()), sheet.drawing));
    }
    add_for_cutter("kerf-test", test);
    add("plan.json", [&] { return plan_json(stack, folder.sheets); });
    pool.for_each(writers.size(), [&](std::size_t index) { folder.files[index].bytes = writers[index](); });
    return folder;
}

void write_laser_folder(const LaserFolder& contents, const Destination& folder, ThreadPool& pool) {
    require_folder_name(folder);
    FileBatch batch(folder);
    FileSet set(batch, "guide.html");
    pool.for_each(contents.files.size(), [&](std::size_t index) {
        set.add(contents.files[index].name, as_bytes(contents.files[index].bytes));
    });
    set.commit([](const std::string& name) {
        return is_numbered_name(name, "layer-", ".svg") || is_numbered_name(name, "sheet-", svg_name("")) ||
               is_numbered_name(name, "sheet-", dxf_name(""));
    });
}

}  // namespace cleave::detail::inline laser
