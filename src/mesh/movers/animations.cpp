#include "mesh/movers/animations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "game/measures.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {
namespace {

// The motions of one animation.
struct Clip {
    std::string name;
    std::map<PlaneOf, std::vector<Keyframe>> timelines;
};

// The motions that a line starts together are one clip. A loop must end as it began, so loops of different periods get
// separate clips.
std::vector<Clip> clips_of(const std::vector<Mover>& movers) {
    std::vector<Clip> clips;
    std::set<std::vector<double>> seen;
    std::map<std::string, int> uses;
    for (const Mover& mover : movers) {
        std::map<double, std::vector<const Motion*>> by_period;
        for (const Motion& motion : mover.motions)
            by_period[motion.cycle == Cycle::repeats ? timeline_of(motion).back().tic : 0].push_back(&motion);
        for (const auto& [period, motions] : by_period) {
            Clip clip{.name = name_of(*motions.front())};
            for (const Motion* motion : motions) clip.timelines[{motion->sector, motion->plane}] = timeline_of(*motion);
            std::vector<double> numbers;
            for (const auto& [plane, timeline] : clip.timelines) {
                for (const Keyframe& point : timeline) {
                    numbers.insert(numbers.end(),
                                   {1.0 * number(plane.sector), 1.0 * number(plane.plane), point.tic, point.height});
                }
            }
            if (!seen.insert(std::move(numbers)).second) continue;
            if (const int use = ++uses[clip.name]; use > 1) clip.name += fmt::format("_{}", use);
            if (period > 0) clip.name += "-loop";
            clips.push_back(std::move(clip));
        }
    }
    return clips;
}

struct Sample {
    double tic = 0;
    HeightTransform transform;
};

bool lies_between(const Sample& before, const Sample& key, const Sample& after) {
    const double share = (key.tic - before.tic) / (after.tic - before.tic);
    return std::abs(std::lerp(before.transform.offset, after.transform.offset, share) - key.transform.offset) < 1e-7 &&
           std::abs(std::lerp(before.transform.scale, after.transform.scale, share) - key.transform.scale) < 1e-9;
}

// Samples one clip for one rig. It changes the states while it works, and restores them.
class RigSampler {
public:
    RigSampler(const Clip& clip, const Rig& rig, SectorStates& states) : rig_(rig), states_(states) {
        for (const PlaneOf plane : rig.planes()) {
            if (const auto found = clip.timelines.find(plane); found != clip.timelines.end())
                timelines_.push_back(&*found);
        }
    }

    std::vector<Sample> keys() {
        std::vector<Sample> keys;
        for (const double tic : key_tics()) {
            const Sample key{tic, rig_.transform(at(tic))};
            if (keys.size() >= 2 && lies_between(keys[keys.size() - 2], keys.back(), key)) keys.pop_back();
            keys.push_back(key);
        }
        at(0);
        return keys;
    }

private:
    const SectorStates& at(double tic) {
        for (const auto* each : timelines_) {
            SectorState& state = states_[each->first.sector];
            (each->first.plane == SectorPlane::floor ? state.floor : state.ceiling) = height_at(each->second, tic);
        }
        return states_;
    }

    // The tics at which a plane starts or stops, or two of the rig's breakpoints cross.
    std::set<double> key_tics() {
        std::set<double> turns;
        for (const auto* each : timelines_) {
            for (const Keyframe& point : each->second) turns.insert(point.tic);
        }
        const std::vector<double> tics(turns.begin(), turns.end());
        for (std::size_t interval = 1; interval < tics.size(); ++interval) {
            const std::vector<double> before = rig_.breakpoints(at(tics[interval - 1])),
                                      after = rig_.breakpoints(at(tics[interval]));
            for (std::size_t one = 0; one < before.size(); ++one) {
                for (std::size_t other = 0; other < one; ++other) {
                    const double first = before[one] - before[other], last = after[one] - after[other];
                    if (first * last < 0)
                        turns.insert(std::lerp(tics[interval - 1], tics[interval], first / (first - last)));
                }
            }
        }
        return turns;
    }

    const Rig& rig_;
    SectorStates& states_;
    std::vector<const std::pair<const PlaneOf, std::vector<Keyframe>>*> timelines_;
};

Vector3 translation_of(const HeightTransform& transform, double up) {
    return {0, to_float(transform.offset * up), 0};
}

Vector3 scale_of(const HeightTransform& transform) {
    return {1, static_cast<float>(transform.scale), 1};
}

Channel channel_of(SceneNodeId node, const Rig& rig, const std::vector<Sample>& keys, double up) {
    Channel channel{.node = node};
    for (const Sample& key : keys) {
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
    for (const Clip& clip : clips_of(movers)) {
        std::set<SceneNodeId> moved_nodes;
        for (const auto& [plane, timeline] : clip.timelines)
            moved_nodes.insert(followers[plane].begin(), followers[plane].end());
        channels += moved_nodes.size();
        if (channels > max_channels)
            throw Error(level.origin, fmt::format("its animations would move nodes more than {} times", max_channels));

        Animation animation{.name = clip.name};
        for (const SceneNodeId node : moved_nodes) {
            const Rig& rig = scene.rigs[*scene.nodes[number(node)].rig];
            const std::vector<Sample> keys = RigSampler(clip, rig, states).keys();
            if (std::ranges::any_of(keys, [&](const Sample& key) { return key.transform != keys.front().transform; }))
                animation.channels.push_back(channel_of(node, rig, keys, up));
        }
        if (!animation.channels.empty()) scene.animations.push_back(std::move(animation));
    }
}

}  // namespace cleave::detail::inline mesh
