#include "game/actors/actor_behaviours.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "game/specials/special_names.hpp"
#include "game/things/action_graph.hpp"

namespace cleave::detail::inline game {
namespace {

// These change how the player moves, or what the player is.
bool is_moving_power(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"POWERFLIGHT", "POWERHIGHJUMP", "POWERSPEED", "POWERMORPH", "ARTIFLY", "ARTISPEEDBOOTS", "MORPHPROJECTILE"});
    return std::ranges::find(names, name) != names.end();
}

// Of a line special, a script or an action function that a state calls. The name is in capitals.
std::uint32_t bits_of_call(std::string_view name) {
    using namespace zdoom;
    constexpr SpecialRange of_looks[] = {{Light_ForceLightning, Light_Stop}, {Radius_Quake}, {NoiseAlert}};
    if (name.starts_with("A_")) return action_bits::named(name);
    if (name.starts_with("ACS_") || name == "CALLACS") return action_bits::acts_on_level;
    const std::int32_t special = special_named(name);
    if (special == 0 || in_ranges(of_looks, special) || special == HealThing) return 0;
    // Monsters leap by these.
    return is_any_of(special, {ThrustThing, ThrustThingZ, Thing_Stop}) ? action_bits::changes_self
                                                                       : action_bits::acts_on_level;
}

std::uint32_t bits_of_stock_class(const ThingType& type, const Behaviours& behaviours) {
    using namespace action_bits;
    // Heretic's statues are of the keys' category, but solid.
    if (type.category == ThingCategory::key && !type.has(thing_traits::solid)) return is_picked_up | keys;
    if (type.has(thing_traits::bridge)) return acts_on_level;
    if (type.class_name == "BossEye") return spits_cubes;
    const std::uint32_t bits = type.is_pickup() ? runs_on_player : 0;
    const auto found = behaviours.by_number.find(type.number);
    if (found == behaviours.by_number.end()) return bits;
    const ThingBehaviour& own = found->second;
    return bits | (own.calls_boss_death || own.has_other_boss_death ? boss_death : 0) |
           (own.calls_keen_die ? keen_die : 0) | (own.calls_brain_die ? brain_die : 0) |
           (own.unknown.empty() ? 0 : acts_on_level);
}

// A node for each class's name.
class ClassGraph {
public:
    using Node = ActionGraph::Node;

    ClassGraph(const ActorClasses& classes, std::span<const ThingType> stock, const Behaviours& behaviours) {
        for (const ThingType& type : stock) {
            if (!type.class_name.empty()) graph_.mark(node(type.class_name), bits_of_stock_class(type, behaviours));
        }
        for (const ActorClass& actor : classes) node(actor.name);
        for (const ActorClass& actor : classes) link(actor);
        graph_.spread();
    }

    // Nothing if no class has the name.
    [[nodiscard]] std::optional<std::uint32_t> bits_of(std::string_view name) const {
        const auto found = nodes_.find(upper_case(name));
        return found != nodes_.end() ? std::optional(graph_.bits_of(found->second)) : std::nullopt;
    }

private:
    Node node(std::string_view name) {
        const auto [place, is_new] = nodes_.try_emplace(upper_case(name));
        if (is_new) place->second = graph_.add();
        return place->second;
    }

    void inherit(Node self, std::string_view parent) {
        const std::string name = upper_case(parent);
        if (!nodes_.contains(name)) {
            const ThingType* base = built_in_class(name);
            // One that is not loaded may do anything.
            graph_.mark(node(name), base != nullptr ? bits_of_stock_class(*base, {}) : action_bits::acts_on_level);
        }
        if (is_moving_power(name)) graph_.mark(self, action_bits::acts_on_level);
        graph_.add_jump(self, node(name));
    }

    void link(const ActorClass& actor) {
        const Node self = node(actor.name);
        if (!actor.parent.empty()) inherit(self, actor.parent);
        for (const std::string_view mixin : actor.mixins) inherit(self, mixin);
        // Whatever spawns the other class gets this one.
        if (!actor.replaces.empty()) graph_.add_jump(node(actor.replaces), self);
        for (const std::string_view body : actor.bodies)
            link_body(self, {body, actor.is_zscript ? ScriptLanguage::zscript : ScriptLanguage::decorate});
    }

