// What R_InitTextures and R_GenerateLookup stop on.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "art/load/texture_lookup.hpp"
#include "check/file/art_faults.hpp"

namespace cleave::detail::inline check {
namespace {

// Of a texture's columns.
struct Coverage {
    std::size_t shared = 0;  // those with several patches, up to the first that has none
    bool has_gap = false;    // among those that are drawn
};

// `steps` has a column and +1 for the start of each patch, and -1 for its end.
Coverage coverage_of(std::vector<std::pair<int, int>> steps, std::uint32_t width) {
    steps.emplace_back(static_cast<int>(width), 0);
    std::ranges::sort(steps);
    Coverage coverage;
    int at = 0, patches = 0;
    for (const auto& [column, change] : steps) {
        // The engine repeats a texture at a power of two.
        if (column > at && patches == 0) return {coverage.shared, at < static_cast<int>(std::bit_floor(width))};
        if (patches > 1) coverage.shared += static_cast<std::size_t>(column - at);
        at = column;
        patches += change;
    }
    return coverage;
}

int stored_patch_width(const Lump& patch) {
    const Bytes header = patch.data.slice(0, sizeof(std::int16_t)).bytes();
    return header.size() == sizeof(std::int16_t) ? std::max<int>(Records<std::int16_t>(header)[0], 0) : 0;
}

class TextureListChecker {
public:
    TextureListChecker(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults)
        : context_(context), lumps_(lumps), faults_(faults), patch_names_(lumps.find("PNAMES")) {}

    void check_list(const LoadOrder::Entry& lump) {
        const TextureList list = read_texture_list(lump, patch_names_);
        if (list.has_strife_layout && context_.game != Game::strife) {
            faults_.push_back(
                {ArtFault::Kind::damaged_list, lump.name().text() + " is in Strife's format", lump.name()});
            return;
        }
        if (list.is_cut_short)
            faults_.push_back({ArtFault::Kind::damaged_list, lump.name().text() + " is cut short", lump.name()});
        for (const auto& [name, definition] : list.textures) {
            if (!definition || definition->patch_count() > placements_left_) continue;
            placements_left_ -= definition->patch_count();
            if (check_patches(name, *definition) && lumps_.loading() != Loading::boom) check_columns(name, *definition);
        }
    }

private:
    // One fault for a texture is enough.
    bool check_patches(LumpName name, const BinaryDefinition& texture) {
        for (std::size_t index = 0; index < texture.patch_count(); ++index) {
            const std::optional<LumpName> patch = texture.placement(index).patch;
            if (!patch) {
                const bool is_mixed =
                    context_.is_iwad(texture.file) || patch_names_ == nullptr || context_.is_iwad(patch_names_->file);
                faults_.push_back({ArtFault::Kind::patch_number, name.text(), "PNAMES", true, is_mixed});
                return false;
            }
            if (lumps_.patch(*patch) == nullptr) {
                faults_.push_back({ArtFault::Kind::absent_patch, fmt::format("{} in {}", patch->text(), name.text()),
                                   texture.lump, true, true});
                return false;
            }
        }
        return true;
    }

    void check_columns(LumpName name, const BinaryDefinition& texture) {
        constexpr std::size_t largest_composite = 0x10000;
        const auto column = [&](int x) { return std::clamp(x, 0, static_cast<int>(texture.width)); };
        std::vector<std::pair<int, int>> steps;
        bool uses_iwad = context_.is_iwad(texture.file);
        for (std::size_t index = 0; index < texture.patch_count(); ++index) {
            const PatchPlacement at = texture.placement(index);
            const LoadOrder::Entry& patch = *lumps_.patch(at.patch.value_or(LumpName()));
            uses_iwad = uses_iwad || context_.is_iwad(patch.file);
            steps.emplace_back(column(at.left), 1);
            steps.emplace_back(column(at.left + stored_patch_width(*patch.lump)), -1);
        }
        const Coverage coverage = coverage_of(std::move(steps), texture.width);
        if (context_.target == Target::vanilla && coverage.shared * texture.height > largest_composite)
            faults_.push_back({ArtFault::Kind::large_composite, name.text(), texture.lump, true, uses_iwad});
        if (coverage.has_gap && !texture.is_null)
            faults_.push_back({ArtFault::Kind::empty_column, name.text(), texture.lump, false, uses_iwad});
    }

    const FileContext& context_;
    const EngineLumps& lumps_;
    ArtFaults& faults_;
    const LoadOrder::Entry* patch_names_;
    std::size_t placements_left_ = max_checked_placements;
};

void find_zdoom_binary_faults(const FileContext& context, ArtFaults& faults) {
    const TextureLookup& lookup = context.art.lookup();
    std::vector<std::pair<std::uint64_t, const BinaryDefinition*>> textures;
    for (const auto& [key, texture] : lookup.binary_definitions()) {
        if (!context.is_iwad(texture.file)) textures.emplace_back(key, &texture);
    }
    std::ranges::sort(textures);
    std::unordered_map<std::uint64_t, bool> is_loaded;
    const auto is_absent = [&](LumpName patch) {
        const auto [known, is_new] = is_loaded.try_emplace(patch.key());
        if (is_new) known->second = static_cast<bool>(lookup.find_patch(patch));
        return !known->second;
    };
    std::size_t placements = 0;
    for (const auto& [key, texture] : textures) {
        const LumpName name(std::bit_cast<RawName>(key));
        for (std::size_t index = 0; index < texture->patch_count() && ++placements <= max_checked_placements; ++index) {
            const std::optional<LumpName> patch = texture->placement(index).patch;
            if (patch && !is_absent(*patch)) continue;
            faults.push_back(patch ? ArtFault{ArtFault::Kind::absent_patch,
                                              fmt::format("{} in {}", patch->text(), name.text()), texture->lump, false,
                                              true}
                                   : ArtFault{ArtFault::Kind::patch_number, name.text(), "PNAMES", false});
            break;
        }
    }
}

}  // namespace

void find_texture_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    TextureListChecker checker(context, lumps, faults);
    for (const LoadOrder::Entry* lump : lumps.texture_lumps()) checker.check_list(*lump);
}

void find_zdoom_texture_faults(const FileContext& context, ArtFaults& faults) {
    find_zdoom_binary_faults(context, faults);
    const TextureLookup& lookup = context.art.lookup();
    for (const auto& [name, definitions] : lookup.text_definitions().textures) {
        const TextDefinition* const texture = &definitions.back();
        if (texture->is_optional || context.is_iwad(texture->file)) continue;
        // ZDoom's own blank sprite is in no file.
        const auto absent = std::ranges::find_if(texture->patches, [&](const TextPatch& patch) {
            return patch.name != "TNT1A0" && !patch.name.starts_with('-') && !lookup.find_patch(patch, {&texture, 1});
        });
        if (absent != texture->patches.end())
            faults.push_back(
                {ArtFault::Kind::absent_patch, fmt::format("{} in {}", absent->name, name), "TEXTURES", false, true});
    }
}

}  // namespace cleave::detail::inline check
