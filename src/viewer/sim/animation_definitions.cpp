#include "viewer/sim/animation_definitions.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "archive/text_lump.hpp"
#include "art/lumps/animation_lumps.hpp"
#include "art/lumps/binary_definitions.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr TextureKind on_flat = TextureKind::flat, on_wall = TextureKind::wall;

std::int64_t whole_tics(double tics) {
    return tics >= 1 ? static_cast<std::int64_t>(std::min(tics, 1e9)) : 1;
}

// Each file's pictures of one kind, in the order in which a range runs through them.
class TextureOrder {
public:
    void add(std::size_t file, LumpName name) {
        FileOrder& list = by_file_[file];
        list.places.try_emplace(name.key(), list.names.size());
        list.names.push_back(name);
    }

    // From the last file that has both ends, so that a file may replace single frames or lengthen a cycle.
    [[nodiscard]] std::span<const LumpName> between(LumpName first, LumpName last) const {
        for (const auto& [file, list] : by_file_) {
            const auto from = list.places.find(first.key()), to = list.places.find(last.key());
            if (from == list.places.end() || to == list.places.end() || from->second > to->second) continue;
            return std::span(list.names).subspan(from->second, to->second - from->second + 1);
        }
        return {};
    }

    [[nodiscard]] std::optional<LumpName> after(LumpName name, std::size_t steps) const {
        for (const auto& [file, list] : by_file_) {
            const auto from = list.places.find(name.key());
            if (from != list.places.end() && steps < list.names.size() - from->second)
                return list.names[from->second + steps];
        }
        return std::nullopt;
    }

private:
    struct FileOrder {
        std::vector<LumpName> names;
        std::unordered_map<std::uint64_t, std::size_t> places;
    };
    std::map<std::size_t, FileOrder, std::greater<>> by_file_;
};

void add_lumps(TextureOrder& order, const LoadOrder& files, Namespace space) {
    std::vector<const LoadOrder::Entry*> lumps;
    for (const LoadOrder::Entry* last : files.all_in(space)) {
        for (const LoadOrder::Entry& each : files.find_all(last->name(), space)) lumps.push_back(&each);
    }
    // A file's lumps lie in one array, in the order of its directory.
    std::ranges::sort(lumps, {}, &LoadOrder::Entry::identity);
    for (const LoadOrder::Entry* lump : lumps) order.add(lump->file, lump->name());
}

class AnimationReader {
public:
    explicit AnimationReader(const Art& art) : art_(art), files_(art.files()) {
        for (const LumpName lump : {"TEXTURE1", "TEXTURE2"}) {
            for (const LoadOrder::Entry& entry : files_.find_all(lump)) {
                for (const LumpName name : defined_names(entry.bytes())) walls_.add(entry.file, name);
            }
        }
        add_lumps(flats_, files_, Namespace::flats);
        add_lumps(walls_, files_, Namespace::textures);
        add_lumps(flats_, files_, Namespace::textures);
    }

    void add_built_in(std::span<const AnimationRange> cycles) {
        for (const AnimationRange& each : cycles) add_range(each.kind, each.first, each.last, each.tics);
    }

    void add_built_in(const Switches& switches, const std::vector<std::string>& walls) {
        for (const std::string& name : walls) {
            if (const std::optional<std::string> other = switches.other_face(name)) add_switch(name, *other);
        }
    }

    void read_animated(Bytes lump) {
        for (const AnimationRange& each : read_animated_lump(lump))
            add_range(each.kind, each.first, each.last, whole_tics(each.tics));
    }

    void read_switches(Bytes lump) {
        for (const SwitchPair& pair : read_switches_lump(lump)) add_switch(pair.off, pair.on);
    }

    void read_animdefs(const LoadOrder::Entry& lump) {
        for (Tokens tokens(files_, lump); !tokens.at_end();) {
            const Token word = tokens.take();
            if (word.is("FLAT") || word.is("TEXTURE")) read_cycle(tokens, word.is("FLAT") ? on_flat : on_wall);
            if (word.is("SWITCH")) read_switch(tokens);
            if (word.is("WARP") || word.is("WARP2")) tokens.take();  // "flat" or "texture"
        }
    }

    AnimationDefinitions take() { return std::move(found_); }

private:
    [[nodiscard]] const TextureOrder& order(TextureKind kind) const { return kind == on_flat ? flats_ : walls_; }

    // Each of the first `entry_count` frames starts the cycle at its own position.
    void add_cycle(TextureKind kind, std::vector<AnimationFrame> frames, std::size_t entry_count) {
        auto& places = kind == on_flat ? found_.flats : found_.walls;
        for (std::size_t at = 0; at < entry_count; ++at) places[frames[at].name] = {found_.cycles.size(), at};
        frames_left_ -= std::min(frames_left_, frames.size());
        found_.cycles.push_back(std::move(frames));
    }

    // Textures that TEXTURES defines, or that lie in different files, have no common order: count the last letter up.
    [[nodiscard]] std::vector<AnimationFrame> by_last_letter(std::string name, const std::string& last,
                                                             std::int64_t tics) const {
        std::vector<AnimationFrame> frames;
        if (name.empty() || name.size() != last.size() || !last.starts_with(name.substr(0, name.size() - 1))) return {};
        for (int letter = static_cast<unsigned char>(name.back()); letter <= static_cast<unsigned char>(last.back());
             ++letter) {
            name.back() = static_cast<char>(letter);
            if (!art_.has_picture(name)) return {};
            frames.push_back({name, tics});
        }
        return frames;
    }

