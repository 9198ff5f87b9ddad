// Each verb's file has its options, its loop over the maps, and its report.
#pragma once

#include "archive/output/output_folder.hpp"
#include "commands/run/verb.hpp"

namespace cleave::detail::inline project {
class ProjectArt;
}

namespace cleave::detail::inline commands {

Verb nodes_verb();
Verb mesh_verb();
Verb check_verb();
Verb laser_verb();
Verb render_verb();
Verb view_verb();
Verb plot_verb();
Verb trace_verb();
Verb convert_verb();
Verb info_verb();
Verb zdbsp_verb();

// The parts of their options that the functions on one map take too.
void declare_reject(OptionList& list, Reject& reject);
void declare_tree(OptionList& list, NodeOptions& options);
void declare_lumps(OptionList& list, LumpOptions& options);
void declare_doors(OptionList& list, bool& are_open);
void declare_model(OptionList& list, MeshOptions& options);
void declare_solid(OptionList& list, SolidOptions& options);
void declare_checks(OptionList& list, CheckOptions& options);
void declare_cut(OptionList& list, CutOptions& options);
void declare_view(OptionList& list, RenderOptions& options);
void declare_plot(OptionList& list, PlotOptions& options);
void declare_route(OptionList& list, RouteOptions& options);
void declare_tracing(OptionList& list, TraceOptions& options);
void declare_map_format(OptionList& list, std::optional<MapFormat>& format);

// Those of declare_view that the viewer has too, but for the field of view.
void declare_camera(OptionList& list, RenderOptions& options);
void declare_timing(OptionList& list, unsigned& timed_frames);

// The verbs' parts that have files of their own.
void export_solids(Run& run, const MeshCommand& command, const Input& input, const ProjectArt& arts,
                   const OutputFolder& output, const std::vector<Destination>& files);
void convert_tiles(Run& run, const ConvertCommand& command);
void list_tile_maps(Run& run);

}  // namespace cleave::detail::inline commands
