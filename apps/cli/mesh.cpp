#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "archive/output/file_batch.hpp"
#include "archive/output/write_archive.hpp"
#include "art_options.hpp"
#include "base/file_name.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "formats/read_level.hpp"
#include "game/maps/map_info.hpp"
#include "json_line.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/export/glb.hpp"
#include "mesh/export/gltf.hpp"
#include "mesh/export/obj.hpp"
#include "mesh_scene_flags.hpp"
#include "mesh_solid.hpp"
#include "platform/thread_pool.hpp"
#include "progress_line.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

// A format goes by its extension.
struct Format {
    const char* extension;
    std::size_t (*write)(const Scene&, const Destination&) = nullptr;  // a solid is no scene
    const char* companions = "";                                       // for the closing line

    [[nodiscard]] bool is_solid() const { return write == nullptr; }
};
constexpr std::array formats = {Format{"glb", write_glb}, Format{"gltf", write_gltf, " with its .bin and textures"},
                                Format{"obj", write_obj, " with its .mtl and textures"}, Format{"stl"}, Format{"3mf"}};

struct MeshFlags {
    CommonOptions common;
    ArtOptions art;
    std::string output;
    MeshOptions mesh;
    SceneFlags scene;
    SolidFlags solid;
    const Format* format = nullptr;
    std::vector<std::string> for_scene, for_solid;  // names of flags
};

struct Model {
    std::string path;
    std::string failure;
    std::vector<std::string> warnings;
    std::size_t triangles = 0, vertices = 0, materials = 0, bytes = 0;

    [[nodiscard]] bool is_written() const { return failure.empty(); }
};

void declare(Flags& flags, MeshFlags& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "OUT|DIR/", options.output,
                        "One model, in the format of its extension, or a folder for one of each map");
    std::vector<std::pair<std::string, const Format*>> by_word;
    for (const Format& format : formats) by_word.emplace_back(format.extension, &format);
    flags.choice("--format", options.format, by_word, "Of the models in a folder (default: glb)");
    flags.choice("--doors", options.scene.plain.opens_doors, {{"shut", false}, {"open", true}},
                 "As the level starts, or open to walk through");
    declare_art(flags, options.art);
    options.for_scene = flags.group("For GLB, glTF and OBJ", [&] {
        flags.choice("--units", options.mesh.units, {{"metres", MeshUnits::metres}, {"doom", MeshUnits::doom}},
                     "Metres, 1.2 times taller as the game looks, or the map's own units");
        flags.choice("--tricks", options.mesh.imitates_tricks, {{"on", true}, {"off", false}},
                     "Imitate renderer tricks and work round errors, or give the literal geometry");
        declare_scene(flags, options.scene);
    });
    options.for_solid = flags.group("For STL and 3MF", [&] { declare_solid(flags, options.solid); });
}

const Format& format_of_file(const MeshFlags& options) {
    std::string endings;
    for (const Format& format : formats) {
        const std::string ending = std::string(".") + format.extension;
        endings += ending + ", ";
        if (!upper_case(options.output).ends_with(upper_case(ending))) continue;
        if (options.format == nullptr || options.format == &format) return format;
        throw Error(
            fmt::format("the output \"{}\" is not named for --format {}", options.output, options.format->extension));
    }
    throw Error(fmt::format("the output \"{}\" must end in {}or in / for a folder", options.output, endings));
}

void warn_of_idle_flags(const MeshFlags& options, const Format& format) {
    const CommonOptions& common = options.common;
    const std::string when = fmt::format("to a .{}: it is for {}", format.extension,
                                         format.is_solid() ? "GLB, glTF and OBJ" : "STL and 3MF");
    warn_of_idle(common, format.is_solid() ? options.for_scene : options.for_solid, when);
    if (format.is_solid()) {
        warn_of_idle(common, {"--file", "--palette"}, when);
        return;
    }
    const ThingStyle things = options.scene.plain.things;
    if (things == ThingStyle::none) warn_of_idle(common, {"--skill"}, "with --things none");
    if (things != ThingStyle::sprites) warn_of_idle(common, {"--flat-sprites"}, "without sprites");
    if (format.write == write_obj) warn_of_idle(common, {"--no-camera"}, "to a .obj, which holds no camera");
}

std::vector<std::string> warnings_about(const Level& level, const Model& model) {
    std::vector<std::string> warnings;
    if (const std::size_t count = level.bad_references.size(); count > 0) {
        const std::string others = count > 1 ? fmt::format(" (and {})", counted(count - 1, "more bad reference")) : "";
        warnings.push_back(describe(level, level.bad_references.front()) + others);
    }
    if (model.triangles == 0) warnings.push_back(located(level.origin, "has no surfaces, so its model is empty"));
    return warnings;
}

