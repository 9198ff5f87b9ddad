#include "art/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "art/load/make_texture.hpp"
#include "art/load/texture_budget.hpp"
#include "art/load/texture_lookup.hpp"
#include "art/lumps/patch.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline art {
namespace {

constexpr std::size_t max_nesting = 16;
// A texel's bytes. One that has a palette index also has a byte that tells a hole, and is copied on its way.
constexpr std::uint32_t indexed_cost = 3, true_colour_cost = 4;
constexpr std::int64_t steps_to_find_patch = 64;

std::optional<Palette> read_palette(const LoadOrder& files) {
    const LoadOrder::Entry* lump = files.find("PLAYPAL");
    if (lump == nullptr || lump->bytes().size() < sizeof(Palette)) return std::nullopt;
    return Records<Palette>(lump->bytes())[0];
}

bool shares_columns(const Definition& definition, const Catalogue& catalogue) {
    std::vector<std::pair<int, int>> runs;
    for (std::size_t index = 0; index < definition.patch_count(); ++index) {
        const PatchPlacement at = definition.placement(index);
        const ArtSource patch = at.patch ? catalogue.find_patch(*at.patch) : ArtSource{};
        const Bytes bytes = patch ? patch.lump->bytes() : Bytes{};
        if (bytes.size() < sizeof(std::int16_t) || is_png(bytes)) continue;
        const int left = std::max(at.left, 0);
        const int right = std::min(at.left + Records<std::int16_t>(bytes)[0], static_cast<int>(definition.width));
        if (left < right) runs.emplace_back(left, right);
    }
    std::ranges::sort(runs);
    return std::ranges::adjacent_find(runs, [](auto a, auto b) { return b.first < a.second; }) != runs.end();
}

// The making of one texture, with all that is nested in it.
struct Job {
    std::vector<const TextDefinition*> open;
    // A few lines that each use the one before twice could otherwise ask for years.
    std::int64_t steps_left = 4 * max_texels_in_texture;

    bool spend(std::int64_t steps) {
        constexpr std::int64_t overhead = 256;
        steps_left -= steps + overhead;
        return steps_left >= 0;
    }
};

// Makes each texture once, outside its lock, so that threads make different ones at the same time.
class Shelf {
public:
    template <class Make>
    TexturePtr get(const ArtSource& source, const std::string& name, Make make) {
        std::unique_lock lock(mutex_);
        Slot& slot = slots_[{source.identity(), name}];
        lock.unlock();
        std::call_once(slot.made, [&] { slot.texture = make(); });
        return slot.texture;
    }

private:
    struct Slot {
        std::once_flag made;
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
    explicit CommonArt(LoadOrder files) : catalogue(std::move(files)), palette(read_palette(catalogue.files())) {}

    const Catalogue catalogue;
    const std::optional<Palette> palette;
    TextureCache cache;
    MissingArt missing;
};

// Thrown at a map that is being built beside others, when it needs a picture for which the cache has no room.
struct NeedsToBeAlone : std::exception {};

}  // namespace

// One user's account. It is charged the same for a picture whether or not the cache has it, so what it is refused
// depends only on what it has asked for.
class Art::Store {
public:
    enum class Role : std::uint8_t { whole, map, map_beside_others };

    Store(std::shared_ptr<CommonArt> common, Role role)
        : common_(std::move(common)), catalogue_(common_->catalogue), role_(role) {}

    [[nodiscard]] std::unique_ptr<Store> another(Role role) const { return std::make_unique<Store>(common_, role); }
    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }

    TexturePtr get(std::string_view any_case, Use use) {
        const std::string name = upper_case(any_case);
        const ArtSource source = catalogue_.find(name, use);
        return finished_.get(source, name, [&] { return finish(name, source); });
    }

    std::vector<std::string> missing() { return (role_ == Role::whole ? common_->missing : missing_).names(); }

private:
    void note_missing(const std::string& name) {
        missing_.note(name);
        common_->missing.note(name);
    }

    bool noting_excess(bool is_within_limits) {
        if (!is_within_limits) note_missing("(art past a limit of size)");
        return is_within_limits;
    }

    void earn(Bytes lump) {
        allowance_.earn(lump);
        common_->cache.earn(lump);
    }

