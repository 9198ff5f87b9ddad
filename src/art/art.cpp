#include "art/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "art/load/make_texture.hpp"
#include "art/load/texture_budget.hpp"
#include "art/load/texture_lookup.hpp"
#include "art/lumps/lump_format.hpp"
#include "art/lumps/palette.hpp"
#include "art/lumps/patch.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline art {
namespace {

constexpr std::size_t max_nesting = 16;
// Bytes for a texel. An indexed one has a mask byte too, and is copied once.
constexpr std::uint32_t indexed_cost = 3, true_colour_cost = 4;
constexpr std::int64_t steps_to_find_patch = 64;

bool has_overlapping_patches(const BinaryDefinition& definition, const TextureLookup& lookup) {
    std::vector<std::pair<int, int>> runs;
    for (std::size_t index = 0; index < definition.patch_count(); ++index) {
        const PatchPlacement at = definition.placement(index);
        const ArtSource patch = at.patch ? lookup.find_patch(*at.patch) : ArtSource{};
        if (patch.lump == nullptr || lump_format(patch.lump->bytes())) continue;
        const int left = std::max(at.left, 0);
        const int right = std::min(at.left + patch_width(patch.lump->bytes()), static_cast<int>(definition.width));
        if (left < right) runs.emplace_back(left, right);
    }
    std::ranges::sort(runs);
    return std::ranges::adjacent_find(runs, [](auto a, auto b) { return b.first < a.second; }) != runs.end();
}

// The state of compositing one texture, with all that is nested in it.
struct CompositeState {
    std::vector<const TextDefinition*> in_progress;
    // Definitions that each use the one before twice would otherwise take exponential time.
    std::int64_t steps_left = 4 * max_texels_in_texture;

    bool spend(std::int64_t steps) {
        constexpr std::int64_t overhead = 256;
        steps_left -= steps + overhead;
        return steps_left >= 0;
    }
};

// Makes each texture once, outside its lock, so that threads make different ones at the same time.
class TextureMemo {
public:
    template <class Make>
    TexturePtr get(const ArtSource& source, const std::string& name, Make make) {
        std::unique_lock lock(mutex_);
        MadeOnce<TexturePtr>& slot = slots_[{source.identity(), name}];
        lock.unlock();
        return slot.get(make);
    }

private:
    std::mutex mutex_;
    std::map<std::pair<const void*, std::string>, MadeOnce<TexturePtr>> slots_;
};

class MissingArt {
public:
    void note(const std::string& name) {
        const std::scoped_lock lock(mutex_);
        names_.insert(name);
    }
    std::vector<std::string> names() {
        const std::scoped_lock lock(mutex_);
        return {names_.begin(), names_.end()};
    }

private:
    std::mutex mutex_;
    std::set<std::string> names_;
};

// What all maps share.
struct CommonArt {
    explicit CommonArt(LoadOrder files) : lookup(std::move(files)), palette(read_palette(lookup.files())) {}

    const TextureLookup& lookup_for(Target target) {
        const std::optional<Loading> loading = loading_of(target);
        if (!loading) return lookup;
        const std::scoped_lock lock(mutex);
        return of_engines.try_emplace(*loading, lookup.files(), *loading).first->second;
    }

    const TextureLookup lookup;  // ZDoom's
    const std::optional<Palette> palette;
    TextureCache cache;
    MissingArt missing;
    std::mutex mutex;
    std::map<Loading, TextureLookup> of_engines;
};

// Aborts a map that is being built in parallel with others, when it needs a texture for which the cache has no room.
struct CacheFull : std::exception {};

}  // namespace

// The textures of one map, or of the whole Art. Its budget is charged the same for a texture whether or not the cache
// has it, so what it is refused depends only on what it has asked for.
class Art::Store {
public:
    enum class Role : std::uint8_t { whole, map, parallel_map };

    Store(std::shared_ptr<CommonArt> common, Role role, MapFormat format, Target target = Target::any)
        : common_(std::move(common)),
          lookup_(common_->lookup_for(target)),
          role_(role),
          format_(format),
          target_(target),
          compositing_(lookup_.is_zdooms() ? compositing_for(lookup_.files(), format) : Compositing::original) {}

