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

// The segs that could be partners, in groups: the real ones of each line, and the minisegs along each divline.
class SegGroups {
public:
    SegGroups(const Level& level, const std::vector<LeafSeg>& segs) : segs_(&segs) {
        // Axis lines are few but their numbers are sparse, so they share one last bucket until it is sorted.
        const std::uint32_t axis_bucket = 2 * level.lines.size();
        const auto bucket = [&](const LeafSeg& seg) {
            return std::min(2 * number(seg.divline) + (seg.is_real ? 1 : 0), axis_bucket);
        };
        starts_.assign(axis_bucket + 1, 0);
        // A dummy seg lies off its line, and must not split it.
        for (const LeafSeg& seg : segs) starts_[bucket(seg)] += seg.is_real && seg.is_collapsed() ? 0U : 1U;
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        for (auto index = static_cast<std::uint32_t>(segs.size()); index-- > 0;) {
            if (!segs[index].is_real || !segs[index].is_collapsed()) members_[--starts_[bucket(segs[index])]] = index;
        }
        const auto divline_of = [&](std::uint32_t index) { return segs[index].divline; };
        std::ranges::stable_sort(members_.begin() + starts_.back(), members_.end(), {}, divline_of);
        for (std::uint32_t at = starts_.back() + 1; at < members_.size(); ++at) {
            if (divline_of(members_[at]) != divline_of(members_[at - 1])) starts_.push_back(at);
        }
        starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    }

    // Visits the groups in one of `chunks` runs of about as many segs each.
    template <class Visit>
    void each_of_two_or_more(std::size_t chunk, std::size_t chunks, Visit visit) const {
        const auto first_group = [&](std::size_t nth) {
            return static_cast<std::size_t>(std::ranges::lower_bound(starts_, members_.size() * nth / chunks) -
                                            starts_.begin());
        };
        for (std::size_t group = first_group(chunk), end = first_group(chunk + 1); group < end; ++group) {
            const std::uint32_t size = starts_[group + 1] - starts_[group];
            if (size < 2) continue;
            const std::size_t ahead = starts_[group] + fetch_ahead;
            for (std::size_t at = ahead; at < std::min(ahead + size, members_.size()); ++at)
                __builtin_prefetch(&(*segs_)[members_[at]]);
            visit(std::span(members_).subspan(starts_[group], size));
        }
    }

private:
    static constexpr std::size_t fetch_ahead = 24;  // a group's segs lie far apart

    const std::vector<LeafSeg>* segs_;
    std::vector<std::uint32_t> starts_, members_;
};

// The nth part of a seg, once it has been split.
struct Part {
    std::uint32_t seg = 0, nth = 0;
};

struct Splits {
    std::uint32_t matcher = 0;
    std::uint32_t first = 0, count = 0;  // in its `points`
};

// What the matchers have in common. Each seg is in one group, so no two write the same item.
struct AllSplits {
    std::vector<Splits> of_seg;
    std::atomic<std::size_t> points = 0;
};

// Works out where segs must be split, and which parts then mirror each other.
class alignas(64) PartnerMatcher {
public:
    PartnerMatcher(const Level& level, const std::vector<LeafSeg>& segs, AllSplits& splits, std::uint32_t index)
        : level_(&level), segs_(&segs), splits_(&splits), index_(index) {}

    void match(const Divline& divline, std::span<const std::uint32_t> group) {
        const LeafSeg& first = (*segs_)[group[0]];
        const LeafSeg& second = (*segs_)[group[1]];
        if (group.size() == 2 && coincide(first.from, second.to) && coincide(first.to, second.from)) {
            pairs.push_back({Part{group[0]}, Part{group[1]}});
            return;
        }
        find_split_points(divline, group);
        waiting_.clear();
        heads_.assign(split_points_.size(), {none, none});
        for (std::size_t member = 0; member < group.size(); ++member) {
            walk(group[member], split_point_of_end_[2 * member], split_point_of_end_[2 * member + 1]);
            if (points.size() >= counted_ + points_between_counts) count_points();
        }
    }

