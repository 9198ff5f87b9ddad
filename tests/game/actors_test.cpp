#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "archive/text_lump.hpp"
#include "game/actors/class_tree.hpp"
#include "game/definitions.hpp"
#include "support/wads.hpp"

namespace cleave::detail {
namespace {

using Scripts = std::vector<std::pair<std::string, std::string>>;

// The things of a game with these files in a folder.
struct ModdedThings {
    explicit ModdedThings(const Scripts& scripts, Game game = Game::doom2) {
        std::vector<MemoryFile> files;
        for (const auto& [path, text] : scripts) files.push_back({"mod/" + path, test::bytes_of(text)});
        const FileReader reader(FileReader::Loading::lazy, std::move(files));
        definitions = read_definitions(game, LoadOrder::of({open_archive("mod", reader)}));
    }

    [[nodiscard]] ThingType operator[](std::int32_t number) const {
        const ThingType* type = definitions->things.find(number);
        return type != nullptr ? *type : ThingType{.name = "unknown"};
    }
    // Its name, sprite and size.
    [[nodiscard]] std::string look(std::int32_t number) const {
        const ThingType type = (*this)[number];
        return fmt::format("{} {} {}x{}", type.name, type.sprite, type.radius, type.height);
    }

    std::shared_ptr<const Definitions> definitions;
};

ModdedThings decorated(const std::string& text) {
    return ModdedThings({{"decorate.txt", text}});
}

std::string sprite_after(const std::string& states) {
    return std::string(decorated("actor A 20000 { States {\n" + states + "\n} }")[20000].sprite);
}

const std::string decorate_urn = R"(// Pottery
const int WIDE = 3;
enum { ONE, TWO };
damagetype Shatter { Factor 2 }
ACTOR Tall-Urn : Actor 20000 //$Category Pots
{
    var int user_height;
    Radius 12
    Height 20 * 2
    Scale 0.5 YScale 2
    Damage (random(1, 2) * height)
    Species Monster
    +SOLID +SPAWNCEILING
    States
    {
    Spawn:
        URNS B -1 Bright
        Stop
    }
}
)";

const std::string zscript_urn = R"(version "4.10"
struct Shard { int radius; }
class Helper play { void Tick() { if (true) { Console.Printf("} \" class X {"); let c = '}'; } } }
#region Pots {
class TallUrn : Actor abstract
{
    int height2;
    Default
    {
        Radius 12;
        Height (40);
        Speed 1 + WIDE;
        Scale 0.5; YScale 2.;
        +SOLID
        +Actor.SPAWNCEILING;
    }
    override void Tick() { switch (x) { default: break; } }
    States(Actor)
    {
    Spawn:
        TNT1 A 0 NoDelay { if (x) { return ResolveState("Y"); } }
        URNS B TICRATE * 2
            Bright A_Look;
        Loop;
    }
}
#endregion
)";

const std::string edf_urn = R"(setdialect("ALFHEIM")
# Pottery {
thingtype TallUrn : Mobj, 20000, 300
{
    radius = 12.0; height 40
    xscale 0.5 yscale 2
    basictype SolidDecor
    addflags = SPAWNCEILING|NOGRAVITY
    acs_spawndata { num 4 radius 99 }
    spawnstate S_URN
}
frame S_URN { cmp = "URNS|1|T|-1" }
)";

void expect_urn(const ThingType& urn) {
    EXPECT_EQ(urn.sprite, "URNSB");
    EXPECT_EQ(std::pair(urn.radius, urn.height), std::pair(12, 40));
    EXPECT_EQ(std::pair(urn.scale_x, urn.scale_y), std::pair(0.5F, 2.0F));
    EXPECT_EQ(urn.category, ThingCategory::decoration);
    for (const std::uint32_t trait : {thing_traits::solid, thing_traits::hanging, thing_traits::bright})
        EXPECT_TRUE(urn.has(trait)) << trait;
}

std::vector<std::string> ways_to_save(const std::string& text) {
    std::string dos, mac, lower, utf16 = "\xFF\xFE";
    for (const char letter : text) {
        dos += letter == '\n' ? "\r\n" : std::string(1, letter);
        mac += letter == '\n' ? '\r' : letter;
        lower += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        utf16 += {letter, '\0'};
    }
    return {text, dos, mac, lower, upper_case(text), "\xEF\xBB\xBF" + text, utf16};
}

