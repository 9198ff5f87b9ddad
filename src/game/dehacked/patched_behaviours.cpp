#include "game/dehacked/patched_behaviours.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "game/things/action_graph.hpp"

namespace cleave::detail::inline game {
namespace {

constexpr std::int32_t spitter_index = 27, spitter_number = 89;

// The engine knows a key by the index of its sprite.
std::uint32_t key_bit_of_sprite(std::int32_t sprite) {
    constexpr std::int32_t first_key_sprite = 62;
    constexpr std::array keys = {doom_key::blue_card,  doom_key::red_card,  doom_key::yellow_card,
                                 doom_key::blue_skull, doom_key::red_skull, doom_key::yellow_skull};
    if (sprite < first_key_sprite || sprite - first_key_sprite >= std::ssize(keys)) return 0;
    return action_bits::first_key << (keys[static_cast<std::size_t>(sprite - first_key_sprite)] - 1);
}

// The zombies' clip, shotgun and chaingun.
std::int32_t stock_dropped_item(std::int32_t index) {
    if (index == 2 || index == 24) return 64;
    if (index == 3) return 78;
    return index == 11 ? 74 : 0;
}

PatchedThing thing_of_patch(const PatchedTables& tables, std::int32_t index) {
    const auto found = tables.things.find(index);
    return found != tables.things.end() ? found->second : unpatched_thing(index);
}

// The things of a patch, and the frames that they reach.
class PatchGraph {
public:
    using Node = ActionGraph::Node;

    PatchGraph(const PatchedTables& tables, std::span<const std::int32_t> thing_indices) : tables_(tables) {
        for (const std::int32_t index : thing_indices) thing_node(index);
        link_everywhere();
        while (!unlinked_.empty()) {
            const auto [is_thing, index] = unlinked_.back();
            unlinked_.pop_back();
            is_thing ? link_thing(index) : link_frame(index);
        }
        graph_.spread();
    }

    [[nodiscard]] std::uint32_t of_thing(std::int32_t index) const { return graph_.bits_of(nodes_.at({true, index})); }
    // Of one at which a thing starts.
    [[nodiscard]] std::uint32_t of_frame(std::int32_t index) const { return graph_.bits_of(nodes_.at({false, index})); }
    // Of the player, the weapons, and what the engine spawns on any map.
    [[nodiscard]] std::uint32_t everywhere() const { return graph_.bits_of(everywhere_); }

private:
    using Key = std::pair<bool, std::int32_t>;  // whether it is a thing, and its index

    Node node(Key key) {
        const auto [place, is_new] = nodes_.try_emplace(key);
        if (is_new) {
            place->second = graph_.add();
            unlinked_.push_back(key);
        }
        return place->second;
    }
    Node thing_node(std::int32_t index) { return node({true, index}); }
    Node frame_node(std::int32_t index) { return node({false, index}); }

    void link_everywhere() {
        constexpr std::int32_t last_weapon_frame = 89, first_unused_frame = 45, second_unused_frame = 46;
        constexpr std::array players_frames = {149, 150, 154, 155}, puff_blood_and_fogs = {38, 39, 40, 41};
        constexpr std::array healing_and_gibs_frames = {266, 895};
        graph_.mark(everywhere_, action_bits::runs_on_player);
        graph_.add_jump(everywhere_, thing_node(player_index));
        for (std::int32_t frame = 1; frame <= last_weapon_frame; ++frame) {
            if (frame != first_unused_frame && frame != second_unused_frame)
                graph_.add_jump(everywhere_, frame_node(frame));
        }
        for (const std::int32_t frame : tables_.weapon_frames) graph_.add_jump(everywhere_, frame_node(frame));
        for (const std::int32_t frame : players_frames) graph_.add_jump(everywhere_, frame_node(frame));
        for (const std::int32_t frame : healing_and_gibs_frames) graph_.add_spawn(everywhere_, frame_node(frame));
        for (const std::int32_t index : puff_blood_and_fogs) graph_.add_spawn(everywhere_, thing_node(index));
    }

