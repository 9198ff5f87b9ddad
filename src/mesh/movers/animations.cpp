#include "mesh/movers/animations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "game/measures.hpp"

namespace cleave::detail::inline mesh {
namespace {

// The motions of one animation.
struct Act {
    std::string name;
    std::map<PlaneOf, std::vector<Keyframe>> courses;
};

// What a line starts together is one act, but a loop must end as it began, so each length of loop is an act of its own.
std::vector<Act> acts_of(const std::vector<Mover>& movers) {
    std::vector<Act> acts;
    std::set<std::vector<double>> seen;
    std::map<std::string, int> uses;
    for (const Mover& mover : movers) {
        std::map<double, std::vector<const Motion*>> by_period;
        for (const Motion& motion : mover.motions)
            by_period[motion.cycle == Cycle::repeats ? timeline_of(motion).back().tic : 0].push_back(&motion);
        for (const auto& [period, motions] : by_period) {
            Act act{.name = name_of(*motions.front())};
            for (const Motion* motion : motions) act.courses[{motion->sector, motion->plane}] = timeline_of(*motion);
            std::vector<double> numbers;
            for (const auto& [plane, course] : act.courses) {
                for (const Keyframe& point : course) {
                    numbers.insert(numbers.end(),
                                   {1.0 * number(plane.sector), 1.0 * number(plane.plane), point.tic, point.height});
                }
            }
            if (!seen.insert(std::move(numbers)).second) continue;
            if (const int use = ++uses[act.name]; use > 1) act.name += fmt::format("_{}", use);
            if (period > 0) act.name += "-loop";
            acts.push_back(std::move(act));
        }
    }
    return acts;
}

struct Key {
    double tic = 0;
    HeightTransform transform;
};

bool lies_between(const Key& before, const Key& key, const Key& after) {
    const double share = (key.tic - before.tic) / (after.tic - before.tic);
    return std::abs(std::lerp(before.transform.offset, after.transform.offset, share) - key.transform.offset) < 1e-7 &&
           std::abs(std::lerp(before.transform.scale, after.transform.scale, share) - key.transform.scale) < 1e-9;
}

// Plays one act to one rig. It borrows the states, and leaves them as they were.
class Player {
public:
    Player(const Act& act, const Rig& rig, SectorStates& states) : rig_(rig), states_(states) {
        for (const PlaneOf plane : rig.planes()) {
            if (const auto found = act.courses.find(plane); found != act.courses.end()) courses_.push_back(&*found);
        }
    }

    std::vector<Key> keys() {
        std::vector<Key> keys;
        for (const double tic : turning_tics()) {
            const Key key{tic, rig_.transform(at(tic))};
            if (keys.size() >= 2 && lies_between(keys[keys.size() - 2], keys.back(), key)) keys.pop_back();
            keys.push_back(key);
        }
        at(0);
        return keys;
    }

private:
    const SectorStates& at(double tic) {
        for (const auto* each : courses_) {
            SectorState& state = states_[each->first.sector];
            (each->first.plane == SectorPlane::floor ? state.floor : state.ceiling) = height_at(each->second, tic);
        }
        return states_;
    }

    // When a plane starts or stops, and when two of the rig's marks cross.
    std::set<double> turning_tics() {
        std::set<double> turns;
        for (const auto* each : courses_) {
            for (const Keyframe& point : each->second) turns.insert(point.tic);
        }
        const std::vector<double> tics(turns.begin(), turns.end());
        for (std::size_t leg = 1; leg < tics.size(); ++leg) {
            const std::vector<double> before = rig_.marks(at(tics[leg - 1])), after = rig_.marks(at(tics[leg]));
            for (std::size_t one = 0; one < before.size(); ++one) {
                for (std::size_t other = 0; other < one; ++other) {
                    const double first = before[one] - before[other], last = after[one] - after[other];
                    if (first * last < 0) turns.insert(std::lerp(tics[leg - 1], tics[leg], first / (first - last)));
                }
            }
        }
        return turns;
    }

    const Rig& rig_;
    SectorStates& states_;
    std::vector<const std::pair<const PlaneOf, std::vector<Keyframe>>*> courses_;
};

Vector3 translation_of(const HeightTransform& transform, double up) {
    return {0, static_cast<float>(transform.offset * up) + 0.0F, 0};
}

Vector3 scale_of(const HeightTransform& transform) {
    return {1, static_cast<float>(transform.scale), 1};
}

Channel channel_of(SceneNodeId node, const Rig& rig, const std::vector<Key>& keys, double up) {
    Channel channel{.node = node};
    for (const Key& key : keys) {
        const auto second = static_cast<float>(key.tic / tics_per_second);
        if (!channel.seconds.empty() && second <= channel.seconds.back()) continue;
        channel.seconds.push_back(second);
        channel.translations.push_back(translation_of(key.transform, up));
        if (rig.is_slat()) channel.scales.push_back(scale_of(key.transform));
    }
    return channel;
}

const char* word_for(const Motion& motion) {
    switch (motion.kind) {
        case Effect::door:
            return "door";
        case Effect::lift:
            return "lift";
        case Effect::crusher:
            return "crusher";
        case Effect::stairs:
            return "stairs";
        case Effect::donut:
            return "donut";
        case Effect::pillar:
            return "pillar";
        case Effect::elevator:
            return "elevator";
        default:
            return motion.plane == SectorPlane::floor ? "floor" : "ceiling";
    }
}

}  // namespace

std::string name_of(const Motion& motion) {
    return fmt::format("{}_{}", word_for(motion), number(motion.sector));
}

void animate(Scene& scene, const Level& level, const std::vector<Mover>& movers, double up) {
    SectorStates states = start_states(level);
    std::map<PlaneOf, std::vector<SceneNodeId>> followers;
    for (const SceneNodeId id : IdRange<SceneNodeId>{static_cast<std::uint32_t>(scene.nodes.size())}) {
        SceneNode& node = scene.nodes[number(id)];
        if (!node.rig) continue;
        const HeightTransform transform = scene.rigs[*node.rig].transform(states);
        node.translation = translation_of(transform, up);
        node.scale = scale_of(transform);
        for (const PlaneOf plane : scene.rigs[*node.rig].planes()) followers[plane].push_back(id);
    }

    std::size_t channels = 0;
    for (const Act& act : acts_of(movers)) {
        std::set<SceneNodeId> cast;
        for (const auto& [plane, course] : act.courses) cast.insert(followers[plane].begin(), followers[plane].end());
        channels += cast.size();
        if (channels > most_channels)
            throw Error(level.origin, fmt::format("its animations would move nodes more than {} times", most_channels));

        Animation animation{.name = act.name};
        for (const SceneNodeId node : cast) {
            const Rig& rig = scene.rigs[*scene.nodes[number(node)].rig];
            const std::vector<Key> keys = Player(act, rig, states).keys();
            if (std::ranges::any_of(keys, [&](const Key& key) { return key.transform != keys.front().transform; }))
                animation.channels.push_back(channel_of(node, rig, keys, up));
        }
        if (!animation.channels.empty()) scene.animations.push_back(std::move(animation));
    }
}

}  // namespace cleave::detail::inline mesh
