#include "commands/rebuild_wad.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "archive/wad_layout.hpp"
#include "commands/run/map_loop.hpp"
#include "formats/read_level.hpp"
#include "nodes/blockmap/stored_blockmap.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"
#include "nodes/reject/stored_reject.hpp"
#include "project/demos.hpp"

namespace cleave::detail::inline commands {
namespace {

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

MapOutcome build_one_map(const MapLumps& map, const RebuildOptions& options, ThreadPool& pool) {
    if (!options.is_for_vanilla) return {.built = rebuild_map(map, options, pool)};
    FittedMap fitted = fit_map(read_level(map, pool), map, options, pool);
    return {.built = std::move(fitted.built),
            .limits = std::move(fitted.limits),
            .keeps_stored_tree = fitted.keeps_stored_tree};
}

MapOutcome built_or_kept(const MapLumps& map, const RebuildJob& job, ThreadPool& pool) {
    const std::string demos = job.spared_demos != nullptr ? job.spared_demos->on(map) : "";
    const std::optional<TreeSummary> tree =
        job.options.only_stale || !demos.empty() ? sound_tree(map, !demos.empty(), pool) : std::nullopt;
    if (!tree) return build_one_map(map, job.options, pool);
    MapOutcome kept{.built = RebuiltMap{.trees = {*tree}}, .kept = KeptFor::being_sound};
    if (job.options.only_stale) return kept;
    kept.kept = KeptFor::demo;
    kept.built->warnings = {warning_at(
        "kept-for-demo", map.origin,
        "keeps its nodes, because new ones would put " + demos + " out of sync; choose it by name to rebuild it",
        "map")};
    return kept;
}

// `then` follows each map, once its outcome is in place.
void rebuild_maps(const std::vector<MapLumps>& maps, const RebuildJob& job, ThreadPool& pool,
                  std::vector<MapOutcome>& outcomes, const MapLoop::Job& then = {}) {
    MapLoop loop(maps);
    loop.run(
        pool, [&](std::size_t map) { outcomes[map] = built_or_kept(maps[map], job, pool); },
        [&](std::size_t map) {
            outcomes[map].name = maps[map].name();
            outcomes[map].failure = loop.failure(map);
            if (then) then(map);
        });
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
        pool.for_each(2, [&](std::size_t turn) {
            if (turn == 1) {
                // What comes before any map's nodes can be written at once.
                write_ready();
                return file_->uncache_old();
            }
            rebuild_maps(*maps_, *job_, pool, outcomes_, [&](std::size_t map) {
                mark_ready(map);
                write_ready();
            });
        });
        if (is_worth_writing(outcomes_, *output_)) {
            const ByteBuffer header = layout_.finish(wad_->is_iwad);
            file_->append(layout_.take_parts());
            file_->set_header(header);
            file_->publish();
        }
        return std::move(outcomes_);
    }

private:
    void mark_ready(std::size_t map) {
        const MapOutcome& outcome = outcomes_[map];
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
            place_source_lumps((*maps_)[next_map_]);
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

    // A map starts with the same lumps whether or not it can be built, and they are much of it.
    void place_source_lumps(const MapLumps& map) {
        if (job_->options.prune || map.marker != map.lumps.data()) return;
        layout_.place(map.marker->data);
        const Lump* next = map.marker + 1;
        const auto names = map.format == MapFormat::udmf ? std::vector<LumpName>{"TEXTMAP"}
                                                         : std::vector<LumpName>{"THINGS", "LINEDEFS", "SIDEDEFS"};
        for (const LumpName name : names) {
            if (map.find(name) != next) return;
            layout_.place(next++->data);
        }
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

RebuildOptions rebuild_options(const LumpOptions& options) {
    const bool is_for_vanilla = options.target == Target::vanilla;
    const bool is_other_format =
        options.format != v1::NodeFormat::automatic && options.format != v1::NodeFormat::vanilla;
    if (const char* option = is_other_format                   ? "format"
                             : !options.blockmap               ? "no-blockmap"
                             : options.reject == Reject::empty ? "reject"
                                                               : nullptr;
        is_for_vanilla && option != nullptr)
        throw Error("bad-option", {}, "the original engine, which is the target, cannot play the result", option);
    RebuildOptions rebuild{.keep_gl_lumps = options.gl == GlLumps::keep,
                           .blockmap = options.blockmap,
                           .reject = options.reject,
                           .smallest = options.smallest,
                           .honour_marks = options.tags,
                           .protect_polyobjects = options.polyobjects,
                           .is_for_vanilla = is_for_vanilla};
    if (options.gl == GlLumps::v2) rebuild.gl_formats = {NodeFormat::gl2};
    if (options.gl == GlLumps::v5) rebuild.gl_formats = {NodeFormat::gl5};
    const std::optional<NodeFormat> format = stored_format(options.format);
    return format ? with_format(rebuild, *format) : rebuild;
}

std::vector<MapOutcome> rebuild_input(Input input, const RebuildOptions& options, const Destination& output,
                                      ThreadPool& pool) {
    const Destination prepared = prepare_rewrite(input, output);
    const Demos demos(*input.archive);
    const RebuildJob job{options, prepared.is_in_place() && !input.is_selection ? &demos : nullptr};
    if (input.archive->container() == Container::wad) {
        OutputFile file(prepared, input.archive->wad().kind());
        if (file.is_nameless()) return GrowingWad(input, job, demos, prepared, file).run(pool);
    }
    std::vector<MapOutcome> outcomes(input.maps.size());
    rebuild_maps(input.maps, job, pool, outcomes);
    if (is_worth_writing(outcomes, prepared)) write_input(input, new_lumps(outcomes), prepared, pool);
    return outcomes;
}

Diagnostics diagnostics_of(const std::vector<MapOutcome>& outcomes) {
    Diagnostics all;
    for (const MapOutcome& outcome : outcomes) {
        if (outcome.failure) all.push_back(*outcome.failure);
        if (outcome.built) all.insert(all.end(), outcome.built->warnings.begin(), outcome.built->warnings.end());
    }
    return all;
}

RebuiltWad rebuild_as_wad(const Input& input, const RebuildOptions& options, const Output& output, ThreadPool& pool) {
    std::vector<MapOutcome> outcomes(input.maps.size());
    rebuild_maps(input.maps, {options}, pool, outcomes);
    const std::vector<NewLumps> lumps = new_lumps(outcomes);
    warn_of_broken_demos(input, lumps, output);
    return {as_one_wad(input, lumps, output), std::move(outcomes)};
}

}  // namespace cleave::detail::inline commands
