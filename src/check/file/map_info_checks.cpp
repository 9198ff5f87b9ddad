#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "archive/find_iwad.hpp"
#include "check/file/file_checks.hpp"
#include "check/file/loaded_names.hpp"
#include "formats/read_level.hpp"
#include "game/maps/info_lumps.hpp"
#include "level/specials.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline check {
namespace {

using ReferenceKind = InfoReference::Kind;

// By InfoReference::Kind: what is absent, and the effect where the engine goes on and where it stops.
constexpr auto reference_wordings = std::to_array<std::array<const char*, 3>>({
    {"defines maps", "Those definitions do nothing", ""},
    {"starts episodes at maps", "The engine may stop when one is chosen", "The engine stops when one is chosen"},
    {"sends exits to maps", "The engine stops if the player gets there",
     "The engine stops when the player takes the exit"},
    {"sends secret exits to maps", "ZDoom takes the ordinary exit instead",
     "The engine stops when the player takes the exit"},
    {"names skies", "ZDoom shows a placeholder, and other engines stop", "The engine stops"},
    {"names songs", "Another song will play, or none", ""},
});

bool is_iwad_slot(const std::string& name) {
    if (name.size() == 4) return is_episode_map(name);
    return name.size() == 5 && name.starts_with("MAP") && name >= "MAP01" && name <= "MAP32";
}

class ReferenceChecker {
public:
    explicit ReferenceChecker(const FileContext& context)
        : context_(context),
          maps_(loaded_maps(context.files())),
          songs_(loaded_songs(context.files())),
          runtime_textures_(is_zdoom() ? runtime_textures(context.files()) : std::set<std::string>()) {
        for (const MapLumps& map : context.maps) chosen_[map.name()] = &map;
    }

    [[nodiscard]] bool is_absent(const InfoReference& reference) const {
        const std::string& name = reference.name;
        if (context_.is_selection && !chosen_.contains(reference.map)) return false;
        // What an absent map names does not matter.
        if (reference.kind != ReferenceKind::map && !reference.map.empty() && !has_map(reference.map)) return false;
        if (reference.kind == ReferenceKind::sky) return context_.iwad != IwadSource::none && !has_sky(name);
        if (reference.kind == ReferenceKind::song) return context_.iwad != IwadSource::none && !has_song(name);
        return !has_map(name);
    }

    [[nodiscard]] bool stops(const InfoReference& reference) const {
        if (context_.iwad == IwadSource::none) return false;
        switch (reference.kind) {
            case ReferenceKind::first_map:
                return true;
            case ReferenceKind::next:
                return has_exit(reference.map, Effect::exit);
            case ReferenceKind::secret_next:
                return !is_zdoom() && has_exit(reference.map, Effect::secret_exit);
            case ReferenceKind::sky:
                return !is_zdoom();
            default:
                return false;
        }
    }

private:
    [[nodiscard]] bool is_zdoom() const { return context_.target == Target::any || context_.target == Target::zdoom; }

    [[nodiscard]] bool has_map(const std::string& name) const {
        const bool may_be_iwads = context_.iwad == IwadSource::none || context_.iwad == IwadSource::guessed;
        return maps_.contains(name) || chosen_.contains(name) || (may_be_iwads && is_iwad_slot(name));
    }

    [[nodiscard]] bool has_sky(const std::string& name) const {
        return name.starts_with('-') || context_.art.has_picture(name) || runtime_textures_.contains(name);
    }

    // The engine looks up those that start with $ or *, and a number after a colon is a part of the song.
    [[nodiscard]] bool has_song(const std::string& name) const {
        if (name.starts_with('$') || name == "*") return true;
        const std::string song = member_path(name.substr(0, name.find(':')).substr(name.starts_with('/') ? 1 : 0));
        return songs_.contains(song) || (song.find('/') == std::string::npos && songs_.contains(LumpName(song).text()));
    }

    [[nodiscard]] bool has_exit(const std::string& map, Effect effect) const {
        const auto found = chosen_.find(map);
        if (found == chosen_.end() || context_.game == Game::hexen) return false;
        try {
            const Level level = read_level(*found->second);
            return std::ranges::any_of(level.lines, [&](const Line& line) {
                const std::optional<LineSpecial> special = special_of(level, line);
                // These two name their own way on.
                const std::int32_t number = hexen_style_special(level, line).number;
                return special && special->effect == effect && number != zdoom::Teleport_NewMap &&
                       number != zdoom::Teleport_EndGame;
            });
        } catch (const Error&) {
            return false;  // the check of that map reports it
        }
    }

    const FileContext& context_;
    std::map<std::string, std::size_t> maps_;
    std::set<std::string> songs_, runtime_textures_;
    std::map<std::string, const MapLumps*> chosen_;
};

bool is_read_by_target(const FileContext& context, LumpName lump) {
    if (context.target == Target::any || context.target == Target::zdoom) return true;
    return context.game == Game::hexen ? lump == "MAPINFO" : context.target == Target::boom && lump == "UMAPINFO";
}

bool is_in_input(const FileContext& context, const std::string& path) {
    return path == context.input || path.starts_with(folder_prefix(context.input));
}

}  // namespace

void check_map_info(const FileContext& context, std::span<const InfoReference> references, Findings& findings) {
    std::vector<bool> is_of_input;
    for (const auto [wad, archive] : context.files().sources())
        is_of_input.push_back(is_in_input(context, wad != nullptr ? wad->path : archive->path()));
    const auto is_checked = [&](const InfoReference& reference) {
        // A project's maps may each have a file, and share one that defines them all.
        const bool names_art = reference.kind == ReferenceKind::sky || reference.kind == ReferenceKind::song;
        return (names_art || is_of_input[reference.file]) && !context.is_iwad(reference.file) &&
               is_read_by_target(context, reference.lump);
    };
    if (std::ranges::none_of(references, is_checked)) return;
    const ReferenceChecker checker(context);
    std::map<std::tuple<std::string, ReferenceKind, bool>, std::vector<std::string>> groups;
    for (const InfoReference& reference : references) {
        if (!is_checked(reference) || !checker.is_absent(reference)) continue;
        const bool has_owner = reference.kind != ReferenceKind::map && !reference.map.empty();
        groups[{reference.lump.text(), reference.kind, checker.stops(reference)}].push_back(
            printable(has_owner ? fmt::format("{} for {}", reference.name, reference.map) : reference.name));
    }
    for (const auto& [key, names] : groups) {
        const auto& [lump, kind, stops] = key;
        const auto& wording = reference_wordings[number(kind)];
        findings.push_back({.code = "bad-mapinfo",
                            .kind = error_if(stops),
                            .message = fmt::format("{} {} that are in none of the loaded files: {}. {}. Correct the "
                                                   "names, or load the files that have them.",
                                                   lump, wording[0], first_few(names), wording[stops ? 2 : 1]),
                            .lump = lump,
                            .names = names});
    }
}

}  // namespace cleave::detail::inline check
