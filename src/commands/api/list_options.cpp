// The declarations of options, as a front end sees them.
#include <utility>

#include "commands/api/call.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::inline v1 {
namespace {

struct DeclareStruct {
    OptionList& list;

    void operator()(OpenOptions* options) const { declare_open_file(list, *options); }
    void operator()(NodeOptions* options) const { declare_tree(list, *options); }
    void operator()(LumpOptions* options) const { declare_lumps(list, *options); }
    void operator()(CheckOptions* options) const { declare_checks(list, *options); }
    void operator()(RouteOptions* options) const { declare_route(list, *options); }
    void operator()(RenderOptions* options) const { declare_view(list, *options); }
    void operator()(PlotOptions* options) const { declare_plot(list, *options); }
    void operator()(CutOptions* options) const { declare_cut(list, *options); }
    void operator()(TraceOptions* options) const { declare_tracing(list, *options); }
    void operator()(std::optional<MapFormat>* format) const { declare_map_format(list, *format); }
    void operator()(MeshOptions* options) const {
        declare_doors(list, options->doors_open);
        declare_model(list, *options);
    }
    void operator()(SolidOptions* options) const {
        declare_doors(list, options->doors_open);
        declare_solid(list, *options);
    }
};

std::vector<Option> public_options(OptionList list) {
    std::vector<Option> options = std::move(list).take();
    for (Option& option : options) {
        option.set = [set = std::move(option.set)](std::string_view text) { short_call([&] { set(text); }); };
    }
    return options;
}

}  // namespace

std::vector<Option> list_options(Command& command, OpenOptions& open, Control& control) {
    return short_call([&] {
        OptionList list;
        verb_of(command).declare(list, command, open);
        list.start_group({});
        declare_threads(list, control.threads);
        return public_options(std::move(list));
    });
}

std::vector<Option> list_options(FunctionOptions options) {
    return short_call([&] {
        OptionList list;
        std::visit(DeclareStruct{list}, options);
        return public_options(std::move(list));
    });
}

}  // namespace cleave::inline v1
