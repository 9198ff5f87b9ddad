#include "art/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "art/load/make_texture.hpp"
#include "art/load/texture_budget.hpp"
#include "art/load/texture_lookup.hpp"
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
        const Bytes bytes = patch ? patch.lump->bytes() : Bytes{};
        if (bytes.size() < sizeof(std::int16_t) || is_png(bytes)) continue;
        const int left = std::max(at.left, 0);
        const int right = std::min(at.left + Records<std::int16_t>(bytes)[0], static_cast<int>(definition.width));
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
        Slot& slot = slots_[{source.identity(), name}];
        lock.unlock();
        std::call_once(slot.once, [&] { slot.texture = make(); });
        return slot.texture;
    }

private:
    struct Slot {
        std::once_flag once;
        TexturePtr texture;
    };
    std::mutex mutex_;
    std::map<std::pair<const void*, std::string>, Slot> slots_;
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

    const TextureLookup lookup;
    const std::optional<Palette> palette;
    TextureCache cache;
    MissingArt missing;
};

// Aborts a map that is being built in parallel with others, when it needs a texture for which the cache has no room.
struct CacheFull : std::exception {};

}  // namespace

// The textures of one map, or of the whole Art. Its budget is charged the same for a texture whether or not the cache
// has it, so what it is refused depends only on what it has asked for.
class Art::Store {
public:
    enum class Role : std::uint8_t { whole, map, parallel_map };

    Store(std::shared_ptr<CommonArt> common, Role role)
        : common_(std::move(common)), lookup_(common_->lookup), role_(role) {}

    [[nodiscard]] std::unique_ptr<Store> another(Role role) const { return std::make_unique<Store>(common_, role); }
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
        budget_.credit(lump);
        common_->cache.credit(lump);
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

    TexturePtr finish(const std::string& name, const ArtSource& source) {
        CompositeState state;
        TexturePtr texture = make(name, source, state);
        if (TexturePtr hires = make(name, lookup_.find_hires(name, source), state)) {
            if (!texture) return hires;
            return cached({.name = name, .parts = {hires.get(), texture.get()}},
                          std::uint64_t{hires->width()} * hires->height() * true_colour_cost,
                          [&] { return LoadedTexture{hires->with_world_size_of(*texture)}; });
        }
        if (texture) return texture;
        note_missing(name);
        return Texture::placeholder(name);
    }

    // Null if there is no such picture, or it cannot be read.
    TexturePtr make(const std::string& name, const ArtSource& source, CompositeState& state) {
        if (source.lump != nullptr) return lumps_.get(source, name, [&] { return read_lump(name, source); });
        if (source.text != nullptr) return composite(name, *source.text, state);
        return source.binary != nullptr ? composite(name, *source.binary, state) : nullptr;
    }

    TexturePtr read_lump(const std::string& name, const ArtSource& source) {
        const Bytes bytes = source.lump->bytes();
        credit(bytes);
        std::uint64_t texels = is_png(bytes) ? png_pixel_count(bytes) : source.is_flat ? 0 : patch_texel_count(bytes);
        if (texels == 0 && !is_png(bytes)) texels = bytes.size();
        const std::uint32_t cost = is_png(bytes) ? true_colour_cost : indexed_cost;
        if (!reserve(texels, cost)) return nullptr;
        return cached({source.identity(), source.is_flat, name}, texels * cost,
                      [&] { return decode_lump(name, source, common_->palette); });
    }

