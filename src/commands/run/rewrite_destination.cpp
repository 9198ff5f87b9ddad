#include "commands/run/rewrite_destination.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline commands {
namespace {

// A folder's ends in a slash.
std::string own_name(const FileReader& reader, const std::string& input) {
    if (!reader.is_folder(input)) return std::filesystem::path(input).filename().string();
    const std::string name = reader.folder_name(input);
    return name + (name.empty() ? "./" : "/");
}

Destination under_own_name(const InputLoop& inputs, const std::string& input, const std::string& folder) {
    Destination copy = inputs.destination(path_from(folder, own_name(inputs.reader(), input)));
    copy.is_named = !copy.is_input(input);
    if (!folder.empty()) make_folder(inputs.destination(folder));
    return copy;
}

Destination over_itself(const InputLoop& inputs, const std::string& input) {
    Destination in_place = inputs.destination(input);
    in_place.is_named = false;
    if (!in_place.is_input(in_place.path) || kind_at(input) == PathKind::other)
        throw Error("unsafe-output", {.file = in_place.path},
                    "is not an ordinary file, so it cannot be rebuilt in place; name an output", "output");
    return in_place;
}

// Its files are not known until its turn, so nothing else would keep an earlier output off them.
void refuse_output_in_input_folder(const InputLoop& inputs, const Destination& folder) {
    if (folder.output.memory() != nullptr) return;
    const std::filesystem::path real_folder = real_path(folder.path);
    for (const InputLoop::Entry& entry : inputs.entries()) {
        const std::string& input = entry.task.input;
        if (inputs.reader().is_folder(input) && is_within(real_folder, real_path(input))) {
            throw Error("unsafe-output", {.file = folder.path},
                        fmt::format("lies in the input {}, whose files it could replace; choose another folder", input),
                        "output");
        }
    }
}

}  // namespace

void require_place_for_each(const InputLoop& inputs, const std::string& output) {
    if (!inputs.has_several() || (output.empty() && inputs.takes_plain_paths())) return;
    const Destination folder = inputs.destination(output);
    if (!output.empty() && !folder.is_folder())
        throw bad_option("output", fmt::format("\"{}\" must be a folder, or end in /, for several inputs", output));
    refuse_output_in_input_folder(inputs, folder);
    std::map<std::string, const std::string*> inputs_by_name;
    for (const InputLoop::Entry& entry : inputs.entries()) {
        const std::string& input = entry.task.input;
        const auto [earlier, is_new] = inputs_by_name.emplace(own_name(inputs.reader(), input), &input);
        if (is_new) continue;
        throw Error("unsafe-output", {.file = input},
                    fmt::format("has the same name as {}, so one folder cannot take both", *earlier->second), "output");
    }
}

Destination rewrite_destination(const InputLoop& inputs, const Project& project, const std::string& output) {
    if (output.empty() && inputs.takes_plain_paths()) return over_itself(inputs, project.path());
    Destination named = inputs.destination(output);
    // An archive that is the only input is unpacked into a folder.
    const bool is_wad = project.archive() && project.archive()->container() == Container::wad;
    if (output.empty() || inputs.has_several() || (is_wad && named.is_folder()))
        return under_own_name(inputs, project.path(), output);
    return named;
}

}  // namespace cleave::detail::inline commands
