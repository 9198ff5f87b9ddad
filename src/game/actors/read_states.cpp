#include "game/actors/read_states.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline game {
namespace {

bool ends_sequence(const ScriptToken& word) {
    return word.is("STOP") || word.is("WAIT") || word.is("FAIL") || word.is("LOOP");
}

std::size_t state_offset(std::optional<double> value) {
    constexpr double largest = 65535;
    return static_cast<std::size_t>(std::clamp(value.value_or(0), 0.0, largest));
}

StateTarget read_goto_target(ScriptScanner& scanner) {
    StateTarget target{.label = scanner.peek().is_name() ? scanner.take().text : ""};
    if (scanner.take_if(":") && scanner.take_if(":")) target = {.scope = target.label, .label = scanner.take().text};
    if (scanner.take_if("+")) target.offset = state_offset(scanner.take_number());
    return target;
}

// Looks ahead into an action's arguments, for the two actions by which a thing hands over to another look.
void note_action(ScriptScanner ahead, StateLine& line) {
    constexpr double certain = 256;
    const ScriptToken action = ahead.take();
    if (!ahead.take_if("(")) return;
    if (action.is("A_SPAWNITEM") || action.is("A_SPAWNITEMEX")) {
        if (ahead.peek().kind == ScriptToken::Kind::string) line.spawns = ahead.peek().text;
    } else if (action.is("A_JUMP") && ahead.take_number().value_or(0) >= certain - 1 && ahead.take_if(",")) {
        if (ahead.peek().kind == ScriptToken::Kind::string) line.target.label = ahead.peek().text;
        line.target.offset = state_offset(ahead.take_number());
    }
}

// ZScript ends a line with a semicolon or a block, and the others with the line's end.
bool ends_state_line(const ScriptScanner& scanner) {
    const ScriptToken& next = scanner.peek();
    if (scanner.at_end() || next.is("}") || next.is(";")) return true;
    if (scanner.language() == ScriptLanguage::zscript || next.is("{") || next.is("(")) return false;
    return next.starts_line || next.is("GOTO") || ends_sequence(next);
}

StateLine read_state_line(ScriptScanner& scanner, std::string_view sprite) {
    StateLine line{.kind = StateLine::Kind::frames, .sprite = sprite, .frames = scanner.take_unbroken().text};
    const std::optional<double> tics = scanner.take_number();
    line.is_instant = tics == 0;
    line.is_endless = tics && *tics < 0;
    while (!ends_state_line(scanner)) {
        const bool is_block = scanner.peek().is("{");
        if (scanner.peek().is("BRIGHT")) line.is_bright = true;
        if (scanner.peek().text.size() > 2 && scanner.peek().text[1] == '_') note_action(scanner, line);
        scanner.skip();
        if (is_block) break;
    }
    return line;
}

}  // namespace

void read_states(ScriptScanner& scanner, ActorClass& actor) {
    while (!scanner.take_block_end()) {
        const ScriptToken word = scanner.take_unbroken();
        if (!word.is_name()) {
            scanner.skip();
        } else if (word.is("GOTO")) {
            actor.states.push_back({.kind = StateLine::Kind::jump, .target = read_goto_target(scanner)});
        } else if (ends_sequence(word)) {
            // Only `stop` removes the thing; the others repeat what has been shown.
            actor.states.push_back({.kind = StateLine::Kind::stop, .is_endless = !word.is("STOP")});
        } else if (scanner.take_if(":")) {
            actor.labels[upper_case(word.text)] = actor.states.size();
        } else {
            actor.states.push_back(read_state_line(scanner, word.text));
        }
    }
}

}  // namespace cleave::detail::inline game
