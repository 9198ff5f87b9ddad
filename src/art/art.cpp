#include "art/art.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "art/allowance.hpp"
#include "art/catalogue.hpp"
#include "art/flat.hpp"
#include "art/patch.hpp"

namespace cleave {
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

// Doom's palette is ramps of sixteen from light to dark, so without it this still shows what a picture is of.
Palette grey_ramps() {
    Palette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const auto grey = static_cast<std::uint8_t>(208 - index % 16 * 10);
        palette[index] = {grey, grey, grey};
    }
    return palette;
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

}  // namespace

class Art::Store {
public:
    explicit Store(LoadOrder files) : catalogue_(std::move(files)), palette_(read_palette(catalogue_.files())) {}

    [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }

    TexturePtr get(std::string_view any_case, Use use) {
        const std::string name = upper_case(any_case);
        const ArtSource source = catalogue_.find(name, use);
        return finished_.get(source, name, [&] { return finish(name, source); });
    }

    std::vector<std::string> missing() {
        const std::scoped_lock lock(mutex_);
        return {missing_.begin(), missing_.end()};
    }

private:
    void note_missing(std::string name) {
        const std::scoped_lock lock(mutex_);
        missing_.insert(std::move(name));
    }

    bool noting_excess(bool is_within_limits) {
        if (!is_within_limits) note_missing("(art past a limit of size)");
        return is_within_limits;
    }

    bool reserve(std::uint64_t texels, std::uint32_t cost) {
        return noting_excess(texels <= max_texels_in_texture && allowance_.take_memory(texels * cost));
    }

    bool work(std::int64_t steps) { return noting_excess(allowance_.take_work(steps)); }

    TexturePtr finish(const std::string& name, const ArtSource& source) {
        Job job;
        TexturePtr texture = make(name, source, job);
        if (const TexturePtr hires = make(name, catalogue_.find_hires(name, source), job)) {
            return texture ? hires->standing_in_for(*texture) : hires;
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
        allowance_.earn(bytes);
        if (is_png(bytes)) {
            std::optional<Image> image =
                reserve(png_pixel_count(bytes), true_colour_cost) ? decode_png(bytes) : std::nullopt;
            return image ? std::make_shared<Texture>(name, std::move(*image), Fit{.offset = png_offset(bytes)})
                         : nullptr;
        }
        const std::uint64_t claimed = source.is_flat ? 0 : patch_texel_count(bytes);
        if (!reserve(claimed > 0 ? claimed : bytes.size(), indexed_cost)) return nullptr;
        if (std::optional<Picture> patch = claimed > 0 ? read_patch(bytes) : std::nullopt) {
            return coloured(name, std::move(*patch), {.offset = patch_offset(bytes)});
        }
        std::optional<Picture> flat = read_flat(bytes);
        if (!flat || (!source.is_flat && flat->indices.size() != bytes.size())) return nullptr;
        return coloured(name, std::move(*flat), {});
    }

    // Palette indices are kept unless a patch has colours of its own.
    TexturePtr compose(const std::string& name, const Definition& definition, Job& job) {
        if (!job.spend(std::int64_t{definition.width} * definition.height + std::ssize(definition.placements)))
            return nullptr;
        std::vector<Bytes> patches;
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const std::optional<LumpName> patch = definition.placement(index).patch;
            const ArtSource source = patch ? catalogue_.find_patch(*patch) : ArtSource{};
            const Bytes bytes = patches.emplace_back(source ? source.lump->bytes() : Bytes{});
            if (is_png(bytes)) return compose_in_colour(name, definition, job);
            allowance_.earn(bytes);
            if (!work(steps_to_find_patch)) return nullptr;
        }
        if (!reserve(std::uint64_t{definition.width} * definition.height, indexed_cost)) return nullptr;
        Canvas canvas(definition.width, definition.height);
        bool is_whole = true;
        for (std::size_t index = 0; index < patches.size(); ++index) {
            const PatchPlacement at = definition.placement(index);
            const std::int64_t steps = canvas.steps_left();
            const bool is_pasted = canvas.paste(patches[index], at.left, at.top);
            if (!work(steps - canvas.steps_left())) return nullptr;
            if (is_pasted) continue;
            is_whole = false;
            note_missing(at.patch ? "patch " + at.patch->text() : "a patch of " + name);
        }
        if (!is_whole && canvas.is_blank())
            return Texture::placeholder(name, definition.width, definition.height, definition.fit);
        return coloured(name, canvas.picture(), definition.fit);
    }

