// The files that are loaded with a mod though the user did not name them.
#pragma once

#include <string>
#include <vector>

#include "archive/load_order.hpp"
#include "project/project.hpp"

namespace cleave::detail::inline project {

struct ModFiles {
    std::vector<ArchivePtr> archives;  // in load order
    Diagnostics diagnostics;           // of the companions that were found, and those that were not
};

// What GAMEINFO's LOAD names, then `extra_files`, then the input if `with_input`. Each WAD is followed by the DEHACKED
// patch of its name that lies beside it. Throws if one of `extra_files` cannot be read.
ModFiles open_mod_files(const Project& project, const std::vector<std::string>& extra_files, bool with_input);

// The input and its companions, for what needs no art. Those that were taken are added to `diagnostics`.
LoadOrder own_files(const Project& project, Diagnostics& diagnostics);

}  // namespace cleave::detail::inline project
