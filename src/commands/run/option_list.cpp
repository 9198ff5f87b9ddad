#include "commands/run/option_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "commands/run/option_values.hpp"
#include "game/game.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline commands {
namespace {

using Type = Option::Type;

double number_in_range(std::string_view text, std::string_view unit, double least, double most) {
    const std::string_view digits = text.substr(0, text.size() - (unit == "MM" && text.ends_with("mm") ? 2 : 0));
    const double value = parse_numbers(digits, 1, "a number")[0];
    if (value < least || value > most) throw Error(fmt::format("{} is not from {} to {}", text, least, most));
    return value;
}

template <class Value>
Option number_option(std::string_view name, std::string_view unit, Value& value, double least, double most,
                     std::string_view help) {
    return {.name = name,
            .type = Option::Type::number,
            .help = help,
            .placeholder = unit,
            .least = least,
            .most = most,
            .set = [=, &value](std::string_view text) { value = number_in_range(text, unit, least, most); }};
}

}  // namespace

Option& OptionList::add(Option option) {
    option.group = group_;
    option.set = [name = option.name, set = std::move(option.set)](std::string_view text) {
        try {
            set(text);
        } catch (const Error& failure) {
            throw bad_option(name, failure.diagnostic().message);
        }
    };
    lists_.push_back(nullptr);
    return options_.emplace_back(std::move(option));
}

void OptionList::flag(std::string_view name, bool& value, std::string_view help, bool meaning) {
    const auto set = [&value, meaning](std::string_view text) {
        if (text != "true" && text != "false") throw Error(fmt::format("\"{}\" is not true or false", text));
        value = (text == "true") == meaning;
    };
    add({.name = name, .type = Type::flag, .help = help, .set = set, .get = [&value, meaning] {
             return std::string(value == meaning ? "true" : "false");
         }});
}

void OptionList::integer(std::string_view name, unsigned& value, unsigned least, unsigned most, std::string_view help) {
    const auto set = [&value, least, most](std::string_view text) {
        unsigned given = 0;
        const auto [stop, error] =
            std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), given);
        if (error != std::errc() || stop != text.data() + text.size() || given < least || given > most)
            throw Error(fmt::format("\"{}\" is not a whole number from {} to {}", text, least, most));
        value = given;
    };
    add({.name = name,
         .type = Type::integer,
         .help = help,
         .placeholder = "N",
         .least = static_cast<double>(least),
         .most = static_cast<double>(most),
         .initial = value >= least ? std::to_string(value) : "",
         .set = set,
         .get = [&value, least] { return value == 0 && least > 0 ? "" : std::to_string(value); }});
}

void OptionList::number(std::string_view name, std::string_view unit, double& value, double least, double most,
                        std::string_view help) {
    Option option = number_option(name, unit, value, least, most, help);
    option.get = [&value, least] { return value == 0 && least > 0 ? "" : fmt::to_string(value); };
    if (value >= least) option.initial = option.get();
    add(std::move(option));
}

void OptionList::number(std::string_view name, std::string_view unit, std::optional<double>& value, double least,
                        double most, std::string_view help) {
    Option option = number_option(name, unit, value, least, most, help);
    option.get = [&value] { return value ? fmt::to_string(*value) : ""; };
    option.initial = option.get();
    add(std::move(option));
}

Option& OptionList::parsed(std::string_view name, std::string_view placeholder, Set set, Get get,
                           std::string_view help) {
    std::string initial = get();
    return add({.name = name,
                .help = help,
                .placeholder = placeholder,
                .initial = std::move(initial),
                .set = std::move(set),
                .get = std::move(get)});
}

Option& OptionList::text(std::string_view name, std::string_view placeholder, std::string& value,
                         std::string_view help) {
    const auto set = [&value](std::string_view text) {
        // An unset shell variable must not pass for "use the default": for an output that may be the input itself.
        if (text.empty()) throw Error("the value is empty");
        value = text;
    };
    Option& option = parsed(
        name, placeholder, set, [&value] { return value; }, help);
    refuse_in_settings();
    return option;
}

void OptionList::mark_common(std::initializer_list<std::string_view> names) {
    for (Option& option : options_) option.is_common = option.is_common || std::ranges::count(names, option.name) > 0;
}

void OptionList::input_path(std::string_view name, std::string& value, std::string_view help) {
    text(name, "FILE", value, help);
    mark_input_path();
}

void OptionList::output(std::string_view placeholder, std::string& value, std::string_view help, bool is_required) {
    Option& option = text("output", placeholder, value, help);
    option.letter = 'o';
    option.is_required = is_required;
}

