// The state of the public handles. Here a bare name is the public one, and detail::Name the internal one.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "archive/load_order.hpp"
#include "archive/output/memory_folder.hpp"
#include "cleave/command.hpp"
#include "level/level.hpp"
#include "project/project.hpp"

namespace cleave::inline v1 {

using namespace detail;

struct File::State {
    Project project;
};

struct Map::State {
    Level level;
    // Both are null for a map that was given as arrays.
    std::shared_ptr<const Project> project;
    const MapLumps* lumps = nullptr;
};

struct Sink::State {
    std::string folder;
    std::shared_ptr<MemoryFolder> memory;  // null for the disk
};

struct Handles {
    template <class Handle>
    static const auto& state(const Handle& handle) {
        return *handle.state_;
    }
    static Map map(Level level, std::shared_ptr<const Project> project, const MapLumps& lumps) {
        return Map(std::make_shared<const Map::State>(Map::State{std::move(level), std::move(project), &lumps}));
    }
};

inline const Level& level_of(const Map& map) {
    return Handles::state(map).level;
}

// A map's lumps: its file's, or for one that was given as arrays those that it is written to.
class StoredMap {
public:
    explicit StoredMap(const Map& map);
    StoredMap(const StoredMap&) = delete;
    StoredMap& operator=(const StoredMap&) = delete;

    [[nodiscard]] const MapLumps& lumps() const { return lumps_; }
    // All of its file; empty if it has none.
    [[nodiscard]] LoadOrder files() const;

private:
    std::shared_ptr<const Project> project_;
    std::vector<detail::Lump> written_;
    MapLumps lumps_;
};

// The files that `write` puts in the folder that it is given, by name.
template <class Write>
std::vector<MemoryFile> written_to_memory(Write write) {
    const auto memory = std::make_shared<MemoryFolder>();
    write(Destination("", Output(FileReader(), memory)));
    return memory->files();
}

}  // namespace cleave::inline v1
