#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "calls.hpp"
#include "json_options.hpp"

namespace cleave::c {
namespace {

// All that any function takes.
struct Call {
    const void* subject = nullptr;
    const void* art_file = nullptr;
    Control control;
    NodeOptions nodes;
    Index node = 0;
    LumpOptions lumps;
    CheckOptions checks;
    RouteOptions route;
    MeshOptions mesh = MeshCommand().model;
    SolidOptions solid;
    RenderOptions view;
    PlotOptions plan;
    CutOptions cut;
    TraceOptions trace;
    std::optional<MapFormat> map_format;
    std::string name, format;

    [[nodiscard]] Map map() const { return required<OpenMap>(subject, "subject", "a map")->map; }
    [[nodiscard]] File file() const { return required<OpenFile>(subject, "subject", "a file")->file; }

    [[nodiscard]] Art art() const {
        if (art_file != nullptr) return required<OpenFile>(art_file, "art", "a file")->art();
        const std::shared_ptr<const OpenMap> map = held_by<OpenMap>(subject);
        const std::shared_ptr<const OpenFile> own = map ? map->file : held_by<OpenFile>(subject);
        return own ? own->art() : Art();
    }
};

struct Function {
    std::string_view name, summary;
    std::string_view subject;
    bool uses_art;
    std::vector<Option> (*options)(Call&);
    void (*call)(const Call&, Result&);
};

constexpr bool with_art = true, no_art = false;

std::vector<Option> no_options(Call& /*call*/) {
    return {};
}

template <auto Field>
std::vector<Option> options_in(Call& call) {
    return list_options(&(call.*Field));
}

std::vector<Option> led_by(Option first, std::vector<Option> options) {
    options.insert(options.begin(), std::move(first));
    return options;
}

Option required_name(Call& call, std::string_view name, std::string_view placeholder, std::string_view help) {
    Option option = text_option(name, placeholder, call.name, help);
    option.is_required = true;
    return option;
}

std::vector<Option> split_options(Call& call) {
    const auto set = [&call](std::string_view text) {
        const char* const end = text.data() + text.size();
        const auto [stop, failure] = std::from_chars(text.data(), end, call.node);
        if (failure != std::errc() || stop != end)
            refuse_option("node", "\"" + std::string(text) + "\" is not the number of a node");
    };
    return led_by({.name = "node",
                   .type = Option::Type::integer,
                   .help = "Its index in the nodes that build_nodes gives for the same options",
                   .placeholder = "N",
                   .is_required = true,
                   .most = no_index,
                   .set = set},
                  list_options(&call.nodes));
}

std::vector<Option> model_options(Call& call) {
    return led_by(required_name(call, "name", "FILE", "The model's file name, which ends in .glb, .gltf or .obj"),
                  list_options(&call.mesh));
}

std::vector<Option> solid_file_options(Call& call) {
    return led_by(choice_option("format", {"stl", "3mf"}, call.format, "Of the file"), list_options(&call.solid));
}

std::vector<Option> plan_options(Call& call) {
    return led_by(choice_option("format", {"svg", "png"}, call.format, "Of the picture"), list_options(&call.plan));
}

std::vector<Option> convert_options(Call& call) {
    call.map_format = MapFormat::udmf;
    std::vector<Option> options = list_options(&call.map_format);
    options.front().help = "The map format to write";
    return options;
}

std::vector<Option> trace_options(Call& call) {
    return led_by(required_name(call, "map", "NAME", "The level's name, or its slot from 0"),
                  list_options(&call.trace));
}

// Lumps, or files of another type.
template <class Named>
std::vector<MemoryFile> as_files(std::vector<Named> all) {
    std::vector<MemoryFile> files;
    for (Named& one : all) files.push_back({std::move(one.name), std::move(one.bytes)});
    return files;
}

void keep_one(Result& result, MemoryFile file) {
    std::vector<MemoryFile> files;
    files.push_back(std::move(file));
    result.keep(std::move(files));
}

void call_build_lumps(const Call& call, Result& result) {
    BuiltLumps built = build_lumps(call.map(), call.lumps, call.control);
    result.json = text_of(Json::object({{"warnings", built.warnings}}));
    result.keep(as_files(std::move(built.lumps)));
}

void call_build_wad(const Call& call, Result& result) {
    const std::shared_ptr<const OpenFile> whole = held_by<OpenFile>(call.subject);
    BuiltWad built =
        whole ? build_wad(whole->file, call.lumps, call.control)
              : build_wad(required<OpenMap>(call.subject, "subject", "a map or a file")->map, call.lumps, call.control);
    result.json = text_of({{"warnings", built.warnings}, {"failures", built.failures}});
    keep_one(result, {"built.wad", std::move(built.bytes)});
}

void call_repair(const Call& call, Result& result) {
    RepairedMap repaired = repair(call.map(), call.art(), call.checks, call.control);
    result.json = text_of(json_of(repaired));
    result.keep(as_files(std::move(repaired.lumps)));
}

void call_convert(const Call& call, Result& result) {
    ConvertedMap converted = convert(call.map(), *call.map_format, call.control);
    result.json = text_of(json_of(converted));
    result.keep(as_files(std::move(converted.lumps)));
}

void call_plot(const Call& call, Result& result) {
    Plot plan = plot(call.map(), call.art(), "plan." + call.format, call.plan, call.control);
    result.json = text_of(json_of(plan));
    keep_one(result, std::move(plan.file));
}

const std::array<Function, 22> functions = {{
    {"describe", "Give a map's format, counts, bounds and stored nodes", "map", no_art, no_options,
     [](const Call& call, Result& result) { result.json = text_of(json_of(describe(call.map()))); }},
    {"map_data", "Give a map's arrays", "map", no_art, no_options,
     [](const Call& call, Result& result) { result.map.emplace(call.map().data()); }},
    {"warnings", "List the parts of a file that could not be read", "file", no_art, no_options,
     [](const Call& call, Result& result) { result.json = text_of(call.file().warnings()); }},
    {"missing_art", "List the art that calls have needed so far, and not found", "file", no_art, no_options,
     [](const Call& call, Result& result) {
         result.json = text_of(required<OpenFile>(call.subject, "subject", "a file")->art().missing());
     }},
    {"build_nodes", "Build a map's BSP tree, as arrays", "map", no_art, options_in<&Call::nodes>,
     [](const Call& call, Result& result) { result.nodes.emplace(build_nodes(call.map(), call.nodes, call.control)); }},
    {"explain_split", "Tell what one node of a map's BSP tree divides, and why its line won", "map", no_art,
     split_options,
     [](const Call& call, Result& result) {
         result.json = text_of(json_of(explain_split(call.map(), call.node, call.nodes, call.control)));
     }},
    {"build_lumps", "Give all of a map's lumps, with new nodes, blockmap and REJECT", "map", no_art,
     options_in<&Call::lumps>, call_build_lumps},
    {"build_wad", "Make a WAD of one map, or of a whole file, with new nodes, blockmap and REJECT", "map or file",
     no_art, options_in<&Call::lumps>, call_build_wad},
    {"check", "List a map's errors, warnings and renderer tricks, the errors first", "map", with_art,
     options_in<&Call::checks>,
     [](const Call& call, Result& result) {
         result.json = text_of(json_of(check(call.map(), call.art(), call.checks, call.control)));
     }},
    {"check_file", "List what is wrong with a file and no one map: its art, its MAPINFO, and maps of one name", "file",
     with_art, options_in<&Call::checks>,
     [](const Call& call, Result& result) {
         result.json = text_of(json_of(check_file(call.file(), call.art(), call.checks, call.control)));
     }},
    {"repair", "Make the safe repairs to a map, and give its lumps", "map", with_art, options_in<&Call::checks>,
     call_repair},
    {"find_route", "Find whether one player can finish a map, and by what way", "map", with_art,
     options_in<&Call::route>,
     [](const Call& call, Result& result) {
         result.json = text_of(json_of(find_route(call.map(), call.art(), call.route, call.control)));
     }},
    {"build_mesh", "Give a map's floors, ceilings and walls as textured triangles", "map", with_art,
     options_in<&Call::mesh>,
     [](const Call& call, Result& result) {
         result.mesh.emplace(build_mesh(call.map(), call.art(), call.mesh, call.control));
     }},
    {"build_glb", "Make a map's model as a binary glTF file, with its textures inside", "map", with_art,
     options_in<&Call::mesh>,
     [](const Call& call, Result& result) {
         keep_one(result, {"model.glb", build_glb(call.map(), call.art(), call.mesh, call.control)});
     }},
    {"export_model", "Make the files of a map's model; the model comes last", "map", with_art, model_options,
     [](const Call& call, Result& result) {
         result.keep(export_model(call.map(), call.art(), call.name, call.mesh, call.control));
     }},
    {"build_solid", "Give a map as a watertight solid, in millimetres", "map", with_art, options_in<&Call::solid>,
     [](const Call& call, Result& result) {
         result.mesh.emplace(build_solid(call.map(), call.art(), call.solid, call.control));
     }},
    {"export_solid", "Make a map's solid as a file for a 3D printer", "map", with_art, solid_file_options,
     [](const Call& call, Result& result) {
         keep_one(result, export_solid(call.map(), call.art(), "solid." + call.format, call.solid, call.control));
     }},
    {"render", "Draw a view of a map, as the engine does", "map", with_art, options_in<&Call::view>,
     [](const Call& call, Result& result) {
         result.image.emplace(render(call.map(), call.art(), call.view, call.control));
     }},
    {"plot", "Draw a map from above: a plan, a route or a heat map", "map", with_art, plan_options, call_plot},
    {"cut", "Make a map's files for a laser cutter: the sheets, a preview and a guide", "map", no_art,
     options_in<&Call::cut>,
     [](const Call& call, Result& result) { result.keep(as_files(cut(call.map(), call.cut, call.control))); }},
    {"convert", "Give a map's lumps in another format, with new nodes", "map", no_art, convert_options, call_convert},
    {"trace", "Compile one level of a tile set into the SNES games' BSP file", "file", no_art, trace_options,
     [](const Call& call, Result& result) { result.keep(trace(call.file(), call.name, call.trace, call.control)); }},
}};

}  // namespace

void call_function(std::string_view name, const void* subject, const void* art, const char* options,
                   const Control& control, Result& result) {
    const Function& function = find_named<Function>(functions, name, "function");
    if (art != nullptr) required<OpenFile>(art, "art", "a file");
    Call call{.subject = subject, .art_file = art, .control = control};
    set_options(function.options(call), options);
    function.call(call, result);
}

Json schema_of_functions() {
    Json schema = Json::array();
    for (const Function& function : functions) {
        Call call;
        schema.push_back({{"name", function.name},
                          {"summary", function.summary},
                          {"subject", function.subject},
                          {"uses_art", function.uses_art},
                          {"options", schema_of(function.options(call))}});
    }
    return schema;
}

}  // namespace cleave::c