void OptionList::crop(std::optional<Area>& value, std::string_view help) {
    parsed(
        "crop", "X0,Y0,X1,Y1", [&value](std::string_view text) { value = parse_area(text); },
        [&value] {
            return value ? fmt::format("{},{},{},{}", value->from.x, value->from.y, value->to.x, value->to.y) : "";
        },
        help);
}

void OptionList::list(std::string_view name, std::string_view placeholder, std::vector<std::string>& values,
                      std::string_view help, Set take) {
    if (!take) take = [&values](std::string_view text) { values.emplace_back(text); };
    parsed(
        name, placeholder, std::move(take), [&values] { return fmt::to_string(fmt::join(values, ",")); }, help)
        .type = Type::list;
    lists_.back() = &values;
}

void OptionList::one_of(std::string_view name, std::vector<std::string_view> words,
                        std::function<void(std::size_t)> set, std::function<std::size_t()> get, std::string_view help,
                        Get other) {
    const auto choose = [words, set = std::move(set)](std::string_view text) {
        const auto found =
            std::ranges::find(words, upper_case(text), [](std::string_view word) { return upper_case(word); });
        if (found == words.end()) {
            const std::vector<std::string> known(words.begin(), words.end());
            throw Error(fmt::format("\"{}\" is not {}{}", text, alternatives(known), did_you_mean(text, known)));
        }
        set(static_cast<std::size_t>(found - words.begin()));
    };
    const auto word = [words, get = std::move(get), other = std::move(other)] {
        if (get() < words.size()) return std::string(words[get()]);
        return other ? other() : "";
    };
    Option& option = parsed(name, "", choose, word, help);
    option.type = Type::choice;
    option.choices = std::move(words);
}

std::vector<const Option*> OptionList::validate(const OptionList& defaults) {
    std::vector<const Option*> given;
    for (std::size_t index = 0; index < options_.size(); ++index) {
        const Option& option = options_[index];
        std::string value = option.get();
        if (option.is_required && value.empty()) throw bad_option(option.name, "must be given");
        if (value == defaults.options_[index].get()) continue;
        given.push_back(&option);
        // Zero stands for unset only where it is the default.
        if (value.empty() && (option.type == Type::integer || option.type == Type::number)) value = "0";
        for (const std::string& item :
             lists_[index] != nullptr ? std::exchange(*lists_[index], {}) : std::vector{value})
            option.set(item);
    }
    return given;
}

void declare_input(OptionList& list, OpenOptions& open) {
    list.list("map", "NAMES", open.maps,
              "Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9; tile maps also by slot, as 0-9");
    list.refuse_in_settings();
    constexpr std::array tile_games = {TileGame::wolf, TileGame::spear, TileGame::noah};
    constexpr std::size_t first_tile_game = 1 + games.size();
    std::vector<std::string_view> words = {"auto"};
    for (const GameInfo& game : games) words.emplace_back(game.word);
    for (const TileGame game : tile_games) words.push_back(tile_game_name(game));
    const auto set = [&open, tile_games](std::size_t index) {
        open.game = index > 0 && index < first_tile_game ? std::optional(games[index - 1].game) : std::nullopt;
        open.tile_game = index >= first_tile_game ? std::optional(tile_games[index - first_tile_game]) : std::nullopt;
    };
    const auto get = [&open]() -> std::size_t {
        if (open.game) {
            const auto index = static_cast<std::size_t>(*open.game);
            return index < games.size() ? 1 + index : SIZE_MAX;
        }
        return open.tile_game ? first_tile_game + static_cast<std::size_t>(*open.tile_game) : 0;
    };
    list.one_of("game", words, set, get, "The game that the maps are for; auto detects it from the files");
    list.input_path("palette", open.palette, "Tile maps: the VSWAP's colours (default: plain colours)");
}

void declare_art(OptionList& list, OpenOptions& open) {
    list.input_path("iwad", open.iwad, "The game's art (default: an IWAD from the usual places)");
    list.list("file", "PWAD", open.files, "More art, loaded after the IWAD; may be repeated");
    list.mark_input_path();
}

void declare_open_file(OptionList& list, OpenOptions& open) {
    declare_input(list, open);
    declare_art(list, open);
    list.flag("no-iwad-search", open.search_for_iwad, "Use no IWAD but the one that is named", false);
    list.flag("read-at-once", open.read_at_once, "Read all of each file now, so that it may be changed later");
    list.flag("art-only", open.needs_maps, "Accept a file that has no maps", false);
}

void declare_threads(OptionList& list, unsigned& threads) {
    constexpr unsigned most_threads = 1024;
    list.integer("threads", threads, 0, most_threads, "Threads to use (default: one for each core)");
    list.refuse_in_settings();
}

}  // namespace cleave::detail::inline commands
