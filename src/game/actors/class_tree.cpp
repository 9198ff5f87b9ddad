#include "game/actors/class_tree.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline game {

ClassTree::ClassTree(const ActorClasses& classes) {
    for (const ActorClass& actor : classes) {
        // GZDoom renames a second class of one name, so the name stays the first's.
        by_name_.try_emplace(upper_case(actor.name), &actor);
        if (!actor.replaces.empty()) replacements_[upper_case(actor.replaces)] = &actor;
    }
}

ClassRef ClassTree::find(std::string_view name) const {
    const auto found = by_name_.find(upper_case(name));
    return found != by_name_.end() ? ClassRef{.actor = found->second} : ClassRef{.built_in = built_in_class(name)};
}

bool ClassTree::is_replaced(std::string_view name) const {
    return replacements_.contains(upper_case(name));
}

ClassRef ClassTree::replaced(ClassRef wanted) const {
    std::vector<const ActorClass*> taken;
    while (taken.size() < max_ancestors) {
        const auto found = replacements_.find(upper_case(wanted.name()));
        if (found == replacements_.end() || std::ranges::find(taken, found->second) != taken.end()) break;
        taken.push_back(found->second);
        wanted = {.actor = found->second};
    }
    return wanted;
}

Ancestry ClassTree::ancestry_of(const ActorClass& actor) const {
    Ancestry ancestry;
    for (const ActorClass* at = &actor; at != nullptr && ancestry.classes.size() < max_ancestors;) {
        ancestry.classes.push_back(at);
        for (std::size_t index = 0; index < std::min(at->mixins.size(), max_ancestors); ++index) {
            if (const ActorClass* mixin = find(at->mixins[index]).actor) ancestry.classes.push_back(mixin);
        }
        ClassRef parent = at->parent.empty() ? ClassRef{} : find(at->parent);
        if (parent.actor == at) parent = {.built_in = built_in_class(at->parent)};
        ancestry.base = parent.built_in;
        at = parent.actor;
    }
    return ancestry;
}

}  // namespace cleave::detail::inline game