    [[nodiscard]] std::unique_ptr<Store> another(Role role, MapFormat format) const {
        return std::make_unique<Store>(common_, role, format, target_);
    }
    [[nodiscard]] std::unique_ptr<Store> for_target(Target target) const {
        return std::make_unique<Store>(common_, role_, format_, target);
    }
    [[nodiscard]] const TextureLookup& zdoom_lookup() const { return common_->lookup; }
    [[nodiscard]] const TextureLookup& lookup() const { return lookup_; }

    TexturePtr get(std::string_view any_case, TextureUse use) {
        const std::string name = upper_case(any_case);
        const ArtSource source = lookup_.find(name, use);
        return finished_.get(source, name, [&] { return finish(name, source); });
    }

    std::vector<std::string> missing() { return (role_ == Role::whole ? common_->missing : missing_).names(); }

private:
    void note_missing(const std::string& name) {
        missing_.note(name);
        common_->missing.note(name);
    }

    bool check_limit(bool is_within_limits) {
        if (!is_within_limits) note_missing("(art past a limit of size)");
        return is_within_limits;
    }

    void credit(Bytes lump) {
        if (budget_.credit(lump)) common_->cache.credit(lump);
    }

    bool reserve(std::uint64_t texels, std::uint32_t cost) {
        return check_limit(texels <= max_texels_in_texture && budget_.take_memory(texels * cost));
    }

    bool work(std::int64_t steps) { return check_limit(budget_.take_work(steps)); }

    TexturePtr cached(TextureKey key, std::uint64_t bytes, const std::function<LoadedTexture()>& make) {
        const LoadedTexture* kept = common_->cache.get(std::move(key), bytes, make);
        if (kept == nullptr && role_ == Role::parallel_map) throw CacheFull();
        const LoadedTexture loaded = kept != nullptr ? *kept : make();
        if (loaded.steps > 0 && !work(loaded.steps)) return nullptr;
        for (const std::string& name : loaded.missing) note_missing(name);
        return loaded.texture;
    }

    // The picture once more, with another mapping.
    TexturePtr remapped(TextureKey key, const Texture& picture, const std::function<TexturePtr()>& make) {
        return cached(std::move(key), std::uint64_t{picture.width()} * picture.height() * true_colour_cost,
                      [&] { return LoadedTexture{make()}; });
    }

    TexturePtr finish(const std::string& name, const ArtSource& source) {
        CompositeState state;
        TexturePtr texture = make(name, source, state);
        const ArtSource stand_in = lookup_.find_stand_in(name, source);
        if (TexturePtr hires = make(name, stand_in, state)) {
            if (!texture) return hires;
            return remapped({.name = name, .parts = {hires.get(), texture.get()}}, *hires,
                            [&] { return stand_in_for(*texture, *hires); });
        }
        if (stand_in) note_missing("hires " + name + cause_of_failure(stand_in));
        if (texture) return texture;
        // "-" and ZDoom's "-NOFLAT-" mean that there is none.
        if (!name.starts_with('-')) note_missing(name + cause_of_failure(source));
        return Texture::placeholder(name);
    }

    // Null if there is no such picture, or it cannot be read.
    TexturePtr make(const std::string& name, const ArtSource& source, CompositeState& state) {
        if (source.lump != nullptr) return read_lump_once(name, source);
        if (source.text != nullptr)
            return source.text->picture != nullptr ? stretch(name, *source.text) : composite(name, *source.text, state);
        return source.binary != nullptr ? composite(name, *source.binary, state) : nullptr;
    }

    TexturePtr read_lump_once(const std::string& name, const ArtSource& source) {
        return lumps_.get(source, name, [&] { return read_lump(name, source); });
    }

    TexturePtr read_lump(const std::string& name, const ArtSource& source) {
        const Bytes bytes = source.lump->bytes();
        credit(bytes);
        const std::optional<ImageFormat> format = lump_format(bytes);
        std::uint64_t texels = bytes.size();
        if (format) texels = image_pixel_count(bytes, *format);
        if (!format && !source.is_flat && starts_as_patch(bytes)) texels = patch_texel_count(bytes);
        const std::uint32_t cost = format ? true_colour_cost : indexed_cost;
        if (!reserve(texels, cost)) return nullptr;
        return cached({source.identity(), source.is_flat, name}, texels * cost,
                      [&] { return decode_lump(name, source, common_->palette); });
    }

