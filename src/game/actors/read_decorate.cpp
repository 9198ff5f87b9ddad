// ZDoom's DECORATE, in its usual form and in its oldest.
#include <utility>

#include "game/actors/read_properties.hpp"
#include "game/actors/read_states.hpp"
#include "game/actors/readers.hpp"

namespace cleave::detail::inline game {
namespace {

// `Name : Parent replaces Other 1234 { ... }`
ActorClass read_decorate_actor(ScriptScanner& scanner) {
    ActorClass actor{.name = scanner.take_unbroken().text};
    if (scanner.take_if(":")) actor.parent = scanner.take_unbroken().text;
    while (!scanner.at_end() && !scanner.take_if("{")) {
        if (scanner.take_if("REPLACES")) {
            actor.replaces = scanner.take_unbroken().text;
        } else if (scanner.peek().is("-") || scanner.peek().number()) {
            actor.number = editor_number(scanner.take_number());
        } else {
            scanner.take();
        }
    }
    const std::string_view body = scanner.rest();
    while (!scanner.take_block_end()) {
        if (scanner.take_if("STATES")) {
            if (scanner.peek().is("(")) scanner.skip();
            if (scanner.take_if("{")) read_states(scanner, actor);
        } else if (scanner.take_if("CONST") || scanner.take_if("VAR") || scanner.take_if("ACTION")) {
            while (!scanner.at_end() && !scanner.peek().is("}") && !scanner.take_if(";")) scanner.skip();
        } else {
            read_property(scanner, actor);
        }
    }
    actor.bodies = {scanner.since(body)};
    return actor;
}

// `Frames "6:A*B"`: a rate, then letters, each with a star if it is bright.
void read_old_frames(std::string_view frames, StateLine& line) {
    const std::size_t first = frames.find_first_not_of(" \t0123456789:");
    if (first == std::string_view::npos) return;
    line.frames = frames.substr(first, 1);
    line.is_bright = frames.substr(first + 1).starts_with('*');
}

// `{ DoomEdNum 1234  Sprite URNS  Frames "A"  Solid }`, from after its `{`.
ActorClass read_old_decoration(ScriptScanner& scanner, const ScriptToken& kind, std::string_view name) {
    ActorClass actor{.name = name, .parent = kind.is("PICKUP") ? "FakeInventory" : "", .labels = {{"SPAWN", 0}}};
    if (kind.is("BREAKABLE")) actor.defaults.change_flags(actor_flag::shootable, true);
    StateLine line{.kind = StateLine::Kind::frames};
    while (!scanner.take_block_end()) {
        if (scanner.take_if("DOOMEDNUM")) {
            actor.number = editor_number(scanner.take_number());
        } else if (scanner.take_if("SPRITE")) {
            line.sprite = scanner.take_unbroken().text;
        } else if (scanner.take_if("FRAMES")) {
            read_old_frames(scanner.take_unbroken().text, line);
        } else if (const std::uint32_t flag = actor_flag::named(scanner.peek().text); flag != 0) {
            actor.defaults.change_flags(flag, true);
            scanner.take();
        } else {
            read_property(scanner, actor);
        }
    }
    actor.states = {line};
    return actor;
}

}  // namespace

ActorClasses read_decorate(ScriptFiles& scripts) {
    ActorClasses classes;
    scripts.read_all("DECORATE", ScriptLanguage::decorate, [&](ScriptScanner& scanner) {
        ScriptToken before, last;
        while (!scanner.at_end() && classes.size() < max_actor_classes) {
            if (scanner.take_if("#INCLUDE")) {
                scripts.include(scanner.take_unbroken().text);
            } else if (scanner.take_if("ACTOR")) {
                classes.push_back(read_decorate_actor(scanner));
            } else if (last.is_name() && !last.is("ENUM") && !before.is("ENUM") && !before.is("DAMAGETYPE") &&
                       scanner.take_if("{")) {
                classes.push_back(read_old_decoration(scanner, before, last.text));
            } else {
                before = std::exchange(last, scanner.peek());
                scanner.skip();
                continue;
            }
            before = last = {};
        }
    });
    return classes;
}

}  // namespace cleave::detail::inline game
