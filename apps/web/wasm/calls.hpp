// The calls that only the page has. src/library/types.ts has the shapes of their JSON.
#pragma once

#include "c/handles.hpp"
#include "c/json.hpp"

namespace cleave::web {

using c::Json;

// `subject` is a handle of cleave.h, or null.
struct Request {
    const void* subject;
    const Json& arguments;
    const Control& control;
};

// From the arguments `input` and `options`.
Task task_of(const Request& request, Command command);

void sort_files(const Request& request, c::Result& result);
void settings(const Request& request, c::Result& result);
void plan(const Request& request, c::Result& result);
void finding_view(const Request& request, c::Result& result);

// There is one viewer, which draws in the current WebGL context.
void walk_start(const Request& request, c::Result& result);
void walk_frame(const Request& request, c::Result& result);

}  // namespace cleave::web
