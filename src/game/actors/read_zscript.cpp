// GZDoom's ZScript: of each class, its heading and its Default and States blocks.
#include <map>

#include "base/text.hpp"
#include "game/actors/read_properties.hpp"
#include "game/actors/read_states.hpp"
#include "game/actors/readers.hpp"

namespace cleave::detail::inline game {
namespace {

void read_class_members(ScriptScanner& scanner, ActorClass& actor) {
    while (!scanner.take_block_end()) {
        if (scanner.take_if("DEFAULT")) {
            if (!scanner.take_if("{")) continue;
            while (!scanner.take_block_end()) read_property(scanner, actor);
        } else if (scanner.take_if("STATES")) {
            if (scanner.peek().is("(")) scanner.skip();
            if (scanner.take_if("{")) read_states(scanner, actor);
        } else if (scanner.take_if("CANCOLLIDEWITH")) {
            actor.defaults.change_flags(actor_flag::scripted_collision, true);
        } else if (scanner.take_if("MIXIN")) {
            actor.mixins.push_back(scanner.take().text);
        } else {
            scanner.skip();
        }
    }
}

// `: Parent replaces Other abstract { ... }`. With a semicolon for its brace, the class is the rest of the file.
void read_class(ScriptScanner& scanner, ActorClass& actor) {
    while (!scanner.at_end() && !scanner.take_if("{") && !scanner.take_if(";")) {
        if (scanner.take_if(":")) {
            actor.parent = scanner.take().text;
        } else if (scanner.take_if("REPLACES")) {
            actor.replaces = scanner.take().text;
        } else {
            scanner.skip();
        }
    }
    const std::string_view body = scanner.rest();
    read_class_members(scanner, actor);
    actor.bodies.push_back(scanner.since(body));
}

}  // namespace

ActorClasses read_zscript(ScriptFiles& scripts) {
    ActorClasses classes;
    // An `extend class` may come before the class itself, so both add to one entry.
    std::map<std::string, ActorClass*> by_name;
    scripts.read_all("ZSCRIPT", ScriptLanguage::zscript, [&](ScriptScanner& scanner) {
        while (!scanner.at_end() && classes.size() < max_actor_classes) {
            if (scanner.take_if("#INCLUDE")) {
                scripts.include(scanner.take_unbroken().text);
            } else if (scanner.take_if("CLASS")) {
                const std::string_view name = scanner.take().text;
                ActorClass*& actor = by_name[upper_case(name)];
                if (actor == nullptr) actor = &classes.emplace_back(ActorClass{.name = name, .is_zscript = true});
                read_class(scanner, *actor);
            } else {
                scanner.skip();
            }
        }
    });
    return classes;
}

std::set<std::string> read_model_classes(ScriptFiles& scripts) {
    std::set<std::string> names;
    scripts.read_all("MODELDEF", ScriptLanguage::decorate, [&](ScriptScanner& scanner) {
        while (!scanner.at_end() && names.size() < max_actor_classes) {
            if (scanner.take_if("#INCLUDE")) {
                scripts.include(scanner.take_unbroken().text);
            } else if (scanner.take_if("MODEL")) {
                names.insert(upper_case(scanner.take_unbroken().text));
            } else {
                scanner.skip();
            }
        }
    });
    return names;
}

}  // namespace cleave::detail::inline game
