#include "art/art.hpp"

#include <map>
#include <mutex>
#include <set>

#include "art/definitions.hpp"
#include "art/flat.hpp"
#include "art/patch.hpp"

namespace cleave {
namespace {

enum class Kind : std::uint8_t { wall, flat, absent };

// A longer name must not be taken for the lump that has its first eight letters.
std::optional<LumpName> as_lump_name(std::string_view name) {
    if (name.size() > sizeof(RawName)) return std::nullopt;
    return LumpName(name);
}

std::optional<Palette> read_palette(const LoadOrder& files) {
    const Lump* lump = files.find("PLAYPAL");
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

}  // namespace

class Art::Store {
public:
    explicit Store(LoadOrder files)
        : files_(std::move(files)), definitions_(read_definitions(files_)), palette_(read_palette(files_)) {}

    [[nodiscard]] const Definition* definition(std::string_view name) const {
        const std::optional<LumpName> lump_name = as_lump_name(name);
        const auto found = lump_name ? definitions_.find(lump_name->key()) : definitions_.end();
        return found == definitions_.end() ? nullptr : &found->second;
    }

    TexturePtr get(std::string_view any_case, Kind wanted) {
        const std::string name = upper_case(any_case);
        const Kind kind = kind_of(name, wanted);
        Slot& slot = slot_for(kind, name);
        // Outside the lock, so that threads make different textures at once.
        std::call_once(slot.made, [&] { slot.texture = make(kind, name); });
        return slot.texture;
    }

    std::vector<std::string> missing() {
        const std::scoped_lock lock(mutex_);
        return {missing_.begin(), missing_.end()};
    }

private:
    struct Slot {
        std::once_flag made;
        TexturePtr texture;
    };

    [[nodiscard]] const Lump* flat_lump(std::string_view name) const {
        const std::optional<LumpName> lump_name = as_lump_name(name);
        return lump_name ? files_.find(*lump_name, Namespace::flats) : nullptr;
    }

    // The engine finds a patch wherever it lies, and some textures are made of sprites.
    [[nodiscard]] Bytes patch_bytes(LumpName name) const {
        for (const Namespace space : {Namespace::global, Namespace::sprites, Namespace::flats}) {
            if (const Lump* lump = files_.find(name, space)) return lump->bytes();
        }
        return {};
    }

    [[nodiscard]] Kind kind_of(std::string_view name, Kind wanted) const {
        const bool is_wall = definition(name) != nullptr;
        const bool is_flat = flat_lump(name) != nullptr;
        if (is_wall && is_flat) return wanted;
        if (is_wall) return Kind::wall;
        return is_flat ? Kind::flat : Kind::absent;
    }

    Slot& slot_for(Kind kind, const std::string& name) {
        const std::scoped_lock lock(mutex_);
        return slots_[{kind, name}];
    }

    void note_missing(std::string name) {
        const std::scoped_lock lock(mutex_);
        missing_.insert(std::move(name));
    }

    TexturePtr make(Kind kind, const std::string& name) {
        if (kind == Kind::wall) return compose(name, *definition(name));
        if (kind == Kind::flat) {
            if (std::optional<Picture> flat = read_flat(flat_lump(name)->bytes()))
                return coloured(name, std::move(*flat));
        }
        note_missing(name);
        return Texture::placeholder(name);
    }

    TexturePtr compose(const std::string& name, const Definition& definition) {
        Canvas canvas(definition.width, definition.height);
        bool is_whole = true;
        for (std::size_t index = 0; index < definition.patch_count(); ++index) {
            const Placement at = definition.placement(index);
            if (at.patch && canvas.paste(patch_bytes(*at.patch), at.left, at.top)) continue;
            is_whole = false;
            note_missing(at.patch ? "patch " + at.patch->text() : "a patch of " + name);
        }
        if (!is_whole && canvas.is_blank()) return Texture::placeholder(name, definition.width, definition.height);
        return coloured(name, canvas.picture());
    }

    TexturePtr coloured(const std::string& name, Picture picture) {
        if (!palette_) note_missing("PLAYPAL");
        return std::make_shared<Texture>(name, std::move(picture), palette_ ? *palette_ : grey_ramps());
    }

    LoadOrder files_;
    Definitions definitions_;
    std::optional<Palette> palette_;

    std::mutex mutex_;  // guards the two below
    std::map<std::pair<Kind, std::string>, Slot> slots_;
    std::set<std::string> missing_;
};

Art::Art(LoadOrder files) : store_(std::make_unique<Store>(std::move(files))) {}
Art::Art(Art&&) noexcept = default;
Art& Art::operator=(Art&&) noexcept = default;
Art::~Art() = default;

TexturePtr Art::wall(std::string_view name) const {
    return store_->get(name, Kind::wall);
}

TexturePtr Art::flat(std::string_view name) const {
    return store_->get(name, Kind::flat);
}

bool Art::has_wall(std::string_view name) const {
    return store_->definition(name) != nullptr;
}

bool Art::is_null_texture(std::string_view name) const {
    const Definition* definition = store_->definition(name);
    return definition != nullptr && definition->is_null;
}

std::vector<std::string> Art::missing() const {
    return store_->missing();
}

}  // namespace cleave
