#pragma once

#include <string>
#include <vector>

#include "archive/load_order.hpp"
#include "archive/wad.hpp"
#include "commands/rebuild_wad.hpp"
#include "level/level.hpp"

namespace cleave::detail::test {

// A PWAD of Doom-format maps with no nodes, each under its level's name.
Wad wad_of(const Level& level);
Wad wad_of(const std::vector<Level>& levels);

Wad read_wad(const std::string& path, const FileReader& reader = FileReader());

// The chosen maps of a file, as a command opens them.
Input open_input(const std::string& path, std::vector<std::string> maps = {});

// With new nodes for every map that can have them.
RebuiltWad rebuild_wad(const Wad& wad, const RebuildOptions& options, ThreadPool& pool);

LoadOrder load_order_of(std::vector<Wad> wads);

// One square room with a player in it.
Level square_room(const std::string& name = "MAP01");

// Of the first lump of that name; both throw if there is none.
ByteBuffer lump_bytes(const Wad& wad, LumpName name);
void replace_lump(Wad& wad, LumpName name, ByteBuffer bytes);

ByteBuffer bytes_of(std::string_view text);

// The message of the Error that `action` throws.
template <class Action>
std::string error_from(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

}  // namespace cleave::detail::test
