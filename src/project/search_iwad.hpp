// The IWAD of a project for which the user named none.
#pragma once

#include "archive/find_iwad.hpp"
#include "project/project.hpp"

namespace cleave::detail::inline project {

IwadWish wish_for(const Project& project, const MapLumps& map);

// The first that can be read. Null if there is none, or the search is turned off.
ArchivePtr search_iwad(const Project& project, const IwadWish& wish);

}  // namespace cleave::detail::inline project