    bool reserve(std::uint64_t texels, std::uint32_t cost) {
        return noting_excess(texels <= max_texels_in_texture && allowance_.take_memory(texels * cost));
    }

    bool work(std::int64_t steps) { return noting_excess(allowance_.take_work(steps)); }

    TexturePtr cached(TextureRecipe recipe, std::uint64_t bytes, const std::function<MadeTexture()>& make) {
        const MadeTexture* kept = common_->cache.get(std::move(recipe), bytes, make);
        if (kept == nullptr && role_ == Role::map_beside_others) throw NeedsToBeAlone();
        const MadeTexture made = kept != nullptr ? *kept : make();
        if (made.steps > 0 && !work(made.steps)) return nullptr;
        for (const std::string& name : made.missing) note_missing(name);
        return made.texture;
    }

    TexturePtr finish(const std::string& name, const ArtSource& source) {
        Job job;
        TexturePtr texture = make(name, source, job);
        if (TexturePtr hires = make(name, catalogue_.find_hires(name, source), job)) {
            if (!texture) return hires;
            return cached({.name = name, .parts = {hires.get(), texture.get()}},
                          std::uint64_t{hires->width()} * hires->height() * true_colour_cost,
                          [&] { return MadeTexture{hires->standing_in_for(*texture)}; });
        }
        if (texture) return texture;
        note_missing(name);
        return Texture::placeholder(name);
    }

    // Null if there is no such picture, or it cannot be read.
    TexturePtr make(const std::string& name, const ArtSource& source, Job& job) {
        if (source.lump != nullptr) return lumps_.get(source, name, [&] { return read_lump(name, source); });
        if (source.text != nullptr) return compose(name, *source.text, job);
        return source.binary != nullptr ? compose(name, *source.binary, job) : nullptr;
    }

    TexturePtr read_lump(const std::string& name, const ArtSource& source) {
        const Bytes bytes = source.lump->bytes();
        earn(bytes);
        std::uint64_t texels = is_png(bytes) ? png_pixel_count(bytes) : source.is_flat ? 0 : patch_texel_count(bytes);
        if (texels == 0 && !is_png(bytes)) texels = bytes.size();
        const std::uint32_t cost = is_png(bytes) ? true_colour_cost : indexed_cost;
        if (!reserve(texels, cost)) return nullptr;
        return cached({source.identity(), source.is_flat, name}, texels * cost,
                      [&] { return decode_lump(name, source, common_->palette); });
    }

