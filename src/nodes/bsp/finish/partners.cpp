#include "nodes/bsp/finish/partners.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <numeric>
#include <span>

#include "nodes/bsp/point_order.hpp"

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

struct SplitPoint {
    Part starts;
    FixedPoint at;
};

// Works out where segs must be split, and which parts then mirror each other.
class alignas(64) PartnerMatcher {
public:
    // `all_points` counts those of every matcher.
    PartnerMatcher(const PartitionGeometry& geometry, const std::vector<LeafSeg>& segs,
                   std::atomic<std::size_t>& all_points)
        : geometry_(&geometry), segs_(&segs), all_points_(&all_points) {}

    void match(DivlineId divline, std::span<const std::uint32_t> group) {
        const LeafSeg& first = (*segs_)[group[0]];
        const LeafSeg& second = (*segs_)[group[1]];
        if (group.size() == 2 && coincide(first.from, second.to) && coincide(first.to, second.from)) {
            pairs.push_back({Part{group[0]}, Part{group[1]}});
            return;
        }
        if (first.is_real && std::ranges::all_of(group, [&](std::uint32_t index) {
                const LeafSeg& seg = (*segs_)[index];
                return seg.is_real && seg.divline == first.divline && seg.facing == first.facing;
            }))
            return;  // the parts of a wall
        find_split_points(geometry_->divline(divline), group);
        waiting_.clear();
        heads_.assign(split_points_.size(), {none, none});
        for (std::size_t member = 0; member < group.size(); ++member) {
            walk(group[member], order_.place_of(2 * member), order_.place_of(2 * member + 1));
            if (points.size() >= counted_ + points_between_counts) count_points();
        }
    }

    void count_points() {
        check_seg_limit(geometry_->level(), segs_->size() + (*all_points_ += points.size() - counted_));
        counted_ = points.size();
    }

    std::vector<SplitPoint> points;
    std::vector<std::array<Part, 2>> pairs;

private:
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::size_t points_between_counts = 4096;
    struct End {
        double along;
        FixedPoint at;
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
                End& end = ends_.emplace_back();
                end.along = divline.along(to_units(at));
                end.at = at;
            }
        }
        split_points_.resize(order_.find<End>(ends_));
        for (std::size_t end = 0; end < ends_.size(); ++end) split_points_[order_.place_of(end)] = ends_[end].at;
    }

    // Each interval between split points is paired with a waiting part that runs the other way, or else waits itself.
    void walk(std::uint32_t seg, std::uint32_t from, std::uint32_t to) {
        const bool forward = from < to;
        for (Part part{seg, 0}; from != to; ++part.nth) {
            if (part.nth > 0) points.push_back({part, split_points_[from]});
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
    }

    const PartitionGeometry* geometry_;
    const std::vector<LeafSeg>* segs_;
    std::atomic<std::size_t>* all_points_;
    std::size_t counted_ = 0;
    std::vector<End> ends_;
    std::vector<FixedPoint> split_points_;
    PointOrder order_;
    std::vector<Waiting> waiting_;
    std::vector<std::array<std::uint32_t, 2>> heads_;  // of the lists in waiting_, for each step and direction
};

SegParts parts_of(std::size_t segs, std::span<const PartnerMatcher> matchers, ThreadPool& pool) {
    SegParts parts{.first_part = std::vector<std::uint32_t>(segs + 1, 1)};
    parts.first_part.front() = 0;
    for (const PartnerMatcher& matcher : matchers) {
        for (const SplitPoint& point : matcher.points) ++parts.first_part[point.starts.seg + 1];
    }
    std::partial_sum(parts.first_part.begin(), parts.first_part.end(), parts.first_part.begin());
    parts.points.resize(parts.first_part.back() - segs);
    parts.partners.resize(parts.first_part.back());
    const auto place = [&](Part part) { return parts.first_part[part.seg] + part.nth; };
    // Each seg is in one group, so no two matchers write the same item.
    pool.for_each(matchers.size(), [&](std::size_t nth) {
        for (const auto& [part, at] : matchers[nth].points) parts.points[place(part) - part.seg - 1] = at;
        for (const auto& [one, other] : matchers[nth].pairs) {
            parts.partners[place(one)] = SegId{place(other)};
            parts.partners[place(other)] = SegId{place(one)};
        }
    });
    return parts;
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

SegParts pair_segs(const PartitionGeometry& geometry, const RawTree& raw, ThreadPool& pool) {
    const SegGroups groups(geometry.level(), raw.segs);
    std::atomic<std::size_t> points = 0;
    std::vector matchers(chunks_for(raw.segs.size(), pool), PartnerMatcher(geometry, raw.segs, points));
    pool.for_each(matchers.size(), [&](std::size_t chunk) {
        PartnerMatcher& matcher = matchers[chunk];
        matcher.pairs.reserve(raw.segs.size() / matchers.size());
        groups.each_of_two_or_more(chunk, matchers.size(), [&](std::span<const std::uint32_t> group) {
            matcher.match(raw.segs[group.front()].divline, group);
        });
        matcher.count_points();
    });
    return parts_of(raw.segs.size(), matchers, pool);
}

void split_segs(RawTree& raw, const SegParts& parts) {
    std::vector<LeafSeg> segs;
    segs.reserve(parts.partners.size());
    for (std::uint32_t index = 0; index < raw.segs.size(); ++index) {
        segs.push_back(raw.segs[index]);
        for (const FixedPoint point : parts.points_in(index)) {
            segs.back().to = point;
            segs.emplace_back(raw.segs[index]).from = point;
        }
    }
    raw.segs = std::move(segs);
    for (Subsector& subsector : raw.subsectors.rows) subsector = parts.moved(subsector);
}

void pair_overlaps(const PartitionGeometry& geometry, RawTree& raw, std::vector<OptionalId<SegId>>& partners) {
    pair_within_subsectors(raw, partners);
    std::atomic<std::size_t> points = 0;
    PartnerMatcher matcher(geometry, raw.segs, points);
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
            if (std::ranges::any_of(group, is_wall)) matcher.match(miniseg.divline, group);
        }
    }
    if (matcher.pairs.empty()) return;

    matcher.count_points();
    ThreadPool alone(1);
    SegParts parts = parts_of(raw.segs.size(), {&matcher, 1}, alone);
    for (std::size_t index = 0; index < partners.size(); ++index) {
        if (partners[index])
            parts.partners[parts.first_part[index]] = SegId{parts.first_part[number(*partners[index])]};
    }
    split_segs(raw, parts);
    partners = std::move(parts.partners);
}

}  // namespace cleave::detail::inline nodes::bsp
