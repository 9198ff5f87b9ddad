#include <fmt/core.h>

#include <algorithm>

#include "archive/output/file_batch.hpp"
#include "base/file_name.hpp"
#include "base/text.hpp"
#include "commands/model_formats.hpp"
#include "commands/verbs/art_loop.hpp"
#include "commands/verbs/replaced_files.hpp"
#include "commands/verbs/verbs.hpp"
#include "mesh/build_scene.hpp"

namespace cleave::detail::inline commands {
namespace {

constexpr std::string_view for_scenes = "For GLB, glTF and OBJ", for_solids = "For STL and 3MF";

struct WrittenModel {
    Diagnostics warnings;
    std::size_t triangles = 0, vertices = 0, materials = 0, bytes = 0;
};

void declare_mesh(OptionList& list, MeshCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("OUT|DIR/", command.output,
                "One model, in the format of its extension, or a folder or a .zip for one of each map");
    std::vector<std::pair<std::string_view, std::optional<MeshCommand::Format>>> formats;
    for (const ModelFormat& format : model_formats)
        formats.emplace_back(format.extension.substr(1), static_cast<MeshCommand::Format>(formats.size()));
    list.choice("format", command.format, formats, "Of the models in a folder or a ZIP (default: glb)");
    declare_doors(list, command.model.doors_open);
    declare_art(list, open);
    list.start_group(for_scenes);
    declare_model(list, command.model);
    list.start_group(for_solids);
    declare_solid(list, command.solid);
}

const ModelFormat& chosen_format(const MeshCommand& command, bool to_folder) {
    const ModelFormat& asked =
        model_formats.at(static_cast<std::size_t>(command.format.value_or(MeshCommand::Format::glb)));
    if (to_folder) return asked;
    const ModelFormat* named = model_format_of(command.output);
    if (named == nullptr) {
        std::string endings;
        for (const ModelFormat& format : model_formats) endings.append(format.extension).append(", ");
        throw bad_option("output",
                         fmt::format("\"{}\" must end in {}.zip, or in / for a folder", command.output, endings));
    }
    if (command.format && named != &asked)
        throw bad_option("format",
                         fmt::format("the output \"{}\" does not end in {}", command.output, asked.extension));
    return *named;
}

void warn_of_idle_options(Run& run, const MeshOptions& options, const ModelFormat& format) {
    const std::string when =
        fmt::format("to a {}: it is for {}", format.extension, format.is_solid() ? "GLB, glTF and OBJ" : "STL and 3MF");
    run.add(run.given.idle_group(format.is_solid() ? for_scenes : for_solids, when));
    if (format.is_solid()) return run.warn_if_given({"palette"}, when);
    if (options.things == ThingStyle::none) run.warn_if_given({"skill"}, "with no things");
    if (options.things != ThingStyle::sprites) run.warn_if_given({"flat-sprites"}, "without sprites");
    if (format.write == write_obj) run.warn_if_given({"no-camera"}, "to a .obj, which holds no camera");
}

WrittenModel write_model(const Level& level, const Scene& scene, const ModelFormat& format, const Destination& file) {
    WrittenModel model{.bytes = format.write(scene, file)};
    std::vector<bool> is_used(scene.materials.size());
    for (const SceneNode& node : scene.nodes) {
        for (const Primitive& primitive : scene.primitives_of(node)) {
            is_used[number(primitive.material)] = true;
            model.triangles += primitive.indices.size() / 3;
            model.vertices += primitive.vertices.size();
        }
    }
    model.materials = static_cast<std::size_t>(std::ranges::count(is_used, true));
    if (!level.bad_references.empty()) model.warnings.push_back(bad_references_warning(level));
    if (model.triangles == 0)
        model.warnings.push_back(warning_at("empty-model", level.origin, "has no surfaces, so its model is empty"));
    return model;
}

std::string size_text(std::size_t bytes) {
    const auto kilobytes = static_cast<double>(bytes) / 1000;
    return kilobytes < 1000 ? fmt::format("{:.1f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

void run_mesh(Run& run, const MeshCommand& command) {
    const Input input = run.played_maps();
    const std::vector<MapLumps>& maps = input.maps;
    const OutputFolder output(run.destination(command.output));
    const Destination& place = output.files();
    const bool to_folder = output.is_zip() || place.is_folder();
    const ModelFormat& format = chosen_format(command, to_folder);
    if (!to_folder) only_map(input, "a file, unlike a folder (DIR/),");
    warn_of_idle_options(run, command.model, format);
    const ProjectArt arts(run.project);
    std::vector<Destination> files;
    for (const MapLumps& map : maps)
        files.push_back(to_folder ? within(place, safe_file_name(map.name()).append(format.extension)) : place);
    if (to_folder) make_folder(place);
    if (format.is_solid()) return export_solids(run, command, input, arts, output, files);

    std::vector<WrittenModel> models(maps.size());
    ReplacedFiles replaced;
    const MapLoop loop = loop_with_art(maps, arts, run.pool, [&](std::size_t index, const Art& art) {
        const Level level = read_level(maps[index], arts.of(maps[index].name()), run.pool);
        const Scene scene = build_scene(level, art, command.model);
        const auto write = [&] { models[index] = write_model(level, scene, format, files[index]); };
        if (maps.size() == 1 || run.pool.count() == 1) return write();
        replaced.replace(files[index], write);
    });
    run.add(loop.failures());
    output.finish(run.pool);

    const std::vector<std::size_t> done = loop.done();
    WrittenModel total;
    for (const std::size_t index : done) {
        const WrittenModel& model = models[index];
        run.add(model.warnings);
        run.add_json(JsonLine()
                         .text("map", maps[index].name())
                         .text("file", files[index].path)
                         .count("triangles", model.triangles)
                         .count("vertices", model.vertices)
                         .count("materials", model.materials)
                         .count("bytes", model.bytes));
        total.triangles += model.triangles;
        total.bytes += model.bytes;
    }
    if (done.empty()) return;
    run.add(art_diagnostics(arts.all()));
    run.add(missing_art_warning(arts.all()));
    const std::string what = done.size() == 1
                                 ? output.where(fmt::format("{}{}", files[done.front()].path, format.companions))
                                 : fmt::format("{} models in {}", done.size(), output.path());
    run.note(fmt::format("Wrote {}: {}, {}{}", what, counted(total.triangles, "triangle"), size_text(total.bytes),
                         output.is_zip() ? " unpacked" : ""));
}

}  // namespace

Verb mesh_verb() {
    return make_verb<MeshCommand, declare_mesh, run_mesh>(
        {.name = "mesh",
         .summary = "Make textured 3D models of maps",
         .doing = "Making models",
         .examples = "cleave mesh freedoom2.wad --map MAP01 -o map01.glb\n"
                     "cleave mesh castle.wad --map MAP07 --things markers --collision --sky-dome -o castle.gltf\n"
                     "cleave mesh castle.wad --map MAP07 --width 150 -o castle.3mf\n"
                     "cleave mesh castle.wad --iwad doom2.wad --file textures.wad -o models/"});
}

}  // namespace cleave::detail::inline commands
