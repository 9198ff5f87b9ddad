#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/rebuild_wad.hpp"
#include "commands/verbs/verbs.hpp"
#include "project/select_maps.hpp"

namespace cleave::detail::inline commands {
namespace {

// cleave-zdbsp does not make its flags from these: it takes zdbsp's, which overrule each other.
void declare_zdbsp(OptionList& list, ZdbspCommand& command, OpenOptions& /*open*/) {
    using Gl = ZdbspCommand::Gl;
    using Packing = ZdbspCommand::Packing;
    list.output("FILE", command.output, "Where to write (default: tmp.wad)", false);
    list.text("map", "NAME", command.map, "Build this map only, and copy the others");
    list.choice("gl", command.gl, {{"none", Gl::none}, {"beside", Gl::beside}, {"matching", Gl::matching}},
                "Build a GL tree too, or make the ordinary tree from one");
    list.flag("gl-only", command.gl_only, "Build a GL tree alone");
    list.flag("gl-v5", command.gl_v5, "Write GL_ lumps in version 5");
    list.choice("packing", command.packing,
                {{"none", Packing::none},
                 {"extended", Packing::extended},
                 {"compress", Packing::compress},
                 {"compress-normal", Packing::compress_normal}},
                "Write extended nodes, or compress them all, or only the ordinary ones");
    declare_reject(list, command.reject);
    list.flag("no-nodes", command.nodes, "Keep the old nodes", false);
    list.flag("empty-blockmap", command.blockmap, "Leave the blockmap empty", false);
    list.flag("no-prune", command.prune, "Keep unused sidedefs and sectors", false);
    list.flag("no-polyobjs", command.polyobjects, "Let partitions cross polyobjects' start cells", false);
    list.flag("comments", command.comments, "Number the blocks of a TEXTMAP in comments");
}

void choose_formats(const ZdbspCommand& command, RebuildOptions& options) {
    using enum NodeFormat;
    using Packing = ZdbspCommand::Packing;
    if (command.packing == Packing::extended) options.formats = {xnod, xgl3};
    if (command.packing == Packing::compress || command.packing == Packing::compress_normal) {
        options.formats = {znod, zgl3};
        options.udmf_formats = {zgln, zgl2, zgl3};
    }
    if (command.gl == ZdbspCommand::Gl::none && !command.gl_only) return;
    if (command.packing == Packing::extended || command.packing == Packing::compress) {
        options.gl_formats = options.udmf_formats;
    } else {
        options.gl_formats = command.gl_v5 ? NodeFormats{gl5} : NodeFormats{gl2, gl5};
    }
    options.match_gl_tree = command.gl == ZdbspCommand::Gl::matching;
    if (command.gl_only) options.formats.clear();
}

RebuildOptions zdbsp_options(const ZdbspCommand& command) {
    RebuildOptions options{.keep_gl_lumps = false,
                           .keep_nodes = !command.nodes,
                           .blockmap = command.blockmap,
                           .reject = command.reject,
                           .fills_empty_reject = false,
                           .honour_marks = false,
                           .protect_polyobjects = command.polyobjects,
                           .zeros_for_udmf = false};
    choose_formats(command, options);
    // Old segs name lines and vertices by number.
    options.prune = {
        .lines_and_vertices = command.nodes, .sides_and_sectors = command.prune, .number_blocks = command.comments};
    return options;
}

void run_zdbsp(Run& run, const ZdbspCommand& command) {
    const ArchivePtr& archive = run.project.archive();
    if (!archive || archive->container() != Container::wad)
        throw Error({.file = run.project.path()}, "not a WAD; cleave nodes takes archives and folders");
    Destination output = run.destination(command.output.empty() ? "tmp.wad" : command.output);
    output.is_named = !command.output.empty() || !output.is_input(archive->path());

    const std::string wanted = upper_case(command.map);
    const std::vector<MapLumps> maps = find_maps(archive->wad());
    std::size_t built = 0;
    if (maps.empty() || (!wanted.empty() && std::ranges::count(maps, wanted, &MapLumps::name) == 0)) {
        run.add(no_such_map(wanted, maps, archive->path()).as_warning());
        write_wad(archive->wad(), output.rebuilding(archive->path()));
    } else {
        Input input = wanted.empty() ? run.unsettled_input() : input_of(archive, {wanted});
        const std::vector<MapOutcome> outcomes =
            rebuild_input(std::move(input), zdbsp_options(command), output, run.pool);
        run.add(diagnostics_of(outcomes));
        for (const MapOutcome& outcome : outcomes) built += outcome.built && !outcome.kept ? 1U : 0U;
        if (built == 0) return;
    }
    run.add_text(fmt::format("Wrote {}: {}", output.path, counted(built, "map")));
}

}  // namespace

Verb zdbsp_verb() {
    return make_verb<ZdbspCommand, declare_zdbsp, run_zdbsp>({});
}

}  // namespace cleave::detail::inline commands
