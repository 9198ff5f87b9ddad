#include "check/views/view_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/visibility/closets.hpp"
#include "base/progress.hpp"
#include "game/measures.hpp"
#include "render/open_sectors.hpp"

namespace cleave::detail::inline check {
namespace {

// Of a frame's 64,000 pixels. A wrong flat is counted roughly, and is less glaring than a smear.
constexpr std::uint32_t max_unnoticed_undrawn = 100, max_unnoticed_wrong = 1600;
// No better view is looked for than one with so many.
constexpr std::uint32_t plain_to_see = 2000;
// Some ten seconds' work, which only a map with many thousands of faults needs.
constexpr std::size_t max_drawsegs_in_search = 20'000'000;
constexpr std::size_t drawsegs_for_a_view = 200;  // what one costs besides its own

bool is_noticed(BrokenPixels pixels) {
    return pixels.undrawn > max_unnoticed_undrawn || pixels.wrong > max_unnoticed_wrong;
}

// A hall of mirrors outranks any wrong flat.
std::pair<std::uint32_t, std::uint32_t> severity(BrokenPixels pixels) {
    return {pixels.undrawn > max_unnoticed_undrawn ? pixels.undrawn : 0, pixels.wrong};
}

// About how much of the screen the target fills. Past a size that is plain to see, more of its surroundings is better.
double merit(const Vantage& vantage, const SightTarget& target) {
    constexpr double ample = 9000;
    constexpr ScreenSize screen;
    const Vec2 ray = vantage.at - vantage.seen;
    const double distance = ray.length(), scale = game_focal_length / distance;
    const double head_on = std::abs(cross((target.to - target.from).normalized(), ray)) / distance;
    const double area = std::min<double>((target.to - target.from).length() * head_on * scale, screen.width) *
                        std::min<double>((target.span.top - target.span.bottom) * scale, screen.height);
    return head_on * (area < ample ? area : ample * ample / area);
}

ViewPosition start_position_near(const Vantage& vantage) {
    constexpr double step = 45;
    const double degrees = std::round(to_degrees((vantage.seen - vantage.at).angle()) / step) * step;
    return {{to_fixed(std::round(vantage.at.x)), to_fixed(std::round(vantage.at.y))}, std::fmod(degrees + 360, 360)};
}

SightTarget target_of(const Level& level, const ShownWall& wall) {
    const Line& line = level.lines[wall.line];
    const Vec2 from = to_units(level.vertices[line.from]), to = to_units(level.vertices[line.to]);
    return wall.facing == Facing::front ? SightTarget{from, to, wall.span} : SightTarget{to, from, wall.span};
}

}  // namespace

bool BrokenView::has_hall_of_mirrors() const {
    return pixels.undrawn > max_unnoticed_undrawn;
}

ViewFinder::Scene::Scene(const Subject& subject, ThreadPool& pool)
    : played(played_tree(subject.level, subject.lumps, subject.regions, pool)),
      render_level(make_render_level(subject.level, played.tree, subject.art, {.things = false})),
      traversal(render_level, BspTraversal::Keep::everything) {}

const StandingPlaces& ViewFinder::places() {
    if (!places_) places_.emplace(subject_.level, subject_.regions, subject_.reach);
    return *places_;
}

std::vector<Vantage> ViewFinder::vantages_of(const SightTarget& target, const Reach& reach) const {
    ProgressScope::stop_if_cancelled();
    return find_vantages(subject_.level, subject_.regions, reach, target);
}

// The best few come first, and then an even share of the rest, since some faults show only from afar or aslant.
std::vector<ViewFinder::Candidate> ViewFinder::candidates(std::span<const Vantage> vantages, const SightTarget& target,
                                                          std::size_t max_count) {
    constexpr Fixed spacing = 32 * fixed_one;
    std::vector<std::pair<double, ViewPosition>> ranked;
    ranked.reserve(vantages.size());
    for (const Vantage& vantage : vantages) ranked.emplace_back(merit(vantage, target), start_position_near(vantage));
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.first; });
    std::vector<Candidate> chosen;
    std::set<std::pair<Fixed, Fixed>> taken;
    for (std::size_t index = 0; index < ranked.size() && chosen.size() < max_count; ++index) {
        const ViewPosition position = ranked[index].second;
        const std::pair cell(position.at.x / spacing, position.at.y / spacing);
        const std::optional<double> floor = taken.contains(cell) ? std::nullopt : places().floor_at(position.at);
        if (!floor) continue;
        taken.insert(cell);
        chosen.push_back({position, *floor});
        if (chosen.size() > max_count / 3) index += (ranked.size() - index) / (max_count - chosen.size() + 2);
    }
    return chosen;
}

