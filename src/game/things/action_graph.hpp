// What a mod's things can come to do, through the frames that they reach and the things that they spawn. Nothing is
// run: every jump counts as taken.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cleave::detail::inline game {

namespace action_bits {
constexpr std::uint32_t boss_death = 1U << 0, keen_die = 1U << 1, brain_die = 1U << 2, spits_cubes = 1U << 3;
constexpr std::uint32_t acts_on_level = 1U << 4;  // it runs a special, a script or other code
constexpr std::uint32_t changes_self = 1U << 5;   // its own place, speed, size or flags
constexpr std::uint32_t dies = 1U << 6, explodes = 1U << 7;
// These say what it is.
constexpr std::uint32_t runs_on_player = 1U << 8, is_picked_up = 1U << 9;
constexpr std::uint32_t first_key = 1U << 10, keys = 63 * first_key;  // a bit for each of Doom's six
// And these what it spawns: a thing with `boss_death`, or one that `route_change` speaks of.
constexpr std::uint32_t spawns_boss = 1U << 16, spawns_route_change = 1U << 17;

// Of an action function, by its name in capitals.
std::uint32_t named(std::string_view name);
}  // namespace action_bits

// What a thing with these bits may do to the route, such as "may end the level". Empty if nothing.
std::string_view route_change(std::uint32_t bits);

class ActionGraph {
public:
    enum class Node : std::uint32_t {};

    Node add();
    void mark(Node node, std::uint32_t bits);
    // `from` does all that `to` does.
    void add_jump(Node from, Node to);
    void add_spawn(Node from, Node spawned);

    // Carries the marks back along every edge, in time linear in their number. Call it before `bits_of`.
    void spread();
    [[nodiscard]] std::uint32_t bits_of(Node node) const;

private:
    struct Entry {
        std::uint32_t bits = 0;
        std::vector<Node> jumped_from, spawned_by;
    };

    std::vector<Entry> entries_;
};

}  // namespace cleave::detail::inline game
