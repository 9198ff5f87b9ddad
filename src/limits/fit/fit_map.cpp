#include "limits/fit/fit_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/progress.hpp"
#include "level/lines.hpp"
#include "limits/engine_limits.hpp"
#include "limits/fit/tree_search.hpp"
#include "nodes/blockmap/smallest_blockmap.hpp"
#include "nodes/lumps/classic_segs.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/lumps/tree_faults.hpp"

namespace cleave::detail::inline limits {
namespace {

[[noreturn]] void refuse(const Level& level, const std::string& reason) {
    throw Error("engine-limit", level.origin, fmt::format("the original engine cannot load it: it {}", reason),
                "target");
}

// Those that have segs. A line that was added inside a sector, or given a builder's tag, shows here. Some builders
// leave out the lines that draw nothing, and a back side with no two-sided flag.
std::vector<bool> drawn_sides(const Level& level, const Tree& tree) {
    std::vector<bool> is_drawn(std::size_t{2} * level.lines.size());
    for (const Seg& seg : tree.segs) {
        if (!seg.line) continue;
        const Line& line = level.lines[*seg.line];
        const std::optional<SideId> side = line.side(seg.facing);
        const bool is_unseen =
            side && sector_on_both_sides(level, line) && level.sides[*side].middle == TextureId::none;
        const bool is_optional =
            is_unseen || line_length(level, line) < 2 || (seg.facing == Facing::back && !line.has(LineFlag::two_sided));
        if (!is_optional) is_drawn[std::size_t{2} * number(*seg.line) + number(seg.facing)] = true;
    }
    return is_drawn;
}

// As rounding needs them. A file may have them in any order.
Tree with_segs_in_order(const Tree& stored) {
    Tree tree = stored;
    tree.segs.rows.clear();
    for (const SubsectorId id : stored.subsectors.ids()) {
        tree.subsectors[id].first = tree.segs.size();
        std::ranges::copy(stored.segs_of(id), std::back_inserter(tree.segs.rows));
    }
    return tree;
}

struct ChosenTree {
    Tree tree;
    bool is_stored = false;
    std::vector<LimitUse> limits;
    Diagnostics warnings;
};

class TreeChoice {
public:
    TreeChoice(const MapLumps& map, const Level& level, const TreeOptions& options, ThreadPool& pool)
        : level_(level), pool_(pool), options_(options), regions_(find_regions(level)), built_{first_tree()} {
        const std::optional<Tree> stored =
            nodes_fit(map, level) ? sound_stored_tree(map, level, regions_) : std::nullopt;
        if (stored && !stored->is_gl && drawn_sides(level, *stored) == drawn_sides(level, built_.tree)) {
            Tree tree = with_integer_vertices(level, with_segs_in_order(*stored));
            may_keep_stored_ = !tree_overflow(level, tree, Target::vanilla);
            is_stored_flawless_ = may_keep_stored_ && is_flawless_tree(level, regions_, tree);
            stored_ = {std::move(tree)};
        }
        if (const std::optional<std::string> reason = tree_overflow(level, built_.tree, Target::vanilla)) {
            if (!may_keep_stored_) refuse(level, "has " + *reason);
            may_search_ = false;
        }
    }

    ChosenTree run(std::size_t most_trials) && {
        const std::vector<PlayState> states = find_play_states(level_, regions_);
        const StateLevels levels(states, built_.tree);
        CostlyViews views =
            in_progress_scope(0.25, [&] { return CostlyViews(states, regions_, levels, built_.tree, pool_); });
        SearchRandom random(0);
        if (stored_) views.refine(stored_->tree, stored_->counts, random);
        views.refine(built_.tree, built_.counts, random);
        if (stored_) views.count(stored_->tree, stored_->counts);

        // A stored tree with room to spare is left alone. Otherwise its place must be earned.
        const bool is_stored_enough =
            is_stored_flawless_ && stored_ && TreeCost(views, *stored_, false).unmet(*stored_).empty();
        const TreeCost cost(views, stored_ ? *stored_ : built_, stored_.has_value());
        CountedTree found = built_;
        if (may_search_ && !is_stored_enough && !views.views().empty()) {
            const ProgressScope share(0.7);
            found = search_trees(level_, options_, built_, cost, views, levels, most_trials, pool_);
        }
        CountedTree& before = stored_ ? *stored_ : built_;
        views.refine(before.tree, before.counts, random);
        views.refine(found.tree, found.counts, random);
        views.count(before.tree, before.counts);

        // A small flaw is worth mending, but not at the price of an overflow.
        const bool earns_its_place =
            is_stored_flawless_ ? is_surely_better(views, found, before) : !passes_another_limit(views, found, before);
        const bool is_stored = may_keep_stored_ && !(may_search_ && earns_its_place);
        const CountedTree& after = is_stored ? before : found;
        ChosenTree chosen{after.tree, is_stored};
        describe(views, before, after, chosen);
        return chosen;
    }

private:
    // The smallest tree is slow to build, so it is the start only where the usual one has too many segs.
    Tree first_tree() {
        const ProgressScope share(0.01);
        Tree tree = with_integer_vertices(level_, build_tree(level_, options_, pool_));
        const bool has_too_many_segs = tree.segs.size() > INT16_MAX && level_.sides.size() <= INT16_MAX;
        if (!has_too_many_segs || options_.smallest) return tree;
        options_.smallest = true;
        return with_integer_vertices(level_, build_tree(level_, options_, pool_));
    }