TEST(Actors, ReadAlikeInEveryLanguageHoweverTheTextIsSaved) {
    for (const std::string& text : ways_to_save(decorate_urn)) expect_urn(decorated(text)[20000]);
    for (const std::string& text : ways_to_save(edf_urn)) expect_urn(ModdedThings({{"EDFROOT.edf", text}})[20000]);
    for (const std::string& text : ways_to_save(zscript_urn)) {
        for (const std::string& numbers : ways_to_save("DoomEdNums\n{\n20000 = TallUrn, 0, 1\n}\n"))
            expect_urn(ModdedThings({{"zscript.zs", text}, {"mapinfo.txt", numbers}})[20000]);
    }
    EXPECT_EQ(decorated(decorate_urn)[20000].name, "Tall-Urn");
}

TEST(Actors, CutShortAnywhereStillEnd) {
    for (const auto& [lump, text] :
         Scripts{{"DECORATE", decorate_urn}, {"ZSCRIPT", zscript_urn}, {"EDFROOT", edf_urn}}) {
        for (std::size_t size = 1; size < text.size(); ++size)
            EXPECT_EQ(ModdedThings({{lump, text.substr(0, size)}})[3001].sprite, "TROOA");
    }
}

TEST(Actors, InheritFromTheGamesClassesAndEachOther) {
    const ModdedThings things({{"decorate",
                                "actor Runt : DoomImp 20000 { Height 30 }\n"
                                "actor Ghost:Runt 20001 { -SOLID RenderStyle Translucent Alpha 0.4 }\n"
                                "actor Pills : Stimpack 20002 { States { Spawn:\nPILL A -1 } }\n"
                                "actor Vase : Pot 20003 { Radius 5 }\n"
                                "actor Bare : DoomImp 20004 { Skip_Super }"},
                               {"zscript",
                                "extend class Pot { Default { Height 9; } }\n"
                                "class Pot : Actor { mixin Clay; }\n"
                                "mixin class Clay { States { Spawn: POTS C -1; Stop; } }"}});
    EXPECT_EQ(things.look(20000), "Runt TROOA 20x30");
    EXPECT_EQ(things[20000].category, ThingCategory::monster);
    EXPECT_TRUE(things[20000].has(thing_traits::solid));
    EXPECT_FALSE(things[20001].has(thing_traits::solid));
    EXPECT_TRUE(things[20001].has(thing_traits::translucent));
    EXPECT_EQ(things[20002].category, ThingCategory::health);
    EXPECT_EQ(things.look(20003), "Vase POTSC 5x9");
    EXPECT_EQ(things[20004].category, ThingCategory::marker);
}

TEST(Actors, ThatReplaceOthersTakeTheirNumbers) {
    const ModdedThings things = decorated(
        "actor Runt : DoomImp replaces DoomImp { Height 30 }\n"
        "actor Giant : DoomImp replaces Runt { Height 90 }\n"
        "actor Pot 20000 {} actor Pan replaces Pot { Radius 3 }\n"
        "actor Hen replaces Egg 20001 {} actor Egg replaces Hen {}");
    EXPECT_EQ(things.look(3001), "Giant TROOA 20x90");
    EXPECT_EQ(things[20000].name, "Pan");
    EXPECT_EQ(things[20001].name, "Hen");
    // The original engine still knows the imp's number.
    EXPECT_FALSE(things[3001].has(thing_traits::from_zdoom));
    EXPECT_TRUE(things[20000].has(thing_traits::from_zdoom));
}

TEST(Actors, ShowTheFirstFrameThatLasts) {
    EXPECT_EQ(sprite_after("Idle:\nAAAA A 1\nSpawn:\nBBBB A 0\nTNT1 A 5\nCCCC DE 1"), "CCCCD");
    EXPECT_EQ(sprite_after("Spawn:\nBBBB A 0\n\"####\" C 1"), "BBBBC");
    EXPECT_EQ(sprite_after("Spawn:\nBBBB \"\\\" -1"), "BBBB\\");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A 0\ngoto See+3\nSee:\nAAAA AB 1\nBBBB CDE 1"), "BBBBD");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A 0 A_Jump(256, \"Two\")\nOne:\nAAAA A -1\nTwo:\nBBBB A -1"), "BBBBA");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A 0 A_Jump(256, 2)\nAAAA A -1\nstop\nBBBB A -1"), "BBBBA");
    EXPECT_EQ(sprite_after("Spawn:\nAAAA A 0 A_JumpIf(x,\n\"Y\")\nstop"), "AAAAA");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A 1 A_Look\nloop\nSee:\nAAAA A 1"), "");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A -1\nAAAA A 1"), "");
    EXPECT_EQ(sprite_after("Spawn:\nTNT1 A 0\ngoto Spawn"), "");
    EXPECT_EQ(decorated("actor A : Demon 20000 { States { Spawn:\nTNT1 A 0\ngoto Super::Spawn } }")[20000].sprite,
              "SARGA");
}

