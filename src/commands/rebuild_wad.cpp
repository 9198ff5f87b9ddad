#include "commands/rebuild_wad.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "archive/wad_layout.hpp"
#include "base/progress.hpp"
#include "formats/read_level.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/reject/stored_reject.hpp"
#include "project/demos.hpp"

namespace cleave::detail::inline commands {
namespace {

// Roughly in lines.
std::size_t map_weight(const MapLumps& map) {
    return map.size("LINEDEFS") / 14 + map.size("TEXTMAP") / 300;
}

std::size_t total_weight(const std::vector<MapLumps>& maps) {
    return std::transform_reduce(maps.begin(), maps.end(), std::size_t{0}, std::plus{}, map_weight);
}

// The order of the file, in which maps can be written and forgotten. But one so large that it would keep the other
// threads waiting at the end goes first.
std::vector<std::size_t> building_order(const std::vector<MapLumps>& maps, const ThreadPool& pool) {
    std::vector<std::size_t> weights(maps.size());
    std::ranges::transform(maps, weights.begin(), map_weight);
    const std::size_t large = std::reduce(weights.begin(), weights.end()) / (std::size_t{4} * pool.count());
    std::vector<std::size_t> order(maps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return std::max(weights[index], large); });
    return order;
}

struct RebuildJob {
    const RebuildOptions& options;
    const Demos* spared_demos = nullptr;
};

// Whether all else that a builder makes is there, and can be read.
bool is_fully_built(const MapLumps& map, const Level& level) {
    if (map.format != MapFormat::udmf && (map.find("BLOCKMAP") == nullptr || map.find("REJECT") == nullptr))
        return false;
    if (map.size("REJECT") > 0 && !reject_fits(map.bytes("REJECT"), level.sectors.size())) return false;
    try {
        if (const std::optional<NodeFormat> gl = stored_gl_lumps(map)) read_nodes(map, level, *gl);
    } catch (const Error&) {
        return false;
    }
    return !is_damaged_blockmap(map.bytes("BLOCKMAP"));
}

// The stored tree, if the map is to keep it. A demo was recorded on whatever flaws the other lumps have.
std::optional<TreeSummary> sound_tree(const MapLumps& map, bool has_demo, ThreadPool& pool) {
    const Level level = read_level(map, pool);
    if (!nodes_fit(map, level) || (!has_demo && !is_fully_built(map, level))) return std::nullopt;
    const NodeFormat format = stored_node_formats(map).front();
    const Tree tree = read_nodes(map, level, format);
    return TreeSummary{format, tree.segs.size(), tree.subsectors.size(), tree.nodes.size()};
}

MapOutcome built_or_kept(const MapLumps& map, const RebuildJob& job, ThreadPool& pool) {
    const std::string demos = job.spared_demos != nullptr ? job.spared_demos->on(map) : "";
    const std::optional<TreeSummary> tree =
        job.options.only_stale || !demos.empty() ? sound_tree(map, !demos.empty(), pool) : std::nullopt;
    if (!tree) return {.name = map.name(), .built = rebuild_map(map, job.options, pool)};
    MapOutcome kept{.name = map.name(), .built = RebuiltMap{.trees = {*tree}}, .kept = KeptFor::being_sound};
    if (job.options.only_stale) return kept;
    kept.kept = KeptFor::demo;
    kept.built->warnings = {located(map.origin, "keeps its nodes, for new ones would put " + demos +
                                                    " out of sync; --map " + map.name() + " rebuilds it")};
    return kept;
}

// `total` is the weight of all the maps, of which this one's share is reported as progress.
MapOutcome outcome_of(const MapLumps& map, std::size_t total, const RebuildJob& job, ThreadPool& pool) {
    const ProgressScope share(map_weight(map), total);
    try {
        return built_or_kept(map, job, pool);
    } catch (const Error& failure) {
        return {.name = map.name(), .failure = failure.what()};
    }
}

std::vector<MapOutcome> rebuild_maps(const std::vector<MapLumps>& maps, const RebuildJob& job, ThreadPool& pool) {
    std::vector<MapOutcome> outcomes(maps.size());
    const std::vector<std::size_t> order = building_order(maps, pool);
    const std::size_t total = total_weight(maps);
    pool.for_each(maps.size(),
                  [&](std::size_t turn) { outcomes[order[turn]] = outcome_of(maps[order[turn]], total, job, pool); });
    return outcomes;
}

bool has_new_lumps(const MapOutcome& outcome) {
    return outcome.built && !outcome.kept;
}

bool is_worth_writing(const std::vector<MapOutcome>& outcomes, const Destination& output) {
    const bool wants_copy = !output.is_in_place();
    return std::ranges::any_of(
        outcomes, [&](const MapOutcome& outcome) { return has_new_lumps(outcome) || (outcome.kept && wants_copy); });
}

// Writes a WAD as far as its maps are ready. Whichever thread finishes a map does so, unless another is at it already.
class GrowingWad {
public:
    GrowingWad(const Input& input, const RebuildJob& job, const Demos& demos, const Destination& output,
               OutputFile& file)
        : wad_(&input.archive->wad()),
          maps_(&input.maps),
          job_(&job),
          demos_(&demos),
          output_(&output),
          file_(&file),
          layout_(output.path),
          outcomes_(maps_->size()),
          is_ready_(maps_->size()) {}

