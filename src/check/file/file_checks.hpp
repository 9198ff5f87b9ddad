// The checks that are about a file, or about a map's place in it.
#pragma once

#include "check/file/file_context.hpp"
#include "game/maps/info_lumps.hpp"

namespace cleave::detail::inline check {

// One finding for each kind of fault, however many textures or sprites have it.
void check_art(const FileContext& context, Findings& findings);

// The maps, skies and songs that MAPINFO names, in the variants that the target reads.
void check_map_info(const FileContext& context, std::span<const InfoReference> references, Findings& findings);

void check_lump_order(const MapLumps& map, Target target, Findings& findings);

// `has_iwad` says that a map which is not in `files` is truly absent.
void check_secret_exits(const Level& level, const LoadOrder& files, Target target, bool has_iwad, Findings& findings);

}  // namespace cleave::detail::inline check
