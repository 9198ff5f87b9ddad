#include "game/things/action_graph.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/ids.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline game {
namespace {

// Those of Doom, MBF, MBF21, GZDoom and Eternity that matter, without their A_.
std::map<std::string_view, std::uint32_t> actions_by_name() {
    using namespace action_bits;
    constexpr auto rows = std::to_array<std::pair<std::uint32_t, std::string_view>>({
        {boss_death, "BOSSDEATH HTICBOSSDEATH"},
        {keen_die, "KEENDIE"},
        {brain_die, "BRAINDIE"},
        {spits_cubes, "BRAINSPIT SPAWNFLY SPAWNSOUND"},
        {acts_on_level,
         "LINEEFFECT CALLSPECIAL SETSPECIAL STARTSCRIPT STARTSCRIPTNAMED PLAYERSTARTSCRIPT RADIUSTHRUST BLAST MORPH "
         "ALIENSPECTREDEATH CRUSADERDEATH PROGRAMMERDEATH HIDEDECEPTICON LIGHTGOESOUT KORAXBONEPOP KORAXCHASE "
         "KORAXCOMMAND"},
        {changes_self,
         "ADDFLAGS REMOVEFLAGS SETFLAGS UNSETFLAGS CHANGEFLAG CHANGELINKFLAGS CHANGEVELOCITY SCALEVELOCITY RECOIL WARP "
         "TELEPORT SETSIZE SETSPEED SETGRAVITY LOWGRAVITY NOGRAVITY SETFLOAT"},
        {dies, "DIE DAMAGESELF"},
        {explodes, "EXPLODE DETONATE MUSHROOM RADIUSDAMAGE NAILBOMB"},
    });
    std::map<std::string_view, std::uint32_t> actions;
    for (const auto& [bits, names] : rows) {
        for (const std::string_view name : split_list(names, ' ')) actions[name] = bits;
    }
    return actions;
}

// What a thing takes on by spawning one that has these bits.
std::uint32_t bits_of_spawner(std::uint32_t bits) {
    using namespace action_bits;
    return (bits & spits_cubes) | ((bits & (boss_death | spawns_boss)) != 0 ? spawns_boss : 0) |
           (route_change(bits & ~spits_cubes).empty() ? 0 : spawns_route_change);
}

}  // namespace

std::uint32_t action_bits::named(std::string_view name) {
    static const std::map<std::string_view, std::uint32_t> actions = actions_by_name();
    const auto found = actions.find(name.substr(name.starts_with("A_") ? 2 : 0));
    return found != actions.end() ? found->second : 0;
}

std::string_view route_change(std::uint32_t bits) {
    using namespace action_bits;
    const auto has = [&](std::uint32_t any) { return (bits & any) != 0; };
    if (has(acts_on_level)) return "may run a special or a script, or move the player";
    if (has(brain_die)) return "may end the level";
    if (has(keen_die)) return "may open the doors tagged 666";
    if (has(is_picked_up) && has(keys)) return "may be picked up as a key";
    if (has(runs_on_player) && has(changes_self)) return "may change how the player moves";
    if (has(spawns_route_change)) return "may spawn a key, or a thing that acts on the level";
    return has(spits_cubes) ? "may spawn monsters" : "";
}

ActionGraph::Node ActionGraph::add() {
    entries_.emplace_back();
    return static_cast<Node>(entries_.size() - 1);
}

void ActionGraph::mark(Node node, std::uint32_t bits) {
    entries_[number(node)].bits |= bits;
}

void ActionGraph::add_jump(Node from, Node to) {
    entries_[number(to)].jumped_from.push_back(from);
}

void ActionGraph::add_spawn(Node from, Node spawned) {
    entries_[number(spawned)].spawned_by.push_back(from);
}

void ActionGraph::spread() {
    std::vector<Node> changed;
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].bits != 0) changed.push_back(Node{index});
    }
    const auto pass = [&](const std::vector<Node>& nodes, std::uint32_t bits) {
        for (const Node node : nodes) {
            if ((bits & ~bits_of(node)) != 0) changed.push_back(node);
            mark(node, bits);
        }
    };
    while (!changed.empty()) {
        const Entry& entry = entries_[number(changed.back())];
        changed.pop_back();
        pass(entry.jumped_from, entry.bits);
        pass(entry.spawned_by, bits_of_spawner(entry.bits));
    }
}

std::uint32_t ActionGraph::bits_of(Node node) const {
    return entries_[number(node)].bits;
}

}  // namespace cleave::detail::inline game
