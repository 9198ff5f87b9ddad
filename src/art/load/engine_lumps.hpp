// The one directory that the original engines and Boom's heirs make of their WADs. They read no other archive.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "archive/load_order.hpp"
#include "art/lumps/binary_definitions.hpp"
#include "cleave/options.hpp"

namespace cleave::detail::inline art {

enum class Loading : std::uint8_t {
    // The original's -file: one WAD after another. Flats lie between the last F_START and the last F_END, and sprites
    // likewise, but a name always means the last lump that has it.
    file,
    // Chocolate Doom's -merge, or DeuSF: the same, once each PWAD's flats and sprites are moved among the IWAD's.
    merge,
    // What lies between markers, in any file, has a namespace of its own.
    boom,
};

// Nothing for a target that has ZDoom's rules.
constexpr std::optional<Loading> loading_of(Target target) {
    if (target == Target::any || target == Target::zdoom) return std::nullopt;
    return target == Target::boom ? Loading::boom : Loading::file;
}

// It points into the WADs. Empty lumps count. Each search gives null if it finds nothing.
class EngineLumps {
public:
    using Entry = LoadOrder::Entry;

    EngineLumps(std::span<const LoadOrder::Source> files, Loading loading);

    [[nodiscard]] Loading loading() const { return loading_; }
    [[nodiscard]] std::span<const Entry> all() const { return lumps_; }
    // In the directory's order. In the original these are all the lumps between two markers, whatever they hold.
    [[nodiscard]] std::span<const Entry> flats() const { return in(flats_); }
    [[nodiscard]] std::span<const Entry> sprites() const { return in(sprites_); }

    // As W_CheckNumForName. The pointers are into all(), so they give the order of lumps too.
    [[nodiscard]] const Entry* find(LumpName name) const { return last_in(global_, name); }
    [[nodiscard]] const Entry* patch(LumpName name) const;
    [[nodiscard]] const Entry* flat(LumpName name) const { return find_within(flats_, name); }
    [[nodiscard]] const Entry* sprite(LumpName name) const { return find_within(sprites_, name); }

    // The last TEXTURE1 and the last TEXTURE2, as far as there are any, with the last PNAMES.
    [[nodiscard]] std::vector<const Entry*> texture_lumps() const;
    [[nodiscard]] std::vector<TextureList> texture_lists() const;

private:
    struct Range {
        std::size_t begin = 0, end = 0;
        std::unordered_map<std::uint64_t, std::size_t> last_of_name;
    };

    Range append(std::span<const Entry> lumps);
    [[nodiscard]] Range between(LumpName start, LumpName end) const;
    [[nodiscard]] std::span<const Entry> in(const Range& range) const {
        return all().subspan(range.begin, range.end - range.begin);
    }
    [[nodiscard]] const Entry* last_in(const Range& range, LumpName name) const;
    [[nodiscard]] const Entry* find_within(const Range& range, LumpName name) const;

    Loading loading_;
    std::vector<Entry> lumps_;
    Range global_, flats_, sprites_;
};

// A kind of range, and the two spellings of each of its markers.
struct RangeMarkers {
    LumpName start, other_start, end, other_end;

    [[nodiscard]] constexpr bool starts(LumpName name) const { return name == start || name == other_start; }
    [[nodiscard]] constexpr bool ends(LumpName name) const { return name == end || name == other_end; }
};
constexpr RangeMarkers flat_markers{"F_START", "FF_START", "F_END", "FF_END"};
constexpr RangeMarkers sprite_markers{"S_START", "SS_START", "S_END", "SS_END"};

}  // namespace cleave::detail::inline art
