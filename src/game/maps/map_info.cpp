#include "game/maps/map_info.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {
namespace {

using ByMap = std::map<std::string, MapInfos::Entry>;

// A title that starts with this is a key of LANGUAGE.
constexpr char lookup_sign = '$';

bool is_map_number(const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
}

// Hexen gives its maps by number.
std::string map_named(const std::string& word) {
    return is_map_number(word) ? fmt::format("MAP{:0>2}", word) : upper_case(word);
}

// One reader serves every syntax: a map's properties follow it, in braces or not, and with `=` or not.
class InfoReader {
public:
    InfoReader(Tokens tokens, ByMap& maps) : tokens_(std::move(tokens)), maps_(maps) {}

    void read() {
        while (!tokens_.at_end()) {
            const Token word = tokens_.take();
            if (word.is("{")) {
                is_in_braces_ = current_ != nullptr;
                if (!is_in_braces_) tokens_.skip_block();
            } else if (word.is("}")) {
                current_ = nullptr;
                is_in_braces_ = false;
            } else if (is_in_braces_ || !read_heading(word)) {
                read_property(word);
            }
        }
    }

private:
    bool read_heading(const Token& word) {
        if (word.is("MAP")) {
            read_map_heading();
        } else if (word.is("DEFAULTMAP") || word.is("ADDDEFAULTMAP") || word.is("GAMEDEFAULTS")) {
            if (word.is("DEFAULTMAP")) defaults_ = game_defaults_;
            current_ = word.is("GAMEDEFAULTS") ? &game_defaults_ : &defaults_;
        } else if (word.is("INCLUDE") || word.is("#INCLUDE")) {
            tokens_.include_next();
        } else {
            return false;
        }
        return true;
    }

    void read_map_heading() {
        const std::string name = tokens_.take().text;
        current_ = &maps_[map_named(name)];
        const MapRules &own = defaults_.rules, &games = game_defaults_.rules;
        current_->rules = {.lax_monsters = own.lax_monsters ? own.lax_monsters : games.lax_monsters,
                           .is_numbered = is_map_number(name),
                           .has_translator = own.has_translator || games.has_translator,
                           .uses_start_height = own.uses_start_height || games.uses_start_height};
        if (const std::string& sky = defaults_.sky.empty() ? game_defaults_.sky : defaults_.sky; !sky.empty())
            current_->sky = sky;
        const Token& next = tokens_.peek();
        if (tokens_.take_if("LOOKUP")) {
            current_->title = lookup_sign + tokens_.take().text;
        } else if (next.is_quoted || (!next.starts_line && !next.is("{"))) {
            current_->title = tokens_.take().text;
        }
    }

    void read_property(const Token& word) {
        if (current_ == nullptr) return;
        const bool is_sky = word.is("SKY1") || word.is("SKYTEXTURE");
        // SKY1 is also a texture's name, so it is a key only where a key can stand.
        const bool is_key = tokens_.take_if("=") || word.starts_line;
        if (word.is("LAXMONSTERACTIVATION")) current_->rules.lax_monsters = true;
        if (word.is("STRICTMONSTERACTIVATION")) current_->rules.lax_monsters = false;
        if (word.is("TRANSLATOR")) current_->rules.has_translator = true;
        if (word.is("USEPLAYERSTARTZ")) current_->rules.uses_start_height = true;
        if (is_key && is_sky) current_->sky = upper_case(tokens_.take().text);
        if (is_key && word.is("LEVELNAME")) current_->title = tokens_.take().text;
        if (is_key && word.is("NEXT")) current_->next = map_named(tokens_.take().text);
        if (is_key && (word.is("SECRETNEXT") || word.is("NEXTSECRET"))) {
            current_->secret_next = map_named(tokens_.take().text);
        }
    }

    Tokens tokens_;
    ByMap& maps_;
    MapInfos::Entry defaults_, game_defaults_;
    MapInfos::Entry* current_ = nullptr;
    bool is_in_braces_ = false;
};

std::vector<LoadOrder::Entry> info_lumps(const LoadOrder& files) {
    const std::span<const LoadOrder::Entry> hiding = files.find_all("ZMAPINFO");
    std::vector<LoadOrder::Entry> lumps;
    for (const LumpName name : {"UMAPINFO", "MAPINFO", "ZMAPINFO"}) {
        for (const LoadOrder::Entry& lump : files.find_all(name)) {
            if (name != "MAPINFO" || !std::ranges::binary_search(hiding, lump.file, {}, &LoadOrder::Entry::file))
                lumps.push_back(lump);
        }
    }
    std::ranges::stable_sort(lumps, {}, &LoadOrder::Entry::file);
    return lumps;
}

// `[enu default]`, then lines of `KEY = "text" "more";`.
void read_english(Tokens tokens, std::map<std::string, std::string>& strings) {
    bool is_english = false;
    while (!tokens.at_end()) {
        const Token word = tokens.take();
        const std::string key = upper_case(word.text);
        if (tokens.take_if("=")) {
            std::string text;
            while (tokens.peek().is_quoted) text += tokens.take().text;
            if (is_english) strings[key] = std::move(text);
        } else if (!word.is_quoted) {
            if (key.starts_with('[')) is_english = false;
            std::string code = key;
            std::erase_if(code, [](char letter) { return letter == '[' || letter == ']'; });
            is_english = is_english || code == "EN" || code == "ENU" || code == "DEFAULT";
        }
    }
}

void look_up_titles(const LoadOrder& files, ByMap& maps) {
    const auto is_key = [](const ByMap::value_type& map) { return map.second.title.starts_with(lookup_sign); };
    if (std::ranges::none_of(maps, is_key)) return;
    std::map<std::string, std::string> strings;
    for (const LoadOrder::Entry& lump : files.find_all("LANGUAGE"))
        read_english(Tokens(files, lump, Semicolon::token), strings);
    for (auto& map : maps) {
        if (is_key(map)) map.second.title = strings[upper_case(map.second.title.substr(1))];
    }
}

}  // namespace

MapInfos::MapInfos(const LoadOrder& files) {
    for (const LoadOrder::Entry& lump : info_lumps(files)) InfoReader(Tokens(files, lump), by_map_).read();
    look_up_titles(files, by_map_);
}

MapInfo MapInfos::of(std::string_view map) const {
    const auto found = by_map_.find(upper_case(map));
    return found == by_map_.end() ? MapInfo{} : MapInfo(found->second);
}

MapRules MapInfos::rules_of(std::string_view map) const {
    const auto found = by_map_.find(upper_case(map));
    return found == by_map_.end() ? MapRules{} : found->second.rules;
}

}  // namespace cleave::detail::inline game
