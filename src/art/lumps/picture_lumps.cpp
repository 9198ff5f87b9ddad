#include "art/lumps/picture_lumps.hpp"

#include <algorithm>

namespace cleave::detail::inline art {
namespace {

template <class Predicate>
const LoadOrder::Entry* last_entry_if(std::span<const LoadOrder::Entry> entries, Predicate predicate) {
    const auto found = std::find_if(entries.rbegin(), entries.rend(), predicate);
    return found != entries.rend() ? &*found : nullptr;
}

const LoadOrder::Entry* find_in_folder_or_wad(const LoadOrder& files, std::string_view name, std::string_view folder) {
    if (!fits_lump(name)) return nullptr;
    const LoadOrder::Entry* in_wad = last_entry_if(files.find_all(LumpName(name)),
                                                   [](const LoadOrder::Entry& entry) { return entry.lump != nullptr; });
    const LoadOrder::Entry* in_folder =
        last_entry_if(files.find_all(LumpName(name), Namespace::patches),
                      [&](const LoadOrder::Entry& entry) { return entry.member->top_folder() == folder; });
    return in_wad == nullptr || (in_folder != nullptr && in_folder->file > in_wad->file) ? in_folder : in_wad;
}

}  // namespace

const LoadOrder::Entry* find_wall_patch(const LoadOrder& files, std::string_view name) {
    return find_in_folder_or_wad(files, name, "PATCHES");
}

const LoadOrder::Entry* find_graphic(const LoadOrder& files, std::string_view name) {
    return find_in_folder_or_wad(files, name, "GRAPHICS");
}

}  // namespace cleave::detail::inline art