    // Palette indices are kept unless a patch has colours of its own.
    TexturePtr composite(const std::string& name, const BinaryDefinition& definition, CompositeState& state) {
        const std::uint64_t texels = std::uint64_t{definition.width} * definition.height;
        if (!state.spend(static_cast<std::int64_t>(texels) + std::ssize(definition.placements))) return nullptr;
        std::vector<Bytes> patches;
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const std::optional<LumpName> patch = definition.placement(index).patch;
            const ArtSource source = patch ? lookup_.find_patch(*patch) : ArtSource{};
            const Bytes bytes = patches.emplace_back(source ? source.lump->bytes() : Bytes{});
            if (is_png(bytes)) return composite_with_png_patches(name, definition, state);
            credit(bytes);
            if (!work(steps_to_find_patch)) return nullptr;
        }
        if (!reserve(texels, indexed_cost)) return nullptr;
        return cached({.source = &definition, .name = name}, texels * indexed_cost,
                      [&] { return composite_indexed(name, definition, patches, common_->palette); });
    }

    TexturePtr composite_with_png_patches(const std::string& name, const BinaryDefinition& definition,
                                          CompositeState& state) {
        TextDefinition text{.width = definition.width, .height = definition.height, .mapping = definition.mapping};
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const PatchPlacement at = definition.placement(index);
            text.patches.push_back(
                {.name = at.patch.value_or(LumpName()).text(), .transform = {.left = at.left, .top = at.top}});
        }
        return composite_patches({.source = &definition, .name = name}, text, state,
                                 [&](const TextPatch& patch) { return lookup_.find_patch(LumpName(patch.name)); });
    }

    // A definition that is being made is not found by its patches. That ends every cycle, and lets a texture be built
    // on an earlier one of its own name.
    TexturePtr composite(const std::string& name, const TextDefinition& definition, CompositeState& state) {
        if (state.in_progress.size() >= max_nesting) return nullptr;
        state.in_progress.push_back(&definition);
        TexturePtr texture = composite_patches(
            {.source = &definition, .name = name}, definition, state,
            [&](const TextPatch& patch) { return lookup_.find(patch.name, patch.use, state.in_progress); });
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
            TexturePtr picture = make(patch.name, find_patch(patch), state);
            if (picture && picture->is_placeholder()) picture = nullptr;
            key.parts.push_back(picture.get());
            PatchTransform& transform = patches.emplace_back(PlacedPatch{picture, patch.transform}).transform;
            if (!picture) {
                note_missing("patch " + patch.name);
                continue;
            }
            if (patch.uses_offset) {
                transform.left -= picture->mapping().offset.left;
                transform.top -= picture->mapping().offset.top;
            }
            const std::int64_t drawn = drawn_texels(definition.width, definition.height, *picture, transform);
            state.spend(drawn);
            if (!work(drawn * true_colour_cost + steps_to_find_patch)) return nullptr;
        }
        const std::string name = key.name;
        return cached(std::move(key), std::uint64_t{texels} * true_colour_cost,
                      [&] { return LoadedTexture{composite_true_colour(name, definition, patches)}; });
    }

    std::shared_ptr<CommonArt> common_;
    const TextureLookup& lookup_;
    Role role_;
    TextureMemo finished_, lumps_;
    TextureBudget budget_;
    MissingArt missing_;
};

Art::Art(LoadOrder files)
    : store_(std::make_unique<Store>(std::make_shared<CommonArt>(std::move(files)), Store::Role::whole)) {}
Art::Art(std::unique_ptr<Store> store) : store_(std::move(store)) {}
Art::Art(Art&&) noexcept = default;
Art& Art::operator=(Art&&) noexcept = default;
Art::~Art() = default;

Art Art::for_map() const {
    return Art(store_->another(Store::Role::map));
}

void Art::for_each_map(std::size_t maps, ThreadPool& pool, const MapJob& job) const {
    const Store::Role role = maps > 1 && pool.count() > 1 ? Store::Role::parallel_map : Store::Role::map;
    std::vector<std::uint8_t> is_deferred(maps);
    pool.for_each(maps, [&](std::size_t map) {
        try {
            job(map, Art(store_->another(role)));
        } catch (const CacheFull&) {
            is_deferred[map] = 1;
        }
    });
    for (std::size_t map = 0; map < maps; ++map) {
        if (is_deferred[map] != 0) job(map, for_map());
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

bool Art::has_wall(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find_exactly(upper_case(name), TextureUse::wall));
}

bool Art::has_flat(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find_exactly(upper_case(name), TextureUse::flat));
}

bool Art::has_picture(std::string_view name) const {
    return static_cast<bool>(store_->lookup().find(upper_case(name), TextureUse::wall));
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

std::vector<std::string> Art::missing() const {
    return store_->missing();
}

double height_as_wall(const Art& art, std::string_view name) {
    if (const std::optional<WallTextureInfo> info = art.wall_info(name)) return info->height;
    return art.has_picture(name) ? art.wall(name)->map_height() : usual_texture_height;
}

}  // namespace cleave::detail::inline art
