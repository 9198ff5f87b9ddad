#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "check/file/art_faults.hpp"
#include "check/file/file_checks.hpp"

namespace cleave::detail::inline check {
namespace {

struct FaultWording {
    Code code;
    const char* what;       // before the list of items
    const char* if_stops;   // the effect
    const char* otherwise;  // the effect where the engine goes on
    const char* remedy;
};

constexpr const char* will_not_start = "The engine will not start.";

// By ArtFault::Kind.
constexpr auto fault_wordings = std::to_array<FaultWording>({
    {"bad-art", "The list of textures cannot be read", will_not_start, "", "Save it again for this game."},
    {"missing-patch", "Textures have patches that the engine does not find",
     "The engine will not start, whether or not a map uses them.",
     "ZDoom leaves a gap in each, and other engines will not start.", "Add the patches, or remove those textures."},
    {"missing-patch", "Textures have patches that are past the end of PNAMES",
     "The engine reads stray memory, and may not start.", "ZDoom cannot make them, and other engines may not start.",
     "Save PNAMES and the list of textures together."},
    {"bad-art", "Textures have over 64 KiB in columns of several patches", will_not_start, "",
     "Make each of one patch, or smaller."},
    {"bad-art", "Textures have columns with no patch", "",
     "The original engine draws stray memory there, and may crash.", "Cover their whole width."},
    {"missing-game-texture", "The last TEXTURE1 and TEXTURE2, which are all that the engine reads, lack switches",
     will_not_start, "They will not change when they are used.", "Add the new textures to a copy of the IWAD's list."},
    {"missing-game-texture", "The last TEXTURE1 and TEXTURE2, which are all that the engine reads, lack skies",
     "The engine stops as the map begins.", "", "Add the new textures to a copy of the IWAD's list."},
    {"bad-animation", "Animations cannot run", will_not_start, "They will run through the wrong flats.",
     "Include all of an animation's frames, in order."},
    {"bad-sprite", "Sprites are incomplete or misnamed", will_not_start, "ZDoom will not start if an actor has them.",
     "Give each frame one lump with rotation 0, or one for each of 1 to 8."},
    {"bad-art", "Markers do not pair", "The engine will not start, or will not find the lumps that follow.",
     "What follows may be taken for flats or sprites, or be left out.", "Add the end marker."},
    {"bad-art", "Lumps have the names of flats or sprites, but lie outside the markers", "",
     "The engine will ignore them, or draw them wrongly.",
     "Put them between FF_START and F_END, or SS_START and SS_END."},
    {"unsupported-art", "Sprites or graphics are image files", "The engine stops when it draws one.", "",
     "Convert them to Doom's format."},
    {"unsupported-art", "Patches or flats are image files", "", "The engine cannot draw them, should a map show one.",
     "Convert them to Doom's format."},
    {"unsupported-art", "The target engine does not read", "", "Only ZDoom will have the art that is there.",
     "Define walls in TEXTURE1, and put flats and sprites between markers in a WAD."},
    {"needs-merge", "With -file the original engine does not load this art as it is meant", "",
     "It plays with Chocolate Doom's -merge, or after DeuSF.",
     "Tell players so, or put flats between FF_START and F_END, and include all the game's sprites."},
});
static_assert(fault_wordings.size() == static_cast<std::size_t>(ArtFault::Kind::unmerged) + 1);

void drop_known_faults(ArtFaults& faults, const ArtFaults& known) {
    std::set<std::pair<ArtFault::Kind, std::string_view>> items;
    for (const ArtFault& fault : known) items.emplace(fault.kind, fault.item);
    std::erase_if(faults, [&](const ArtFault& fault) { return items.contains({fault.kind, fault.item}); });
}

ArtFaults start_up_faults(const FileContext& context, const EngineLumps& lumps) {
    ArtFaults faults;
    for (const auto find : {find_texture_faults, find_table_faults, find_sprite_faults}) find(context, lumps, faults);
    return faults;
}

// Those that the IWAD alone has are not the input's.
ArtFaults engine_faults(const FileContext& context, const EngineLumps& lumps) {
    ArtFaults faults = start_up_faults(context, lumps);
    if (!faults.empty() && context.is_iwad(0))
        drop_known_faults(faults,
                          start_up_faults(context, EngineLumps(context.files().sources().first(1), lumps.loading())));
    find_marker_faults(context, lumps, faults);
    find_port_art(context, lumps, faults);
    return faults;
}

bool is_doubtful(const FileContext& context, const ArtFault& fault) {
    return fault.rests_on_iwad && context.iwad == IwadSource::guessed;
}

ArtFaults mended_by_merge(ArtFaults of_file, const ArtFaults& of_merge, const EngineLumps& with_file,
                          const EngineLumps& with_merge) {
    ArtFaults mended;
    find_unmerged_lumps(with_file, with_merge, mended);
    drop_known_faults(of_file, of_merge);
    // The first says enough: a range that takes in the IWAD's sprites again has hundreds.
    const auto first = std::ranges::find_if(of_file, &ArtFault::stops);
    if (first == of_file.end()) return mended;
    const bool is_sprite = first->kind == ArtFault::Kind::sprite;
    const char* subject = is_sprite                                  ? "what it takes for sprites"
                          : first->kind == ArtFault::Kind::animation ? "an animation"
                                                                     : "the art";
    mended.push_back({ArtFault::Kind::unmerged, fmt::format("the engine stops on {} ({})", subject, first->item),
                      first->lump, false, is_sprite && mended.empty()});
    return mended;
}

// A player may use -file or -merge, so only what is wrong with both is at fault.
ArtFaults original_engine_faults(const FileContext& context) {
    const EngineLumps with_file(context.files().sources(), Loading::file);
    ArtFaults of_file = engine_faults(context, with_file);
    if (context.files().sources().size() == 1) return of_file;
    const EngineLumps with_merge(context.files().sources(), Loading::merge);
    ArtFaults of_merge = engine_faults(context, with_merge);

    const ArtFaults mended = mended_by_merge(of_file, of_merge, with_file, with_merge);
    if (mended.empty()) return of_file;
    const auto is_error = [&](const ArtFault& fault) { return fault.stops && !is_doubtful(context, fault); };
    if (std::ranges::none_of(of_merge, is_error)) of_merge.insert(of_merge.end(), mended.begin(), mended.end());
    return of_merge;
}

ArtFaults art_faults(const FileContext& context) {
    const std::optional<Loading> loading = loading_of(context.target);
    if (loading == Loading::file) return original_engine_faults(context);
    if (loading) return engine_faults(context, EngineLumps(context.files().sources(), *loading));
    ArtFaults faults;
    find_zdoom_texture_faults(context, faults);
    find_zdoom_sprite_faults(context, faults);
    return faults;
}

Finding finding_of_faults(ArtFaults faults, bool is_in_doubt) {
    std::ranges::stable_sort(faults, {}, &ArtFault::item);
    const ArtFault& first = faults.front();
    const FaultWording& wording = fault_wordings[number(first.kind)];
    std::vector<std::string> items;
    for (const ArtFault& fault : faults) items.push_back(printable(fault.item));
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return {.code = wording.code,
            .kind = error_if(first.stops && !is_in_doubt),
            .message = fmt::format(
                "{}: {}. {} {}{}", wording.what, first_few(items), first.stops ? wording.if_stops : wording.otherwise,
                wording.remedy,
                is_in_doubt ? " This may not be so with the IWAD that it was made for: name that one." : ""),
            .lump = first.lump.text(),
            .names = items};
}

}  // namespace

void check_art(const FileContext& context, Findings& findings) {
    if (context.iwad == IwadSource::none) return;
    std::map<std::tuple<ArtFault::Kind, bool, bool>, ArtFaults> groups;
    for (ArtFault& fault : art_faults(context)) {
        const std::tuple key(fault.kind, fault.stops, is_doubtful(context, fault));
        groups[key].push_back(std::move(fault));
    }
    for (auto& [key, faults] : groups) findings.push_back(finding_of_faults(std::move(faults), std::get<2>(key)));
}

}  // namespace cleave::detail::inline check
