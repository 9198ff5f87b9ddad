#include "nodes/bsp/finish/partners.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>

namespace cleave::detail::inline nodes::bsp {
namespace {

// The edges that could be partners, in groups: the real ones of each line, and the minisegs along each ray.
class EdgeGroups {
public:
    EdgeGroups(const Level& level, const std::vector<Edge>& edges) : edges_(&edges) {
        // Axis lines are few but their numbers are sparse, so they share one last bucket until it is sorted.
        const std::uint32_t axis_bucket = 2 * level.lines.size();
        const auto bucket = [&](const Edge& edge) {
            return std::min(2 * number(edge.ray) + (edge.is_real ? 1 : 0), axis_bucket);
        };
        starts_.assign(axis_bucket + 1, 0);
        // A stand-in seg lies off its line, and must not split it.
        for (const Edge& edge : edges) starts_[bucket(edge)] += edge.is_real && edge.is_collapsed() ? 0U : 1U;
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        for (auto index = static_cast<std::uint32_t>(edges.size()); index-- > 0;) {
            if (!edges[index].is_real || !edges[index].is_collapsed())
                members_[--starts_[bucket(edges[index])]] = index;
        }
        const auto ray_of = [&](std::uint32_t index) { return edges[index].ray; };
        std::ranges::stable_sort(members_.begin() + starts_.back(), members_.end(), {}, ray_of);
        for (std::uint32_t at = starts_.back() + 1; at < members_.size(); ++at) {
            if (ray_of(members_[at]) != ray_of(members_[at - 1])) starts_.push_back(at);
        }
        starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    }

    // Visits those in one of `shares` runs of groups, which have about as many edges each.
    template <class Visit>
    void each_of_two_or_more(std::size_t share, std::size_t shares, Visit visit) const {
        const auto first_group = [&](std::size_t nth) {
            return static_cast<std::size_t>(std::ranges::lower_bound(starts_, members_.size() * nth / shares) -
                                            starts_.begin());
        };
        for (std::size_t group = first_group(share), end = first_group(share + 1); group < end; ++group) {
            const std::uint32_t size = starts_[group + 1] - starts_[group];
            if (size < 2) continue;
            const std::size_t ahead = starts_[group] + fetch_ahead;
            for (std::size_t at = ahead; at < std::min(ahead + size, members_.size()); ++at)
                __builtin_prefetch(&(*edges_)[members_[at]]);
            visit(std::span(members_).subspan(starts_[group], size));
        }
    }

private:
    static constexpr std::size_t fetch_ahead = 24;  // a group's edges lie far apart

    const std::vector<Edge>* edges_;
    std::vector<std::uint32_t> starts_, members_;
};

// The nth part of an edge, once it has been split.
struct Part {
    std::uint32_t edge = 0, nth = 0;
};

struct Splits {
    std::uint32_t matcher = 0;
    std::uint32_t first = 0, count = 0;  // in its `points`
};

// What the matchers have in common. Each edge is in one group, so no two write the same item.
struct AllSplits {
    std::vector<Splits> of_edge;
    std::atomic<std::size_t> points = 0;
};

// Works out where edges must be split, and which parts then mirror each other.
class alignas(64) Matcher {
public:
    Matcher(const Level& level, const std::vector<Edge>& edges, AllSplits& splits, std::uint32_t index)
        : level_(&level), edges_(&edges), splits_(&splits), index_(index) {}

    void match(const Ray& ray, std::span<const std::uint32_t> group) {
        const Edge& first = (*edges_)[group[0]];
        const Edge& second = (*edges_)[group[1]];
        if (group.size() == 2 && coincide(first.from, second.to) && coincide(first.to, second.from)) {
            pairs.push_back({Part{group[0]}, Part{group[1]}});
            return;
        }
        find_stops(ray, group);
        waiting_.clear();
        heads_.assign(stops_.size(), {none, none});
        for (std::size_t member = 0; member < group.size(); ++member) {
            walk(group[member], stop_of_end_[2 * member], stop_of_end_[2 * member + 1]);
            if (points.size() >= counted_ + points_between_counts) count_points();
        }
    }

    void count_points() {
        refuse_past_limit(*level_, edges_->size() + (splits_->points += points.size() - counted_));
        counted_ = points.size();
    }

    std::vector<FixedPoint> points;
    std::vector<std::array<Part, 2>> pairs;

private:
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t points_between_counts = 4096;
    struct End {
        double along;
        FixedPoint at;
        std::uint32_t slot;
    };
    struct Waiting {
        Part part;
        std::uint32_t next;
    };

    // The distinct ends of the group's edges, in order along the ray.
    void find_stops(const Ray& ray, std::span<const std::uint32_t> group) {
        ends_.clear();
        for (const std::uint32_t index : group) {
            for (const FixedPoint at : {(*edges_)[index].from, (*edges_)[index].to}) {
                ends_.push_back({ray.along(to_units(at)), at, static_cast<std::uint32_t>(ends_.size())});
            }
        }
        std::ranges::sort(ends_, {}, [](const End& end) { return std::tie(end.along, end.at.x, end.at.y); });
        stops_.clear();
        stop_of_end_.resize(ends_.size());
        for (const End& end : ends_) {
            if (stops_.empty() || !coincide(stops_.back(), end.at)) stops_.push_back(end.at);
            stop_of_end_[end.slot] = static_cast<std::uint32_t>(stops_.size() - 1);
        }
    }