    std::vector<MapOutcome> run(ThreadPool& pool) && {
        const std::vector<std::size_t> order = building_order(*maps_, pool);
        const std::size_t total = total_weight(*maps_);
        pool.for_each(order.size() + 1, [&](std::size_t turn) {
            // The first turn only writes what comes before any map's nodes.
            if (turn > 0) build(order[turn - 1], total, pool);
            write_ready();
        });
        if (is_worth_writing(outcomes_, *output_)) {
            const ByteBuffer header = layout_.finish(wad_->is_iwad);
            file_->append(layout_.take_parts());
            file_->draft().set_header(header);
            file_->publish();
        }
        return std::move(outcomes_);
    }

private:
    void build(std::size_t map, std::size_t total, ThreadPool& pool) {
        const MapOutcome& outcome = outcomes_[map] = outcome_of((*maps_)[map], total, *job_, pool);
        if (has_new_lumps(outcome)) demos_->warn_if_broken((*maps_)[map], outcome.built->lumps, output_->output);
        const std::scoped_lock lock(mutex_);
        is_ready_[map] = true;
    }

    void write_ready() {
        std::unique_lock lock(mutex_);
        if (std::exchange(is_writing_, true)) return;
        for (bool is_first = true; is_first || is_next_ready(); is_first = false) {
            const std::size_t first = next_map_;
            while (is_next_ready()) ++next_map_;
            lock.unlock();
            write_from(first);
            lock.lock();
        }
        is_writing_ = false;
    }

    [[nodiscard]] bool is_next_ready() const { return next_map_ < maps_->size() && is_ready_[next_map_]; }

    void write_from(std::size_t first) {
        for (std::size_t index = first; index < next_map_; ++index) {
            if (!has_new_lumps(outcomes_[index])) continue;
            const MapLumps& map = (*maps_)[index];
            copy_to(map.first);
            for (const Lump& lump : outcomes_[index].built->lumps) layout_.add(lump);
            copied_ += map.lumps.size();
        }
        if (next_map_ < maps_->size()) {
            copy_to((*maps_)[next_map_].first);
            place_text((*maps_)[next_map_]);
        } else {
            copy_to(wad_->lumps.size());
        }
        file_->append(layout_.take_parts());
        for (std::size_t index = first; index < next_map_; ++index) {
            if (outcomes_[index].built) outcomes_[index].built->lumps.clear();
        }
    }

    void copy_to(std::size_t end) {
        for (; copied_ < end; ++copied_) layout_.add(wad_->lumps[copied_]);
    }

    // A UDMF map starts with the same two lumps whether or not it can be built, and they are most of it.
    void place_text(const MapLumps& map) {
        if (map.format != MapFormat::udmf || job_->options.prune || map.marker != map.lumps.data()) return;
        const Lump* text = map.find("TEXTMAP");
        if (text != map.marker + 1) return;
        layout_.place(map.marker->data.shared());
        layout_.place(text->data.shared());
    }

    const Wad* wad_;
    const std::vector<MapLumps>* maps_;
    const RebuildJob* job_;
    const Demos* demos_;
    const Destination* output_;
    OutputFile* file_;
    WadLayout layout_;
    std::size_t next_map_ = 0, copied_ = 0;  // the first map, and the first old lump, not yet dealt with
    std::vector<MapOutcome> outcomes_;

    std::mutex mutex_;  // over the two below
    std::vector<bool> is_ready_;
    bool is_writing_ = false;
};

std::vector<NewLumps> new_lumps(const std::vector<MapOutcome>& outcomes) {
    std::vector<NewLumps> lumps;
    lumps.reserve(outcomes.size());
    for (const MapOutcome& outcome : outcomes)
        lumps.push_back(has_new_lumps(outcome) ? NewLumps(outcome.built->lumps) : std::nullopt);
    return lumps;
}

}  // namespace

std::vector<MapOutcome> rebuild_input(Input input, const RebuildOptions& options, const Destination& output,
                                      ThreadPool& pool) {
    const Destination prepared = prepare_rewrite(input, output);
    const Demos demos(*input.archive);
    const RebuildJob job{options, prepared.is_in_place() && !input.is_selection ? &demos : nullptr};
    if (input.archive->container() == Container::wad) {
        OutputFile file(prepared, input.archive->wad().kind());
        if (file.draft().is_nameless()) return GrowingWad(input, job, demos, prepared, file).run(pool);
    }
    std::vector<MapOutcome> outcomes = rebuild_maps(input.maps, job, pool);
    if (is_worth_writing(outcomes, prepared)) write_input(input, new_lumps(outcomes), prepared, pool);
    return outcomes;
}

RebuiltWad rebuild_wad(const Wad& wad, const std::vector<MapLumps>& maps, const RebuildOptions& options,
                       ThreadPool& pool) {
    std::vector<MapOutcome> outcomes = rebuild_maps(maps, {options}, pool);
    return {with_maps_replaced(wad, maps, new_lumps(outcomes)), std::move(outcomes)};
}

RebuiltWad rebuild_as_wad(const Input& input, const RebuildOptions& options, const Output& output, ThreadPool& pool) {
    std::vector<MapOutcome> outcomes = rebuild_maps(input.maps, {options}, pool);
    const std::vector<NewLumps> lumps = new_lumps(outcomes);
    warn_of_broken_demos(input, lumps, output);
    return {as_one_wad(input, lumps, output), std::move(outcomes)};
}

}  // namespace cleave::detail::inline commands
