#include "game/maps/info_lumps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "archive/text_lump.hpp"
#include "game/maps/titles.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::inline game {
namespace {

// Each map copies the defaults' names.
constexpr std::size_t max_info_name_size = 256;
constexpr std::size_t max_editor_numbers = 1 << 16;
constexpr std::size_t max_copied_boss_actions = 1 << 16;  // from the defaults to all the maps

// In Hexen's style `next 5` means the map that has `warptrans 5`. Until all are read, such a name starts with this.
constexpr char warp_sign = '&';

// With no `=` to show it, a value such as SKY1 could be taken for a key.
constexpr std::array<std::string_view, 24> keys_with_a_name = {
    "SKY1",    "SKY2",    "SKYBOX",     "NEXT",          "SECRETNEXT",    "SECRET",   "LEVELNUM",   "WARPTRANS",
    "CLUSTER", "MUSIC",   "INTERMUSIC", "TITLEPATCH",    "EXITPIC",       "ENTERPIC", "FADETABLE",  "TRANSLATOR",
    "SNDSEQ",  "SNDINFO", "F1",         "BORDERTEXTURE", "MAPBACKGROUND", "GRAVITY",  "AIRCONTROL", "SPECIALACTION"};

// Outside a map's definition, these may change the route of any map. A hub keeps the keys from map to map.
constexpr std::array<std::string_view, 7> keys_for_every_route = {
    "EVENTHANDLERS", "ADDEVENTHANDLERS", "PLAYERCLASSES", "ADDPLAYERCLASSES", "TRANSLATOR", "HUB", "REPLACEACTOR"};

// In the old syntax only these show where a map's keys end.
constexpr std::array<std::string_view, 4> other_info_headings = {"CLUSTERDEF", "SKILL", "CLEAREPISODES", "CLEARSKILLS"};

// What ZDoom takes in place of the next map, beside the words that start with ENDGAME.
constexpr std::array<std::string_view, 9> info_endings = {"ENDPIC",       "ENDBUNNY", "ENDCAST",
                                                          "ENDDEMON",     "ENDCHESS", "ENDUNDERWATER",
                                                          "ENDBUYSTRIFE", "ENDTITLE", "ENDSEQUENCE"};

bool is_one_of_words(const Token& word, std::span<const std::string_view> keywords) {
    return std::ranges::any_of(keywords, [&](std::string_view keyword) { return word.is(keyword); });
}

std::string info_name(std::string_view word) {
    return upper_case(word.substr(0, max_info_name_size));
}

bool is_info_ending(const std::string& name) {
    return name.starts_with("ENDGAME") || std::ranges::find(info_endings, name) != info_endings.end();
}

bool is_map_number(const Token& word) {
    return !word.text.empty() && std::ranges::all_of(word.text, is_digit);
}

std::optional<int> small_number(const Token& word) {
    constexpr double largest = 1e9;
    const std::optional<double> value = word.number();
    return value && std::abs(*value) <= largest ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::string map_of_number(const Token& word) {
    return fmt::format("MAP{:02}", small_number(word).value_or(0));
}

// A flag is set by its bare name, and cleared by `= 0`.
void set_map_rule(MapRules& rules, const Token& key, bool is_on) {
    if (key.is("LAXMONSTERACTIVATION")) rules.lax_monsters = is_on;
    if (key.is("STRICTMONSTERACTIVATION")) rules.lax_monsters = false;
    if (key.is("TRANSLATOR")) rules.has_translator = true;
    if (key.is("USEPLAYERSTARTZ")) rules.uses_start_height = is_on;
    if (key.is("FORCEWORLDPANNING")) rules.forces_world_panning = is_on;
    if (key.is("CLIPMIDTEXTURES")) rules.clips_middles = is_on;
    if (key.is("WRAPMIDTEXTURES")) rules.wraps_middles = is_on;
    if (key.is("EVENLIGHTING")) rules.contrast = FakeContrast::even;
    // Even lighting leaves nothing to smooth.
    if (key.is("SMOOTHLIGHTING") && rules.contrast != FakeContrast::even)
        rules.contrast = is_on ? FakeContrast::smooth : FakeContrast::stepped;
}

// What lasts from one lump to the next.
struct InfoSoFar : InfoLumps {
    MapInfos::Entry game_defaults;
    // UMAPINFO's and EMAPINFO's, which change only what they mention of a MAPINFO that came before.
    std::map<std::string, MapInfos::Entry> amendments;
    std::map<int, std::string> by_warp_number;
    std::size_t copied_boss_actions = 0;
    // By whether it is UMAPINFO's, and by what is defined: a map, an episode or the defaults.
    std::map<std::pair<bool, std::string>, std::map<InfoReference::Kind, InfoReference>> references_by_heading;
};

// One reader serves Hexen's syntax, both of ZDoom's and UMAPINFO: a map's keys follow it, in braces or not, and with
// `=` or not.
class InfoReader {
public:
    InfoReader(const LoadOrder& files, const LoadOrder::Entry& lump, InfoSoFar& info)
        : tokens_(files, lump, Semicolon::token_in_braces),
          lump_(lump),
          info_(info),
          defaults_(info.game_defaults),
          is_universal_(lump.name() == "UMAPINFO"),
          is_new_syntax_(lump.name() == "ZMAPINFO") {}

    void read() {
        while (!tokens_.at_end()) {
            const Token word = tokens_.take();
            if (word.is("{")) {
                read_other_block();
            } else if (!read_heading(word)) {
                if (current_ == nullptr) note_key_for_every_route(word);
                if (current_ != nullptr) read_key(word);
                read_episode_key(word);
            }
        }
    }

private:
    bool read_heading(const Token& word) {
        if (word.is("MAP")) {
            read_map_heading();
            read_block();
        } else if (word.is("DEFAULTMAP") || word.is("ADDDEFAULTMAP") || word.is("GAMEDEFAULTS")) {
            end_definition();
            if (word.is("GAMEDEFAULTS")) info_.game_defaults = {};
            if (word.is("DEFAULTMAP")) defaults_ = info_.game_defaults;
            current_ = word.is("GAMEDEFAULTS") ? &info_.game_defaults : &defaults_;
            read_block();
        } else if (word.is("INCLUDE") || word.is("#INCLUDE")) {
            end_definition();
            // The engine starts each text afresh, even an included one.
            defaults_ = info_.game_defaults;
            tokens_.include_next();
        } else if (word.is("GAMEINFO")) {
            end_definition();
            read_game_info();
        } else if (word.is("DOOMEDNUMS")) {
            end_definition();
            read_editor_numbers();
        } else if (word.is("EPISODE")) {
            end_definition();
            read_episode();
        } else if (is_one_of_words(word, other_info_headings)) {
            end_definition();
        } else {
            return false;
        }
        return true;
    }

    void note_key_for_every_route(const Token& key) {
        if (is_one_of_words(key, keys_for_every_route)) info_.unknown_key = upper_case(key.text);
    }

    // That of a cluster, a skill or the like, from after its brace.
    void read_other_block() {
        while (!tokens_.at_end() && !tokens_.take_if("}")) {
            const Token word = tokens_.take();
            if (word.is("{")) tokens_.skip_block();
            note_key_for_every_route(word);
        }
    }

    void end_definition() {
        if (current_ == &info_.game_defaults) defaults_ = info_.game_defaults;
        current_ = nullptr;
        map_.clear();
        episode_.clear();
    }

    auto& references() {
        return info_.references_by_heading[{is_universal_, episode_.empty() ? map_ : "episode " + episode_}];
    }

    void refer(InfoReference::Kind kind, const std::string& name) {
        references()[kind] = {kind, name, map_, lump_.name(), lump_.file};
    }

    void read_episode() {
        episode_ = info_name(take_value().text);
        // One that starts so is a number for `warptrans`.
        if (!episode_.empty() && !episode_.starts_with(warp_sign)) refer(InfoReference::Kind::first_map, episode_);
        if (tokens_.take_if("TEASER")) take_value();
        if (!tokens_.take_if("{")) return;
        while (!tokens_.at_end() && !tokens_.take_if("}")) {
            const Token word = tokens_.take();
            if (word.is("{")) tokens_.skip_block();
            read_episode_key(word);
        }
        end_definition();
    }

    // With any of these the engine does without the episode.
    void read_episode_key(const Token& key) {
        if (!episode_.empty() && (key.is("OPTIONAL") || key.is("REMOVE") || key.is("EXTENDED"))) references().clear();
    }

    void limit_copies(MapPlay& defaults) {
        info_.copied_boss_actions += defaults.boss_actions.size();
        if (defaults.boss_actions.empty() || info_.copied_boss_actions <= max_copied_boss_actions) return;
        defaults.boss_actions.clear();
        defaults.unknown_key = "SPECIALACTION";
    }

    void read_map_heading() {
        end_definition();
        const Token name = tokens_.take();
        // Hexen gives its maps by number, and one such map sets the style of the rest.
        const bool is_numbered = is_map_number(name) && !is_new_syntax_;
        is_hexen_style_ = is_hexen_style_ || is_numbered;
        map_ = is_numbered ? map_of_number(name) : info_name(name.text);
        references().clear();
        refer(InfoReference::Kind::map, map_);
        if (is_universal_) {
            info_.in_umapinfo[map_] = {};
            current_ = &(info_.amendments[map_] = {});
            play() = {.lump = MapPlay::Lump::umapinfo};
        } else {
            info_.amendments.erase(map_);
            limit_copies(defaults_.play);
            current_ = &(info_.by_map[map_] = defaults_);
            current_->rules.is_numbered = is_hexen_style_;
            if (is_hexen_style_) current_->rules.contrast = FakeContrast::even;
        }
        const Token& next = tokens_.peek();
        if (tokens_.take_if("LOOKUP")) {
            current_->title = lookup_sign + tokens_.take().text;
        } else if (next.is_quoted || (!next.starts_line && !next.is("{"))) {
            current_->title = tokens_.take().text;
        }
    }

    // With no brace here the keys run on to the next heading.
    void read_block() {
        if (!tokens_.take_if("{")) return;
        is_new_syntax_ = true;
        while (!tokens_.at_end() && !tokens_.take_if("}")) {
            const Token word = tokens_.take();
            if (word.is("{")) {
                tokens_.skip_block();
            } else {
                read_key(word);
            }
        }
        end_definition();
    }

    void read_game_info() {
        if (!tokens_.take_if("{")) return;
        is_new_syntax_ = true;
        while (!tokens_.at_end() && !tokens_.take_if("}")) {
            const Token word = tokens_.take();
            if (word.is("{")) tokens_.skip_block();
            note_key_for_every_route(word);
            if (word.is("SKYFLATNAME") && tokens_.take_if("=")) info_.sky_flat = info_name(take_value().text);
        }
    }

    // `1234 = Name`, perhaps with a special and arguments.
    void read_editor_numbers() {
        if (!tokens_.take_if("{")) return;
        is_new_syntax_ = true;
        while (!tokens_.at_end() && !tokens_.take_if("}")) {
            const Token word = tokens_.take();
            if (zdoom::special_named(upper_case(word.text)) != 0) info_.unknown_key = "DOOMEDNUMS";
            const int number = small_number(word).value_or(0);
            if (number > 0 && info_.editor_numbers.size() < max_editor_numbers && tokens_.take_if("="))
                info_.editor_numbers[number] = take_value().text.substr(0, max_info_name_size);
        }
    }

    // Empty where it was left out.
    Token take_value() { return tokens_.peek().is("}") || tokens_.peek().is("{") ? Token{} : tokens_.take(); }

    MapPlay& play() {
        return is_universal_ && !map_.empty() ? info_.other_plays[{map_, MapPlay::Lump::umapinfo}] : current_->play;
    }

    // All a key's values, in capitals. The old syntax lets `specialaction` leave out its first comma.
    std::vector<std::string> take_values(const Token& key, const Token& first) {
        constexpr std::size_t max_values = 8;
        std::vector<std::string> values = {info_name(first.text)};
        if (key.is("SPECIALACTION") && !tokens_.peek().is(",")) values.push_back(info_name(take_value().text));
        while (tokens_.take_if(",")) {
            const Token value = take_value();
            if (values.size() < max_values) values.push_back(info_name(value.text));
        }
        return values;
    }

    void read_key(const Token& key) {
        if (!tokens_.take_if("=") && !is_one_of_words(key, keys_with_a_name)) {
            set_map_rule(current_->rules, key, true);
            // In the old syntax a flag of compatibility may have a number after it.
            std::vector<std::string> values;
            if (is_map_number(tokens_.peek())) values.push_back(info_name(tokens_.peek().text));
            if (!key.is_quoted) read_play_key(play(), info_name(key.text), values);
            return;
        }
        const Token value = take_value();
        read_play_key(play(), info_name(key.text), take_values(key, value));
        set_map_rule(current_->rules, key, value.number() != 0.0);
        if (key.is("SKY1") || key.is("SKYBOX") || key.is("SKYTEXTURE")) current_->sky = info_name(value.text);
        if (key.is("NEXT")) current_->next = exit_to(value);
        if (key.is("SECRETNEXT") || key.is("NEXTSECRET") || key.is("SECRET")) current_->secret_next = exit_to(value);
        note_reference(key, value);
        if (map_.empty()) return;
        if (key.is("LEVELNAME")) current_->title = value.text;
        if (is_universal_) info_.in_umapinfo[map_] = {"", current_->sky, current_->next, current_->secret_next};
        if (key.is("LEVELNUM")) info_.by_level_number[small_number(value).value_or(0)] = map_;
        if (key.is("WARPTRANS")) info_.by_warp_number[small_number(value).value_or(0)] = map_;
    }

    void note_reference(const Token& key, const Token& value) {
        using Kind = InfoReference::Kind;
        if (key.is("SKY1") || key.is("SKYBOX") || key.is("SKYTEXTURE")) refer(Kind::sky, current_->sky);
        if (key.is("MUSIC")) refer(Kind::song, info_name(value.text));
        if (key.is("NEXT") && !references().contains(Kind::next)) refer(Kind::next, current_->next);
        if (key.is("SECRETNEXT") || key.is("NEXTSECRET") || key.is("SECRET"))
            refer(Kind::secret_next, current_->secret_next);
        // In UMAPINFO an ending is a key, and overrules `next`.
        if (is_universal_ && is_info_ending(upper_case(key.text)) && !value.is("FALSE")) refer(Kind::next, "");
    }

    [[nodiscard]] std::string exit_to(const Token& value) const {
        if (!is_map_number(value)) return info_name(value.text);
        return is_hexen_style_ ? warp_sign + info_name(value.text) : map_of_number(value);
    }

    Tokens tokens_;
    const LoadOrder::Entry& lump_;
    InfoSoFar& info_;
    MapInfos::Entry defaults_;
    MapInfos::Entry* current_ = nullptr;
    std::string map_;      // empty while defaults are read
    std::string episode_;  // the first map of the one that is being read
    bool is_universal_, is_new_syntax_;
    bool is_hexen_style_ = false;
};

// The value's quotes are optional, and outside them `#`, `;` and `//` start a comment.
std::string_view eternity_value(std::string_view text) {
    text = without_blanks(text);
    text = without_blanks(text.substr(text.starts_with('=') ? 1 : 0));
    if (text.starts_with('"')) return text.substr(1, text.find('"', 1) - 1);
    return without_blanks(text.substr(0, std::min(text.find_first_of("#;"), text.find("//"))));
}

// In capitals. Flags have the same marks between them as in DEHACKED.
std::vector<std::string> eternity_words(std::string_view value) {
    std::string text = info_name(value);
    const auto is_between_words = [](char mark) {
        return std::string_view(",+|\t").find(mark) != std::string_view::npos;
    };
    std::ranges::replace_if(text, is_between_words, ' ');
    std::vector<std::string_view> words = split_list(text, ' ');
    std::erase(words, std::string_view());
    return {words.begin(), words.end()};
}

// `[MAP01]`, then lines of `key = value`.
void read_eternity_info(Bytes bytes, InfoSoFar& info) {
    const std::string text = decode_text(bytes.first(std::min(bytes.size(), max_text_lump_size)));
    std::string map;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (line.starts_with('[')) {
            map = info_name(without_blanks(line.substr(1, line.find(']') - 1)));
            info.amendments[map] = {};
            info.other_plays[{map, MapPlay::Lump::emapinfo}] = {.lump = MapPlay::Lump::emapinfo};
        } else if (!map.empty()) {
            const std::string key = upper_case(line.substr(0, line.find_first_of(" \t=")));
            const std::string_view value = eternity_value(line.substr(key.size()));
            MapInfos::Entry& entry = info.amendments[map];
            read_play_key(info.other_plays[{map, MapPlay::Lump::emapinfo}], key, eternity_words(value));
            // It is the automap's title, which has the slot.
            if (key == "LEVELNAME") entry.title = without_slot(value, map);
            if (key == "SKYNAME") entry.sky = info_name(value);
            if (key == "NEXTLEVEL") entry.next = info_name(value);
            if (key == "NEXTSECRET") entry.secret_next = info_name(value);
        }
    }
}

std::vector<LoadOrder::Entry> info_lumps_in_order(const LoadOrder& files) {
    const std::span<const LoadOrder::Entry> hiding = files.find_all("ZMAPINFO");
    std::vector<LoadOrder::Entry> lumps;
    for (const LumpName name : {"EMAPINFO", "UMAPINFO", "MAPINFO", "ZMAPINFO"}) {
        for (const LoadOrder::Entry& lump : files.find_all(name)) {
            if (name != "MAPINFO" || !std::ranges::binary_search(hiding, lump.file, {}, &LoadOrder::Entry::file))
                lumps.push_back(lump);
        }
    }
    std::ranges::stable_sort(lumps, {}, &LoadOrder::Entry::file);
    return lumps;
}

void apply_amendments(InfoSoFar& info) {
    for (const auto& [map, amendment] : info.amendments) {
        MapInfo& entry = info.by_map.try_emplace(map, info.game_defaults).first->second;
        for (const auto field : {&MapInfo::title, &MapInfo::sky, &MapInfo::next, &MapInfo::secret_next}) {
            if (!(amendment.*field).empty()) entry.*field = amendment.*field;
        }
    }
}

void resolve_warp_number(const InfoSoFar& info, std::string& name) {
    if (!name.starts_with(warp_sign)) return;
    // ZDoom's own spelling is &wt@02.
    const std::size_t at_sign = name.find('@');
    const Token number{name.substr(at_sign == std::string::npos ? 1 : at_sign + 1)};
    const auto found = info.by_warp_number.find(small_number(number).value_or(0));
    name = found != info.by_warp_number.end() ? found->second : map_of_number(number);
}

void list_references(InfoSoFar& info) {
    using Kind = InfoReference::Kind;
    for (auto& [heading, references] : info.references_by_heading) {
        for (auto& [kind, reference] : references) {
            const bool is_exit = kind == Kind::next || kind == Kind::secret_next;
            if (is_exit) resolve_warp_number(info, reference.name);
            if (!reference.name.empty() && !(is_exit && is_info_ending(reference.name)))
                info.references.push_back(std::move(reference));
        }
    }
}

}  // namespace

InfoLumps read_info_lumps(const LoadOrder& files) {
    InfoSoFar info;
    for (const LoadOrder::Entry& lump : info_lumps_in_order(files)) {
        if (lump.name() == "EMAPINFO") {
            read_eternity_info(lump.bytes(), info);
        } else {
            InfoReader(files, lump, info).read();
        }
    }
    apply_amendments(info);
    for (auto& [map, entry] : info.by_map) {
        resolve_warp_number(info, entry.next);
        resolve_warp_number(info, entry.secret_next);
    }
    list_references(info);
    return std::move(static_cast<InfoLumps&>(info));
}

}  // namespace cleave::detail::inline game