    TexturePtr compose_in_colour(const std::string& name, const Definition& definition, Job& job) {
        TextDefinition text{.width = definition.width, .height = definition.height, .fit = definition.fit};
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const PatchPlacement at = definition.placement(index);
            text.patches.push_back(
                {.name = at.patch.value_or(LumpName()).text(), .pasting = {.left = at.left, .top = at.top}});
        }
        return assemble(name, text, job,
                        [&](const TextPatch& patch) { return catalogue_.find_patch(LumpName(patch.name)); });
    }

    // A definition that is being made is not found by its patches. That ends every cycle, and lets a texture be built
    // on an earlier one of its own name.
    TexturePtr compose(const std::string& name, const TextDefinition& definition, Job& job) {
        if (job.open.size() >= max_nesting) return nullptr;
        job.open.push_back(&definition);
        TexturePtr texture = assemble(name, definition, job, [&](const TextPatch& patch) {
            return catalogue_.find(patch.name, patch.use, job.open);
        });
        job.open.pop_back();
        if (!texture || (!definition.mirrors_x && !definition.mirrors_y)) return texture;
        Image image = blank_image(definition.width, definition.height);
        paste(image, *texture, {.flip_x = definition.mirrors_x, .flip_y = definition.mirrors_y});
        return std::make_shared<Texture>(name, std::move(image), definition.fit);
    }

    template <class FindPatch>
    TexturePtr assemble(const std::string& name, const TextDefinition& definition, Job& job, FindPatch find_patch) {
        const std::uint32_t texels = definition.width * definition.height;
        if (!job.spend(texels) || !reserve(texels, true_colour_cost)) return nullptr;
        Image image = blank_image(definition.width, definition.height);
        bool is_blank = !definition.patches.empty();
        for (const TextPatch& patch : definition.patches) {
            if (!job.spend(0)) return nullptr;
            const TexturePtr picture = make(patch.name, find_patch(patch), job);
            if (!picture || picture->is_placeholder()) {
                note_missing("patch " + patch.name);
                continue;
            }
            Pasting pasting = patch.pasting;
            if (patch.uses_offset) {
                pasting.left -= picture->fit().offset.left;
                pasting.top -= picture->fit().offset.top;
            }
            const std::int64_t pasted = paste(image, *picture, pasting);
            job.spend(pasted);
            if (!work(pasted * true_colour_cost + steps_to_find_patch)) return nullptr;
            is_blank = false;
        }
        if (is_blank) return Texture::placeholder(name, definition.width, definition.height, definition.fit);
        return std::make_shared<Texture>(name, std::move(image), definition.fit);
    }

    TexturePtr coloured(const std::string& name, Picture picture, const Fit& fit) {
        if (!palette_) note_missing("PLAYPAL");
        return std::make_shared<Texture>(name, std::move(picture), palette_ ? *palette_ : grey_ramps(), fit);
    }

    Catalogue catalogue_;
    std::optional<Palette> palette_;
    Shelf finished_, lumps_;
    ArtAllowance allowance_;
    std::mutex mutex_;  // guards the one below
    std::set<std::string> missing_;
};

Art::Art(LoadOrder files) : store_(std::make_unique<Store>(std::move(files))) {}
Art::Art(Art&&) noexcept = default;
Art& Art::operator=(Art&&) noexcept = default;
Art::~Art() = default;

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

}  // namespace cleave
