#include <array>
#include <nlohmann/json.hpp>

#include "c/boundary.hpp"
#include "c/calls.hpp"
#include "c/json_options.hpp"
#include "calls.hpp"
#include "commands/api/call.hpp"

namespace cleave::web {
namespace {

struct NamedCall {
    std::string_view name;
    void (*call)(const Request&, c::Result&);
};

constexpr std::array<NamedCall, 6> named_calls = {{{"sort_files", sort_files},
                                                   {"settings", settings},
                                                   {"plan", plan},
                                                   {"finding_view", finding_view},
                                                   {"walk_start", walk_start},
                                                   {"walk_frame", walk_frame}}};

}  // namespace

Task task_of(const Request& request, Command command) {
    Task task{.input = request.arguments.at("input").get<std::string>(), .command = std::move(command)};
    Control unused;
    const std::string options = c::text_of(request.arguments.at("options"));
    c::set_options(list_options(task.command, task.open, unused), options.c_str());
    return task;
}

}  // namespace cleave::web

// As cleave_call.
extern "C" cleave_result* web_call(const char* name, const void* subject, const char* arguments,
                                   const cleave_control* control, cleave_error** error) {
    using namespace cleave;
    return c::new_result(error, [&](c::Result& result) {
        const web::NamedCall& named = c::find_named<web::NamedCall>(web::named_calls, name, "call");
        short_call([&] { named.call({subject, c::Json::parse(arguments), c::control_of(control)}, result); });
    });
}