    void link_body(Node self, ScriptScanner scanner) {
        const bool is_zscript = scanner.language() == ScriptLanguage::zscript;
        for (ScriptToken last, word; !scanner.at_end(); last = word) {
            word = scanner.take();
            // Any other block of ZScript is code.
            if (is_zscript && word.is("{") && !last.is("DEFAULT") && !last.is("STATES"))
                graph_.mark(self, action_bits::acts_on_level);
            if (!word.is_name() || scanner.peek().is(":")) continue;
            const std::string name = upper_case(word.text);
            if (word.kind == ScriptToken::Kind::word) graph_.mark(self, bits_of_call(name));
            if (is_moving_power(name) || (last.is("POWERUP.TYPE") && is_moving_power("POWER" + name)))
                graph_.mark(self, action_bits::acts_on_level);
            const auto named = nodes_.find(name);
            if (named != nodes_.end() && named->second != self) graph_.add_spawn(self, named->second);
        }
    }

    ActionGraph graph_;
    std::map<std::string, Node> nodes_;
};

void add_class_bits(ThingBehaviour& behaviour, std::optional<std::uint32_t> bits) {
    const std::string_view change = bits ? route_change(*bits) : "is of a class that is not loaded";
    if (!change.empty()) behaviour.unknown = change;
    // Which states call it is not worked out.
    if ((bits.value_or(0) & (action_bits::boss_death | action_bits::spawns_boss)) != 0)
        behaviour.has_other_boss_death = true;
}

// Whether the engine may spawn it on a map that does not have it: a missile, a drop, a first weapon, a lost soul.
bool is_spawned_anywhere(const ThingType& type) {
    return type.number == 0 || type.category == ThingCategory::weapon || type.category == ThingCategory::ammunition ||
           type.class_name == "LostSoul";
}

}  // namespace

void add_actor_behaviours(const ActorClasses& classes, const EditorNumbers& numbers, const ThingTypes& things,
                          Behaviours& behaviours) {
    if (classes.empty() && numbers.empty()) return;
    const std::vector<ThingType> stock = things.all();
    const ClassGraph graph(classes, stock, behaviours);
    std::multimap<std::string, std::int32_t> stock_numbers;
    for (const ThingType& type : stock) stock_numbers.emplace(upper_case(type.class_name), type.number);
    for (const auto& [number, name] : numbers) {
        const bool is_harmless = !graph.bits_of(name) && (name.starts_with('$') || upper_case(name) == "NONE");
        if (!is_harmless) add_class_bits(behaviours.by_number[number], graph.bits_of(name));
    }
    for (const ActorClass& actor : classes) {
        const std::optional<std::uint32_t> bits = graph.bits_of(actor.name);
        if (actor.number) add_class_bits(behaviours.by_number[*actor.number], bits);
        // GZDoom runs these on each level that it loads, though nothing names them.
        const std::string parent = upper_case(actor.parent);
        if (parent == "LEVELPOSTPROCESSOR" || parent == "LEVELCOMPATIBILITY")
            behaviours.unknown = "its mod has a LevelPostProcessor";
        const ThingType* replaced = built_in_class(actor.replaces);
        if (replaced != nullptr && is_spawned_anywhere(*replaced) && !route_change(bits.value_or(0)).empty())
            behaviours.unknown = fmt::format("its mod replaces {} with a class that {}", replaced->class_name,
                                             route_change(bits.value_or(0)));
        if (actor.replaces.empty()) continue;
        // The replaced name has the bits of both classes, so a key that is no longer one is unknown too.
        const auto [first, last] = stock_numbers.equal_range(upper_case(actor.replaces));
        for (auto at = first; at != last; ++at)
            add_class_bits(behaviours.by_number[at->second], graph.bits_of(actor.replaces));
    }
}

void add_edf_behaviours(const LoadOrder& files, const ActorClasses& classes, Behaviours& behaviours) {
    constexpr auto for_every_level =
        std::to_array<std::string_view>({"THINGDELTA", "FRAMEDELTA", "PLAYERCLASS", "PLAYERDELTA", "WEAPONINFO",
                                         "WEAPONDELTA", "LOCKDEF", "PICKUPEFFECT"});
    for (const ActorClass& actor : classes) {
        if (actor.number) behaviours.by_number[*actor.number].unknown = "is defined in EDF";
    }
    ScriptFiles scripts(files);
    read_edf_blocks(scripts, [&](const ScriptToken& word, ScriptScanner&) {
        if (std::ranges::any_of(for_every_level, [&](std::string_view each) { return word.is(each); }))
            behaviours.unknown = fmt::format("its mod's EDF has a {}", word.text);
        return true;
    });
}

}  // namespace cleave::detail::inline game