TEST(Actors, ThatSkipTheirParentStillReachItsStates) {
    const ModdedThings things = decorated(
        "actor Ogre { Monster Radius 40 States { Spawn:\nOGRE A 1\nloop\nDeath:\nOGRE HIJ 5 } }\n"
        "actor DeadOgre : Ogre 20000 { Skip_Super States { Spawn:\ngoto Super::Death+2 } }");
    EXPECT_EQ(things.look(20000), "DeadOgre OGREJ 20x16");
    EXPECT_EQ(things[20000].category, ThingCategory::decoration);
}

TEST(Actors, KnowAnIwadsSpriteByGzdoomsNameUnlessTheModHasOne) {
    Scripts scripts = {{"decorate", "actor A 20000 { States { Spawn:\nZTRE A -1 } }"}};
    EXPECT_EQ(ModdedThings(scripts, Game::hexen)[20000].sprite, "TRE1A");
    EXPECT_EQ(ModdedThings(scripts, Game::doom2)[20000].sprite, "ZTREA");
    scripts.emplace_back("sprites/ztrea0.png", "a picture");
    EXPECT_EQ(ModdedThings(scripts, Game::hexen)[20000].sprite, "ZTREA");
}

TEST(Actors, ThatOnlySpawnAnotherStandForIt) {
    const ModdedThings things = decorated(
        "actor Any : RandomSpawner replaces DoomImp { DropItem \"Demon\" 255 1\nDropItem \"DoomImp\", 255, 3 }\n"
        "actor Once 20000 { States { Spawn:\nTNT1 A 0\nTNT1 A 0 A_SpawnItemEx(\"Cacodemon\", 0)\nStop } }\n"
        "actor Ever 20001 { States { Spawn:\nTNT1 A 9 A_SpawnItemEx(\"Cacodemon\", 0)\nLoop } }");
    EXPECT_EQ(things[3001].sprite, "TROOA");
    EXPECT_EQ(things[20000].sprite, "HEADA");
    EXPECT_EQ(things[20001].sprite, "");
}

TEST(Actors, HaveNoSpriteIfInvisibleOrAModel) {
    const ModdedThings things({{"decorate",
                                "actor A : Column 20000 { RenderStyle None }\n"
                                "actor B : Column 20001 { +INVISIBLE }\nactor Palm : Column 20002 {}"},
                               {"modeldef", "Model Palm { Model 0 \"palm.md3\" FrameIndex COLU A 0 0 }"}});
    for (const std::int32_t number : {20000, 20001, 20002}) EXPECT_EQ(things[number].sprite, "") << number;
    EXPECT_EQ(things[20002].category, ThingCategory::decoration);
}

TEST(Actors, OfTheOldestFormHaveTheirNumberInside) {
    const ModdedThings things = decorated(
        "Lamp { DoomEdNum 20000 Sprite LAMP Frames \"6:B*C\" Radius 8 Solid }\n"
        "pickup Coin { DoomEdNum 20001 Sprite COIN Frames \"A\" }");
    EXPECT_EQ(things.look(20000), "Lamp LAMPB 8x16");
    EXPECT_TRUE(things[20000].has(thing_traits::solid) && things[20000].has(thing_traits::bright));
    EXPECT_TRUE(things[20001].is_pickup());
}

TEST(Actors, HaveTheirNumberOnlyInTheGameThatTheyName) {
    const Scripts scripts = {{"decorate", "actor A 20000 { Game Raven }"}};
    EXPECT_EQ(ModdedThings(scripts, Game::hexen)[20000].name, "A");
    EXPECT_EQ(ModdedThings(scripts, Game::doom2)[20000].name, "unknown");
}

