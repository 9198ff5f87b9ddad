#include "art/load/texture_lookup.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "art/load/compositing_rule.hpp"
#include "art/lumps/picture_lumps.hpp"

namespace cleave::detail::inline art {
namespace {

// A file's lumps and TEXTURE1 come before its TEXTURES.
std::size_t order_in_file(const ArtSource& source) {
    return source.text != nullptr ? source.text->order : 0;
}

void keep_later(ArtSource& best, const ArtSource& candidate) {
    const auto rank = [](const ArtSource& source) {
        return std::tuple(source.file, source.use, order_in_file(source));
    };
    if (candidate && (!best || rank(candidate) > rank(best))) best = candidate;
}

ArtSource source_of(const LoadOrder::Entry* lump, TextureUse use) {
    if (lump == nullptr) return {};
    return {.lump = lump, .is_flat = use == TextureUse::flat, .file = lump->file, .use = use};
}

bool is_surface(TextureUse use) {
    return use == TextureUse::wall || use == TextureUse::flat;
}

bool applies_to(const Remap& remap, const ArtSource& original) {
    const bool is_of_its_kind =
        !remap.use || remap.use == original.use || (is_surface(*remap.use) && original.use == TextureUse::surface);
    return is_of_its_kind && std::pair(remap.file, remap.order) > std::pair(original.file, order_in_file(original));
}

}  // namespace

const void* ArtSource::identity() const {
    if (lump != nullptr) return lump->identity();
    return binary != nullptr ? static_cast<const void*>(binary) : text;
}

TextureLookup::TextureLookup(LoadOrder files)
    : files_(std::move(files)),
      binary_(read_binary_definitions(files_, compositing_for(files_, MapFormat::doom))),
      text_(read_text_definitions(files_)) {}

TextureLookup::TextureLookup(LoadOrder files, Loading loading) : files_(std::move(files)) {
    engines_.emplace_back(files_.sources(), loading);
    if (loading == Loading::file && files_.sources().size() > 1)
        engines_.emplace_back(files_.sources(), Loading::merge);
    binary_ = first_definitions(engines_.front().texture_lists());
}

ArtSource TextureLookup::engine_lump(LumpName name, TextureUse use) const {
    for (const EngineLumps& lumps : engines_) {
        const LoadOrder::Entry* lump = use == TextureUse::flat ? lumps.flat(name) : lumps.patch(name);
        if (lump != nullptr) return source_of(lump, use);
    }
    return {};
}

ArtSource TextureLookup::lump_for(const std::string& name, TextureUse use) const {
    if (!fits_lump(name) || use == TextureUse::wall) return {};
    if (!is_zdooms() && use == TextureUse::surface) return {};
    if (!is_zdooms() && (use == TextureUse::patch || use == TextureUse::flat)) return engine_lump(LumpName(name), use);
    if (use == TextureUse::patch) return source_of(find_wall_patch(files_, name), use);
    if (use == TextureUse::graphic) return source_of(find_graphic(files_, name), use);
    if (use == TextureUse::sprite) return source_of(files_.find(LumpName(name), Namespace::sprites), use);
    return source_of(files_.find(LumpName(name), use == TextureUse::flat ? Namespace::flats : Namespace::textures),
                     use);
}

ArtSource TextureLookup::lump_at_path(const std::string& path) const {
    const bool has_folder = is_zdooms() && path.find_first_of("/\\") != std::string::npos;
    ArtSource source = source_of(has_folder ? files_.find_path(path) : nullptr, TextureUse::surface);
    source.is_flat = source && source.lump->member->top_folder() == "FLATS";
    return source;
}

ArtSource TextureLookup::hires_lump(const std::string& name) const {
    return source_of(is_zdooms() && fits_lump(name) ? files_.find(LumpName(name), Namespace::hires) : nullptr,
                     TextureUse::surface);
}

ArtSource TextureLookup::last_of(const Search& search, std::initializer_list<TextureUse> uses) const {
    const std::string& name = *search.name;
    const auto is_wanted = [&](TextureUse use) { return std::ranges::find(uses, use) != uses.end(); };
    ArtSource best;
    for (const TextureUse use : uses) keep_later(best, lump_for(name, use));
    if (search.takes_binary && is_wanted(TextureUse::wall) && fits_lump(name)) {
        if (const auto found = binary_.find(LumpName(name).key()); found != binary_.end())
            keep_later(best, {.binary = &found->second, .file = found->second.file, .use = TextureUse::wall});
    }
    const auto named = search.takes_text ? text_.textures.find(name) : text_.textures.end();
    if (named == text_.textures.end()) return best;
    for (const TextDefinition& text : named->second) {
        if (is_wanted(text.use) && std::ranges::find(search.open, &text) == search.open.end())
            keep_later(best, {.text = &text, .file = text.file, .use = text.use});
    }
    return best;
}

ArtSource TextureLookup::last_of_any(const Search& search, TextureUse preferred) const {
    using enum TextureUse;
    ArtSource best = is_surface(preferred) ? last_of(search, {preferred, surface}) : last_of(search, {preferred});
    if (best || !is_zdooms()) return best;
    best = last_of(search, {sprite, wall, flat, surface});
    // A WAD's loose lumps may be anything, such as a sound, so they are the last resort.
    if (const ArtSource in_folder = lump_for(*search.name, patch); in_folder && in_folder.lump->member != nullptr)
        keep_later(best, in_folder);
    if (!best) best = last_of(search, {graphic});
    if (!best) best = hires_lump(*search.name);
    return best ? best : lump_at_path(*search.name);
}

ArtSource TextureLookup::find_exactly(const std::string& name, TextureUse use) const {
    const ArtSource best = is_surface(use) ? last_of({&name}, {use, TextureUse::surface}) : last_of({&name}, {use});
    return best ? best : lump_at_path(name);
}

ArtSource TextureLookup::find(const std::string& name, TextureUse use) const {
    return last_of_any({&name}, use);
}

// A texture that names itself as a patch means the lump of that name. We let it be an earlier texture if there is none.
ArtSource TextureLookup::find_patch(const TextPatch& patch, OpenDefinitions open) const {
    const auto named = text_.textures.find(patch.name);
    const auto is_innermost = [&](const TextDefinition& text) { return !open.empty() && &text == open.back(); };
    if (named != text_.textures.end() && std::ranges::any_of(named->second, is_innermost)) {
        const Search lumps{.name = &patch.name, .takes_binary = false, .takes_text = false};
        if (const ArtSource lump = last_of_any(lumps, patch.use)) return lump;
    }
    return last_of_any({&patch.name, open}, patch.use);
}

// The engine finds a patch wherever it lies, and some textures are made of sprites.
ArtSource TextureLookup::find_patch(LumpName name, OpenDefinitions open) const {
    const std::string text = name.text();
    return last_of_any({.name = &text, .open = open, .takes_binary = false}, TextureUse::patch);
}

ArtSource TextureLookup::find_stand_in(const std::string& name, const ArtSource& original) const {
    if (!original) return {};
    ArtSource best = hires_lump(name);
    if (best.file < original.file || best.identity() == original.identity()) best = {};
    const auto named = text_.remaps.find(name);
    if (named == text_.remaps.end()) return best;
    const auto last = std::find_if(named->second.rbegin(), named->second.rend(),
                                   [&](const Remap& remap) { return applies_to(remap, original); });
    // A file's hires/ comes after its TEXTURES.
    if (last == named->second.rend() || (best && best.file >= last->file)) return best;
    return source_of(last->picture, TextureUse::surface);
}

std::vector<std::string> TextureLookup::sprite_names() const {
    // By file, by order in TEXTURES, and by address, since a file keeps its lumps in one array.
    std::vector<std::tuple<std::size_t, std::size_t, std::uintptr_t, std::string>> ranked;
    for (const LoadOrder::Entry* lump : files_.all_in(Namespace::sprites))
        ranked.emplace_back(lump->file, 0, std::bit_cast<std::uintptr_t>(lump->identity()), lump->name().text());
    for (const auto& [name, definitions] : text_.textures) {
        for (const TextDefinition& text : definitions) {
            if (text.use == TextureUse::sprite) ranked.emplace_back(text.file, text.order, 0, name);
        }
    }
    std::ranges::sort(ranked);
    std::vector<std::string> names;
    names.reserve(ranked.size());
    for (auto& sprite : ranked) names.push_back(std::move(std::get<std::string>(sprite)));
    return names;
}

const SpriteFrames& TextureLookup::sprite_frames() const {
    return frames_.get([this] { return SpriteFrames(sprite_names()); });
}

}  // namespace cleave::detail::inline art
