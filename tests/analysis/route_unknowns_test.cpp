#include <gtest/gtest.h>

#include "analysis/modded_level.hpp"
#include "analysis/route/unknowns.hpp"
#include "formats/read_level.hpp"
#include "level/specials.hpp"

namespace cleave::detail::test {
namespace {

std::string unknown_in(const Level& level) {
    return find_route_unknown(level).value_or(RouteUnknown{}).reason;
}

std::string unknown_with(const TextLumps& lumps, const std::vector<int>& types = {}, const std::string& map = "MAP01") {
    return unknown_in(modded_level(map, types, lumps));
}

std::string unknown_with_special(SpecialStyle style, std::int32_t special, const SpecialArgs& args = {}) {
    Level level = modded_level("MAP01", {});
    level.specials = style;
    level.lines[LineId{0}].special = special;
    level.lines[LineId{0}].args = args;
    return unknown_in(level);
}

TEST(RouteUnknowns, AreNoneForTheSpecialsOfDoomToId24) {
    for (const SpecialRange range : {SpecialRange{1, 269}, {271, 272}, {999, 2100}, {0x2F80, 0x3400}}) {
        for (std::int32_t special = range.first; special <= range.last; ++special)
            EXPECT_EQ(unknown_with_special(SpecialStyle::doom, special), "") << special;
    }
    for (const Game game : {Game::doom2, Game::heretic}) {
        for (const ThingType& type : game_definitions(game).things.all()) {
            if (!type.has(thing_traits::from_zdoom)) {
                EXPECT_EQ(unknown_in(modded_level("MAP01", {type.number}, {}, game)), "") << type.number;
            }
        }
    }
}

TEST(RouteUnknowns, IncludeSpecialsThatMoveOrBlockInOtherWays) {
    using namespace zdoom;
    constexpr SpecialStyle hexen = SpecialStyle::hexen;
    for (const std::int32_t special : {Door_Raise, Teleport, Exit_Normal, Scroll_Floor, Sector_SetColor, 299})
        EXPECT_EQ(unknown_with_special(hexen, special), "") << special;
    for (const std::int32_t special : {ThrustThing, Line_SetBlocking, Thing_Spawn, Sector_SetLink, Static_Init,
                                       Sector_SetGravity, Floor_Waggle, TeleportOther, Polyobj_StartLine})
        EXPECT_NE(unknown_with_special(hexen, special), "") << special;
    EXPECT_EQ(unknown_with_special(hexen, ACS_Execute), "line 0 runs a script");
    EXPECT_EQ(unknown_with_special(hexen, Line_SetPortal, {1, 0, 0}), "");
    EXPECT_EQ(unknown_with_special(hexen, Line_SetPortal, {1, 0, 3}), "line 0 makes a portal");
    EXPECT_EQ(unknown_with_special(hexen, Sector_Set3DFloor, {1, 3}), "");
    EXPECT_EQ(unknown_with_special(hexen, Sector_Set3DFloor, {1, 2}), "line 0 makes a 3D floor");
    EXPECT_EQ(unknown_with_special(hexen, Door_LockedRaise, {1, 16, 0, 130}), "");
    EXPECT_EQ(unknown_with_special(hexen, Door_LockedRaise, {1, 16, 0, 50}), "line 0 has a lock of a mod's own");
    EXPECT_EQ(unknown_with_special(SpecialStyle::doom, 341), "line 0 makes a slope");
    EXPECT_EQ(unknown_with_special(SpecialStyle::doom, 337), "");  // a horizon
}

TEST(RouteUnknowns, IncludeASlopeInDoomFormatOnlyWhereItsStepIsTooHigh) {
    const auto with_step = [](double height) {
        Sketch sketch;
        sketch.room(box(0, 0, 128, 128));
        sketch.room(box(128, 0, 256, 128), {.floor = height});
        sketch.line_between({128, 0}, {128, 128}).special = 340;
        return unknown_in(sketch.level);
    };
    EXPECT_EQ(with_step(24), "");
    EXPECT_NE(with_step(25), "");
}

TEST(RouteUnknowns, IncludeSomeThingsAndProperties) {
    EXPECT_EQ(unknown_with({}, {32000, 9800, 0}), "");
    EXPECT_EQ(unknown_with({}, {3001, 12345}), "thing 1 has type 12345, which no loaded file defines");
    EXPECT_EQ(unknown_with({}, {9990}), "thing 0 is a bridge");
    EXPECT_EQ(unknown_with({}, {89}), "");
    EXPECT_NE(unknown_with({}, {89}, "MAP07"), "");

    Level level = modded_level("MAP01", {3001});
    level.specials = SpecialStyle::hexen;
    level.sector_properties.list.add(0, {"gravity", "1.0"});
    level.sector_properties.list.add(0, {"waterzone", "false"});
    EXPECT_EQ(unknown_in(level), "");
    level.things[ThingId{0}].special = zdoom::Door_Open;
    EXPECT_EQ(unknown_in(level), "thing 0 has a special");
    level.sector_properties.list.add(0, {"floorplane_a", "0.5"});
    EXPECT_EQ(unknown_in(level), "sector 0 has the property floorplane_a");
    level.lines[LineId{1}].back = level.lines[LineId{1}].front;
    level.line_properties.list.add(1, {"midtex3d", "true"});
    EXPECT_EQ(find_route_unknown(level).value_or(RouteUnknown{}).line, LineId{1});
    level.has_scripts.reset();
    EXPECT_EQ(unknown_in(level), "it has scripts");
    level.game = Game::strife;
    EXPECT_EQ(unknown_in(level), "it is a level of Strife");
}

TEST(RouteUnknowns, IncludeScriptsInAMapsOwnLumps) {
    const auto has_scripts_with = [](LumpName lump, std::string_view bytes) {
        Level level = square_room();
        if (lump == "BEHAVIOR") level.format = MapFormat::hexen;
        Wad wad = wad_of(level);
        replace_lump(wad, lump, bytes_of(bytes));
        return read_level(find_maps(wad).front()).has_scripts;
    };
    using std::literals::operator""sv;
    EXPECT_EQ(has_scripts_with("MAP01", "[level info]\nlevelname = x"), false);
    EXPECT_EQ(has_scripts_with("MAP01", "[Scripts]\nscript 1 { exitlevel(); }"), true);
    EXPECT_EQ(has_scripts_with("BEHAVIOR", "ACS\0\x08\0\0\0\0\0\0\0\0\0\0\0"sv), false);
    EXPECT_EQ(has_scripts_with("BEHAVIOR", "ACS\0\x08\0\0\0\1\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0"sv), true);
}

TEST(RouteUnknowns, IncludeWhatAModDoesToEveryLevel) {
    EXPECT_EQ(unknown_with({{"LOADACS", "library"}}), "its mod has LOADACS");
    EXPECT_EQ(unknown_with({{"ZSCRIPT", "class Mend : levelpostprocessor {}"}}), "its mod has a LevelPostProcessor");
    EXPECT_EQ(unknown_with({{"KEYCONF", "addplayerclass Runner"}}), "its mod has a player class");
    EXPECT_EQ(unknown_with({{"MAPINFO", "gameinfo { AddEventHandlers = \"A\" }"}}), "its MAPINFO has ADDEVENTHANDLERS");
    EXPECT_EQ(unknown_with({{"MAPINFO", "cluster 1 { hub }"}}), "its MAPINFO has HUB");
    EXPECT_EQ(unknown_with({{"MAPINFO", "map MAP01 \"x\"\ngravity 400"}}), "its MAPINFO has GRAVITY");
    EXPECT_EQ(unknown_with({{"MAPINFO", "map MAP01 \"x\" { gravity = 800 } map MAP02 \"y\" { gravity = 1 }"}}), "");
    EXPECT_EQ(unknown_with({{"EMAPINFO", "[MAP01]\nextradata = EXTRA01"}}), "its MAPINFO has EXTRADATA");
    EXPECT_NE(unknown_with({{"EDFROOT", "thingdelta { name = DoomPlayer; radius = 4 }"}}), "");
    EXPECT_NE(unknown_with({{"UMAPINFO", "map MAP01 { bossaction = Nobody, 11, 0 }"}}), "");
    EXPECT_NE(unknown_with({{"MAPINFO", "map MAP01 \"x\" { specialaction = Fatso, Thing_Spawn, 1 }"}}, {67}), "");
}

TEST(RouteUnknowns, AreNoneForAFlagThatIsTurnedOff) {
    EXPECT_EQ(unknown_with({{"MAPINFO", "map MAP01 \"x\" { compat_anybossdeath = 0 }"}}), "");
    EXPECT_EQ(unknown_with({{"MAPINFO", "map MAP01 \"x\"\ncompat_anybossdeath 0\npar 30"}}), "");
    EXPECT_NE(unknown_with({{"MAPINFO", "map MAP01 \"x\" { compat_anybossdeath = 1 }"}}), "");
    EXPECT_NE(unknown_with({{"MAPINFO", "map MAP01 \"x\"\ncompat_anybossdeath\npar 30"}}), "");
}

TEST(RouteUnknowns, IncludeTheDefaultBossActionsOnceTooManyMapsHaveCopiedThem) {
    std::string text = "defaultmap\n";
    for (int action = 0; action < 64; ++action) text += "specialaction Fatso, Exit_Normal\n";
    for (int map = 1; map <= 1025; ++map) text += "map A" + std::to_string(map) + "\n";
    EXPECT_EQ(unknown_with({{"MAPINFO", text}}, {67}, "A1024"), "");
    EXPECT_EQ(unknown_with({{"MAPINFO", text}}, {67}, "A1025"), "its MAPINFO has SPECIALACTION");
}

TEST(RouteUnknowns, AreNoneForAPatchOfLooksHealthOrAttacks) {
    const std::string patch =
        "Thing 12\nHit points = 500\nSpeed = 20\nFar attack frame = 684\nThing 1\nHit points = 50\n"
        "Frame 444\nDuration = 2\nSprite number = 3\nWeapon 1\nShooting frame = 60\n"
        "[CODEPTR]\nFrame 185 = MonsterProjectile\nFrame 185\nArgs1 = 34\n";
    for (const ThingType& type : game_definitions(Game::doom2).things.all()) {
        if (type.number > 0 && type.number < 4000 && !type.has(thing_traits::from_zdoom)) {
            EXPECT_EQ(unknown_with({{"DEHACKED", patch}}, {type.number}), "") << type.number;
        }
    }
}

TEST(RouteUnknowns, IncludeAPatchedThingOnlyWhereItIsPlaced) {
    constexpr int imp = 3001, demon = 3002;
    const char* const jumps_to_spawn_key =
        "[CODEPTR]\nFrame 444 = RandomJump\nFrame 2000 = Spawn\n"
        "Frame 444\nUnknown 1 = 2000\nFrame 2000\nUnknown 1 = 49";
    for (const char* patch : {
             "[CODEPTR]\nFrame 459 = LineEffect", "[CODEPTR]\nFrame 452 = A_BrainDie",
             "[CODEPTR]\nFrame 442 = Die\nFrame 459 = KeenDie", "Thing 12\nDropped item = 48",
             "Thing 12\nBits = SPECIAL\nInitial frame = 828", "Thing 12\nFirst moving frame = 785", jumps_to_spawn_key,
             "Thing 32\nDeath frame = 783",  // of its fireball
         }) {
        EXPECT_NE(unknown_with({{"DEHACKED", patch}}, {imp}), "") << patch;
        EXPECT_EQ(unknown_with({{"DEHACKED", patch}}, {demon}), "") << patch;
    }
    const TextLumps spawns_baron = {{"DEHACKED", "Thing 12\nDropped item = 16"}};
    EXPECT_EQ(unknown_with(spawns_baron, {imp}, "E1M7"), "");
    EXPECT_NE(unknown_with(spawns_baron, {imp}, "E1M8"), "");
    const TextLumps explodes = {{"DEHACKED", "[CODEPTR]\nFrame 442 = Detonate"}};
    EXPECT_EQ(unknown_with(explodes, {imp}), "");
    EXPECT_NE(unknown_with(explodes, {imp, first_player_start}), "");
}

TEST(RouteUnknowns, IncludeAPatchedPlayerOrWeapon) {
    for (const char* patch :
         {"Thing 1\nHeight = 2097152", "Thing 1\nBits = SOLID+SHOOTABLE+NOGRAVITY", "Thing 1\nMBF21 Bits = LOGRAV",
          "[CODEPTR]\nFrame 14 = LineEffect", "Weapon 1\nShooting frame = 783", "Thing 38\nInitial frame = 774"})
        EXPECT_NE(unknown_with({{"DEHACKED", patch}}), "") << patch;
}

TEST(RouteUnknowns, IncludeAClassOnlyIfItCanActOnTheLevel) {
    const auto with = [](const std::string& definition, const std::string& map = "MAP01") {
        return unknown_with({{"DECORATE",
                              "actor Opener { states { Spawn: TNT1 A 1 Door_Open(1, 8)\nstop } }\n"
                              "actor Mine " +
                                  definition}},
                            {900}, map);
    };
    EXPECT_EQ(with("900 { +SOLID states { Spawn: LAMP A -1\nstop } }"), "");
    EXPECT_EQ(with(": DoomImp 900 { DropItem Clip states { Missile: TROO E 8 A_CustomMissile(\"Rocket\")\n"
                   "TROO F 8 ThrustThingZ(0, 9, 0, 0)\ngoto See } }"),
              "");
    EXPECT_EQ(with(": BaronOfHell 900 {}"), "");
    EXPECT_NE(with(": BaronOfHell 900 {}", "E1M8"), "");
    for (const char* definition :
         {": DoomImp 900 { DropItem \"RedCard\" }", ": Opener 900 {}", ": Absent 900 {}", ": Key 900 {}",
          ": BossBrain 900 {}", "900 { states { Spawn: TNT1 A 1 A_SpawnItemEx(\"Opener\")\nstop } }",
          "900 { states { Spawn: TNT1 A 1 ACS_NamedExecute(\"x\")\nstop } }",
          ": CustomInventory 900 { states { Pickup: TNT1 A 0 A_ChangeVelocity(0, 0, 30)\nstop } }",
          ": PowerupGiver 900 { Powerup.Type Flight }"})
        EXPECT_NE(with(definition), "") << definition;
    EXPECT_NE(unknown_with({{"DECORATE", "actor Mine replaces RedCard {}"}}, {13}), "");
    EXPECT_NE(unknown_with({{"DECORATE", "actor Mine : RedCard replaces Clip {}"}}), "");

    const auto in_zscript = [](const std::string& members) {
        return unknown_with(
            {{"ZSCRIPT", "class Mine : Actor {" + members + "}"}, {"MAPINFO", "DoomEdNums { 900 = Mine }"}}, {900});
    };
    EXPECT_EQ(in_zscript("Default { +SOLID; } States { Spawn: LAMP A -1; Stop; }"), "");
    EXPECT_NE(in_zscript("override void Tick() { Level.ExitLevel(0, false); }"), "");
}

TEST(PlayerMoves, AreThoseOfTheEnginesThatCanPlayTheLevel) {
    const auto moves = [](const Level& level) {
        return std::pair(player_moves(level).jumps, player_moves(level).crouches);
    };
    EXPECT_EQ(moves(modded_level("MAP01", {32000})), std::pair(false, false));
    EXPECT_EQ(moves(modded_level("MAP01", {9001})), std::pair(true, true));
    EXPECT_EQ(moves(modded_level("MAP01", {}, {}, Game::hexen)), std::pair(true, false));
    EXPECT_EQ(moves(modded_level("MAP01", {9001}, {{"MAPINFO", "defaultmap { nojump } map MAP01 \"x\" {}"}})),
              std::pair(false, true));
    EXPECT_EQ(moves(modded_level("MAP01", {}, {{"MAPINFO", "map MAP01 \"x\"\nallowcrouch"}})), std::pair(false, true));
    EXPECT_EQ(moves(modded_level("MAP01", {}, {{"UMAPINFO", "map MAP01 { jumping = true }"}})), std::pair(true, false));
}

}  // namespace
}  // namespace cleave::detail::test