    // Some views were not tried, so a narrow win may be a loss. Where the stored tree stops the game, a few more far
    // walls may vanish.
    static bool is_surely_better(const CostlyViews& views, const CountedTree& tree, const CountedTree& stored) {
        constexpr double sure_share = 0.97, safe_share = 0.9;
        std::uint32_t own_visplanes = 0, stored_visplanes = 0;
        for (const Measure& measure : views.measures()) {
            if (!measure.is_visplanes()) continue;
            own_visplanes = std::max(own_visplanes, views.worst(measure, tree.counts));
            stored_visplanes = std::max(stored_visplanes, views.worst(measure, stored.counts));
        }
        const bool stops_game = stored_visplanes > views.measures().front().limit;
        return own_visplanes <= sure_share * stored_visplanes &&
               std::ranges::all_of(views.measures(), [&](const Measure& measure) {
                   const double own = views.worst(measure, tree.counts), other = views.worst(measure, stored.counts);
                   if (measure.is_visplanes()) return own < other;
                   if (stops_game && measure.field == &FrameCounts::drawsegs)
                       return own <= measure.limit || other > measure.limit;
                   return own <= std::max(other, safe_share * measure.limit);
               });
    }

    static bool passes_another_limit(const CostlyViews& views, const CountedTree& tree, const CountedTree& stored) {
        return std::ranges::any_of(views.measures(), [&](const Measure& measure) {
            return views.worst(measure, tree.counts) > measure.limit &&
                   views.worst(measure, stored.counts) <= measure.limit;
        });
    }

    void describe(const CostlyViews& views, const CountedTree& before, const CountedTree& after,
                  ChosenTree& chosen) const {
        for (const CounterInfo& counter : tree_counters) {
            LimitUse use{counter.word, counter.title, 0, 0, frame_limits(level_.game).*counter.field};
            std::optional<StateView> overflow;  // in the first state that has one
            std::uint32_t needed = 0;
            for (const Measure& measure : views.measures()) {
                if (measure.field != counter.field) continue;
                const std::uint32_t worst = views.worst(measure, after.counts);
                use.before = std::max<std::size_t>(use.before, views.worst(measure, before.counts));
                use.after = std::max<std::size_t>(use.after, worst);
                if (overflow || worst <= use.limit) continue;
                overflow = views.views()[views.costliest(measure, after.counts, 1).front()];
                needed = worst;
            }
            chosen.limits.push_back(use);
            if (!overflow) continue;
            chosen.warnings.push_back(warning_at(
                "engine-limit", level_.origin,
                fmt::format("the view from {},{},{} still needs {} {}{}, past the limit of {}, so {}", overflow->view.x,
                            overflow->view.y, overflow->view.degrees, needed, counter.title,
                            overflow->state == 0 ? "" : " with every door open", use.limit, counter.past_limit)));
        }
        chosen.limits.push_back({"segs", "segs", before.tree.segs.size(), after.tree.segs.size(), INT16_MAX});
    }

    const Level& level_;
    ThreadPool& pool_;
    TreeOptions options_;
    Regions regions_;
    CountedTree built_;
    std::optional<CountedTree> stored_;
    bool may_keep_stored_ = false, is_stored_flawless_ = false, may_search_ = true;
};

// Another builder may have packed one that fits where ours does not.
LimitUse fit_blockmap(const MapLumps& map, const Level& level, RebuildOptions& options, ThreadPool& pool) {
    BlockmapLump smallest = smallest_blockmap(level, options.honour_marks, pool);
    const Bytes stored = map.bytes("BLOCKMAP");
    const std::size_t before = stored.empty() ? write_blockmap(build_blockmap(level, options.honour_marks)).last_list
                                              : last_block_list(stored);
    if (smallest.fit == BlockmapFit::every_engine) {
        const std::size_t after = smallest.last_list;
        options.given_blockmap = share(std::move(smallest.bytes));
        return {"blockmap", "blockmap offset", before, after, INT16_MAX};
    }
    if (!is_original_blockmap(stored) || !blockmap_fits(map, level))
        refuse(level,
               fmt::format("has a blockmap list at word {}, past the limit of {}", smallest.last_list, INT16_MAX));
    options.keep_blockmap = true;
    return {"blockmap", "blockmap offset", before, before, INT16_MAX};
}

}  // namespace

FittedMap fit_map(const Level& level, const MapLumps& map, RebuildOptions options, ThreadPool& pool,
                  std::size_t most_trials) {
    if (!is_played_by_original(level, Target::vanilla))
        refuse(level, fmt::format("is in {} format, and its game is taken to be {}; name the game, or convert the map",
                                  title(level.format), game_info(level.game).title));
    const TreeOptions tree_options{.smallest = options.smallest,
                                   .honour_marks = options.honour_marks,
                                   .protect_polyobjects = options.protect_polyobjects};
    TreeChoice choice(map, level, tree_options, pool);
    const LimitUse blockmap = in_progress_scope(0.04, [&] { return fit_blockmap(map, level, options, pool); });
    ChosenTree chosen = std::move(choice).run(most_trials);
    options.given_tree = &chosen.tree;
    FittedMap fitted{rebuild_map(map, options, pool), std::move(chosen.limits), chosen.is_stored};
    fitted.limits.push_back(blockmap);
    std::ranges::move(chosen.warnings, std::back_inserter(fitted.built.warnings));
    return fitted;
}

}  // namespace cleave::detail::inline limits
