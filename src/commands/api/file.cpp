#include "base/text.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/public_values.hpp"
#include "commands/run/option_list.hpp"
#include "formats/read_level.hpp"

namespace cleave::inline v1 {

File::File(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Map::Map(std::shared_ptr<const State> state) : state_(std::move(state)) {}

File File::open(const std::string& path, const OpenOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool&) {
        return File(std::shared_ptr<const State>(new State{Project(path, validated(options, declare_input))}));
    });
}

File File::from_bytes(std::span<const std::uint8_t> bytes, const std::string& name, const OpenOptions& options,
                      const Control& control) {
    return long_call(control, [&](ThreadPool&) {
        MemoryFile input{name, {bytes.begin(), bytes.end()}};
        return File(
            std::shared_ptr<const State>(new State{Project(std::move(input), validated(options, declare_input))}));
    });
}

std::vector<std::string> File::map_names() const {
    return short_call([&] {
        std::vector<std::string> names;
        if (!state_->project.has_maps()) return names;
        for (const MapLumps& map : state_->project.input().maps) names.push_back(map.name());
        return names;
    });
}

std::vector<std::string> File::warnings() const {
    return short_call([&] {
        const Project& project = state_->project;
        Diagnostics all = project.options().needs_maps ? project.unsettled_input().failures : Diagnostics();
        all.insert(all.end(), project.warnings().begin(), project.warnings().end());
        return texts_of(all);
    });
}

Map File::map(const std::string& name, const Control& control) const {
    return long_call(control, [&](ThreadPool& pool) {
        const MapLumps& lumps = map_named(state_->project.input(), upper_case(name));
        return Handles::map(read_level(lumps, pool), {state_, &state_->project}, lumps);
    });
}

}  // namespace cleave::inline v1
