#include "art/resize.hpp"
#include "base/text.hpp"
#include "commands/verbs/verbs.hpp"
#include "print/solid.hpp"

namespace cleave::detail::inline commands {

void declare_doors(OptionList& list, bool& are_open) {
    list.choice("doors", are_open, {{"shut", false}, {"open", true}}, "As the level starts, or open to walk through");
}

void declare_model(OptionList& list, MeshOptions& options) {
    list.choice("units", options.map_units, {{"metres", false}, {"doom", true}},
                "Metres, 1.2 times taller as the game looks, or the map's own units");
    list.choice("tricks", options.tricks, {{"on", true}, {"off", false}},
                "Imitate renderer tricks and work round errors, or give the literal geometry");
    list.choice("things", options.things,
                {{"sprites", ThingStyle::sprites}, {"markers", ThingStyle::markers}, {"none", ThingStyle::none}},
                "What stands for monsters and items");
    list.choice("skill", options.skill, {{"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}, {"5", 5}, {"all", std::nullopt}},
                "The things of one player's game at this skill, or all in the map");
    list.flag("flat-sprites", options.flat_sprites, "One rectangle for a sprite, not two that cross");
    list.flag("no-camera", options.camera, "Leave out the camera at the player's start", false);
    list.flag("movers", options.movers, "Doors, lifts, crushers, stairs and floors as nodes with animations");
    list.flag("no-ceilings", options.ceilings, "Leave out ceilings", false);
    list.flag("no-sky", options.sky, "Leave out the faces that show the sky", false);
    list.list("no-texture", "NAMES", options.omitted_textures,
              "Leave out the faces with these textures, such as MIDBARS3,LITE*", [&options](std::string_view text) {
                  for (const std::string_view name : split_list(text)) {
                      if (!name.empty()) options.omitted_textures.emplace_back(name);
                  }
              });
    list.flag("sky-dome", options.sky_dome, "The sky as a sphere around the level, in place of its faces");
    list.choice("objects", options.objects,
                {{"level", ObjectPer::level}, {"sector", ObjectPer::sector}, {"surface", ObjectPer::surface}},
                "One object for the level, for each sector or for each surface");
    list.flag("collision", options.collision, "End the names of solid objects in -col, for Godot");
    list.flag("lit", options.lit, "Materials that take light, and normals");
    list.flag("full-bright", options.full_bright, "Leave the sectors' light out of the vertex colours");
    list.flag("power-of-two", options.power_of_two, "Stretch textures to sides that are powers of two");
    list.integer("max-texture-size", options.max_texture_size, 1, largest_texture_side,
                 "The longest side of a texture; implies --power-of-two");
    list.integer("max-texture-aspect", options.max_texture_aspect, 1, largest_texture_side,
                 "The most that one side may be times the other; implies --power-of-two");
    list.mark_common({"things", "no-ceilings", "no-sky", "lit"});
}

void declare_solid(OptionList& list, SolidOptions& options) {
    using Style = SolidOptions::Style;
    list.number("width", "MM", options.width, 10, largest_solid_size,
                "Size from west to east (default: the longer side is 200)");
    list.number("wall", "MM", options.wall, 0, 100, "Least thickness of a wall");
    list.number("base", "MM", options.base, 0.1, 1000, "Thickness under the lowest floor");
    list.number("wall-height", "MM", options.wall_height, 0.1, 1000, "Height above the floor (default: 96 map units)");
    list.number("height-scale", "N", options.height_scale, 0.01, 100, "Stretch of heights (default: the game's 1.2)");
    list.choice("style", options.style, {{"walls", Style::walls}, {"block", Style::block}},
                "Walls on a plate, or rooms carved into a block");
    list.flag("all-rooms", options.all_rooms, "Keep rooms that a player cannot reach or see");
    list.mark_common({"width", "style"});
}

}  // namespace cleave::detail::inline commands