    void link_thing(std::int32_t index) {
        using namespace action_bits;
        const Node self = thing_node(index);
        const PatchedThing thing = thing_of_patch(tables_, index);
        if ((thing.bits & thing_bits::pickup) != 0) graph_.mark(self, is_picked_up);
        if (thing.has_pickup_item) graph_.mark(self, keys);
        graph_.add_jump(self, frame_node(thing.first_frame));
        for (const std::int32_t frame : thing.frames) graph_.add_jump(self, frame_node(frame));
        link_spawn(self, thing.dropped_item.value_or(stock_dropped_item(index)));
    }

    void link_spawn(Node spawner, std::int32_t index) {
        constexpr std::int32_t destination_index = 42;
        // Where a teleport leads would change. ID24's things, below 0, are not read.
        if (index == destination_index || index < 0) graph_.mark(spawner, action_bits::spawns_route_change);
        if (index > 0) graph_.add_spawn(spawner, thing_node(index));
    }

    void link_frame(std::int32_t index) {
        if (index == 0) return;  // the thing vanishes
        const Node self = frame_node(index);
        const PatchFrame frame = tables_.frame(index);
        const auto patched = tables_.actions.find(index);
        const FrameAction action =
            patched != tables_.actions.end() ? patched->second : FrameAction{std::string(stock_pointer(index))};
        const std::string& name = action.pointer;
        graph_.mark(self, action_bits::named(name) | key_bit_of_sprite(frame.sprite));
        if (name == "ADDFLAGS") graph_.mark(self, action_bits::is_picked_up);
        // Even if it lasts for ever: a death cuts its first frame short.
        graph_.add_jump(self, frame_node(frame.next));
        for (const std::int32_t spawned : things_spawned_by(name)) link_spawn(self, spawned);

        const bool jumps = name.find("JUMP") != std::string::npos || name == "HEALCHASE" || name == "CHECKAMMO" ||
                           name == "REFIRETO" || name == "GUNFLASHTO";
        const bool spawns = name == "SPAWN" || name == "SPAWNOBJECT" || name.ends_with("PROJECTILE");
        for (const std::int32_t parameter : {action.misc1, action.arg1}) {
            if (jumps) graph_.add_jump(self, frame_node(parameter));
            if (spawns) link_spawn(self, parameter);
        }
    }

