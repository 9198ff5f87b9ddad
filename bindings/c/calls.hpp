// The library's functions and commands, by name.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "handles.hpp"
#include "json.hpp"

namespace cleave::c {

// `subject` and `art` are handles, as yet unchecked.
void call_function(std::string_view name, const void* subject, const void* art, const char* options,
                   const Control& control, Result& result);
Json schema_of_functions();

void run_command(std::string_view name, const std::vector<std::string>& inputs, std::vector<MemoryFile> in_memory,
                 const char* options, Control control, Result& result);
Json schema_of_commands();

// The one of `all` with this name.
template <class Named>
const Named& find_named(std::span<const Named> all, std::string_view name, const std::string& noun) {
    std::vector<std::string> known;
    for (const Named& one : all) {
        if (one.name == name) return one;
        known.emplace_back(one.name);
    }
    throw BadArgument("there is no " + noun + " \"" + std::string(name) + "\"" + suggestion(name, known));
}

}  // namespace cleave::c
