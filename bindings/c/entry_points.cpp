// The functions of cleave.h. Their arguments are checked here.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "boundary.hpp"
#include "calls.hpp"
#include "json_options.hpp"

namespace cleave::c {
namespace {

std::vector<std::uint8_t> copy_of(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    return {first, first + size};
}

std::vector<MemoryFile> files_of(const cleave_bytes* files, std::size_t count) {
    require_pointer(files, "in_memory", count);
    std::vector<MemoryFile> copies;
    for (const cleave_bytes& file : std::span(files, count)) {
        require_pointer(file.name, fmt::format("in_memory[{}].name", copies.size()));
        require_pointer(file.data, fmt::format("in_memory[{}].data", copies.size()), file.size);
        copies.push_back({file.name, copy_of(file.data, file.size)});
    }
    return copies;
}

std::string whole_schema() {
    OpenOptions open;
    return text_of({{"open", schema_of(list_options(&open))},
                    {"functions", schema_of_functions()},
                    {"commands", schema_of_commands()}});
}

template <auto Arrays>
auto view_in(const cleave_result* handle) {
    const std::shared_ptr<const Result> result = held_by<Result>(handle);
    return result && *result.*Arrays ? &(*result.*Arrays)->view : nullptr;
}

}  // namespace
}  // namespace cleave::c

namespace c = cleave::c;

const char* cleave_version(void) {
    return cleave::version();
}

const char* cleave_schema(void) try {
    static const std::string schema = c::whole_schema();
    return schema.c_str();
} catch (...) {
    return nullptr;
}

cleave_file* cleave_open(const char* path, const cleave_bytes* in_memory, size_t in_memory_count, const char* options,
                         const cleave_control* control, cleave_error** error) {
    return c::new_handle<cleave_file>(error, [&] {
        c::require_pointer(path, "path");
        cleave::OpenOptions open{.in_memory = c::files_of(in_memory, in_memory_count)};
        c::set_options(cleave::list_options(&open), options);
        return std::make_shared<const c::OpenFile>(cleave::File::open(path, open, c::control_of(control)));
    });
}

const char* cleave_map_name(const cleave_file* file, size_t index) {
    const auto held = c::held_by<c::OpenFile>(file);
    return held && index < held->map_names.size() ? held->map_names[index].c_str() : nullptr;
}

cleave_map* cleave_open_map(const cleave_file* file, const char* name, const cleave_control* control,
                            cleave_error** error) {
    return c::new_handle<cleave_map>(error, [&] {
        const auto held = c::required<c::OpenFile>(file, "file", "a file");
        c::require_pointer(name, "name");
        return std::make_shared<const c::OpenMap>(c::OpenMap{held->file.map(name, c::control_of(control)), held});
    });
}

cleave_map* cleave_make_map(const cleave_map_data* data, cleave_error** error) {
    return c::new_handle<cleave_map>(error, [&] {
        c::require_pointer(data, "data");
        return std::make_shared<const c::OpenMap>(c::OpenMap{cleave::Map(c::map_data_of(*data))});
    });
}

cleave_result* cleave_call(const char* function, const void* subject, const cleave_file* art, const char* options,
                           const cleave_control* control, cleave_error** error) {
    return c::new_result(error, [&](c::Result& result) {
        c::require_pointer(function, "function");
        c::call_function(function, subject, art, options, c::control_of(control), result);
    });
}

cleave_result* cleave_run(const char* command, const char* const* inputs, size_t input_count,
                          const cleave_bytes* in_memory, size_t in_memory_count, const char* options,
                          const cleave_control* control, cleave_error** error) {
    return c::new_result(error, [&](c::Result& result) {
        c::require_pointer(command, "command");
        c::require_pointer(inputs, "inputs", input_count);
        std::vector<std::string> paths;
        for (const char* input : std::span(inputs, input_count)) {
            c::require_pointer(input, fmt::format("inputs[{}]", paths.size()));
            paths.emplace_back(input);
        }
        c::run_command(command, paths, c::files_of(in_memory, in_memory_count), options, c::control_of(control),
                       result);
    });
}

cleave_result* cleave_to_png(const cleave_image* image, cleave_error** error) {
    return c::new_result(error, [&](c::Result& result) {
        c::require_pointer(image, "image");
        const std::uint64_t pixels = std::uint64_t{image->width} * image->height;
        if (pixels > PTRDIFF_MAX / 4) throw c::BadArgument("`image` has more pixels than memory could hold");
        const auto size = static_cast<std::size_t>(pixels * 4);
        c::require_pointer(image->rgba, "image->rgba", size);
        result.keep({{"image.png", cleave::to_png({image->width, image->height, c::copy_of(image->rgba, size)})}});
    });
}

const char* cleave_get_json(const cleave_result* result) {
    const auto held = c::held_by<c::Result>(result);
    return held && !held->json.empty() ? held->json.c_str() : nullptr;
}

const cleave_bytes* cleave_get_file(const cleave_result* result, size_t index) {
    const auto held = c::held_by<c::Result>(result);
    return held && index < held->file_views.size() ? &held->file_views[index] : nullptr;
}

const cleave_map_data* cleave_get_map_data(const cleave_result* result) {
    return c::view_in<&c::Result::map>(result);
}

const cleave_nodes* cleave_get_nodes(const cleave_result* result) {
    return c::view_in<&c::Result::nodes>(result);
}

const cleave_mesh* cleave_get_mesh(const cleave_result* result) {
    return c::view_in<&c::Result::mesh>(result);
}

const cleave_image* cleave_get_image(const cleave_result* result) {
    return c::view_in<&c::Result::image>(result);
}

int cleave_free(const void* handle) {
    return handle == nullptr || handle == &c::out_of_memory || c::remove_handle(handle) ? 0 : CLEAVE_BAD_ARGUMENT;
}
