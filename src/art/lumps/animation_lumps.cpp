#include "art/lumps/animation_lumps.hpp"

#include "archive/lump_name.hpp"

namespace cleave::detail::inline art {
namespace {

std::string name_in_record(Bytes record, std::size_t at) {
    return LumpName(Records<RawName>(record.subspan(at))[0]).text();
}

}  // namespace

std::vector<AnimationRange> read_animated_lump(Bytes lump) {
    constexpr std::size_t size = 23, last_at = 1, first_at = 10, tics_at = 19;
    std::vector<AnimationRange> ranges;
    for (; lump.size() >= size && lump[0] != 0xFF; lump = lump.subspan(size)) {
        ranges.push_back({(lump[0] & 1) != 0 ? TextureKind::wall : TextureKind::flat, name_in_record(lump, first_at),
                          name_in_record(lump, last_at), Records<std::int32_t>(lump.subspan(tics_at))[0]});
    }
    return ranges;
}

std::vector<SwitchPair> read_switches_lump(Bytes lump) {
    constexpr std::size_t size = 20, on_at = 9, game_at = 18;
    std::vector<SwitchPair> pairs;
    for (; lump.size() >= size && Records<std::int16_t>(lump.subspan(game_at))[0] != 0; lump = lump.subspan(size))
        pairs.push_back({name_in_record(lump, 0), name_in_record(lump, on_at)});
    return pairs;
}

}  // namespace cleave::detail::inline art
