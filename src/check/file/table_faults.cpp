// The textures and flats that an engine looks up by itself: P_InitSwitchList, P_InitPicAnims and the sky.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "art/lumps/animation_lumps.hpp"
#include "check/file/art_faults.hpp"
#include "game/dehacked/patch_lines.hpp"
#include "game/maps/map_info.hpp"
#include "game/maps/sky.hpp"

namespace cleave::detail::inline check {
namespace {

class GameTableChecker {
public:
    GameTableChecker(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults)
        : context_(context), lumps_(lumps), faults_(faults), is_boom_(lumps.loading() == Loading::boom) {
        std::ptrdiff_t number = 0;
        for (const LoadOrder::Entry* lump : lumps.texture_lumps()) {
            for (const LumpName name : defined_names(lump->bytes())) texture_numbers_.try_emplace(name.key(), number++);
            has_iwad_list_ = has_iwad_list_ || context.is_iwad(lump->file);
        }
        visit_patch_lines(context.files(), [&](const PatchLine& line) {
            if (line.kind == PatchLine::Kind::text && line.key.size() <= sizeof(RawName))
                renamed_[upper_case(line.key)] = LumpName(line.value);
        });
    }

    void check_switches() {
        const LoadOrder::Entry* table = is_boom_ ? lumps_.find("SWITCHES") : nullptr;
        // The demos of these two have fewer, and their IWADs are not told from the full games'.
        const bool has_demo = context_.game == Game::hexen || context_.game == Game::strife;
        if (table == nullptr && has_demo && context_.iwad == IwadSource::input) return;
        const bool is_shareware = std::ranges::none_of(context_.files().sources().first(1), [](const auto& iwad) {
            return iwad.wad != nullptr && std::ranges::count(iwad.wad->lumps, LumpName("E3M1"), &Lump::name) > 0;
        });
        for (const SwitchPair& pair :
             table != nullptr ? read_switches_lump(table->bytes()) : original_switches(context_.game, is_shareware)) {
            const LumpName off = in_table(pair.off), on = in_table(pair.on);
            // A texture pack's table lists many that a mod leaves out.
            if (table != nullptr && !texture_number(off) && !texture_number(on)) continue;
            for (const LumpName name : {off, on}) {
                if (!texture_number(name))
                    faults_.push_back({ArtFault::Kind::absent_switch, name.text(),
                                       table != nullptr ? "SWITCHES" : "TEXTURE1", !is_boom_, has_iwad_list_});
            }
        }
    }

    void check_skies() {
        if (context_.game == Game::hexen) return;  // its MAPINFO names them
        const MapInfos infos = is_boom_ ? MapInfos(context_.files()) : MapInfos();
        std::set<std::string> skies;
        for (const MapLumps& map : context_.maps) {
            if (!infos.in_umapinfo(map.name()).sky.empty()) continue;
            skies.insert(sky_texture_name(map.name(), context_.game));
            // A new game of Doom II looks this one up whatever the map.
            if (context_.game == Game::doom2) skies.insert("SKY3");
        }
        for (const std::string& sky : skies) {
            if (!texture_number(in_program(sky)))
                faults_.push_back(
                    {ArtFault::Kind::absent_sky, in_program(sky).text(), "TEXTURE1", true, has_iwad_list_});
        }
    }

    void check_animations() {
        const LoadOrder::Entry* table = is_boom_ && context_.game != Game::hexen ? lumps_.find("ANIMATED") : nullptr;
        for (const AnimationRange& range :
             table != nullptr ? read_animated_lump(table->bytes()) : built_in_animations(context_.game)) {
            const bool is_wall = range.kind == TextureKind::wall;
            const LumpName first = in_table(range.first), last = in_table(range.last);
            const std::optional<std::ptrdiff_t> from = is_wall ? texture_number(first) : flat_number(first);
            const std::optional<std::ptrdiff_t> to = is_wall ? texture_number(last) : flat_number(last);
            const char* fault = from ? fault_of(range, *from, to) : nullptr;
            if (fault == nullptr) continue;
            // dsda-doom has a flat to stand in for any that is absent.
            faults_.push_back({ArtFault::Kind::animation,
                               fmt::format("{} to {} ({})", first.text(), last.text(), fault),
                               table != nullptr ? "ANIMATED"
                               : is_wall        ? "TEXTURE1"
                                                : first,
                               !is_boom_ || is_wall || to, is_wall && has_iwad_list_});
        }
    }

private:
    [[nodiscard]] const char* fault_of(const AnimationRange& range, std::ptrdiff_t from,
                                       std::optional<std::ptrdiff_t> to) const {
        constexpr std::int32_t swirls = 1 << 16;  // a speed that means no cycle of frames
        if (!to) return "the last frame is absent";
        if (range.tics == 0) return "its speed is 0";
        const bool is_allowed = *to > from || (is_boom_ && (*to == from || range.tics >= swirls));
        return is_allowed ? nullptr : "the last frame is loaded before the first";
    }

    // DeHackEd can change any text in the program.
    [[nodiscard]] LumpName in_program(const std::string& name) const {
        const auto found = renamed_.find(name);
        return found != renamed_.end() ? found->second : LumpName(name);
    }
    // Boom's tables are lumps.
    [[nodiscard]] LumpName in_table(const std::string& name) const {
        return is_boom_ ? LumpName(name) : in_program(name);
    }

    [[nodiscard]] std::optional<std::ptrdiff_t> texture_number(LumpName name) const {
        if (name.starts_with("-")) return 0;
        const auto found = texture_numbers_.find(name.key());
        return found != texture_numbers_.end() ? std::optional(found->second) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::ptrdiff_t> flat_number(LumpName name) const {
        const LoadOrder::Entry* lump = is_boom_ ? lumps_.flat(name) : lumps_.find(name);
        return lump != nullptr ? std::optional(lump - lumps_.all().data()) : std::nullopt;
    }

    const FileContext& context_;
    const EngineLumps& lumps_;
    ArtFaults& faults_;
    bool is_boom_, has_iwad_list_ = false;
    std::unordered_map<std::uint64_t, std::ptrdiff_t> texture_numbers_;
    std::map<std::string, LumpName> renamed_;
};

}  // namespace

void find_table_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    GameTableChecker checker(context, lumps, faults);
    checker.check_switches();
    checker.check_skies();
    checker.check_animations();
}

}  // namespace cleave::detail::inline check
