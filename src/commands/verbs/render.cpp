#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <optional>

#include "archive/output/file_set.hpp"
#include "base/file_name.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "commands/draw_view.hpp"
#include "commands/run/map_loop.hpp"
#include "commands/run/table.hpp"
#include "commands/verbs/verbs.hpp"
#include "limits/play_states.hpp"
#include "project/load_art.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline commands {
namespace {

struct Rendered {
    std::string map;
    std::vector<std::string> paths;
    View view;
    FrameCounts counts, limits;
    std::optional<double> milliseconds;
};

void declare_render(OptionList& list, RenderCommand& command, OpenOptions& open) {
    declare_input(list, open);
    list.output("OUT.png|DIR/", command.output, "One picture, or a folder for one of each map");
    declare_view(list, command.view);
    list.integer("steps", command.steps, 1, 9999, "Show the frame being drawn, in up to this many numbered pictures");
    list.refuse_in_settings();
    declare_timing(list, command.timed_frames);
    declare_art(list, open);
}

// Returns the files' paths.
std::vector<std::string> write_pictures(Renderer& renderer, const View& view, const RenderCommand& command,
                                        const Destination& file, ThreadPool& pool) {
    FrameOptions frame = frame_of(command.view);
    const auto picture = [&] { return draw_png(renderer, view, frame, command.view.unclaimed, pool); };
    if (command.steps == 0) {
        write_output(file, picture());
        return {file.path};
    }
    ByteBuffer unused = frame_buffer(frame);
    const std::size_t steps = renderer.draw(view, frame, unused, pool);
    const std::size_t pictures = std::min<std::size_t>(command.steps, steps);
    const std::filesystem::path whole(file.path);
    const std::string before = whole.stem().string() + "-", after = whole.extension().string();
    const auto name_of = [&](std::size_t count) { return fmt::format("{}{:04}{}", before, count, after); };
    FileBatch batch(file.unnamed(whole.parent_path().string()));
    FileSet set(batch, name_of(1));
    std::vector<std::string> paths;
    for (std::size_t count = 1; count <= pictures; ++count) {
        const ProgressScope scope(1, pictures);
        frame.steps = steps * count / pictures;
        paths.push_back(set.add(name_of(count), picture()));
    }
    set.commit([&](const std::string& name) {
        return name.size() == name_of(1).size() && is_numbered_name(name, before, after);
    });
    return paths;
}

// CPU time on all threads, as the viewer turns once round.
double milliseconds_for_frame(Renderer& renderer, View view, const RenderCommand& command, ThreadPool& pool) {
    const FrameOptions frame = frame_of(command.view);
    ByteBuffer pixels = frame_buffer(frame);
    const std::clock_t start = std::clock();
    for (unsigned count = 0; count < command.timed_frames; ++count) {
        view.degrees += 360.0 / command.timed_frames;
        renderer.draw(view, frame, pixels, pool);
    }
    return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / command.timed_frames;
}

Rendered render_map(Run& run, const RenderCommand& command, const MapLumps& map, const LoadedArt& loaded,
                    const Destination& file) {
    const RenderOptions& options = command.view;
    const Art art = loaded.art.for_map(map.format);
    Level level = read_level(map, loaded, run.pool);
    const Tree tree = in_progress_scope(0.1, [&] { return chosen_tree(options.stored_nodes, &map, level, run.pool); });
    level = open_level(std::move(level), art, options);
    const RenderLevel render_level = make_render_level(level, tree, art, options);
    run.add(undrawn_warnings(render_level));
    run.add(viewpoint_warnings(render_level, options));
    Renderer renderer(render_level, art);
    const View view = view_of(render_level, options);
    Rendered rendered{.map = level.name(),
                      .paths = write_pictures(renderer, view, command, file, run.pool),
                      .view = view,
                      .limits = frame_limits(level.game)};
    rendered.counts = ViewCounter(render_level).count(view);
    if (command.timed_frames > 0) rendered.milliseconds = milliseconds_for_frame(renderer, view, command, run.pool);
    return rendered;
}

void report_rendered(Run& run, const Rendered& rendered) {
    JsonLine line, limits;
    const View& view = rendered.view;
    line.text("map", rendered.map).text("file", rendered.paths.empty() ? "" : rendered.paths.back());
    line.real("x", view.x).real("y", view.y).real("z", view.z).real("degrees", view.degrees);
    std::vector<Row> rows;
    for (const CounterInfo& count : frame_counters) {
        const std::uint32_t used = rendered.counts.*count.field, limit = rendered.limits.*count.field;
        line.integer(count.word, used);
        limits.integer(count.word, limit);
        rows.push_back(
            {count.title, std::to_string(used), std::to_string(limit), used > limit ? count.past_limit : ""});
    }
    line.object("limits", limits);
    const std::vector<Column> columns = {{rendered.map + " at 320x200"}, {"count", true}, {"limit", true}, {""}};
    for (const std::string& row : table_lines(columns, std::move(rows))) run.add_text(row, false);
    if (rendered.milliseconds) {
        line.real("frame_ms", *rendered.milliseconds);
        run.add_text(fmt::format("{:.3f} ms of CPU time for a frame", *rendered.milliseconds), false);
    }
    run.add_json(line);
}

// `done` is not empty.
std::string written_text(const std::vector<Rendered>& done, const std::string& output) {
    std::size_t pictures = 0;
    for (const Rendered& one : done) pictures += one.paths.size();
    if (done.size() > 1 || pictures == 0) return fmt::format("Wrote {} in {}", counted(pictures, "picture"), output);
    const Rendered& only = done.front();
    return view_written_text(
        pictures > 1 ? fmt::format("{} to {}", only.paths.front(), only.paths.back()) : only.paths.front(), only.map,
        only.view);
}

void run_render(Run& run, const RenderCommand& command) {
    const Input input = run.played_maps();
    if (!command.view.things) run.warn_if_given({"skill"}, "with no things");
    const Destination output = run.destination(command.output);
    const bool to_folder = output.is_folder();
    if (!to_folder) {
        if (!has_extension(command.output, ".png"))
            throw bad_option("output", fmt::format("\"{}\" must end in .png, or in / for a folder", command.output));
        only_map(input, "a picture");
    }
    const ProjectArt arts(run.project);
    if (to_folder) make_folder(output);

    // One at a time, because a frame takes all the threads.
    std::vector<Rendered> done;
    MapLoop loop(input.maps);
    for (std::size_t index = 0; index < loop.size(); ++index) {
        loop.attempt(index, [&](std::size_t) {
            const MapLumps& map = input.maps[index];
            const Destination file = to_folder ? within(output, safe_file_name(map.name()) + ".png") : output;
            report_rendered(run, done.emplace_back(render_map(run, command, map, arts.of(map.name()), file)));
        });
    }
    run.add(loop.failures());
    run.add(art_diagnostics(arts.all()));
    run.add(missing_art_warning(arts.all()));
    if (!done.empty()) run.note(written_text(done, output.path));
}

}  // namespace

Verb render_verb() {
    return make_verb<RenderCommand, declare_render, run_render>(
        {.name = "render",
         .summary = "Draw a view as the game does, and count what it costs",
         .doing = "Rendering",
         .examples = "cleave render freedoom2.wad --map MAP01 -o start.png\n"
                     "cleave render castle.wad --at=-64,128,90 --unclaimed FF00FF -o hall.png\n"
                     "cleave render castle.wad --at=-64,128,90 --open all -o open.png\n"
                     "cleave render castle.wad --paint visplanes -o starts/"});
}

}  // namespace cleave::detail::inline commands