TEST(Actors, AreNumberedByMapinfoAndThenByDecorate) {
    const ModdedThings things({{"zmapinfo",
                                "DoomEdNums { 1000 = ChaingunGuy 1001 = \"$Player5Start\" 3001 = None\n"
                                "1002 = Demon }"},
                               {"decorate", "actor A 1002 {}"}});
    EXPECT_EQ(things[1000].sprite, "CPOSA");
    EXPECT_EQ(things[1001].category, ThingCategory::start);
    EXPECT_EQ(things[3001].category, ThingCategory::marker);
    EXPECT_EQ(things[1002].name, "A");
}

TEST(Actors, ThatMapinfoNumbersAreAsDehackedLeftThem) {
    const ModdedThings things({{"zmapinfo", "DoomEdNums { 20000 = DoomImp }"},
                               {"dehacked", "Thing 12\nInitial frame = 502\n"},
                               {"decorate", "actor Child : DoomImp 20001 {}"}});
    EXPECT_EQ(things[20000].sprite, "HEADA");
    EXPECT_EQ(things[20001].sprite, "TROOA");
}

TEST(Actors, HaveAnUncertainSizeWhereAScriptDecides) {
    const ModdedThings things({{"zscript", "class Ghost : Actor { override bool CanCollideWith(Actor a, bool b) {} }"},
                               {"decorate",
                                "actor A 20000 { Radius WIDE } actor B 20001 { Height 24+8 }\n"
                                "actor C : Absent 20002 { Height 9 } actor D : Ghost 20003 {}\n"
                                "actor E : Absent 20004 { Radius 9 Height 9 +SOLID }"}});
    for (const std::int32_t number : {20000, 20001, 20002, 20003})
        EXPECT_TRUE(things[number].has(thing_traits::uncertain_collision)) << number;
    EXPECT_FALSE(things[20004].has(thing_traits::uncertain_collision));
}

TEST(Actors, HaveNamesOfBoundedLength) {
    const std::string name(5000, 'N');
    const ModdedThings things({{"decorate", "actor " + name + " 20000 {}"},
                               {"dehacked", "Thing 200 (" + name + ")\nID # = 20001\n"},
                               {"edfroot", "thingtype @\"" + name + "\"@ { doomednum 20002 }"},
                               {"zmapinfo", "DoomEdNums { 20003 = X" + name + " }"}});
    for (const std::int32_t number : {20000, 20001, 20002, 20003})
        EXPECT_EQ(things[number].name.size(), max_thing_name_size) << number;
}

TEST(Actors, ComeFromIncludesWhoseCyclesEnd) {
    const ModdedThings things(
        {{"zscript.txt", "#include \"Code\\Main.zs\""},
         {"code/main.zs", "#include \"./pots/urn.zs\"\n#include \"zscript.txt\""},
         {"code/pots/urn.zs", "#include \"../main.zs\"\nclass Urn : Actor;\nDefault { Radius 7; }"},
         {"decorate", "#include \"MORE\"\n#include \"absent\""},
         {"more.dec", "actor Vase : Urn 20000 {}"},
         {"edfroot", "include(\"things/a.edf\")"},
         {"things/a.edf", "include(\"b.edf\")"},
         {"things/b.edf", "thingtype Cup { doomednum 20001\nstates @\"\nSpawn:\nCUPS A -1\n\"@ }"}});
    EXPECT_EQ(things[20000].radius, 7);
    EXPECT_EQ(things[20001].sprite, "CUPSA");
}

TEST(Actors, PastTheLimitsOfNestingArePassedOver) {
    Scripts scripts = {{"decorate", "#include \"0\""}};
    for (std::size_t depth = 0; depth < 2 * max_include_depth; ++depth)
        scripts.emplace_back(std::to_string(depth),
                             fmt::format("actor A{0} 200{0:02} {{}} #include \"{1}\"", depth, depth + 1));
    EXPECT_EQ(ModdedThings(scripts)[20000 + max_include_depth - 1].name, fmt::format("A{}", max_include_depth - 1));
    EXPECT_EQ(ModdedThings(scripts)[20000 + max_include_depth].name, "unknown");
    EXPECT_EQ(decorated("actor A : B 20000 { Radius 4 } actor B : A { Height 5 }").look(20000), "A  4x5");
    EXPECT_EQ(decorated("actor A 20000 { Damage " + std::string(100'000, '(') + "} actor B 20001 {}")[20001].name, "B");
}

}  // namespace
}  // namespace cleave::detail
