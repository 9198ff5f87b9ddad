#include "game/actors/define_actors.hpp"

#include <algorithm>
#include <cmath>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "game/actors/actor_behaviours.hpp"
#include "game/actors/first_frame.hpp"
#include "game/actors/renamed_sprites.hpp"

namespace cleave::detail::inline game {
namespace {

constexpr double actor_radius = 20, actor_height = 16;

// What a class takes from the game's class that it comes from, or else from Actor.
ActorDefaults defaults_of(const ThingType* base) {
    if (base == nullptr)
        return {.radius = actor_radius, .height = actor_height, .scale_x = 1, .scale_y = 1, .speed = 0, .alpha = 1};
    namespace traits = thing_traits;
    const bool lives = base->category == ThingCategory::monster || base->category == ThingCategory::character;
    ActorDefaults defaults{.radius = base->radius,
                           .height = base->height,
                           .scale_x = base->scale_x,
                           .scale_y = base->scale_y,
                           .speed = lives ? base->speed : 0,
                           .alpha = base->has(traits::translucent) ? 0.5 : 1};
    if (base->has(traits::translucent)) defaults.style = RenderStyle::by_alpha;
    if (base->has(traits::fuzzy)) defaults.style = RenderStyle::fuzzy;
    defaults.change_flags(actor_flag::monster, lives);
    if (base->has(traits::not_counted)) defaults.change_flags(actor_flag::count_kill, false);
    defaults.change_flags(actor_flag::friendly, base->category == ThingCategory::character);
    defaults.change_flags(actor_flag::solid, base->has(traits::solid));
    defaults.change_flags(actor_flag::shootable, lives || base->has(traits::destructible));
    defaults.change_flags(actor_flag::spawn_ceiling, base->has(traits::hanging));
    defaults.change_flags(actor_flag::act_like_bridge, base->has(traits::bridge));
    defaults.change_flags(actor_flag::floats, base->has(traits::takes_any_step));
    return defaults;
}

bool has_flag(const ActorDefaults& defaults, std::uint32_t any) {
    return (defaults.flags_set & any) != 0;
}

bool is_invisible(const ActorDefaults& defaults) {
    const bool uses_alpha = defaults.style == RenderStyle::by_alpha || defaults.style == RenderStyle::additive;
    return has_flag(defaults, actor_flag::invisible) || defaults.style == RenderStyle::none ||
           (uses_alpha && *defaults.alpha <= 0 && !has_flag(defaults, actor_flag::stealth)) || *defaults.scale_x == 0 ||
           *defaults.scale_y == 0;
}

std::uint32_t traits_of(const ActorDefaults& defaults) {
    using namespace actor_flag;
    namespace traits = thing_traits;
    const auto has = [&](std::uint32_t any) { return has_flag(defaults, any); };
    const auto trait_if = [](bool holds, std::uint32_t trait) { return holds ? trait : 0; };
    const bool is_translucent =
        defaults.style == RenderStyle::additive || (defaults.style == RenderStyle::by_alpha && *defaults.alpha < 1);
    return trait_if(has(solid) && !has(no_blockmap | no_interaction | no_clip | thru_actors), traits::solid) |
           trait_if(has(spawn_ceiling), traits::hanging) | trait_if(has(bright), traits::bright) |
           trait_if(has(act_like_bridge), traits::bridge) |
           trait_if(has(shootable) && !has(invulnerable | no_damage), traits::destructible) |
           trait_if(has(scripted_collision) || *defaults.radius < 0 || *defaults.height < 0,
                    traits::uncertain_collision) |
           trait_if(has(floats | drop_off | own_step_height), traits::takes_any_step) |
           trait_if(has(is_monster) && !has(count_kill), traits::not_counted) |
           trait_if(*defaults.speed == 0, traits::stationary) |
           trait_if(defaults.style == RenderStyle::fuzzy, traits::fuzzy) |
           trait_if(is_translucent, traits::translucent);
}

ThingCategory category_of(const ActorDefaults& defaults, const ThingType* base, bool is_present) {
    using enum ThingCategory;
    if (base != nullptr && (base->is_pickup() || base->category == destination || base->category == camera))
        return base->category;
    // Scenery is often flagged as a monster only so that it can be aimed at.
    const bool lives = has_flag(defaults, actor_flag::count_kill) ||
                       (has_flag(defaults, actor_flag::is_monster) && *defaults.speed != 0);
    if (lives) return has_flag(defaults, actor_flag::friendly) ? character : monster;
    if (has_flag(defaults, actor_flag::special)) return power_up;
    return is_present ? decoration : marker;
}

// The meanings of one set of classes, each worked out when it is first needed.
class ActorTypes {
public:
    ActorTypes(const ActorClasses& classes, ThingTypes patched, std::set<std::string> models,
               std::map<std::string, std::string> renamed)
        : tree_(classes), models_(std::move(models)), renamed_(std::move(renamed)), patched_(std::move(patched)) {
        for (const ThingType& type : patched_.defined())
            patched_by_class_[type.class_name] = patched_.find(type.number);
    }