    TexturePtr stretch(const std::string& name, const TextDefinition& define) {
        const TexturePtr picture = read_lump_once(name, {.lump = define.picture});
        if (!picture || !reserve(std::uint64_t{picture->width()} * picture->height(), true_colour_cost)) return nullptr;
        return remapped({.source = &define, .name = name}, *picture, [&] { return stretched_to(define, *picture); });
    }

    // Palette indices are kept if every patch is in Doom's format.
    TexturePtr composite(const std::string& name, const BinaryDefinition& definition, CompositeState& state) {
        const std::uint64_t texels = std::uint64_t{definition.width} * definition.height;
        if (!state.spend(static_cast<std::int64_t>(texels) + std::ssize(definition.placements))) return nullptr;
        std::vector<Bytes> patches;
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const std::optional<LumpName> patch = definition.placement(index).patch;
            const ArtSource source = patch ? lookup_.find_patch(*patch) : ArtSource{};
            const Bytes bytes = patches.emplace_back(source.lump != nullptr ? source.lump->bytes() : Bytes{});
            if (source.text != nullptr || source.is_flat || lump_format(bytes))
                return composite_with_other_patches(name, definition, state);
            credit(bytes);
            if (!work(steps_to_find_patch)) return nullptr;
        }
        if (!reserve(texels, indexed_cost)) return nullptr;
        const Compositing compositing = compositing_of(name, definition, compositing_);
        return cached({&definition, compositing == Compositing::original, name}, texels * indexed_cost,
                      [&] { return composite_indexed(name, definition, patches, compositing, common_->palette); });
    }

    TexturePtr composite_with_other_patches(const std::string& name, const BinaryDefinition& definition,
                                            CompositeState& state) {
        TextDefinition text{.width = definition.width, .height = definition.height, .mapping = definition.mapping};
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const PatchPlacement at = definition.placement(index);
            text.patches.push_back(
                {.name = at.patch.value_or(LumpName()).text(), .transform = {.left = at.left, .top = at.top}});
        }
        return composite_nested({.source = &definition, .name = name}, text, state, [&](const TextPatch& patch) {
            return lookup_.find_patch(LumpName(patch.name), state.in_progress);
        });
    }

    // A definition that is being made is not found by its patches. That ends every cycle, and lets a texture be built
    // on an earlier one of its own name.
    TexturePtr composite(const std::string& name, const TextDefinition& definition, CompositeState& state) {
        return composite_nested({.source = &definition, .name = name}, definition, state,
                                [&](const TextPatch& patch) { return lookup_.find_patch(patch, state.in_progress); });
    }

    template <class FindPatch>
    TexturePtr composite_nested(TextureKey key, const TextDefinition& definition, CompositeState& state,
                                FindPatch find_patch) {
        if (state.in_progress.size() >= max_nesting) return nullptr;
        key.is_variant = !state.in_progress.empty() && (definition.mirrors_x || definition.mirrors_y);
        state.in_progress.push_back(&definition);
        TexturePtr texture = composite_patches(std::move(key), definition, state, find_patch);
        state.in_progress.pop_back();
        return texture;
    }

    template <class FindPatch>
    TexturePtr composite_patches(TextureKey key, const TextDefinition& definition, CompositeState& state,
                                 FindPatch find_patch) {
        const std::uint32_t texels = definition.width * definition.height;
        if (!state.spend(texels) || !reserve(texels, true_colour_cost)) return nullptr;
        std::vector<PlacedPatch> patches;
        for (const TextPatch& patch : definition.patches) {
            if (!state.spend(0)) return nullptr;
            const ArtSource source = find_patch(patch);
            TexturePtr picture = make(patch.name, source, state);
            if (picture && picture->is_placeholder()) picture = nullptr;
            key.parts.push_back(picture.get());
            PatchTransform& transform = patches.emplace_back(PlacedPatch{picture, patch.transform}).transform;
            if (!picture) {
                if (source || !definition.is_optional) note_missing("patch " + patch.name + cause_of_failure(source));
                continue;
            }
            if (patch.uses_offset) {
                transform.left -= picture->mapping().offset.left;
                transform.top -= picture->mapping().offset.top;
            }
            const std::int64_t drawn = drawn_texels(definition.width, definition.height, *picture, transform) +
                                       std::ssize(transform.translation) * std::ssize(picture->palette());
            state.spend(drawn);
            if (!work(drawn * true_colour_cost + steps_to_find_patch)) return nullptr;
        }
        const std::string name = key.name;
        const bool is_patch = key.is_variant;
        return cached(std::move(key), std::uint64_t{texels} * true_colour_cost, [&] {
            return LoadedTexture{composite_true_colour(name, definition, patches, is_patch, common_->palette)};
        });
    }

    std::shared_ptr<CommonArt> common_;
    const TextureLookup& lookup_;
    Role role_;
    MapFormat format_;
    Target target_;
    Compositing compositing_;
    TextureMemo finished_, lumps_;
    TextureBudget budget_;
    MissingArt missing_;
};

