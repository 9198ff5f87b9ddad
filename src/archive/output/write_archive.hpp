#pragma once

#include <map>
#include <string>

#include "archive/archive.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline archive {

// New contents for some of an archive's members, or of those of the archives inside it.
using ChangedMembers = std::map<const Member*, Wad>;

// What to write at `output` for an archive of this kind. A WAD stays one whatever it is called.
Container container_for(const Archive& archive, const Destination& output);

// Throws if `output` would be a 7z archive, or if one of `wads` lies in one inside `archive`.
void require_writable(const Archive& archive, std::span<const Member* const> wads, const Destination& output);

// A copy of an archive or a folder, with changes. The other entries of a ZIP stay as they are packed.
void write_as_zip(const Archive& archive, const ChangedMembers& changed, const Destination& output, ThreadPool& pool);
// If `output` is the archive itself, only the changed files are written. Throws before it writes anything if a name or
// a link would lead out of `output`.
void write_as_folder(const Archive& archive, const ChangedMembers& changed, const Destination& output);

}  // namespace cleave::detail::inline archive
