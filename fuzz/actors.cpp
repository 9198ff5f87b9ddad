// The targets for the languages that define things.

#include <cmath>

#include "game/definitions.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

Lump script_lump(LumpName name, std::string_view text) {
    return make_lump(name, test::bytes_of(text));
}

}  // namespace

void feed_actors(Bytes input) {
    const auto definitions = read_definitions(Game::doom2, test::load_order_of({unbundle(input)}));
    for (const ThingType& type : definitions->things.defined()) {
        require(type.sprite.empty() || type.sprite.size() == 5, "a sprite has four letters and a frame");
        require(type.radius >= 0 && type.height >= 0, "no size is negative");
        require(std::isfinite(type.scale_x) && std::isfinite(type.scale_y), "a scale is a number");
    }
}

Seeds decorate_seeds() {
    const std::vector<Lump> actors = {
        script_lump("DECORATE",
                    "#include \"MORE\"\nconst int A = 1; enum { B }\n"
                    "actor Lamp : Column replaces DoomImp 9001 { Game Doom Radius 8 Height (4*2) Scale 0.5 Monster\n"
                    "+SOLID -BRIGHT RenderStyle Add Alpha 0.5 States { Spawn:\nTNT1 A 0 A_Jump(256, \"See\")\nloop\n"
                    "See:\n\"####\" \"#\" 0\ngoto Super::Spawn+1\nIdle:\nLAMP AB -1 Bright { A_Look; }\nstop } }"),
        script_lump("MORE",
                    "actor Any : RandomSpawner 9002 { DropItem \"Lamp\", 255, 2 }\n"
                    "actor Once 9003 { skip_super States { Spawn:\nTNT1 A 0 A_SpawnItemEx(\"Any\")\nstop } }\n"
                    "pickup Coin { DoomEdNum 9004 Sprite COIN Frames \"6:A*B\" Solid }"),
        script_lump("MODELDEF", "Model Coin { FrameIndex COIN A 0 0 }")};
    return {bundle(actors)};
}

Seeds zscript_seeds() {
    const std::vector<Lump> classes = {
        script_lump("ZSCRIPT",
                    "version \"4.0\"\n#include \"MORE\"\n#region A\nmixin class Lit { Default { +BRIGHT; } }\n"
                    "class Lamp : Column replaces Demon abstract { mixin Lit; Default { Radius 8; Speed 1/3.; }\n"
                    "void F() { let a = 'b'; } States(Actor) { Spawn: TNT1 A 0 NoDelay { F(); } goto Lamp::See;\n"
                    "See: LAMP A random(1, 2) Bright Light(\"L\") A_Look(); Wait; } }"),
        script_lump("MORE",
                    "extend class Lamp { Default { XScale -1; } }\nclass Vase : Lamp;\nDefault { ClearFlags; }"),
        script_lump("ZMAPINFO", "DoomEdNums { 9001 = Vase, 0, 1  9002 = \"$Player5Start\" 3001 = None }")};
    return {bundle(classes)};
}

Seeds edf_seeds() {
    const std::vector<Lump> things = {
        script_lump("EDFROOT",
                    "lumpinclude(\"MORE\") # c\nthingtype Urn : Mobj, 9001, 300 { radius 8.0 height = 4; xscale 2\n"
                    "basictype SolidDecor cflags SOLID|COUNTKILL remflags \"SOLID\" spawnstate S_URN }\n"
                    "frame S_URN { cmp = \"URNS|1|T|-1\" }\nframe S_B { sprite URNS spriteframe B fullbright true }"),
        script_lump("MORE",
                    "thingdelta { name Urn doomednum 9002 }\n"
                    "thingtype Cup { inherits Urn doomednum 9003 states @\"\nSpawn:\nCUPS A 1\nloop\n\"@ }")};
    return {bundle(things)};
}

}  // namespace cleave::detail::fuzz
