// What is wrong in the art itself, one item at a time. art_checks.cpp makes findings of these.
#pragma once

#include <string>
#include <vector>

#include "art/load/engine_lumps.hpp"
#include "check/file/file_context.hpp"

namespace cleave::detail::inline check {

struct ArtFault {
    enum class Kind : std::uint8_t {
        damaged_list,
        absent_patch,
        patch_number,
        large_composite,
        empty_column,
        absent_switch,
        absent_sky,
        animation,
        sprite,
        marker,
        unmarked_lump,
        foreign_picture,
        foreign_patch,
        unread_art,
        unmerged,  // with -file the flat or sprite is out of its range
    };

    Kind kind{};
    std::string item;  // as the message lists it
    LumpName lump;
    bool stops = true;           // the engine, for certain
    bool rests_on_iwad = false;  // another IWAD of the game might mend it
};
using ArtFaults = std::vector<ArtFault>;

// Patches in a texture, in all: a small TEXTURE1 can have its entries share a long list. The rest are not looked at.
constexpr std::size_t max_checked_placements = 1 << 19;

// For the original engines and Boom's heirs.
void find_texture_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults);
void find_table_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults);
void find_sprite_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults);
void find_marker_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults);
void find_port_art(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults);
// The flats and sprites that -merge puts in their ranges, and -file does not.
void find_unmerged_lumps(const EngineLumps& with_file, const EngineLumps& with_merge, ArtFaults& faults);

// For ZDoom.
void find_zdoom_texture_faults(const FileContext& context, ArtFaults& faults);
void find_zdoom_sprite_faults(const FileContext& context, ArtFaults& faults);

// "PNG" or "JPEG", for a lump that is one. Otherwise empty.
std::string_view image_file_kind(const LoadOrder::Entry& lump);

}  // namespace cleave::detail::inline check
