#include "mesh_solid.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/progress.hpp"
#include "base/text.hpp"
#include "flag_values.hpp"
#include "formats/read_level.hpp"
#include "json_line.hpp"
#include "platform/thread_pool.hpp"
#include "print/stl.hpp"
#include "print/three_mf.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

struct Print {
    std::string failure;
    Solid solid;  // without its vertices and triangles
    std::size_t triangles = 0, vertices = 0, bytes = 0;
    double volume = 0;
};

std::optional<double> parse_number(std::string_view flag, std::string_view text, double least, double most) {
    if (text.empty()) return std::nullopt;
    const std::vector<double> numbers = numbers_in(flag, text.substr(0, text.size() - (text.ends_with("mm") ? 2 : 0)));
    if (numbers.size() != 1 || numbers[0] < least || numbers[0] > most) {
        throw Error(fmt::format("{} takes a number from {:g} to {:g}, not \"{}\"", flag, least, most, text));
    }
    return numbers[0];
}

Print write_solid(const MapLumps& map, const Destination& destination, SolidFormat format, const SolidOptions& options,
                  ThreadPool& pool) {
    try {
        Solid solid = build_solid(read_level(map, pool), options);
        const ByteBuffer file = format == SolidFormat::stl ? stl_bytes(solid) : three_mf_bytes(solid, map.name());
        write_output(destination, file);
        const double filled = volume(solid);
        const std::size_t triangles = std::exchange(solid.triangles, {}).size();
        const std::size_t vertices = std::exchange(solid.vertices, {}).size();
        return {.solid = solid, .triangles = triangles, .vertices = vertices, .bytes = file.size(), .volume = filled};
    } catch (const Error& error) {
        return {.failure = error.what()};
    } catch (const std::bad_alloc&) {
        return {.failure = located(map.origin, "out of memory")};
    }
}

void print_json(const MapLumps& map, const std::string& path, const Print& print) {
    JsonLine()
        .text("map", map.name())
        .text("file", path)
        .integer("triangles", static_cast<std::int64_t>(print.triangles))
        .integer("vertices", static_cast<std::int64_t>(print.vertices))
        .integer("bytes", static_cast<std::int64_t>(print.bytes))
        .real("width_mm", print.solid.size[0])
        .real("depth_mm", print.solid.size[1])
        .real("height_mm", print.solid.size[2])
        .real("volume_mm3", print.volume)
        .real("mm_per_unit", print.solid.mm_per_unit)
        .real("height_scale", print.solid.height_scale)
        .integer("sectors_left_out", static_cast<std::int64_t>(print.solid.sectors_left_out))
        .print();
}

void print_summary(const MapLumps& map, const std::string& path, const Print& print, const SolidOptions& options) {
    constexpr double corridor_units = 64;
    const Solid& solid = print.solid;
    if (const double corridor = corridor_units * solid.mm_per_unit; corridor < 1.5 * options.wall) {
        print_warning(located(map.origin, fmt::format("a corridor is only {:.2f} mm wide, so thickened walls may fill "
                                                      "some: try a larger --width or a smaller --wall",
                                                      corridor)));
    }
    const std::string left_out =
        solid.sectors_left_out == 0 ? "" : fmt::format(", {} out of reach", counted(solid.sectors_left_out, "sector"));
    print_note(fmt::format("Wrote {}: {:.1f} x {:.1f} x {:.1f} mm, {:.1f} cm3, {}{}", path, solid.size[0],
                           solid.size[1], solid.size[2], print.volume / 1000, counted(print.triangles, "triangle"),
                           left_out));
}

}  // namespace

void declare_solid(Flags& flags, SolidFlags& solid) {
    using Style = SolidOptions::Style;
    flags.text("--width", "MM", solid.width, "Size from west to east (default: the longer side is 200)");
    flags.text("--wall", "MM", solid.wall, "Least thickness of a wall (default: 0.8)");
    flags.text("--base", "MM", solid.base, "Thickness under the lowest floor (default: 2)");
    flags.text("--wall-height", "MM", solid.wall_height, "Height above the floor (default: 96 map units)");
    flags.text("--height-scale", "N", solid.height_scale, "Stretch of heights (default: the game's 1.2)");
    flags.choice("--style", solid.options.style, {{"walls", Style::walls}, {"block", Style::block}},
                 "Walls on a plate, or rooms carved into a block");
    flags.toggle("--all-rooms", solid.options.all_rooms, "Keep rooms that a player cannot reach or see");
}

std::optional<SolidFormat> solid_format(std::string_view path) {
    const std::string name = upper_case(path);
    if (name.ends_with(".STL")) return SolidFormat::stl;
    return name.ends_with(".3MF") ? std::optional(SolidFormat::three_mf) : std::nullopt;
}

SolidOptions parse_solid(const SolidFlags& flags) {
    SolidOptions options = flags.options;
    options.width = parse_number("--width", flags.width, 10, SolidOptions::largest_size);
    options.wall = parse_number("--wall", flags.wall, 0, 100).value_or(options.wall);
    options.base = parse_number("--base", flags.base, 0.1, 1000).value_or(options.base);
    options.height_scale = parse_number("--height-scale", flags.height_scale, 0.01, 100);
    options.wall_height = parse_number("--wall-height", flags.wall_height, 0.1, 1000);
    return options;
}

bool write_solids(const std::vector<MapLumps>& maps, const std::vector<Destination>& paths, SolidFormat format,
                  const SolidOptions& options, const CommonOptions& common) {
    std::vector<Print> prints(maps.size());
    ThreadPool pool(common.threads);
    pool.for_each(maps.size(), [&](std::size_t index) {
        const ProgressScope share(1, maps.size());
        prints[index] = write_solid(maps[index], paths[index], format, options, pool);
    });
    bool all_written = true;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!prints[index].failure.empty()) {
            print_error(prints[index].failure);
            all_written = false;
            continue;
        }
        if (common.json) print_json(maps[index], paths[index].path, prints[index]);
        if (!common.quiet) print_summary(maps[index], paths[index].path, prints[index], options);
    }
    return all_written;
}

}  // namespace cleave::detail::cli