    void add_range(TextureKind kind, const std::string& first, const std::string& last, std::int64_t tics,
                   bool oscillates = false) {
        const bool are_short = std::max(first.size(), last.size()) <= sizeof(RawName);
        const auto names =
            are_short ? order(kind).between(LumpName(first), LumpName(last)) : std::span<const LumpName>();
        if (names.size() >= frames_left_) return;
        std::vector<AnimationFrame> frames;
        for (const LumpName name : names) frames.push_back({name.text(), tics});
        if (frames.empty()) frames = by_last_letter(first, last, tics);
        const std::size_t count = frames.size();
        if (count < 2) return;
        for (std::size_t at = count - 2; oscillates && at > 0; --at) frames.push_back(frames[at]);
        add_cycle(kind, std::move(frames), count);
    }

    void add_switch(const std::string& off, const std::string& on) {
        if (!art_.has_picture(off) || !art_.has_picture(on)) return;
        found_.switches[off] = on;
        found_.switches[on] = off;
    }

    // A random time is taken at its mean, so that a frame follows from the tic alone.
    static std::int64_t read_tics(Tokens& tokens) {
        if (tokens.take_if("TICS")) return whole_tics(tokens.take_number().value_or(1));
        if (!tokens.take_if("RAND")) return 1;
        const double least = tokens.take_number().value_or(1);
        return whole_tics((least + tokens.take_number().value_or(least)) / 2);
    }

    // By name, or by a number that counts from 1 at `base`.
    [[nodiscard]] std::string read_picture(Tokens& tokens, TextureKind kind, const std::string& base) const {
        const Token token = tokens.take();
        const std::optional<double> place = token.is_quoted ? std::nullopt : token.number();
        if (!place) return upper_case(token.text);
        const auto name = order(kind).after(LumpName(base), static_cast<std::size_t>(whole_tics(*place) - 1));
        return name ? name->text() : std::string();
    }

    void read_cycle(Tokens& tokens, TextureKind kind) {
        tokens.take_if("OPTIONAL");
        const std::string base = upper_case(tokens.take().text);
        std::vector<AnimationFrame> frames;
        bool oscillates = false;
        std::optional<AnimationFrame> range;
        for (;;) {
            if (tokens.take_if("PIC")) {
                frames.push_back({read_picture(tokens, kind, base), read_tics(tokens)});
            } else if (tokens.take_if("RANGE")) {
                range = AnimationFrame{read_picture(tokens, kind, base), read_tics(tokens)};
            } else if (tokens.take_if("OSCILLATE")) {
                oscillates = true;
            } else if (!tokens.take_if("ALLOWDECALS") && !tokens.take_if("RANDOM")) {
                break;
            }
        }
        if (range) return add_range(kind, base, range->name, range->tics, oscillates);
        std::erase_if(frames, [&](const AnimationFrame& frame) { return !art_.has_picture(frame.name); });
        if (frames.empty() || frames.size() >= frames_left_) return;
        for (std::size_t at = frames.size() - 1; oscillates && at > 1; --at) frames.push_back(frames[at - 1]);
        (kind == on_flat ? found_.flats : found_.walls)[base] = {found_.cycles.size(), 0};
        add_cycle(kind, std::move(frames), 0);
    }

    // Of a switch that turns through several pictures, only the last is kept.
    void read_switch(Tokens& tokens) {
        for (const char* game : {"DOOM", "HERETIC", "HEXEN", "STRIFE", "ANY"}) {
            if (tokens.take_if(game)) tokens.take_number();
        }
        const std::string off = upper_case(tokens.take().text);
        std::string on;
        for (bool is_on = false;;) {
            if (tokens.peek().is("ON") || tokens.peek().is("OFF")) {
                is_on = tokens.take().is("ON");
            } else if (tokens.take_if("PIC")) {
                const std::string picture = upper_case(tokens.take().text);
                read_tics(tokens);
                if (is_on) on = picture;
            } else if (tokens.take_if("SOUND")) {
                tokens.take();
            } else if (!tokens.take_if("QUEST")) {
                return add_switch(off, on);
            }
        }
    }

    const Art& art_;
    const LoadOrder& files_;
    TextureOrder walls_, flats_;
    AnimationDefinitions found_;
    std::size_t frames_left_ = max_animation_frames;
};

}  // namespace

AnimationDefinitions read_animations(const Art& art, const Definitions& definitions,
                                     const std::vector<std::string>& walls) {
    AnimationReader reader(art);
    if (const LoadOrder::Entry* lump = art.files().find("ANIMATED")) {
        reader.read_animated(lump->bytes());
    } else {
        reader.add_built_in(definitions.animations);
    }
    if (const LoadOrder::Entry* lump = art.files().find("SWITCHES")) {
        reader.read_switches(lump->bytes());
    } else {
        reader.add_built_in(definitions.switches, walls);
    }
    for (const LoadOrder::Entry& lump : art.files().find_all("ANIMDEFS")) reader.read_animdefs(lump);
    return reader.take();
}

}  // namespace cleave::detail::inline viewer
