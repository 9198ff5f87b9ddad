// All that is done with a level once it is read. The bits of `options` choose among each stage's own.

#include <array>
#include <cmath>

#include "check/check_level.hpp"
#include "check/fix/safe_repairs.hpp"
#include "laser/layers/build_stack.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/export/glb.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/engine_tree.hpp"
#include "nodes/reject/sight.hpp"
#include "platform/thread_pool.hpp"
#include "print/solid.hpp"
#include "render/render_level.hpp"
#include "render/renderer.hpp"
#include "render/viewpoints.hpp"
#include "repair/repair_level.hpp"
#include "support/art_wad.hpp"
#include "targets.hpp"
#include "viewer/scene/gpu_level.hpp"
#include "viewer/sim/playthrough.hpp"

namespace cleave::detail::fuzz {
namespace {

const Art& stage_art() {
    static const Art art = test::make_art({{"WALL", 16, 16}, {"GRATE", 16, 24, true}, {"SKY1", 16, 16}});
    return art;
}

bool has_bit(unsigned options, unsigned bit) {
    return (options >> bit & 1) != 0;
}

void try_builder(const Level& level, unsigned options, ThreadPool& pool) {
    const Tree tree = build_tree(level, {.is_gl = has_bit(options, 0), .smallest = options % 16 > 13}, pool);
    require(tree.subsectors.size() == tree.nodes.size() + 1, "a tree has one more leaf than it has nodes");
    for (const Subsector& leaf : tree.subsectors) {
        require(leaf.count > 0 && leaf.first + leaf.count <= tree.segs.size(), "a leaf has segs");
    }
    for (const SegId id : tree.segs.ids()) {
        const OptionalId<SegId> partner = tree.segs[id].partner;
        require(!partner || tree.segs[*partner].partner == id, "partners name each other");
    }
}

void try_sight(const Level& level, unsigned /*options*/, ThreadPool& pool) {
    const std::size_t sectors = level.sectors.size();
    require(sight_reject(level, {}, pool).size() == (sectors * sectors + 7) / 8, "a REJECT has a bit for each pair");
}

void try_mesher(const Level& level, unsigned options, ThreadPool& /*pool*/) {
    const MeshOptions scene{.doors_open = has_bit(options, 2),
                            .tricks = options % 5 != 0,
                            .things = has_bit(options, 0) ? ThingStyle::markers : ThingStyle::none,
                            .camera = true,
                            .movers = has_bit(options, 1),
                            .sky_dome = has_bit(options, 3),
                            .objects = static_cast<ObjectPer>(options % 3),
                            .lit = has_bit(options, 4)};
    const ByteBuffer file = glb_bytes(build_scene(level, stage_art(), scene));
    require(as_text(file).starts_with("glTF") && file.size() % 4 == 0, "a scene gives a GLB");
}

void try_solid(const Level& level, unsigned options, ThreadPool& /*pool*/) {
    const Solid solid = build_solid(level, {.style = static_cast<SolidOptions::Style>(options % 2),
                                            .doors_open = has_bit(options, 1),
                                            .all_rooms = has_bit(options, 2)});
    require(volume(solid) > 0, "a solid has volume");
}

void try_checker(const Level& level, unsigned options, ThreadPool& /*pool*/) {
    check_level(level, stage_art(), nullptr,
                {.target = static_cast<Target>(1 + options % 4), .pedantic = has_bit(options, 2)});
}

void try_repairs(const Level& level, unsigned options, ThreadPool& /*pool*/) {
    const Repaired repaired =
        has_bit(options, 0) ? repair_level(level, stage_art()) : repair_safely(level, stage_art(), nullptr, {});
    require(repaired.level.sectors == level.sectors && repaired.level.things == level.things,
            "a repair changes no sector or thing");
}

void try_laser(const Level& level, unsigned options, ThreadPool& pool) {
    build_stack(level,
                {.damaging = has_bit(options, 0),
                 .style = has_bit(options, 1) ? StackStyle::relief : StackStyle::carved,
                 .plate = has_bit(options, 2) ? PlateShape::outline : PlateShape::rectangle,
                 .rooms = static_cast<RoomChoice>(options % 3),
                 .exact = has_bit(options, 3),
                 .labels = has_bit(options, 4),
                 .hollow = has_bit(options, 5)},
                pool);
}

void try_renderer(const Level& level, unsigned options, ThreadPool& pool) {
    const Tree tree = engine_tree(level, pool);
    const RenderLevel stage = make_render_level(level, tree, stage_art());
    constexpr ScreenSize size{64, 40};
    ByteBuffer pixels(std::size_t{size.width} * size.height);
    Renderer(stage, stage_art()).draw(standing_view(stage, point_inside(stage), options * 15), {size}, pixels, pool);
}

void try_viewer(const Level& level, unsigned options, ThreadPool& pool) {
    const Tree tree = engine_tree(level, pool);
    if (has_bit(options, 0)) {
        GpuLevel gpu_level = build_gpu_level(level, stage_art());
        bin_by_subsector(gpu_level, tree);
        return;
    }
    Playthrough play(level, tree, stage_art());
    for (const LineId line : level.lines.ids()) {
        for (const Trigger touch : {Trigger::use, Trigger::cross, Trigger::shoot}) {
            play.world().activate(line, touch, Facing::front, play.body(), KeyRing::all());
        }
    }
    for (unsigned tic = 0; tic < 40; ++tic) {
        play.turn(options % 32, 0);
        play.tick({.forward = 1, .run = true, .jump = tic % 16 == 0, .use = tic % 8 == 0});
        require(std::isfinite(play.body().at.x + play.body().at.y + play.body().z), "the player is somewhere");
    }
}

}  // namespace

void run_stage(const Level& level, unsigned stage, unsigned options) {
    constexpr std::array stages = {try_builder, try_sight, try_mesher,   try_solid, try_checker,
                                   try_repairs, try_laser, try_renderer, try_viewer};
    ThreadPool pool(1);
    stages.at(stage % stages.size())(level, options, pool);
}

}  // namespace cleave::detail::fuzz
