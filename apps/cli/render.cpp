#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <optional>

#include "archive/output/file_set.hpp"
#include "archive/output/write_archive.hpp"
#include "art_options.hpp"
#include "base/file_name.hpp"
#include "base/text.hpp"
#include "chosen_tree.hpp"
#include "commands.hpp"
#include "common_options.hpp"
#include "formats/read_level.hpp"
#include "game/maps/map_info.hpp"
#include "json_line.hpp"
#include "progress_line.hpp"
#include "project/select_maps.hpp"
#include "render/count.hpp"
#include "render/renderer.hpp"
#include "render_options.hpp"
#include "report.hpp"
#include "table.hpp"

namespace cleave::detail::cli {
namespace {

struct Job {
    const RenderOptions& options;
    const Shot& shot;
    const Art& art;
    const MapInfos& infos;
    ThreadPool& pool;
};

ByteBuffer picture(Renderer& renderer, const View& view, FrameOptions frame, const Job& job) {
    const auto width = static_cast<std::uint32_t>(frame.size.width),
               height = static_cast<std::uint32_t>(frame.size.height);
    ByteBuffer indices(std::size_t{width} * height);
    renderer.draw(view, frame, indices, job.pool);
    std::vector<Rgba> colours;
    for (const Rgb colour : renderer.palette(frame.paint)) colours.push_back({colour.red, colour.green, colour.blue});
    if (!job.shot.unclaimed) return encode_indexed_png(width, height, indices, colours);

    // The palette has no index to spare, so a second frame says which pixels were claimed.
    ByteBuffer claims(indices.size());
    frame.paint = Paint::visplanes;
    renderer.draw(view, frame, claims, job.pool);
    std::vector<Rgba> pixels(indices.size());
    std::ranges::transform(indices, claims, pixels.begin(), [&](std::uint8_t index, std::uint8_t claim) {
        return claim != 0 ? colours[index] : *job.shot.unclaimed;
    });
    return encode_png(width, height, pixels);
}

// Returns the files' names.
std::vector<std::string> write_pictures(Renderer& renderer, const View& view, const Destination& file, const Job& job) {
    FrameOptions frame{job.shot.size, job.options.paint};
    if (job.options.steps == 0) {
        write_output(file, picture(renderer, view, frame, job));
        return {file.path};
    }
    ByteBuffer unused(static_cast<std::size_t>(frame.size.width) * static_cast<std::size_t>(frame.size.height));
    const std::size_t steps = renderer.draw(view, frame, unused, job.pool).steps;
    const std::size_t pictures = std::min<std::size_t>(job.options.steps, steps);
    const std::filesystem::path whole(file.path);
    const std::string before = whole.stem().string() + "-", after = whole.extension().string();
    const auto name_of = [&](std::size_t count) { return fmt::format("{}{:04}{}", before, count, after); };
    FileBatch batch(file.unnamed(whole.parent_path().string()));
    FileSet set(batch, name_of(1));
    std::vector<std::string> paths;
    for (std::size_t count = 1; count <= pictures; ++count) {
        const ProgressScope share(1, pictures);
        frame.steps = steps * count / pictures;
        paths.push_back(set.add(name_of(count), picture(renderer, view, frame, job)));
    }
    set.commit([&](const std::string& name) {
        return name.size() == name_of(1).size() && is_numbered_name(name, before, after);
    });
    return paths;
}

// CPU time on all threads, as the viewer turns once round.
double milliseconds_for_frame(Renderer& renderer, View view, const Job& job) {
    const FrameOptions frame{job.shot.size, job.options.paint};
    ByteBuffer pixels(static_cast<std::size_t>(frame.size.width) * static_cast<std::size_t>(frame.size.height));
    const std::clock_t start = std::clock();
    for (unsigned count = 0; count < job.options.timed_frames; ++count) {
        view.degrees += 360.0 / job.options.timed_frames;
        renderer.draw(view, frame, pixels, job.pool);
    }
    return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / job.options.timed_frames;
}

struct Rendered {
    std::string map;
    std::vector<std::string> paths;
    View view;
    FrameCounts counts;
    std::optional<double> milliseconds;
};

void print_json(const Level& level, const Rendered& outcome) {
    JsonLine line, limits;
    line.text("map", level.name()).text("file", outcome.paths.empty() ? "" : outcome.paths.back());
    line.real("x", outcome.view.x)
        .real("y", outcome.view.y)
        .real("z", outcome.view.z)
        .real("degrees", outcome.view.degrees);
    for (const CountFacts& count : frame_count_facts) {
        line.integer(count.word, outcome.counts.*count.field);
        limits.integer(count.word, frame_limits(level.game).*count.field);
    }
    line.object("limits", limits);
    if (outcome.milliseconds) line.real("frame_ms", *outcome.milliseconds);
    line.print();
}

void print_counts(const Level& level, const Rendered& outcome) {
    std::vector<Row> rows;
    for (const CountFacts& count : frame_count_facts) {
        const std::uint32_t used = outcome.counts.*count.field, limit = frame_limits(level.game).*count.field;
        rows.push_back(
            {count.title, std::to_string(used), std::to_string(limit), used > limit ? count.past_limit : ""});
    }
    const std::string heading = fmt::format("{} at 320x200", printable(outcome.map));
    print_table({{heading}, {"count", true}, {"limit", true}, {""}}, std::move(rows));
    if (outcome.milliseconds) print_result(fmt::format("{:.3f} ms of CPU time for a frame", *outcome.milliseconds));
}

// `done` is not empty.
void print_written(const std::vector<Rendered>& done, const std::string& output) {
    std::size_t pictures = 0;
    for (const Rendered& one : done) pictures += one.paths.size();
    if (done.size() > 1 || pictures == 0) {
        print_note(fmt::format("Wrote {} in {}", counted(pictures, "picture"), output));
        return;
    }
    const Rendered& only = done.front();
    const std::string files =
        pictures > 1 ? fmt::format("{} to {}", only.paths.front(), only.paths.back()) : only.paths.front();
    print_note(fmt::format("Wrote {}: {} from {:g},{:g},{:g} with the eye at {:g}", files, only.map, only.view.x,
                           only.view.y, only.view.degrees, only.view.z));
}

Rendered render_map(const MapLumps& map, const Destination& file, const Job& job) {
    const CommonOptions& common = job.options.common;
    const Level level = read_level(map, job.pool);
    const Tree tree = [&] {
        const ProgressScope share(0.1);
        return chosen_tree(job.options.stored_nodes, map, level, job.pool);
    }();
    const Stage stage = make_stage(level, tree, job.art, job.shot.stage);
    if (!common.quiet) warn_of_undrawn(stage);
    Renderer renderer(stage, job.art, job.infos.of(map.name()).sky);
    Rendered outcome{.map = level.name(), .view = view_of(stage, job.options, job.shot)};
    outcome.paths = write_pictures(renderer, outcome.view, file, job);
    // The original engine has one field of view, and no pitch.
    const View& view = outcome.view;
    outcome.counts = ViewCounter(stage).count({view.x, view.y, view.z, view.degrees});
    if (job.options.timed_frames > 0) outcome.milliseconds = milliseconds_for_frame(renderer, view, job);
    if (common.json) {
        print_json(level, outcome);
    } else if (!common.quiet) {
        print_counts(level, outcome);
    }
    return outcome;
}

void check_single_output(const RenderOptions& options, const Input& input) {
    if (!upper_case(options.output).ends_with(".PNG")) {
        throw Error(fmt::format("the output \"{}\" must end in .png, or in / for a folder", options.output));
    }
    only_map(input, "a picture");
}

int run(const RenderOptions& options) {
    const Shot shot = parse_shot(options);
    const ProgressLine progress("Rendering", options.common);
    AnyInput input = open_played_maps(options.common);
    warn_of_idle_shot_flags(options);
    const bool to_folder = names_folder(options.output);
    if (!to_folder) check_single_output(options, input);
    const InputArt arts(options.art, input);
    if (to_folder) make_folder(options.output);

    ThreadPool pool(options.common.threads);

    const Destination output = destination_for(options.output, input);
    bool failed = !input.failures.empty();
    std::vector<Rendered> done;
    for (const MapLumps& map : input.maps) {
        const ProgressScope share(1, input.maps.size());
        const std::string name = safe_file_name(map.name()) + ".png";
        const LoadedArt& loaded = arts.of(map.name());
        try {
            done.push_back(render_map(map, to_folder ? within(output, name) : output,
                                      {options, shot, loaded.art.for_map(), loaded.infos, pool}));
        } catch (const Error& error) {
            print_error(error.what());
            failed = true;
        }
    }
    report_output(output, options.common);
    if (!options.common.quiet) report_art(arts.all());
    if (!options.common.quiet && !done.empty()) print_written(done, options.output);
    return failed ? exit_bad_input : exit_done;
}

}  // namespace

Command render_command() {
    return make_command<RenderOptions>(
        {.name = "render",
         .summary = "Draw a view as the game does, and count what it costs",
         .examples = "  cleave render freedoom2.wad --map MAP01 -o start.png\n"
                     "  cleave render castle.wad --at=-64,128,90 --unclaimed FF00FF -o hall.png\n"
                     "  cleave render castle.wad --paint visplanes -o starts/"},
        declare_render, run);
}

}  // namespace cleave::detail::cli