    // Each step from stop to stop takes a part that waits there and runs the other way, or else waits itself.
    void walk(std::uint32_t edge, std::uint32_t from, std::uint32_t to) {
        const bool forward = from < to;
        const auto first_point = static_cast<std::uint32_t>(points.size());
        for (Part part{edge, 0}; from != to; ++part.nth) {
            if (part.nth > 0) points.push_back(stops_[from]);
            auto& heads = heads_[forward ? from++ : --from];
            std::uint32_t& oncoming = heads[forward ? 1 : 0];
            std::uint32_t& own = heads[forward ? 0 : 1];
            if (oncoming != none) {
                pairs.push_back({part, waiting_[oncoming].part});
                oncoming = waiting_[oncoming].next;
            } else {
                waiting_.push_back({part, own});
                own = static_cast<std::uint32_t>(waiting_.size() - 1);
            }
        }
        const auto count = static_cast<std::uint32_t>(points.size()) - first_point;
        if (count > 0) splits_->of_edge[edge] = {index_, first_point, count};
    }

    const Level* level_;
    const std::vector<Edge>* edges_;
    AllSplits* splits_;
    std::uint32_t index_;
    std::size_t counted_ = 0;
    std::vector<End> ends_;
    std::vector<FixedPoint> stops_;
    std::vector<std::uint32_t> stop_of_end_;
    std::vector<Waiting> waiting_;
    std::vector<std::array<std::uint32_t, 2>> heads_;  // of the lists in waiting_, for each step and direction
};

// Where each old edge's first part will be, and last the new count.
std::vector<std::uint32_t> new_places(const AllSplits& splits) {
    std::vector<std::uint32_t> moved_to(splits.of_edge.size() + 1);
    for (std::size_t index = 0; index < splits.of_edge.size(); ++index) {
        moved_to[index + 1] = moved_to[index] + 1 + splits.of_edge[index].count;
    }
    return moved_to;
}

std::vector<Edge> split_edges(const std::vector<Edge>& edges, const AllSplits& all,
                              const std::vector<Matcher>& matchers) {
    std::vector<Edge> parts;
    parts.reserve(edges.size() + all.points);
    for (std::size_t index = 0; index < edges.size(); ++index) {
        parts.push_back(edges[index]);
        const Splits splits = all.of_edge[index];
        for (const FixedPoint point : std::span(matchers[splits.matcher].points).subspan(splits.first, splits.count)) {
            parts.back().to = point;
            parts.emplace_back(edges[index]).from = point;
        }
    }
    return parts;
}

std::vector<OptionalId<SegId>> partners_of(const std::vector<Matcher>& matchers,
                                           const std::vector<std::uint32_t>& moved_to) {
    std::vector<OptionalId<SegId>> partners(moved_to.back());
    for (const Matcher& matcher : matchers) {
        for (const auto& [first, second] : matcher.pairs) {
            const std::uint32_t one = moved_to[first.edge] + first.nth;
            const std::uint32_t other = moved_to[second.edge] + second.nth;
            partners[one] = SegId{other};
            partners[other] = SegId{one};
        }
    }
    return partners;
}

void move_leaves(Table<LeafId, Leaf>& leaves, const std::vector<std::uint32_t>& moved_to) {
    for (Leaf& leaf : leaves.rows) {
        leaf = {moved_to[leaf.first], moved_to[leaf.first + leaf.count] - moved_to[leaf.first]};
    }
}

// A leaf that runs both ways along a stretch may have had one of those minisegs paired with another leaf's. Once the
// two are each other's partners, what is left over lies in the leaf that has the extra wall.
void pair_within_leaves(const Draft& draft, std::vector<OptionalId<SegId>>& partners) {
    const auto take_mirror = [&](std::uint32_t lonely) -> OptionalId<SegId> {
        const Leaf leaf = *std::prev(std::ranges::upper_bound(draft.leaves.rows, lonely, {}, &Leaf::first));
        const Edge& own = draft.edges[lonely];
        for (std::uint32_t index = leaf.first; index < leaf.first + leaf.count; ++index) {
            const Edge& edge = draft.edges[index];
            const OptionalId<SegId> freed = partners[index];
            if (edge.is_real || !freed || !coincide(edge.from, own.to) || !coincide(edge.to, own.from)) continue;
            if (number(*freed) >= leaf.first && number(*freed) < leaf.first + leaf.count) continue;
            partners[number(*freed)] = {};
            partners[index] = SegId{lonely};
            partners[lonely] = SegId{index};
            return freed;
        }
        return {};
    };
    for (std::uint32_t index = 0; index < partners.size(); ++index) {
        if (partners[index] || draft.edges[index].is_real) continue;
        for (OptionalId<SegId> lonely = SegId{index}; lonely;) lonely = take_mirror(number(*lonely));
    }
}

// Takes from `unpaired` the minisegs that run as `miniseg` does, and the walls that run against them on the same line.
std::vector<std::uint32_t> take_overlap(const Plan& plan, const std::vector<Edge>& edges, const Edge& miniseg,
                                        std::vector<std::uint32_t>& unpaired) {
    const Ray ray = plan.ray(miniseg.ray);
    const double slack = (2 * plan.tolerance() + to_units(4)) * ray.length;
    const auto is_on_ray = [&](FixedPoint at) { return std::abs(ray.leftness(to_units(at))) <= slack; };
    const auto runs_with_ray = [&](const Edge& edge) {
        return ray.along(to_units(edge.from)) < ray.along(to_units(edge.to));
    };
    std::vector<std::uint32_t> group;
    std::erase_if(unpaired, [&](std::uint32_t index) {
        const Edge& edge = edges[index];
        const bool belongs = (runs_with_ray(edge) == runs_with_ray(miniseg)) != edge.is_real &&
                             (edge.is_real ? is_on_ray(edge.from) && is_on_ray(edge.to) : edge.ray == miniseg.ray);
        if (belongs) group.push_back(index);
        return belongs;
    });
    return group;
}

}  // namespace

std::vector<OptionalId<SegId>> pair_edges(const Plan& plan, Draft& draft, ThreadPool& pool) {
    constexpr std::size_t edges_in_a_share = 20'000;
    AllSplits splits;
    std::optional<EdgeGroups> groups;
    ThreadPool alone(1);
    ThreadPool& helpers = draft.edges.size() < 2 * edges_in_a_share ? alone : pool;
    helpers.for_each(2, [&](std::size_t job) {
        if (job == 0) {
            groups.emplace(plan.level(), draft.edges);
        } else {
            splits.of_edge.resize(draft.edges.size());
        }
    });

    std::vector<Matcher> matchers;
    for (std::uint32_t share = 0; share <= draft.edges.size() / edges_in_a_share; ++share) {
        matchers.emplace_back(plan.level(), draft.edges, splits, share);
    }
    helpers.for_each(matchers.size(), [&](std::size_t share) {
        Matcher& matcher = matchers[share];
        matcher.pairs.reserve(draft.edges.size() / matchers.size());
        groups->each_of_two_or_more(share, matchers.size(), [&](std::span<const std::uint32_t> group) {
            matcher.match(plan.ray(draft.edges[group.front()].ray), group);
        });
        matcher.count_points();
    });
    groups.reset();

    std::vector<OptionalId<SegId>> partners;
    helpers.for_each(2, [&](std::size_t job) {
        if (job == 0) {
            draft.edges = split_edges(draft.edges, splits, matchers);
            return;
        }
        const std::vector<std::uint32_t> moved_to = new_places(splits);
        move_leaves(draft.leaves, moved_to);
        partners = partners_of(matchers, moved_to);
    });
    return partners;
}

void pair_overlaps(const Plan& plan, Draft& draft, std::vector<OptionalId<SegId>>& partners) {
    pair_within_leaves(draft, partners);
    AllSplits splits{.of_edge = std::vector<Splits>(draft.edges.size())};
    std::vector<Matcher> matchers;
    Matcher& matcher = matchers.emplace_back(plan.level(), draft.edges, splits, 0);
    const auto is_wall = [&](std::uint32_t index) { return draft.edges[index].is_real; };
    std::vector<std::uint32_t> unpaired;
    for (const Leaf& leaf : draft.leaves) {
        unpaired.clear();
        for (std::uint32_t index = leaf.first; index < leaf.first + leaf.count; ++index) {
            const Edge& edge = draft.edges[index];
            if (partners[index] || edge.is_collapsed()) continue;
            if (!edge.is_real || !plan.sectors()[edge.line()][number(opposite(edge.facing))]) unpaired.push_back(index);
        }
        while (!std::ranges::all_of(unpaired, is_wall)) {
            const Edge& miniseg = draft.edges[*std::ranges::find_if_not(unpaired, is_wall)];
            const std::vector<std::uint32_t> group = take_overlap(plan, draft.edges, miniseg, unpaired);
            if (std::ranges::any_of(group, is_wall)) matcher.match(plan.ray(miniseg.ray), group);
        }
    }
    if (matcher.pairs.empty()) return;

    matcher.count_points();
    const std::vector<std::uint32_t> moved_to = new_places(splits);
    std::vector<OptionalId<SegId>> all = partners_of(matchers, moved_to);
    for (std::size_t index = 0; index < partners.size(); ++index) {
        if (partners[index]) all[moved_to[index]] = SegId{moved_to[number(*partners[index])]};
    }
    partners = std::move(all);
    draft.edges = split_edges(draft.edges, splits, matchers);
    move_leaves(draft.leaves, moved_to);
}

}  // namespace cleave::detail::inline nodes::bsp