    void count_points() {
        check_seg_limit(*level_, segs_->size() + (splits_->points += points.size() - counted_));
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

    // The distinct ends of the group's segs, in order along the divline.
    void find_split_points(const Divline& divline, std::span<const std::uint32_t> group) {
        ends_.clear();
        for (const std::uint32_t index : group) {
            for (const FixedPoint at : {(*segs_)[index].from, (*segs_)[index].to}) {
                ends_.push_back({divline.along(to_units(at)), at, static_cast<std::uint32_t>(ends_.size())});
            }
        }
        std::ranges::sort(ends_, {}, [](const End& end) { return std::tie(end.along, end.at.x, end.at.y); });
        split_points_.clear();
        split_point_of_end_.resize(ends_.size());
        for (const End& end : ends_) {
            if (split_points_.empty() || !coincide(split_points_.back(), end.at)) split_points_.push_back(end.at);
            split_point_of_end_[end.slot] = static_cast<std::uint32_t>(split_points_.size() - 1);
        }
    }

    // Each interval between split points is paired with a waiting part that runs the other way, or else waits itself.
    void walk(std::uint32_t seg, std::uint32_t from, std::uint32_t to) {
        const bool forward = from < to;
        const auto first_point = static_cast<std::uint32_t>(points.size());
        for (Part part{seg, 0}; from != to; ++part.nth) {
            if (part.nth > 0) points.push_back(split_points_[from]);
            auto& heads = heads_[forward ? from++ : --from];
            std::uint32_t& opposing = heads[forward ? 1 : 0];
            std::uint32_t& own = heads[forward ? 0 : 1];
            if (opposing != none) {
                pairs.push_back({part, waiting_[opposing].part});
                opposing = waiting_[opposing].next;
            } else {
                waiting_.push_back({part, own});
                own = static_cast<std::uint32_t>(waiting_.size() - 1);
            }
        }
        const auto count = static_cast<std::uint32_t>(points.size()) - first_point;
        if (count > 0) splits_->of_seg[seg] = {index_, first_point, count};
    }

    const Level* level_;
    const std::vector<LeafSeg>* segs_;
    AllSplits* splits_;
    std::uint32_t index_;
    std::size_t counted_ = 0;
    std::vector<End> ends_;
    std::vector<FixedPoint> split_points_;
    std::vector<std::uint32_t> split_point_of_end_;
    std::vector<Waiting> waiting_;
    std::vector<std::array<std::uint32_t, 2>> heads_;  // of the lists in waiting_, for each step and direction
};

// Where each old seg's first part will be, and last the new count.
std::vector<std::uint32_t> new_places(const AllSplits& splits) {
    std::vector<std::uint32_t> moved_to(splits.of_seg.size() + 1);
    for (std::size_t index = 0; index < splits.of_seg.size(); ++index) {
        moved_to[index + 1] = moved_to[index] + 1 + splits.of_seg[index].count;
    }
    return moved_to;
}

std::vector<LeafSeg> apply_splits(const std::vector<LeafSeg>& segs, const AllSplits& all,
                                  const std::vector<PartnerMatcher>& matchers) {
    std::vector<LeafSeg> parts;
    parts.reserve(segs.size() + all.points);
    for (std::size_t index = 0; index < segs.size(); ++index) {
        parts.push_back(segs[index]);
        const Splits splits = all.of_seg[index];
        for (const FixedPoint point : std::span(matchers[splits.matcher].points).subspan(splits.first, splits.count)) {
            parts.back().to = point;
            parts.emplace_back(segs[index]).from = point;
        }
    }
    return parts;
}

std::vector<OptionalId<SegId>> partners_of(const std::vector<PartnerMatcher>& matchers,
                                           const std::vector<std::uint32_t>& moved_to) {
    std::vector<OptionalId<SegId>> partners(moved_to.back());
    for (const PartnerMatcher& matcher : matchers) {
        for (const auto& [first, second] : matcher.pairs) {
            const std::uint32_t one = moved_to[first.seg] + first.nth;
            const std::uint32_t other = moved_to[second.seg] + second.nth;
            partners[one] = SegId{other};
            partners[other] = SegId{one};
        }
    }
    return partners;
}

void move_subsectors(Table<SubsectorId, Subsector>& subsectors, const std::vector<std::uint32_t>& moved_to) {
    for (Subsector& subsector : subsectors.rows) {
        subsector = {moved_to[subsector.first],
                     moved_to[subsector.first + subsector.count] - moved_to[subsector.first]};
    }
}

// A subsector that runs both ways along a stretch may have had one of those minisegs paired with another subsector's.
// Once the two are each other's partners, what is left over lies in the subsector that has the extra wall.
void pair_within_subsectors(const RawTree& raw, std::vector<OptionalId<SegId>>& partners) {
    const auto take_mirror = [&](std::uint32_t unpaired) -> OptionalId<SegId> {
        const Subsector subsector =
            *std::prev(std::ranges::upper_bound(raw.subsectors.rows, unpaired, {}, &Subsector::first));
        const LeafSeg& own = raw.segs[unpaired];
        for (std::uint32_t index = subsector.first; index < subsector.first + subsector.count; ++index) {
            const LeafSeg& seg = raw.segs[index];
            const OptionalId<SegId> freed = partners[index];
            if (seg.is_real || !freed || !coincide(seg.from, own.to) || !coincide(seg.to, own.from)) continue;
            if (number(*freed) >= subsector.first && number(*freed) < subsector.first + subsector.count) continue;
            partners[number(*freed)] = {};
            partners[index] = SegId{unpaired};
            partners[unpaired] = SegId{index};
            return freed;
        }
        return {};
    };
    for (std::uint32_t index = 0; index < partners.size(); ++index) {
        if (partners[index] || raw.segs[index].is_real) continue;
        for (OptionalId<SegId> unpaired = SegId{index}; unpaired;) unpaired = take_mirror(number(*unpaired));
    }
}

// Takes from `unpaired` the minisegs that run as `miniseg` does, and the walls that run against them on the same line.
std::vector<std::uint32_t> take_overlap(const PartitionGeometry& geometry, const std::vector<LeafSeg>& segs,
                                        const LeafSeg& miniseg, std::vector<std::uint32_t>& unpaired) {
    const Divline divline = geometry.divline(miniseg.divline);
    const double slack = (2 * geometry.tolerance() + to_units(4)) * divline.length;
    const auto is_on_divline = [&](FixedPoint at) { return std::abs(divline.cross(to_units(at))) <= slack; };
    const auto runs_with_divline = [&](const LeafSeg& seg) {
        return divline.along(to_units(seg.from)) < divline.along(to_units(seg.to));
    };
    std::vector<std::uint32_t> group;
    std::erase_if(unpaired, [&](std::uint32_t index) {
        const LeafSeg& seg = segs[index];
        const bool belongs =
            (runs_with_divline(seg) == runs_with_divline(miniseg)) != seg.is_real &&
            (seg.is_real ? is_on_divline(seg.from) && is_on_divline(seg.to) : seg.divline == miniseg.divline);
        if (belongs) group.push_back(index);
        return belongs;
    });
    return group;
}

}  // namespace

