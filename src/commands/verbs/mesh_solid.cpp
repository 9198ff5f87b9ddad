#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "commands/model_formats.hpp"
#include "commands/verbs/art_loop.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {
namespace {

struct WrittenSolid {
    Solid solid;  // without its vertices and triangles
    std::size_t triangles = 0, vertices = 0, bytes = 0;
    double volume = 0;
};

WrittenSolid write_solid(Solid solid, const std::string& title, const Destination& destination) {
    const ByteBuffer file = solid_file(solid, destination.path, title);
    write_output(destination, file);
    const double filled = volume(solid);
    const std::size_t triangles = std::exchange(solid.triangles, {}).size();
    const std::size_t vertices = std::exchange(solid.vertices, {}).size();
    return {.solid = solid, .triangles = triangles, .vertices = vertices, .bytes = file.size(), .volume = filled};
}

void report_solid(Run& run, const MapLumps& map, const OutputFolder& output, const std::string& path,
                  const WrittenSolid& written, const SolidOptions& options) {
    const Solid& solid = written.solid;
    run.add_json(JsonLine()
                     .text("map", map.name())
                     .text("file", path)
                     .count("triangles", written.triangles)
                     .count("vertices", written.vertices)
                     .count("bytes", written.bytes)
                     .real("width_mm", solid.size[0])
                     .real("depth_mm", solid.size[1])
                     .real("height_mm", solid.size[2])
                     .real("volume_mm3", written.volume)
                     .real("mm_per_unit", solid.mm_per_unit)
                     .real("height_scale", solid.height_scale)
                     .count("sectors_left_out", solid.sectors_left_out));
    constexpr double corridor_units = 64;
    if (const double corridor = corridor_units * solid.mm_per_unit; corridor < 1.5 * options.wall) {
        run.add(warning_at("small-model", map.origin,
                           fmt::format("a corridor is only {:.2f} mm wide, so thickened walls may fill some: try "
                                       "thinner walls or a wider model",
                                       corridor),
                           "width"));
    }
    const std::string left_out =
        solid.sectors_left_out == 0 ? "" : fmt::format(", {} out of reach", counted(solid.sectors_left_out, "sector"));
    run.note(fmt::format("Wrote {}: {:.1f} x {:.1f} x {:.1f} mm, {:.1f} cm3, {}{}", output.where(path), solid.size[0],
                         solid.size[1], solid.size[2], written.volume / 1000, counted(written.triangles, "triangle"),
                         left_out));
}

}  // namespace

void export_solids(Run& run, const MeshCommand& command, const Input& input, const ProjectArt& arts,
                   const OutputFolder& output, const std::vector<Destination>& files) {
    SolidOptions options = command.solid;
    options.doors_open = options.doors_open || command.model.doors_open;
    std::vector<WrittenSolid> written(files.size());
    const MapLoop loop = loop_with_art(input.maps, arts, run.pool, [&](std::size_t index, const Art& art) {
        const MapLumps& map = input.maps[index];
        const Level level = read_level(map, arts.of(map.name()), run.pool);
        written[index] =
            write_solid(build_solid(level, options, texture_heights(level, art)), map.name(), files[index]);
    });
    run.add(loop.failures());
    output.finish(run.pool);
    for (const std::size_t index : loop.done())
        report_solid(run, input.maps[index], output, files[index].path, written[index], options);
}

}  // namespace cleave::detail::inline commands