Model export_map(const MapLumps& map, const Art& art, const MeshOptions& options, const Format& format,
                 const Destination& destination, ThreadPool& pool) {
    Model model{.path = destination.path};
    try {
        const Level level = read_level(map, pool);
        const Scene scene = build_scene(level, art, options);
        model.bytes = format.write(scene, destination);
        std::vector<bool> is_used(scene.materials.size());
        for (const SceneNode& node : scene.nodes) {
            for (const Primitive& primitive : scene.primitives_of(node)) {
                is_used[number(primitive.material)] = true;
                model.triangles += primitive.indices.size() / 3;
                model.vertices += primitive.vertices.size();
            }
        }
        model.materials = static_cast<std::size_t>(std::ranges::count(is_used, true));
        model.warnings = warnings_about(level, model);
    } catch (const Error& error) {
        model.failure = error.what();
    } catch (const std::bad_alloc&) {
        model.failure = located(map.origin, "out of memory");
    }
    return model;
}

void report(const MapLumps& map, const Model& model, const CommonOptions& options) {
    if (!model.is_written()) {
        print_error(model.failure);
        return;
    }
    if (!options.quiet) std::ranges::for_each(model.warnings, print_warning);
    if (options.json) {
        JsonLine()
            .text("map", map.name())
            .text("file", model.path)
            .integer("triangles", static_cast<std::int64_t>(model.triangles))
            .integer("vertices", static_cast<std::int64_t>(model.vertices))
            .integer("materials", static_cast<std::int64_t>(model.materials))
            .integer("bytes", static_cast<std::int64_t>(model.bytes))
            .print();
    }
}

void print_summary(const std::vector<Model>& models, const Format& format, const std::string& output) {
    Model total;
    std::size_t written = 0;
    for (const Model& model : models) {
        if (!model.is_written()) continue;
        ++written;
        total.path = model.path;
        total.triangles += model.triangles;
        total.bytes += model.bytes;
    }
    const std::string what =
        written == 1 ? total.path + format.companions : fmt::format("{} models in {}", written, output);
    const auto kilobytes = static_cast<double>(total.bytes) / 1000;
    const std::string size =
        kilobytes < 1000 ? fmt::format("{:.1f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
    print_note(fmt::format("Wrote {}: {}, {}", what, counted(total.triangles, "triangle"), size));
}

int run(const MeshFlags& options) {
    const CommonOptions& common = options.common;
    const ProgressLine progress("Making models", common);
    AnyInput input = open_played_maps(common);
    const std::vector<MapLumps>& maps = input.maps;
    const bool to_folder = names_folder(options.output);
    const Format& format = !to_folder                  ? format_of_file(options)
                           : options.format != nullptr ? *options.format
                                                       : formats[0];
    if (!to_folder) only_map(input, "a file, unlike a folder (-o DIR/),");
    warn_of_idle_flags(options, format);
    // A solid has no art, but an IWAD that is named still says what the game is.
    const InputArt arts =
        format.is_solid() && options.art.iwad.empty() ? InputArt(LoadedArt{Art()}) : InputArt(options.art, input);
    const Destination output = destination_for(options.output, input);
    std::vector<Destination> paths;
    for (const MapLumps& map : maps)
        paths.push_back(to_folder ? within(output, safe_file_name(map.name()) + "." + format.extension) : output);
    if (const auto solid = solid_format(std::string(".") + format.extension)) {
        SolidFlags flags = options.solid;
        flags.options.doors_open = options.scene.plain.opens_doors;
        const SolidOptions parsed = parse_solid(flags);
        if (to_folder) make_folder(options.output);
        const bool done = write_solids(maps, paths, *solid, parsed, common);
        return done && input.failures.empty() ? exit_done : exit_bad_input;
    }

    if (to_folder) make_folder(options.output);

    std::vector<Model> models(maps.size());
    ThreadPool pool(common.threads);
    arts.for_each_map(maps, pool, [&](std::size_t index, const Art& art) {
        const ProgressScope share(1, maps.size());
        MeshOptions mesh = options.mesh;
        mesh.scene = options.scene.options();
        mesh.sky = arts.of(maps[index].name()).infos.of(maps[index].name()).sky;
        models[index] = export_map(maps[index], art, mesh, format, paths[index], pool);
    });

    for (std::size_t index = 0; index < maps.size(); ++index) report(maps[index], models[index], common);
    report_output(output, common);
    if (!common.quiet && std::ranges::any_of(models, &Model::is_written)) {
        report_art(arts.all());
        print_summary(models, format, options.output);
    }
    return input.failures.empty() && std::ranges::all_of(models, &Model::is_written) ? exit_done : exit_bad_input;
}

}  // namespace

Command mesh_command() {
    return make_command<MeshFlags>(
        {.name = "mesh",
         .summary = "Make textured 3D models of maps",
         .examples = "  cleave mesh freedoom2.wad --map MAP01 -o map01.glb\n"
                     "  cleave mesh castle.wad --map MAP07 --things markers --collision --sky-dome -o castle.gltf\n"
                     "  cleave mesh castle.wad --map MAP07 --width 150 -o castle.3mf\n"
                     "  cleave mesh castle.wad --iwad doom2.wad --file textures.wad -o models/"},
        declare, run);
}

}  // namespace cleave::detail::cli