std::vector<OptionalId<SegId>> pair_segs(const PartitionGeometry& geometry, RawTree& raw, ThreadPool& pool) {
    constexpr std::size_t segs_per_chunk = 20'000;
    AllSplits splits;
    std::optional<SegGroups> groups;
    ThreadPool one_thread(1);
    ThreadPool& threads = raw.segs.size() < 2 * segs_per_chunk ? one_thread : pool;
    threads.for_each(2, [&](std::size_t task) {
        if (task == 0) {
            groups.emplace(geometry.level(), raw.segs);
        } else {
            splits.of_seg.resize(raw.segs.size());
        }
    });

    std::vector<PartnerMatcher> matchers;
    for (std::uint32_t chunk = 0; chunk <= raw.segs.size() / segs_per_chunk; ++chunk) {
        matchers.emplace_back(geometry.level(), raw.segs, splits, chunk);
    }
    threads.for_each(matchers.size(), [&](std::size_t chunk) {
        PartnerMatcher& matcher = matchers[chunk];
        matcher.pairs.reserve(raw.segs.size() / matchers.size());
        groups->each_of_two_or_more(chunk, matchers.size(), [&](std::span<const std::uint32_t> group) {
            matcher.match(geometry.divline(raw.segs[group.front()].divline), group);
        });
        matcher.count_points();
    });
    groups.reset();

    std::vector<OptionalId<SegId>> partners;
    threads.for_each(2, [&](std::size_t task) {
        if (task == 0) {
            raw.segs = apply_splits(raw.segs, splits, matchers);
            return;
        }
        const std::vector<std::uint32_t> moved_to = new_places(splits);
        move_subsectors(raw.subsectors, moved_to);
        partners = partners_of(matchers, moved_to);
    });
    return partners;
}

void pair_overlaps(const PartitionGeometry& geometry, RawTree& raw, std::vector<OptionalId<SegId>>& partners) {
    pair_within_subsectors(raw, partners);
    AllSplits splits{.of_seg = std::vector<Splits>(raw.segs.size())};
    std::vector<PartnerMatcher> matchers;
    PartnerMatcher& matcher = matchers.emplace_back(geometry.level(), raw.segs, splits, 0);
    const auto is_wall = [&](std::uint32_t index) { return raw.segs[index].is_real; };
    std::vector<std::uint32_t> unpaired;
    for (const Subsector& subsector : raw.subsectors) {
        unpaired.clear();
        for (std::uint32_t index = subsector.first; index < subsector.first + subsector.count; ++index) {
            const LeafSeg& seg = raw.segs[index];
            if (partners[index] || seg.is_collapsed()) continue;
            if (!seg.is_real || !geometry.sectors()[seg.line()][number(opposite(seg.facing))])
                unpaired.push_back(index);
        }
        while (!std::ranges::all_of(unpaired, is_wall)) {
            const LeafSeg& miniseg = raw.segs[*std::ranges::find_if_not(unpaired, is_wall)];
            const std::vector<std::uint32_t> group = take_overlap(geometry, raw.segs, miniseg, unpaired);
            if (std::ranges::any_of(group, is_wall)) matcher.match(geometry.divline(miniseg.divline), group);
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
    raw.segs = apply_splits(raw.segs, splits, matchers);
    move_subsectors(raw.subsectors, moved_to);
}

}  // namespace cleave::detail::inline nodes::bsp
