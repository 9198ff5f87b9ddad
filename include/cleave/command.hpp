// All that the command line does, as calls. A command works on every chosen map of a file, and goes on past a failure.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

// In each, an output is a path in the Sink, and its extension chooses its format. One that ends in a slash is a folder.

struct NodesCommand {
    std::string output{};  // by default the input itself, or its name in a sink that has a folder or is memory
    LumpOptions lumps{};
    bool only_stale = false;
};

struct MeshCommand {
    enum class Format : std::uint8_t { glb, gltf, obj, stl, three_mf };

    std::string output{};
    std::optional<Format> format{};  // of the models in a folder
    MeshOptions model{.things = ThingStyle::sprites, .camera = true};
    SolidOptions solid{};  // its doors open with the model's
};

struct CheckCommand {
    CheckOptions check{};
    std::string report{};  // a page with the findings on a plan
    bool fix = false;
    std::string output{};          // of the repairs
    std::string baseline{};        // a file to read: the findings that it accepts are left out
    std::string write_baseline{};  // a file to write, which accepts all the findings; `baseline` is then not read
    bool annotations = false;      // the text's findings are workflow commands, which GitHub Actions shows
};

struct LaserCommand {
    std::string output{};
    CutOptions cut{};
};

struct RenderCommand {
    std::string output{};
    RenderOptions view{};
    unsigned steps = 0;         // numbered pictures of the frame being drawn
    unsigned timed_frames = 0;  // drawn after the picture, to measure
};

struct PlotCommand {
    std::string output{};
    PlotOptions plot{};
};

struct TraceCommand {
    std::string output{};
    TraceOptions trace{};
};

struct ConvertCommand {
    std::string output{};
    std::optional<MapFormat> to{};           // by default UDMF, and for tile maps Doom format
    bool sprites = false, renumber = false;  // for tile maps
};

struct InfoCommand {};

// Nodes by zdbsp's rules, which prune a map first. docs/mappers/editors.md has them.
struct ZdbspCommand {
    enum class Gl : std::uint8_t { none, beside, matching };
    enum class Packing : std::uint8_t { none, extended, compress, compress_normal };

    std::string output{};  // by default tmp.wad
    std::string map{};     // only this one
    Gl gl = Gl::none;
    bool gl_only = false, gl_v5 = false;
    Packing packing = Packing::none;
    Reject reject = Reject::automatic;
    bool nodes = true, blockmap = true, prune = true, polyobjects = true, comments = false;
};

// It needs a window, so only cleave-view can run it.
struct ViewCommand {
    RenderOptions view{};
    std::optional<double> field{};  // in place of the view's, and of the one that the user saved
    bool filtered = false, fly = false, fullscreen = false;
    std::string screenshot{};
    unsigned timed_frames = 0;
};

using Command = std::variant<NodesCommand, MeshCommand, CheckCommand, LaserCommand, RenderCommand, ViewCommand,
                             PlotCommand, TraceCommand, ConvertCommand, InfoCommand, ZdbspCommand>;

// Where a command's files go. Copies share it.
class Sink {
public:
    // The disk, with paths taken from this folder. Each file is replaced whole or not at all, by the rules of
    // docs/output.md.
    static Sink folder(std::string path = {});
    static Sink memory();

    // Those of a sink in memory, by name, from all the runs that it was given to.
    [[nodiscard]] std::vector<MemoryFile> files() const;

private:
    friend struct Handles;
    struct State;
    explicit Sink(std::shared_ptr<State> state);

    std::shared_ptr<State> state_;
};

struct Report {
    enum class Status : std::uint8_t { done, found_errors, failed };  // the command line's exit status

    // A line of the results, for a person.
    struct Line {
        std::string text{};
        bool is_essential = true;
    };

    Status status = Status::done;
    std::vector<std::string> json{};  // the results, an object each: the lines of --json
    std::vector<Line> text{};
    std::vector<Diagnostic> diagnostics{};  // errors and warnings, then notes of what was done
    std::vector<std::string> files{};       // that were written, sorted
};

// Throws if an option is wrong, the run is cancelled or memory runs out. Any other failure is in the report.
Report run(const File& file, const Command& command, const Sink& sink = Sink::folder(), const Control& control = {});

// One input, and what to do with it.
struct Task {
    std::string input{};  // as for File::open
    OpenOptions open{};   // the files in memory of all a run's tasks are one set
    Command command{};
    std::string settings{};  // the file that apply_settings used, which no output may replace
};

// The same for several inputs, in order, with one report; one that cannot be opened does not stop the others. All have
// one kind of command, which `takes_several_inputs` unless there is one task. What is written goes by the first task,
// and an `output` is then a folder, where each input keeps its name. A map that is named need be in only one input.
Report run(std::vector<Task> tasks, const Sink& sink = Sink::folder(), const Control& control = {});

struct SettingsOptions {
    std::string file{};               // by default the nearest cleave.toml, in the input's folder or above
    std::vector<std::string> kept{};  // the options that the user gave, by name: these win over the file
};

// Sets the task's options from its project's settings file, which nothing else reads. Returns a note that says so, or
// nothing if there is no such file. Throws, with the line's number, if anything in it is wrong.
std::optional<Diagnostic> apply_settings(Task& task, const SettingsOptions& options = {});

// The rest is for a front end, which can make its flags, keywords or forms from it.

struct CommandInfo {
    std::string_view name{}, summary{};
    std::string_view doing{};     // "Building nodes", for a progress bar
    std::string_view input{};     // what it opens
    std::string_view examples{};  // command lines, one to a line
    Command defaults{};
    bool takes_several_inputs = false;
};

// All but ZdbspCommand, which has a command line of its own.
std::vector<CommandInfo> list_commands();

// One option, bound to its place in a struct that must outlive it. Values are text, as a user types them.
struct Option {
    enum class Type : std::uint8_t { flag, integer, number, choice, text, list };
    // What a settings file may do with it. One that chooses the maps, or what is written, is `refused`.
    enum class InSettings : std::uint8_t { value, input_path, refused };

    std::string_view name{};  // "least-width"
    Type type = Type::text;
    std::string_view help{};
    std::string_view placeholder{};  // "MM"
    std::string_view group{};        // a heading in the help
    char letter = '\0';
    bool is_required = false;
    double least = 0, most = 0;  // of an integer or a number
    std::vector<std::string_view> choices{};
    std::string initial{};  // what the struct held when this was made; empty if that is no value that could be given

    // Throws Error if the value is invalid. A flag takes "true" or "false", and each value adds to a list.
    std::function<void(std::string_view)> set{};
    std::function<std::string()> get{};  // empty if the option is unset
    InSettings in_settings = InSettings::value;
    bool is_common = false;  // a form shows it first, and folds the others away
};

// The command's own options, the OpenOptions that apply to it, and the threads.
std::vector<Option> list_options(Command& command, OpenOptions& open, Control& control);

// The same for what File::open takes, or a function on one map. An option that a command has too has the same name.
using FunctionOptions =
    std::variant<OpenOptions*, NodeOptions*, LumpOptions*, CheckOptions*, RouteOptions*, MeshOptions*, SolidOptions*,
                 RenderOptions*, PlotOptions*, CutOptions*, TraceOptions*, std::optional<MapFormat>*>;
std::vector<Option> list_options(FunctionOptions options);

}  // namespace cleave::inline v1