    // Palette indices are kept unless a patch has colours of its own.
    TexturePtr compose(const std::string& name, const Definition& definition, Job& job) {
        const std::uint64_t texels = std::uint64_t{definition.width} * definition.height;
        if (!job.spend(static_cast<std::int64_t>(texels) + std::ssize(definition.placements))) return nullptr;
        std::vector<Bytes> patches;
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const std::optional<LumpName> patch = definition.placement(index).patch;
            const ArtSource source = patch ? catalogue_.find_patch(*patch) : ArtSource{};
            const Bytes bytes = patches.emplace_back(source ? source.lump->bytes() : Bytes{});
            if (is_png(bytes)) return compose_in_colour(name, definition, job);
            earn(bytes);
            if (!work(steps_to_find_patch)) return nullptr;
        }
        if (!reserve(texels, indexed_cost)) return nullptr;
        return cached({.source = &definition, .name = name}, texels * indexed_cost,
                      [&] { return compose_indexed(name, definition, patches, common_->palette); });
    }

    TexturePtr compose_in_colour(const std::string& name, const Definition& definition, Job& job) {
        TextDefinition text{.width = definition.width, .height = definition.height, .fit = definition.fit};
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const PatchPlacement at = definition.placement(index);
            text.patches.push_back(
                {.name = at.patch.value_or(LumpName()).text(), .pasting = {.left = at.left, .top = at.top}});
        }
        return assemble({.source = &definition, .name = name}, text, job,
                        [&](const TextPatch& patch) { return catalogue_.find_patch(LumpName(patch.name)); });
    }

    // A definition that is being made is not found by its patches. That ends every cycle, and lets a texture be built
    // on an earlier one of its own name.
    TexturePtr compose(const std::string& name, const TextDefinition& definition, Job& job) {
        if (job.open.size() >= max_nesting) return nullptr;
        job.open.push_back(&definition);
        TexturePtr texture =
            assemble({.source = &definition, .name = name}, definition, job,
                     [&](const TextPatch& patch) { return catalogue_.find(patch.name, patch.use, job.open); });
        job.open.pop_back();
        return texture;
    }

    template <class FindPatch>
    TexturePtr assemble(TextureRecipe recipe, const TextDefinition& definition, Job& job, FindPatch find_patch) {
        const std::uint32_t texels = definition.width * definition.height;
        if (!job.spend(texels) || !reserve(texels, true_colour_cost)) return nullptr;
        std::vector<PastedPatch> patches;
        for (const TextPatch& patch : definition.patches) {
            if (!job.spend(0)) return nullptr;
            TexturePtr picture = make(patch.name, find_patch(patch), job);
            if (picture && picture->is_placeholder()) picture = nullptr;
            recipe.parts.push_back(picture.get());
            Pasting& pasting = patches.emplace_back(PastedPatch{picture, patch.pasting}).pasting;
            if (!picture) {
                note_missing("patch " + patch.name);
                continue;
            }
            if (patch.uses_offset) {
                pasting.left -= picture->fit().offset.left;
                pasting.top -= picture->fit().offset.top;
            }
            const std::int64_t pasted = pasted_texels(definition.width, definition.height, *picture, pasting);
            job.spend(pasted);
            if (!work(pasted * true_colour_cost + steps_to_find_patch)) return nullptr;
        }
        const std::string name = recipe.name;
        return cached(std::move(recipe), std::uint64_t{texels} * true_colour_cost,
                      [&] { return MadeTexture{compose_true_colour(name, definition, patches)}; });
    }

    std::shared_ptr<CommonArt> common_;
    const Catalogue& catalogue_;
    Role role_;
    Shelf finished_, lumps_;
    ArtAllowance allowance_;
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
    const Store::Role role = maps > 1 && pool.count() > 1 ? Store::Role::map_beside_others : Store::Role::map;
    std::vector<std::uint8_t> is_put_off(maps);
    pool.for_each(maps, [&](std::size_t map) {
        try {
            job(map, Art(store_->another(role)));
        } catch (const NeedsToBeAlone&) {
            is_put_off[map] = 1;
        }
    });
    for (std::size_t map = 0; map < maps; ++map) {
        if (is_put_off[map] != 0) job(map, for_map());
    }
}

TexturePtr Art::wall(std::string_view name) const {
    return store_->get(name, Use::wall);
}

TexturePtr Art::flat(std::string_view name) const {
    return store_->get(name, Use::flat);
}

TexturePtr Art::sprite(std::string_view name) const {
    return store_->get(name, Use::sprite);
}

bool Art::has_wall(std::string_view name) const {
    return static_cast<bool>(store_->catalogue().find_exactly(upper_case(name), Use::wall));
}

bool Art::has_flat(std::string_view name) const {
    return static_cast<bool>(store_->catalogue().find_exactly(upper_case(name), Use::flat));
}

bool Art::has_picture(std::string_view name) const {
    return static_cast<bool>(store_->catalogue().find(upper_case(name), Use::wall));
}

std::optional<WallShape> Art::wall_shape(std::string_view name) const {
    const ArtSource source = store_->catalogue().find_exactly(upper_case(name), Use::wall);
    const auto sized = [](const auto& definition, bool shares) {
        return WallShape{definition.width / definition.fit.scale_x, definition.height / definition.fit.scale_y, shares};
    };
    if (source.binary != nullptr) return sized(*source.binary, shares_columns(*source.binary, store_->catalogue()));
    if (source.text != nullptr) return sized(*source.text, false);
    if (!source) return std::nullopt;
    const TexturePtr picture = wall(name);
    return WallShape{picture->map_width(), picture->map_height()};
}

bool Art::is_null_texture(std::string_view name) const {
    const ArtSource source = store_->catalogue().find_exactly(upper_case(name), Use::wall);
    return (source.binary != nullptr && source.binary->is_null) || (source.text != nullptr && source.text->is_null);
}

const LoadOrder& Art::files() const {
    return store_->catalogue().files();
}

std::vector<std::string> Art::missing() const {
    return store_->missing();
}

}  // namespace cleave::detail::inline art