BrokenPixels ViewFinder::draw(Scene& scene, const View& view, const Measure& measure) {
    constexpr ScreenSize screen;
    const FrameLayout& layout = scene.traversal.run(view, screen);
    drawsegs_ += layout.counts.drawsegs + drawsegs_for_a_view;
    const BrokenPixels pixels = measure({layout, scene.render_level});
    const auto is_masked = [](const Drawseg& drawseg) { return drawseg.seg->masked; };
    if (pixels.undrawn <= max_unnoticed_undrawn || std::ranges::none_of(layout.drawsegs, is_masked)) return pixels;
    if (!scene.renderer) scene.renderer.emplace(scene.render_level, subject_.art);
    ByteBuffer picture(std::size_t{screen.width} * screen.height);
    ThreadPool one_thread(1);
    scene.renderer->draw(view, {.paint = Paint::drawsegs}, picture, one_thread);
    return measure({layout, scene.render_level, picture});
}

std::optional<BrokenPixels> ViewFinder::measure_view(const Candidate& candidate, const Measure& measure) {
    if (drawsegs_ > max_drawsegs_in_search) return std::nullopt;
    if (!scene_) {
        ThreadPool one_thread(1);
        scene_.emplace(subject_, subject_.pool != nullptr ? *subject_.pool : one_thread);
    }
    Scene& scene = *scene_;
    View view = standing_view(scene.render_level, candidate.position.at, candidate.position.degrees);
    const BrokenPixels pixels = draw(scene, view, measure);
    const double eye = candidate.floor + view_height_in(subject_.level.game);
    if (!is_noticed(pixels) || eye <= view.z) return pixels;
    view.z = eye;
    return is_noticed(draw(scene, view, measure)) ? pixels : BrokenPixels{};
}

void ViewFinder::search_among(std::span<const Candidate> candidates, const Measure& measure, ViewSearch& search) {
    for (const Candidate& candidate : candidates) {
        search.is_in_sight = true;
        if (search.broken && search.broken->pixels.undrawn >= plain_to_see) return;
        const BrokenPixels pixels = measure_view(candidate, measure).value_or(BrokenPixels{});
        search.most_undrawn = std::max(search.most_undrawn, pixels.undrawn);
        if (is_noticed(pixels) && (!search.broken || severity(pixels) > severity(search.broken->pixels)))
            search.broken = {candidate.position, pixels};
    }
}

ViewSearch ViewFinder::search(const ShownWall& wall, const Reach& reach) {
    return search(wall, {&wall, 1}, reach);
}

ViewSearch ViewFinder::search(const ShownWall& wall, std::span<const ShownWall> run, const Reach& reach) {
    constexpr std::size_t max_views = 24;
    const SightTarget target = target_of(subject_.level, wall);
    std::vector<Vantage> vantages = vantages_of(target, reach);
    const auto is_covered = [&](const Vantage& vantage) {
        const Table<SectorId, Sector>& sectors = subject_.level.sectors;
        return wall.far && is_covered_by_flat(sectors[wall.near], sectors[*wall.far], wall.part, vantage.eye);
    };
    ViewSearch search{.is_in_sight = std::erase_if(vantages, is_covered) > 0};
    const auto measure = [&](const TracedFrame& frame) {
        if (frame.layout.counts.unclaimed <= max_unnoticed_undrawn) return BrokenPixels{};
        return BrokenPixels{broken_by_walls(frame, run).undrawn};
    };
    search_among(candidates(vantages, target, max_views), measure, search);
    return search;
}

bool ViewFinder::may_look_whole(const ShownWall& wall) {
    constexpr std::size_t max_views = 96;
    const SightTarget target = target_of(subject_.level, wall);
    bool looks_whole = false;
    const auto measure = [&](const TracedFrame& frame) {
        const BrokenPixels pixels = broken_by_walls(frame, {&wall, 1});
        looks_whole |= pixels.undrawn == 0 && pixels.wrong > max_unnoticed_undrawn;
        return BrokenPixels{};
    };
    for (const Candidate& candidate : candidates(vantages_of(target, subject_.reach), target, max_views)) {
        if (!measure_view(candidate, measure) || looks_whole) return true;
    }
    return false;
}

ViewSearch ViewFinder::search(std::span<const SightTarget> targets) {
    constexpr std::size_t max_targets = 16, max_views = 16;
    ViewSearch search;
    for (std::size_t index = 0; index < targets.size(); index += (targets.size() + max_targets - 1) / max_targets) {
        if (search.broken && search.broken->pixels.undrawn >= plain_to_see) break;
        const SightTarget& target = targets[index];
        const auto measure = [&](const TracedFrame& frame) {
            return broken_at_segment(frame, subject_.regions, subject_.tricks, target.from, target.to);
        };
        search_among(candidates(vantages_of(target, subject_.reach), target, max_views), measure, search);
    }
    return search;
}

std::string ViewFinder::how_to_see(const BrokenView& view) const {
    return render_command(view.position, scene_ && scene_->played.is_stored) + " shows it.";
}

std::string render_command(const ViewPosition& position, bool is_stored_tree) {
    return fmt::format("cleave render --at={},{},{}{}{}", to_units(position.at.x), to_units(position.at.y),
                       position.degrees, open_flag(position.open), is_stored_tree ? " --nodes stored" : "");
}

}  // namespace cleave::detail::inline check
