#include "project/demos.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cleave::detail::inline project {
namespace {

// A header does not say which game it is for, so both spellings are given.
std::vector<std::string> map_names(int episode, int map) {
    return {fmt::format("MAP{:02}", map), fmt::format("E{}M{}", episode, map)};
}

// The size of what dsda-doom or PrBoom+ puts before an ordinary header, or 0 if it is neither's.
std::size_t extension_size(std::string_view header) {
    if (header.substr(1).starts_with("PR+UM")) return 27;
    if (header.substr(2).starts_with("DSDA") && header[7] >= 1 && header[7] <= 3)
        return 15 + static_cast<std::size_t>(header[7]);
    return 0;
}

// `header` is padded with zeros, so that any field of it can be read.
std::vector<std::string> starting_maps(std::string_view header) {
    if (header.starts_with("FORM")) {
        const std::size_t chunk = header.find("ZDHD");
        constexpr std::size_t before_name = 12;  // the chunk's name and size, and two versions
        if (chunk == std::string_view::npos) return {};
        return {LumpName(header.substr(chunk + before_name)).text()};
    }
    if (header[0] == '\xFF') header.remove_prefix(extension_size(header));
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(header[at]); };
    const int version = byte(0);
    if (version <= 4) return map_names(byte(1), byte(2));  // a skill: Doom 1.2, Heretic and Hexen have no version
    if (version == 101) return map_names(0, byte(2));      // Strife has no episodes
    if (version >= 104 && version <= 111) return map_names(byte(2), byte(3));
    if (version == 203 && byte(2) == 'B') return map_names(byte(8), byte(9));  // LxDoom has no compatibility byte
    if (version >= 200 && version <= 221) return map_names(byte(9), byte(10));
    return {};
}

bool is_demo_name(std::string_view name) {
    return name.size() > 4 && name.starts_with("DEMO") && name.find_first_not_of("0123456789", 4) == std::string::npos;
}

}  // namespace

Demos::Demos(const Archive& archive) {
    const auto add_lumps = [&](const Wad& wad) {
        for (const Lump& lump : wad.lumps) {
            if (const std::string name = lump.name.text(); is_demo_name(name)) add(name, lump.data);
        }
    };
    add_lumps(archive.wad());
    for (const Member& member : archive.members()) {
        try {
            if (member.role == Member::Role::archive) {
                const Demos inner(*archive.inner(member));
                for (const auto& [map, demos] : inner.by_map_)
                    by_map_[map].insert(by_map_[map].end(), demos.begin(), demos.end());
            } else if (member.is_loaded_wad()) {
                add_lumps(archive.wad_in(member));
            } else if (member.top_folder().empty() && is_demo_name(member.stem())) {
                add(std::string(member.stem()), archive.contents(member));
            }
        } catch (const Error&) {
            // What cannot be read cannot be played.
        }
    }
}

void Demos::add(const std::string& name, const LazyBytes& demo) {
    constexpr std::size_t least_size = 8, longest_header = 64;
    if (demo.size() < least_size) return;
    std::string header(as_text(demo.slice(0, longest_header).transient().bytes));
    header.resize(2 * longest_header);
    for (const std::string& map : starting_maps(header)) by_map_[map].push_back(name);
}

std::string Demos::on(const MapLumps& map) const {
    const auto found = by_map_.find(map.name());
    return found != by_map_.end() ? first_few(found->second) : "";
}

void Demos::warn_if_broken(const MapLumps& map, std::span<const Lump> changed, const Output& output) const {
    const std::string demos = on(map);
    const auto changes_play = [&](const Lump& lump) {
        const bool is_only_seen =
            lump.name == "SIDEDEFS" || lump.name.starts_with("GL_") || lump.name == map.marker->name;
        return !is_only_seen && !std::ranges::equal(lump.data.transient().bytes, map.data(lump.name).transient().bytes);
    };
    if (demos.empty() || std::ranges::none_of(changed, changes_play)) return;
    output.warn(warning_at("broken-demo", map.origin,
                           demos + " will go out of sync on the rebuilt map, and must be recorded again"));
}

}  // namespace cleave::detail::inline project