    const PatchedTables& tables_;
    ActionGraph graph_;
    Node everywhere_ = graph_.add();
    std::map<Key, Node> nodes_;
    std::vector<Key> unlinked_;
};

// Of the pointers in a thing's death frames, those that only its being killed reaches.
std::uint32_t calls_when_killed(const PatchedThing& thing, const PatchGraph& graph) {
    using namespace action_bits;
    std::uint32_t alive = graph.of_frame(thing.first_frame), dying = 0;
    for (std::size_t at = 0; at < thing.frames.size(); ++at)
        (at < first_death_frame ? alive : dying) |= graph.of_frame(thing.frames[at]);
    const bool is_killed = (thing.bits & (thing_bits::shootable | thing_bits::missile)) == thing_bits::shootable &&
                           (alive & (dies | changes_self)) == 0;
    return is_killed ? dying & ~alive & (boss_death | keen_die | brain_die) : 0;
}

std::uint32_t boss_flags_of_patched(const PatchedThing& thing, std::uint32_t stock_flags) {
    constexpr std::uint32_t of_mbf21 = mbf21_bits::bosses / mbf21_bits::first_boss;
    if (!thing.mbf21_bits) return stock_flags;
    return (stock_flags & ~of_mbf21) | (*thing.mbf21_bits / mbf21_bits::first_boss & of_mbf21);
}

ThingBehaviour behaviour_of_patched(std::int32_t index, const PatchedThing& thing, const PatchGraph& graph,
                                    const Locks& locks) {
    using namespace action_bits;
    const std::uint32_t killed = calls_when_killed(thing, graph), idle = graph.of_frame(thing.first_frame);
    std::uint32_t rest = graph.of_thing(index) & ~killed;
    // The search knows one thing for each key, and the spitter under its own number.
    if (const std::optional<std::int32_t> key = locks.key_of_thing(thing.number)) rest &= ~(first_key << (*key - 1));
    if (index == spitter_index && thing.number == spitter_number) rest &= ~spits_cubes;
    // MAPINFO names a missile or the like by a class that is not kept with its new number.
    const bool lacks_class = std::cmp_less_equal(index, stock_things().size()) && unpatched_thing(index).number < 0;
    const std::uint32_t unexplained = rest | (lacks_class ? killed : 0);
    return {.calls_boss_death = (killed & boss_death) != 0,
            .calls_keen_die = (killed & keen_die) != 0,
            .calls_brain_die = (killed & brain_die) != 0,
            .has_other_boss_death = (unexplained & (boss_death | spawns_boss)) != 0,
            .explodes_unprovoked = ((idle & dies) != 0 ? rest & explodes : idle & explodes) != 0,
            .unknown = route_change(rest),
            .patch_index = index};
}

bool changes_player_body(const PatchedTables& tables) {
    using namespace thing_bits;
    constexpr std::uint32_t of_moving =
        solid | no_blockmap | hanging | no_gravity | no_clip | floats | teleports | missile | bounces;
    const PatchedThing stock = unpatched_thing(player_index), player = thing_of_patch(tables, player_index);
    return player.radius != stock.radius || player.height != stock.height || player.speed.value_or(0) != 0 ||
           ((player.bits ^ stock.bits) & of_moving) != 0 ||
           (player.mbf21_bits.value_or(0) & mbf21_bits::low_gravity) != 0;
}

}  // namespace

void add_patched_behaviours(const PatchedTables& tables, const Locks& locks, Behaviours& behaviours) {
    // Most patches change only texts and looks, and need no graph.
    const auto keeps_route = [](const auto& entry) {
        return entry.second.next == stock_frame(entry.first).next && key_bit_of_sprite(entry.second.sprite) == 0;
    };
    if (tables.things.empty() && tables.actions.empty() && tables.weapon_frames.empty() &&
        std::ranges::all_of(tables.frames, keeps_route))
        return;

    std::vector<std::int32_t> indices;
    for (std::int32_t index = 1; index <= std::ssize(stock_things()); ++index) indices.push_back(index);
    for (auto added = tables.things.upper_bound(indices.back()); added != tables.things.end(); ++added)
        indices.push_back(added->first);
    const PatchGraph graph(tables, indices);
    std::map<std::int32_t, ThingBehaviour> stock = std::exchange(behaviours.by_number, {});
    for (const std::int32_t index : indices) {
        const PatchedThing thing = thing_of_patch(tables, index);
        const std::int32_t stock_number = unpatched_thing(index).number;
        const std::uint32_t stock_flags = stock[stock_number].boss_flags;
        stock.erase(stock_number);
        // Of two things with one number, the author means the one that was given it.
        if (thing.number == -1 || (thing.number == stock_number && behaviours.by_number.contains(stock_number)))
            continue;
        ThingBehaviour& behaviour = behaviours.by_number[thing.number];
        behaviour = behaviour_of_patched(index, thing, graph, locks);
        behaviour.boss_flags = boss_flags_of_patched(thing, stock_flags);
    }
    behaviours.by_number.merge(stock);  // a port's own, which no patch can name
    const std::uint32_t everywhere = graph.everywhere();
    if (changes_player_body(tables) || !route_change(everywhere).empty() ||
        (everywhere & (action_bits::boss_death | action_bits::spawns_boss)) != 0)
        behaviours.unknown = "its DEHACKED patch changes what the player or a weapon can do";
}

}  // namespace cleave::detail::inline game
