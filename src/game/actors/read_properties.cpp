#include "game/actors/read_properties.hpp"

#include <algorithm>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "game/game.hpp"

namespace cleave::detail::inline game {
namespace {

RenderStyle render_style_named(std::string_view name) {
    const std::string capitals = upper_case(name);
    const std::string_view style = std::string_view{capitals}.substr(capitals.starts_with("STYLE_") ? 6 : 0);
    if (style == "NONE") return RenderStyle::none;
    if (style == "NORMAL") return RenderStyle::normal;
    if (style == "FUZZY" || style == "OPTFUZZY" || style == "SHADOW") return RenderStyle::fuzzy;
    return style.starts_with("ADD") || style == "SUBTRACT" ? RenderStyle::additive : RenderStyle::by_alpha;
}

std::uint32_t games_named(std::string_view name) {
    const auto bit = [](Game game) { return 1U << number(game); };
    const std::string word = upper_case(name);
    if (word == "DOOM" || word == "CHEX") return bit(Game::doom) | bit(Game::doom2);
    if (word == "HERETIC") return bit(Game::heretic);
    if (word == "HEXEN") return bit(Game::hexen);
    if (word == "RAVEN") return bit(Game::heretic) | bit(Game::hexen);
    return word == "STRIFE" ? bit(Game::strife) : ~0U;
}

// `DropItem "Name", chance, weight`. Old scripts leave out the commas.
void read_drop(ScriptScanner& scanner, ActorClass& actor) {
    if (!scanner.peek().is_name()) return;
    const std::string_view name = scanner.take().text;
    const auto next = [&](double usual) {
        scanner.take_if(",");
        return scanner.peek().number() ? scanner.take_number().value_or(usual) : usual;
    };
    const double chance = std::min(next(255), 255.0) + 1;
    const double weight = chance * next(1);
    if (weight <= actor.drop_weight || upper_case(name) == "NONE") return;
    actor.likeliest_drop = name;
    actor.drop_weight = weight;
}

// Nothing if the expression goes on after its first number.
std::optional<double> read_value(ScriptScanner& scanner) {
    const bool is_bracketed = scanner.take_if("(");
    const std::optional<double> value = scanner.take_number();
    if (is_bracketed && !scanner.take_if(")")) return std::nullopt;
    if (scanner.language() == ScriptLanguage::zscript) return scanner.peek().is(";") ? value : std::nullopt;
    // In DECORATE a sign may also start a flag.
    ScriptScanner ahead = scanner;
    return (ahead.take_if("+") || ahead.take_if("-")) && ahead.peek().number() ? std::nullopt : value;
}

bool read_number_property(const ScriptToken& word, ScriptScanner& scanner, ActorDefaults& defaults) {
    if (word.is("MAXSTEPHEIGHT") || word.is("MAXDROPOFFHEIGHT"))
        defaults.change_flags(actor_flag::own_step_height, true);
    std::optional<double>* field = word.is("RADIUS")                       ? &defaults.radius
                                   : word.is("HEIGHT")                     ? &defaults.height
                                   : word.is("SCALE") || word.is("XSCALE") ? &defaults.scale_x
                                   : word.is("YSCALE")                     ? &defaults.scale_y
                                   : word.is("SPEED")                      ? &defaults.speed
                                   : word.is("ALPHA")                      ? &defaults.alpha
                                                                           : nullptr;
    if (field == nullptr) return false;
    if (const std::optional<double> value = read_value(scanner)) {
        *field = value;
        if (word.is("SCALE")) defaults.scale_y = value;
    } else if (field == &defaults.radius || field == &defaults.height) {
        *field = ActorDefaults::unknown_size;
    }
    return true;
}

// Whether it knows the word.
bool read_named_property(const ScriptToken& word, ScriptScanner& scanner, ActorClass& actor) {
    ActorDefaults& defaults = actor.defaults;
    if (word.is("MONSTER")) {
        defaults.change_flags(actor_flag::monster, true);
    } else if (word.is("PROJECTILE")) {
        defaults.change_flags(actor_flag::no_blockmap, true);
    } else if (word.is("CLEARFLAGS")) {
        defaults.change_flags(actor_flag::all, false);
    } else if (word.is("SKIP_SUPER")) {
        actor.skips_super = true;
    } else if (word.is("RENDERSTYLE") && scanner.peek().is_name()) {
        defaults.style = render_style_named(scanner.take().text);
    } else if (word.is("GAME") && scanner.peek().is_name()) {
        actor.games |= games_named(scanner.take().text);
    } else if (word.is("DROPITEM")) {
        read_drop(scanner, actor);
    } else {
        return read_number_property(word, scanner, defaults);
    }
    return true;
}

}  // namespace

void read_property(ScriptScanner& scanner, ActorClass& actor) {
    const ScriptToken word = scanner.peek();
    scanner.skip();
    if (word.is("+") || word.is("-")) {
        if (scanner.peek().is_name()) actor.defaults.change_flags(actor_flag::named(scanner.take().text), word.is("+"));
        return;
    }
    if (word.kind != ScriptToken::Kind::word || word.number()) return;
    const bool is_known = read_named_property(word, scanner, actor);
    if (scanner.language() == ScriptLanguage::zscript) {
        while (!scanner.at_end() && !scanner.peek().is("}") && !scanner.take_if(";")) scanner.skip();
    } else if (!is_known && scanner.peek().is_name() && !scanner.peek().starts_line) {
        // Its value, which could be taken for a keyword: `Species Monster`.
        scanner.take();
    }
}

}  // namespace cleave::detail::inline game
