// A mod's classes, joined by their names to each other and to the games' own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "game/actors/readers.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {

// Ancestors and mixins past this many are ignored, so a cycle ends.
constexpr std::size_t max_ancestors = 64;

// A mod's class, one of the games', or neither if the name is unknown.
struct ClassRef {
    const ActorClass* actor = nullptr;
    const ThingType* built_in = nullptr;

    [[nodiscard]] std::string_view name() const {
        return actor != nullptr ? actor->name : built_in != nullptr ? built_in->class_name : "";
    }
};

struct Ancestry {
    std::vector<const ActorClass*> classes;  // the class itself first, and after each its mixins
    const ThingType* base = nullptr;         // the class of a game that they come from, if that is known
};

class ClassTree {
public:
    explicit ClassTree(const ActorClasses& classes);

    [[nodiscard]] ClassRef find(std::string_view name) const;
    // The class that is spawned when this one is asked for.
    [[nodiscard]] ClassRef replaced(ClassRef wanted) const;
    [[nodiscard]] bool is_replaced(std::string_view name) const;
    [[nodiscard]] Ancestry ancestry_of(const ActorClass& actor) const;

private:
    std::map<std::string, const ActorClass*> by_name_, replacements_;  // by names in capitals
};

}  // namespace cleave::detail::inline game
