// What a mod's scripts say of a kind of thing, before anything is inherited.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::detail::inline game {

// The flags that bear on how a thing looks and what it blocks.
namespace actor_flag {
constexpr std::uint32_t solid = 1;
constexpr std::uint32_t shootable = 2;
constexpr std::uint32_t count_kill = 4;
constexpr std::uint32_t is_monster = 8;
constexpr std::uint32_t spawn_ceiling = 16;
constexpr std::uint32_t bright = 32;
constexpr std::uint32_t invisible = 64;
constexpr std::uint32_t act_like_bridge = 128;
constexpr std::uint32_t no_blockmap = 256;
constexpr std::uint32_t no_interaction = 512;
constexpr std::uint32_t no_clip = 1024;
constexpr std::uint32_t thru_actors = 2048;
constexpr std::uint32_t invulnerable = 4096;
constexpr std::uint32_t no_damage = 8192;
constexpr std::uint32_t friendly = 16384;
constexpr std::uint32_t special = 32768;                // it is picked up
constexpr std::uint32_t stealth = 65536;                // it fades in to attack
constexpr std::uint32_t scripted_collision = 1U << 17;  // no flag, but an override of CanCollideWith
constexpr std::uint32_t floats = 1U << 18;
constexpr std::uint32_t drop_off = 1U << 19;
constexpr std::uint32_t own_step_height = 1U << 20;  // no flag, but MaxStepHeight or MaxDropOffHeight
constexpr std::uint32_t monster = solid | shootable | count_kill | is_monster;
constexpr std::uint32_t all = ~0U;

// 0 for any other flag.
std::uint32_t named(std::string_view name);
}  // namespace actor_flag

enum class RenderStyle : std::uint8_t { none, normal, fuzzy, by_alpha, additive };

// Each is empty where the parent's holds.
struct ActorDefaults {
    static constexpr double unknown_size = -1;  // it is an expression, or comes from a class that is not loaded

    std::optional<double> radius, height, scale_x, scale_y, speed, alpha;
    std::optional<RenderStyle> style;
    std::uint32_t flags_set = 0, flags_cleared = 0;

    void change_flags(std::uint32_t flags, bool on);
    // With what a child says on top.
    void override_with(const ActorDefaults& child);
};

// A label, such as `Super::See + 2`.
struct StateTarget {
    std::string_view scope, label;
    std::size_t offset = 0;
};

// A line of a States block. Its texts lie in the script's.
struct StateLine {
    enum class Kind : std::uint8_t { frames, stop, jump };
    Kind kind{};
    std::string_view sprite, frames;
    bool is_bright = false;
    bool is_instant = false, is_endless = false;  // it lasts 0 tics, or -1
    std::string_view spawns;                      // the class that its action spawns
    StateTarget target;  // of a `goto`, or of an action that always jumps: with no label, by `offset` states
};

struct ActorClass {
    std::string_view name, parent, replaces;
    std::optional<std::int32_t> number;
    std::uint32_t games = 0;   // a bit for each Game in which `number` counts; 0 is all
    bool skips_super = false;  // it takes nothing from its parent but the states that it names
    ActorDefaults defaults;
    std::vector<std::string_view> mixins;
    std::string_view likeliest_drop;  // which a RandomSpawner becomes
    double drop_weight = 0;

    std::vector<std::string_view> bodies;  // all the text in its braces; `extend class` adds another
    bool is_zscript = false;

    std::vector<StateLine> states;
    std::map<std::string, std::size_t> labels;  // in capitals, each with its place in `states`
};

// The number that this is, if a map's thing can have it.
std::optional<std::int32_t> editor_number(std::optional<double> value);

}  // namespace cleave::detail::inline game