    [[nodiscard]] const ClassTree& tree() const { return tree_; }

    // What appears where a map asks for this class. Null if the class is unknown.
    const ThingType* spawned_for(ClassRef wanted, int depth = 0) {
        const ClassRef spawned = tree_.replaced(wanted);
        return spawned.actor != nullptr ? &type_of(*spawned.actor, depth) : as_patched(spawned.built_in);
    }

private:
    struct Known {
        std::string sprite;
        ThingType type;
    };

    // DEHACKED changes a game's class, but not what others have inherited from it.
    [[nodiscard]] const ThingType* as_patched(const ThingType* built_in) const {
        const auto found = built_in != nullptr ? patched_by_class_.find(built_in->class_name) : patched_by_class_.end();
        return found != patched_by_class_.end() ? found->second : built_in;
    }

    const ThingType& type_of(const ActorClass& actor, int depth) {
        const auto [place, is_new] = known_.try_emplace(&actor);
        Known& known = place->second;
        if (!is_new) return known.type;
        const Ancestry ancestry = tree_.ancestry_of(actor);
        FirstFrame frame = first_frame(ancestry);
        if (ancestry.base != nullptr && ancestry.base->class_name == "RandomSpawner") {
            const auto has_drops = [](const ActorClass* one) { return !one->likeliest_drop.empty(); };
            if (const auto found = std::ranges::find_if(ancestry.classes, has_drops); found != ancestry.classes.end())
                frame.becomes = (*found)->likeliest_drop;
        }
        describe(ancestry, frame, known);
        if (const ThingType* successor = successor_of(actor, frame.becomes, depth)) known.type = *successor;
        return known.type;
    }

    // A spawner stands for what it spawns, if that can be seen. One that replaces a class may spawn that very class.
    const ThingType* successor_of(const ActorClass& spawner, std::string_view name, int depth) {
        constexpr int max_spawners = 8;
        if (name.empty() || depth >= max_spawners) return nullptr;
        const ClassRef wanted = tree_.find(name);
        const ThingType* type = tree_.replaced(wanted).actor != &spawner ? spawned_for(wanted, depth + 1)
                                : wanted.actor != nullptr                ? &type_of(*wanted.actor, depth + 1)
                                                                         : as_patched(wanted.built_in);
        return type != nullptr && type->category != ThingCategory::marker ? type : nullptr;
    }

    void describe(const Ancestry& ancestry, const FirstFrame& frame, Known& known) const {
        constexpr double largest_size = 4096, largest_scale = 1024;
        constexpr std::uint32_t inherited_traits = thing_traits::map_spot | thing_traits::gives_height |
                                                   thing_traits::sized_by_args | thing_traits::may_have_balls;
        const auto size = [&](double units) { return static_cast<std::int32_t>(std::clamp(units, 0.0, largest_size)); };
        const auto scale = [&](double by) { return static_cast<float>(std::clamp(by, -largest_scale, largest_scale)); };
        const auto skipper = std::ranges::find_if(ancestry.classes, &ActorClass::skips_super);
        const bool skips = skipper != ancestry.classes.end();
        const ThingType* base = skips ? nullptr : ancestry.base;
        ActorDefaults defaults = defaults_of(base);
        if (base == nullptr && !skips && !ancestry.classes.back()->parent.empty())
            defaults.radius = defaults.height = ActorDefaults::unknown_size;
        for (auto at = skips ? skipper + 1 : skipper; at != ancestry.classes.begin();)
            defaults.override_with((*--at)->defaults);

        const std::string_view name = ancestry.classes.front()->name;
        const bool is_model = models_.contains(upper_case(name));
        if (!is_invisible(defaults) && !is_model) known.sprite = frame.sprite;
        if (const auto renamed = renamed_.find(known.sprite.substr(0, 4)); renamed != renamed_.end())
            known.sprite.replace(0, 4, renamed->second);
        const std::uint32_t traits = traits_of(defaults) | (frame.is_bright ? thing_traits::bright : 0) |
                                     (base != nullptr ? base->traits & inherited_traits : 0);
        const bool is_present = is_model || !known.sprite.empty() || (traits & thing_traits::solid) != 0;
        ThingType& type = known.type;
        type.name = type.class_name = name;
        type.category = category_of(defaults, base, is_present);
        type.radius = size(*defaults.radius < 0 ? actor_radius : *defaults.radius);
        type.height = size(*defaults.height < 0 ? actor_height : *defaults.height);
        type.speed = std::max(type.speed, size(*defaults.speed));
        type.sprite = known.sprite;
        type.traits = traits;
        type.scale_x = scale(*defaults.scale_x);
        type.scale_y = scale(*defaults.scale_y);
    }