Art::Art(LoadOrder files)
    : store_(std::make_unique<Store>(std::make_shared<CommonArt>(std::move(files)), Store::Role::whole,
                                     MapFormat::doom)) {}
Art::Art(std::unique_ptr<Store> store) : store_(std::move(store)) {}
Art::Art(Art&&) noexcept = default;
Art& Art::operator=(Art&&) noexcept = default;
Art::~Art() = default;

Art Art::for_target(Target target) const {
    return Art(store_->for_target(target));
}

Art Art::for_map(MapFormat format) const {
    return Art(store_->another(Store::Role::map, format));
}

void Art::for_each_map(std::span<const MapFormat> maps, ThreadPool& pool, const MapJob& job) const {
    const Store::Role role = maps.size() > 1 && pool.count() > 1 ? Store::Role::parallel_map : Store::Role::map;
    std::vector<std::uint8_t> is_deferred(maps.size());
    pool.for_each(maps.size(), [&](std::size_t map) {
        try {
            job(map, Art(store_->another(role, maps[map])));
        } catch (const CacheFull&) {
            is_deferred[map] = 1;
        }
    });
    for (std::size_t map = 0; map < maps.size(); ++map) {
        if (is_deferred[map] != 0) job(map, for_map(maps[map]));
    }
}

TexturePtr Art::wall(std::string_view name) const {
    return store_->get(name, TextureUse::wall);
}

TexturePtr Art::flat(std::string_view name) const {
    return store_->get(name, TextureUse::flat);
}

TexturePtr Art::sprite(std::string_view name) const {
    return store_->get(name, TextureUse::sprite);
}

std::vector<std::string> Art::sprite_names() const {
    return store_->lookup().sprite_names();
}

bool Art::has_wall(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find_exactly(upper_case(name), TextureUse::wall));
}

bool Art::has_flat(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find_exactly(upper_case(name), TextureUse::flat));
}

bool Art::has_picture(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find(upper_case(name), TextureUse::wall));
}

bool Art::has_picture_in_zdoom(std::string_view name) const {
    return static_cast<bool>(store_->zdoom_lookup().find(upper_case(name), TextureUse::wall));
}

std::optional<WallTextureInfo> Art::wall_info(std::string_view name) const {
    const ArtSource source = store_->lookup().find_exactly(upper_case(name), TextureUse::wall);
    const auto sized = [](const auto& definition, bool overlaps) {
        return WallTextureInfo{definition.width / definition.mapping.scale_x,
                               definition.height / definition.mapping.scale_y, overlaps};
    };
    if (source.binary != nullptr)
        return sized(*source.binary, has_overlapping_patches(*source.binary, store_->lookup()));
    if (source.text != nullptr) return sized(*source.text, false);
    if (!source) return std::nullopt;
    const TexturePtr picture = wall(name);
    return WallTextureInfo{picture->map_width(), picture->map_height()};
}

bool Art::is_null_texture(std::string_view name) const {
    const ArtSource source = store_->lookup().find_exactly(upper_case(name), TextureUse::wall);
    return (source.binary != nullptr && source.binary->is_null) || (source.text != nullptr && source.text->is_null);
}

const LoadOrder& Art::files() const {
    return store_->lookup().files();
}

const TextureLookup& Art::lookup() const {
    return store_->lookup();
}

std::vector<std::string> Art::missing() const {
    return store_->missing();
}

double height_as_wall(const Art& art, std::string_view name) {
    if (const std::optional<WallTextureInfo> info = art.wall_info(name)) return info->height;
    return art.has_picture(name) ? art.wall(name)->map_height() : usual_texture_height;
}

}  // namespace cleave::detail::inline art
