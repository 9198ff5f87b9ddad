#include "check/file/loaded_names.hpp"

#include <algorithm>

#include "archive/text_lump.hpp"
#include "formats/map_lumps.hpp"

namespace cleave::detail::inline check {
namespace {

void add_declared_names(const LoadOrder& files, LumpName lump, std::initializer_list<std::string_view> keywords,
                        std::set<std::string>& names) {
    for (const LoadOrder::Entry& entry : files.find_all(lump)) {
        for (Tokens tokens(files, entry); !tokens.at_end();) {
            const Token token = tokens.take();
            if (token.is("#INCLUDE") || token.is("$INCLUDE")) tokens.include_next();
            if (std::ranges::any_of(keywords, [&](std::string_view keyword) { return token.is(keyword); }))
                names.insert(upper_case(tokens.take().text));
        }
    }
}

}  // namespace

std::map<std::string, std::size_t> loaded_maps(const LoadOrder& files) {
    std::map<std::string, std::size_t> maps;
    for (std::size_t file = 0; file < files.sources().size(); ++file) {
        const auto [wad, archive] = files.sources()[file];
        if (wad != nullptr) {
            for (const MapLumps& map : find_maps(*wad)) maps[map.name()] = file;
            continue;
        }
        for (const Member& member : archive->members()) {
            if (member.is_map_wad()) maps[std::string(member.stem())] = file;
        }
    }
    return maps;
}

std::set<std::string> loaded_songs(const LoadOrder& files) {
    std::set<std::string> songs;
    for (const auto [wad, archive] : files.sources()) {
        if (wad != nullptr) {
            for (const Lump& lump : wad->lumps) songs.insert(lump.name.text());
            continue;
        }
        for (const Member& member : archive->members()) {
            songs.insert(member.path);
            if (member.top_folder() == "MUSIC" || member.top_folder().empty())
                songs.insert(LumpName(member.stem()).text());
        }
    }
    add_declared_names(files, "SNDINFO", {"$MUSICALIAS"}, songs);
    return songs;
}

std::set<std::string> runtime_textures(const LoadOrder& files) {
    std::set<std::string> names;
    add_declared_names(files, "ANIMDEFS", {"CAMERATEXTURE", "CANVASTEXTURE", "FIRETEXTURE"}, names);
    add_declared_names(files, "GLDEFS", {"SKYBOX"}, names);
    return names;
}

}  // namespace cleave::detail::inline check