    ClassTree tree_;
    std::set<std::string> models_;
    std::map<std::string, std::string> renamed_;
    ThingTypes patched_;
    std::map<std::string_view, const ThingType*> patched_by_class_;
    std::map<const ActorClass*, Known> known_;
};

// Where the number had a meaning already, as it has in a mod that is written for several ports, it needs no more than
// it did.
void define_number(ThingTypes& things, std::int32_t number, ThingType type, std::uint32_t port) {
    using namespace thing_traits;
    constexpr std::uint32_t not_everywhere = from_zdoom | from_zandronum | from_odamex | from_eternity | obsolete;
    const ThingType* before = things.find(number);
    type.number = number;
    type.traits &= ~(not_everywhere | from_boom | from_id24 | doom2_only);
    type.traits |= before == nullptr || before->has(not_everywhere) ? port : before->traits & (from_boom | from_id24);
    things.define(type);
}

// A name that is no class: `$Player5Start` and the like, `None`, or a class of a file that is not loaded.
ThingType type_without_class(std::string_view name) {
    const bool is_start = name.starts_with('$') && upper_case(name).ends_with("START");
    ThingType type;
    type.name = name.substr(name.starts_with('$') ? 1 : 0);
    type.category = is_start ? ThingCategory::start : ThingCategory::marker;
    type.radius = 16;
    type.height = 56;
    return type;
}

void define_classes(const ActorClasses& classes, const EditorNumbers& numbers, ActorTypes& types, Game game,
                    std::uint32_t port, ThingTypes& things) {
    const ClassTree& tree = types.tree();
    const bool replaces_any =
        std::ranges::any_of(classes, [](const ActorClass& actor) { return !actor.replaces.empty(); });
    for (const ThingType& type : replaces_any ? things.all() : std::vector<ThingType>()) {
        if (!type.class_name.empty() && tree.is_replaced(type.class_name))
            define_number(things, type.number, *types.spawned_for({.built_in = &type}), port);
    }
    for (const auto& [number, name] : numbers) {
        const ThingType* type = types.spawned_for(tree.find(name));
        define_number(things, number, type != nullptr ? *type : type_without_class(name), port);
    }
    for (const ActorClass& actor : classes) {
        if (actor.number && (actor.games == 0 || (actor.games >> number(game) & 1) != 0))
            define_number(things, *actor.number, *types.spawned_for({.actor = &actor}), port);
    }
}

}  // namespace

void define_actors(const LoadOrder& files, Game game, const EditorNumbers& numbers, ThingTypes& things,
                   Behaviours& behaviours) {
    ScriptFiles scripts(files);
    const ActorClasses of_eternity = read_edf(scripts);
    add_edf_behaviours(files, of_eternity, behaviours);
    ActorTypes eternitys(of_eternity, things, {}, {});
    define_classes(of_eternity, {}, eternitys, game, thing_traits::from_eternity, things);

    // GZDoom compiles all ZScript before any DECORATE.
    ActorClasses classes = read_zscript(scripts);
    std::ranges::move(read_decorate(scripts), std::back_inserter(classes));
    add_actor_behaviours(classes, numbers, things, behaviours);
    ActorTypes types(classes, things, read_model_classes(scripts), renamed_sprites(files, game));
    define_classes(classes, numbers, types, game, thing_traits::from_zdoom, things);
}

}  // namespace cleave::detail::inline game
