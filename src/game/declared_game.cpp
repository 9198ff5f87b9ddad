#include "game/declared_game.hpp"

#include <algorithm>

#include "archive/find_iwad.hpp"
#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {
namespace {

struct Declarations {
    std::optional<Lump> game_info, iwad_info;

    std::optional<Lump>* place_for(LumpName name) {
        return name == "GAMEINFO" ? &game_info : name == "IWADINFO" ? &iwad_info : nullptr;
    }
};

void find_declarations(const Wad& wad, Declarations& found) {
    for (const Lump& lump : wad.lumps) {
        if (std::optional<Lump>* place = found.place_for(lump.name)) *place = lump;
    }
}

// filter/ depends on the answer, so it has no say.
void find_declarations(const Archive& archive, Declarations& found) {
    find_declarations(archive.wad(), found);
    const auto look_in = [&](const Member& member) {
        if (!member.filter.empty()) return;
        try {
            if (member.role == Member::Role::archive) return find_declarations(*archive.inner(member), found);
            if (member.is_loaded_wad()) return find_declarations(archive.wad_in(member), found);
            const LumpName name(member.stem());
            if (std::optional<Lump>* place = found.place_for(name)) *place = Lump{name, archive.contents(member)};
        } catch (const Error&) {
            // What cannot be read declares nothing.
        }
    };
    for (const Member& member : archive.members()) {
        if (member.role == Member::Role::file && member.top_folder().empty()) look_in(member);
    }
    for (const Member* member : archive.loaded()) look_in(*member);
}

// Calls `found` with the key, in capitals, and each value of every `key = value, value`.
template <class Found>
void for_each_declared_value(const Lump& lump, Found found) {
    const LoadOrder none;
    Tokens tokens(none, {.lump = &lump});
    while (!tokens.at_end()) {
        const std::string key = upper_case(tokens.take().text);
        for (bool more = tokens.take_if("="); more; more = tokens.take_if(",")) found(key, tokens.take().text);
    }
}

std::string without_folders(const std::string& path) {
    return path.substr(path.find_last_of("/\\:") + 1);
}

void read_iwad_info(const Lump& lump, DeclaredGame& declared) {
    for_each_declared_value(lump, [&](const std::string& key, const std::string& value) {
        if (key == "AUTONAME") declared.autoname = value;
        if (key != "GAME") return;
        const std::string name = upper_case(value);
        declared.is_some_doom = name == "DOOM" || name == "CHEX";
        declared.game = declared.is_some_doom ? std::nullopt : game_called(name);
    });
}

void read_game_info(const Lump& lump, DeclaredGame& declared) {
    for_each_declared_value(lump, [&](const std::string& key, const std::string& value) {
        if (key == "IWAD") declared.iwad = without_folders(value);
        if (key == "LOAD" && declared.files_to_load.size() < max_files_to_load)
            declared.files_to_load.push_back(without_folders(value));
    });
    if (const KnownIwad* iwad = known_iwad(declared.iwad)) declared.game = iwad->game;
}

}  // namespace

DeclaredGame declared_game(const Archive& archive) {
    Declarations found;
    find_declarations(archive, found);
    DeclaredGame declared;
    if (found.iwad_info) read_iwad_info(*found.iwad_info, declared);
    if (found.game_info) read_game_info(*found.game_info, declared);
    return declared;
}

}  // namespace cleave::detail::inline game
