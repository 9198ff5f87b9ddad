// The viewer's host in a Worker. Its jobs run between two frames, and hold up nothing but the picture.
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "calls.hpp"
#include "commands/verbs/view.hpp"
#include "image/png.hpp"
#include "viewer/core/viewer.hpp"
#include "viewer/gl/api.hpp"
#include "viewer/gl/frame_renderer.hpp"

// Its header has macros with the names of the viewer's own constants.
extern "C" void* emscripten_webgl_get_proc_address(const char* name);

namespace cleave::detail::inline viewer {
namespace {

using c::Json;

Vec2 pair_from(const Json& pair) {
    return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

InputEvent event_from(const Json& event) {
    const auto& type = event.at("type").get_ref<const std::string&>();
    if (type == "down") {
        return KeyDown{event.at("key").get<Key>(),
                       {.shift = event.value("shift", false), .alt = event.value("alt", false)},
                       event.value("repeat", false),
                       event.contains("at") ? pair_from(event.at("at")) : Vec2{}};
    }
    if (type == "up") return KeyUp{event.at("key").get<Key>()};
    if (type == "move") return PointerMove{pair_from(event.at("at")), pair_from(event.at("by"))};
    if (type == "look") return MouseLook{pair_from(event.at("by"))};
    if (type == "wheel") return WheelTurn{event.at("notches").get<int>(), pair_from(event.at("at"))};
    return FocusChange{event.at("on").get<bool>()};
}

class CanvasHost {
public:
    CanvasHost(ViewerOptions options, const std::string& saved_settings)
        : options_(std::move(options)),
          viewer_(options_, open_files(options_), {gl_driver_name(), saved_settings}, pool_) {}

    void frame(const Json& given, c::Result& result) {
        FrameInput input = std::exchange(answers_, {});
        input.window = {pair_as_size(given.at("size")), given.at("is_fullscreen").get<bool>()};
        for (const Json& event : given.at("events")) input.events.push_back(event_from(event));
        const FrameOutput output = viewer_.frame(given.at("seconds").get<double>(), std::move(input));
        if (output.contents) renderer_.draw(*output.contents);
        result.json = c::text_of(json_of(output));

        if (!output.screenshot.empty() && output.contents) {
            const Image image =
                capture_frame(output.contents->overlay.window, [&] { renderer_.draw(*output.contents); });
            result.keep({{output.screenshot + ".png", encode_png(image.width, image.height, image.pixels)}});
            answers_.events.emplace_back(ScreenshotResult{output.screenshot + ".png"});
        }
        if (output.check) answers_.checked = check_open_level(*output.check);
        if (output.load) renderer_.upload(answers_.loaded.emplace(run_load(options_, *output.load, pool_)));
    }

private:
    static ScreenSize pair_as_size(const Json& pair) {
        const auto side = [&](std::size_t index) {
            return std::clamp(pair.at(index).get<int>(), 1, ScreenSize::max_side);
        };
        return {side(0), side(1)};
    }

    static Json json_of(const FrameOutput& output) {
        Json json{{"events", Json::array()},
                  {"warnings", Json::array()},
                  {"captures_mouse", output.captures_mouse},
                  {"quits", output.quits}};
        for (const std::string& event : output.events) json["events"].push_back(Json::parse(event));
        for (const Diagnostic& one : output.diagnostics) {
            if (one.kind != Diagnostic::Kind::note) json["warnings"].push_back(to_string(one));
        }
        if (output.saved_settings) json["saved_settings"] = *output.saved_settings;
        if (output.fullscreen) json["fullscreen"] = *output.fullscreen;
        return json;
    }

    ViewerOptions options_;
    ThreadPool pool_{1};
    FrameRenderer renderer_;
    Viewer viewer_;
    FrameInput answers_;  // for the next frame
};

std::optional<CanvasHost> canvas_host;

}  // namespace
}  // namespace cleave::detail::inline viewer

namespace cleave::web {

void walk_start(const Request& request, c::Result& /*result*/) {
    detail::canvas_host.reset();
    detail::load_gl(emscripten_webgl_get_proc_address);
    const Task task = task_of(request, ViewCommand());
    detail::ViewerOptions options{task.input, task.open, std::get<ViewCommand>(task.command)};
    detail::validate_view(options.command, options.input, options.open);
    detail::canvas_host.emplace(std::move(options), request.arguments.at("saved_settings").get<std::string>());
}

void walk_frame(const Request& request, c::Result& result) {
    if (!detail::canvas_host) throw c::BadArgument("the walk has not started");
    detail::canvas_host->frame(request.arguments, result);
}

}  // namespace cleave::web
