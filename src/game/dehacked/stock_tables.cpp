#include "game/dehacked/stock_tables.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <vector>

#include "base/text.hpp"

namespace cleave::detail::inline game {
namespace {

// Each takes five characters.
constexpr std::string_view stock_sprite_names =
    "TROO SHTG PUNG PISG PISF SHTF SHT2 CHGG CHGF MISG MISF SAWG PLSG PLSF BFGG BFGF BLUD PUFF BAL1 BAL2 PLSS PLSE "
    "MISL BFS1 BFE1 BFE2 TFOG IFOG PLAY POSS SPOS VILE FIRE FATB FBXP SKEL MANF FATT CPOS SARG HEAD BAL7 BOSS BOS2 "
    "SKUL SPID BSPI APLS APBX CYBR PAIN SSWV KEEN BBRN BOSF ARM1 ARM2 BAR1 BEXP FCAN BON1 BON2 BKEY RKEY YKEY BSKU "
    "RSKU YSKU STIM MEDI SOUL PINV PSTR PINS MEGA SUIT PMAP PVIS CLIP AMMO ROCK BROK CELL CELP SHEL SBOX BPAK BFUG "
    "MGUN CSAW LAUN PLAS SHOT SGN2 COLU SMT2 GOR1 POL2 POL5 POL4 POL3 POL1 POL6 GOR2 GOR3 GOR4 GOR5 SMIT COL1 COL2 "
    "COL3 COL4 CAND CBRA COL6 TRE1 TRE2 ELEC CEYE FSKU COL5 TBLU TGRN TRED SMBT SMGT SMRT HDB1 HDB2 HDB3 HDB4 HDB5 "
    "HDB6 POB1 POB2 BRS1 TLMP TLP2 TNT1 DOGS PLS1 PLS2 BON3 BON4 BLD2 ";
constexpr std::size_t sprite_name_stride = 5;
constexpr auto named_sprites = static_cast<std::int32_t>(stock_sprite_names.size() / sprite_name_stride);
constexpr std::int32_t spare_sprites = 100;  // DEHEXTRA's SP00 to SP99 follow

// The frames in order, in runs. A run may start with its sprite and a colon, and otherwise keeps the last run's. Then
// each letter is a frame, in lower case if it is bright. After it, `.` says that it lasts for ever, `!` that it takes
// no time, and a number where it leads, if not to the one that follows.
constexpr std::string_view stock_frame_runs =
    "TROO:A.0 SHTG:E!0 PUNG:A2 A3 A4 BCDCB2 PISG:A10 A11 A12 ABCB10 PISF:a1 SHTG:A18 A19 A20 AABCDCBAA18 SHTF:ab1 "
    "SHT2:A32 A33 A34 AABCDEFGHA32 BA33 ij1 CHGG:A49 A50 A51 ABB!49 CHGF:a1 b1 MISG:A57 A58 A59 BBB!57 MISF:abcd1 "
    "SAWG:CD67 C69 C70 ABB!67 PLSG:A74 A75 A76 AB74 PLSF:a1 b1 BFGG:A81 A82 A83 ABBB81 BFGF:ab1 BLUD:CBA0 "
    "PUFF:aBCD0 BAL1:ab97 cde0 BAL2:ab102 cde0 PLSS:ab107 PLSE:abcde0 MISL:a114 BFS1:ab115 BFE1:abcdef0 BFE2:abcd0 "
    "MISL:bcd0 TFOG:ababcdefghij0 IFOG:ababcde0 PLAY:A.0 ABCD150 E149 f154 GG149 HIJKLMN.0 OPQRSTUVW.0 POSS:AB174 "
    "AABBCCDD176 EFE176 GG176 HIJKL.0 MNOPQRSTU.0 KJIH176 SPOS:AB207 AABBCCDD209 EfE209 GG209 HIJKL.0 MNOPQRSTU.0 "
    "LKJIH209 VILE:AB241 AABBCCDDEEFF243 g!ghijklmnop243 {|}243 QQ243 QRSTUVWXYZ.0 "
    "FIRE:ababcbcbcdcdcdededefefefghghgh0 PUFF:BCBCD0 FATB:ab316 FBXP:abc0 SKEL:AB321 AABBCCDDEEFF323 G!GHI323 "
    "j!jKK323 LL323 LMNOPQ.0 QPONML323 MANF:ab357 MISL:bcd0 FATT:AB362 AABBCCDDEEFF364 GhIGhIGhIG364 JJ364 "
    "KLMNOPQRST.0 RQPONMLK364 CPOS:AB406 AABBCCDD408 EfeF417 GG408 HIJKLMN.0 OPQRST.0 NMLKJIH408 TROO:AB442 "
    "AABBCCDD444 EFG444 HH444 IJKLM.0 NOPQRSTU.0 MLKJI444 SARG:AB475 AABBCCDD477 EFG477 HH477 IJKLMN.0 NMLKJI477 "
    "HEAD:A502 A503 BCd503 EEF503 GHIJKL.0 LKJIHG503 BAL7:ab522 cde0 BOSS:AB527 AABBCCDD529 EFG529 HH529 IJKLMNO.0 "
    "ONMLKJI529 BOS2:AB556 AABBCCDD558 EFG558 HH558 IJKLMNO.0 ONMLKJI558 SKUL:ab585 ab587 cdcd591 ee587 fghiJK0 "
    "SPID:AB601 AABBCCDDEEFF603 aghh616 II603 JKLMNOPQRSS.0 BSPI:AB632 AAABBCCDDEEFF635 aghh648 II635 JKLMNOP.0 "
    "PONMLKJ635 APLS:ab667 APBX:abcde0 CYBR:AB674 AABBCCDD676 EFEFEF676 G676 HIJKLMNOPP.0 PAIN:A701 AABBCC702 "
    "DEff!702 GG702 hijklm0 MLKJIH702 SSWV:AB726 AABBCCDD728 EFgFgF737 HH728 IJKLM.0 NOPQRSTUV.0 MLKJI728 "
    "KEEN:A.763 ABCDEFGHIJKL.0 MM763 BBRN:A.0 B778 AAAA.0 SSWV:A784 AA786 BOSF:abcd787 FIRE:abcdefgh0 MISL:bcd0 "
    "ARM1:Ab802 ARM2:Ab804 BAR1:AB806 BEXP:abcde0 FCAN:abc813 BON1:ABCDCB816 BON2:ABCDCB822 BKEY:Ab828 RKEY:Ab830 "
    "YKEY:Ab832 BSKU:Ab834 RSKU:Ab836 YSKU:Ab838 STIM:A.0 MEDI:A.0 SOUL:abcdcb842 PINV:abcd848 PSTR:a.0 "
    "PINS:abcd853 MEGA:abcd857 SUIT:a.0 PMAP:abcdcb862 PVIS:aB868 CLIP:A.0 AMMO:A.0 ROCK:A.0 BROK:A.0 CELL:A.0 "
    "CELP:A.0 SHEL:A.0 SBOX:A.0 BPAK:A.0 BFUG:A.0 MGUN:A.0 CSAW:A.0 LAUN:A.0 PLAS:A.0 SHOT:A.0 SGN2:A.0 COLU:a.0 "
    "SMT2:A.0 GOR1:ABCB888 PLAY:N.0 S.0 POL2:A.0 POL5:A.0 POL4:A.0 POL3:ab897 POL1:A.0 POL6:AB900 GOR2:A.0 GOR3:A.0 "
    "GOR4:A.0 GOR5:A.0 SMIT:A.0 COL1:A.0 COL2:A.0 COL3:A.0 COL4:A.0 CAND:a.0 CBRA:a.0 COL6:A.0 TRE1:A.0 TRE2:A.0 "
    "ELEC:A.0 CEYE:abcb917 FSKU:abc921 COL5:AB924 TBLU:abcd926 TGRN:abcd930 TRED:abcd934 SMBT:abcd938 SMGT:abcd942 "
    "SMRT:abcd946 HDB1:A.0 HDB2:A.0 HDB3:A.0 HDB4:A.0 HDB5:A.0 HDB6:A.0 POB1:A.0 POB2:A.0 BRS1:A.0 TLMP:abcd959 "
    "TLP2:abcd963 TNT1:A.967 MISL:a968 bcd0 DOGS:AB972 AABBCCDD974 EFG974 HH974 IJKLMN.0 NMLKJI974 "
    "BFGG:ABBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB!B81 PLS1:ab1042 cdefg0 PLS2:ab1049 cde0 BON3:A1054 BON4:A1055 "
    "SKUL:A1056 BCDA1057 EFF1057 GH1057 I1057 JKLMNOPQ1074 MISL:b128 ";

void add_frame_run(std::string_view run, std::vector<PatchFrame>& frames) {
    std::int32_t sprite = frames.empty() ? 0 : frames.back().sprite;
    if (const std::size_t colon = run.find(':'); colon != std::string_view::npos) {
        sprite = stock_sprite_index(run.substr(0, colon)).value_or(0);
        run.remove_prefix(colon + 1);
    }
    for (; !run.empty() && !is_digit(run.front()); run.remove_prefix(1)) {
        const char mark = run.front();
        if (mark == '.' || mark == '!') {
            frames.back().tics = mark == '.' ? PatchFrame::for_ever : 0;
        } else {
            frames.push_back({.sprite = sprite,
                              .subnumber = mark >= 'a' ? PatchFrame::bright + (mark - 'a') : mark - 'A',
                              .tics = 1,
                              .next = static_cast<std::int32_t>(frames.size()) + 1});
        }
    }
    if (!run.empty()) std::from_chars(run.data(), run.data() + run.size(), frames.back().next);
}

std::vector<PatchFrame> unpack_stock_frames() {
    std::vector<PatchFrame> frames;
    for (const std::string_view run : split_list(stock_frame_runs, ' ')) add_frame_run(run, frames);
    return frames;
}

}  // namespace

std::span<const PatchThing> stock_things() {
    using namespace thing_bits;
    static constexpr auto rows = std::to_array<PatchThing>({
        {"player", -1, 149, 16, 56, solid | shootable, true},
        {"trooper", 3004, 174, 20, 56, solid | shootable | counts_as_kill, true},
        {"sargeant", 9, 207, 20, 56, solid | shootable | counts_as_kill, true},
        {"archvile", 64, 241, 20, 56, solid | shootable | counts_as_kill, true},
        {"archvile attack", -1, 281, 20, 16, 0},
        {"revenant", 66, 321, 20, 56, solid | shootable | counts_as_kill, true},
        {"revenant fireball", -1, 316, 11, 8, 0},
        {"fireball trail", -1, 311, 20, 16, 0},
        {"mancubus", 67, 362, 48, 64, solid | shootable | counts_as_kill, true},
        {"mancubus fireball", -1, 357, 6, 8, 0},
        {"chaingun sargeant", 65, 406, 20, 56, solid | shootable | counts_as_kill, true},
        {"imp", 3001, 442, 20, 56, solid | shootable | counts_as_kill, true},
        {"demon", 3002, 475, 30, 56, solid | shootable | counts_as_kill, true},
        {"spectre", 58, 475, 30, 56, solid | shootable | shadow | counts_as_kill, true},
        {"cacodemon", 3005, 502, 31, 56, floats | solid | shootable | counts_as_kill, true},
        {"baron of hell", 3003, 527, 24, 64, solid | shootable | counts_as_kill, true},
        {"baron fireball", -1, 522, 6, 8, 0},
        {"hell knight", 69, 556, 24, 64, solid | shootable | counts_as_kill, true},
        {"lost soul", 3006, 585, 16, 56, floats | solid | shootable, true},
        {"spiderdemon", 7, 601, 128, 100, solid | shootable | counts_as_kill, true},
        {"arachnotron", 68, 632, 64, 64, solid | shootable | counts_as_kill, true},
        {"cyberdemon", 16, 674, 40, 110, solid | shootable | counts_as_kill, true},
        {"pain elemental", 71, 701, 31, 56, floats | solid | shootable | counts_as_kill, true},
        {"ss nazi", 84, 726, 20, 56, solid | shootable | counts_as_kill, true},
        {"commander keen", 72, 763, 16, 72, solid | shootable | hanging | counts_as_kill},
        {"big brain", 88, 778, 16, 16, solid | shootable},
        {"demon spawner", 89, 784, 20, 32, unseen, true},
        {"demon spawn spot", 87, 0, 20, 32, unseen},
        {"demon spawn cube", -1, 787, 6, 32, 0},
        {"demon spawn fire", -1, 791, 20, 16, 0},
        {"barrel", 2035, 806, 10, 42, solid | shootable},
        {"imp fireball", -1, 97, 6, 8, 0},
        {"caco fireball", -1, 102, 6, 8, 0},
        {"rocket in flight", -1, 114, 11, 8, 0},
        {"plasma projectile", -1, 107, 13, 8, 0},
        {"bfg projectile", -1, 115, 13, 8, 0},
        {"arachnotron projectile", -1, 667, 13, 8, 0},
        {"bullet puff", -1, 93, 20, 16, 0},
        {"blood splat", -1, 90, 20, 16, 0},
        {"teleport fog", -1, 130, 20, 16, 0},
        {"item respawn fog", -1, 142, 20, 16, 0},
        {"teleport exit", 14, 0, 20, 16, unseen},
        {"bfg impact", -1, 123, 20, 16, 0},
        {"green armor", 2018, 802, 20, 16, pickup},
        {"blue armor", 2019, 804, 20, 16, pickup},
        {"health potion", 2014, 816, 20, 16, pickup},
        {"armor helmet", 2015, 822, 20, 16, pickup},
        {"blue keycard", 5, 828, 20, 16, pickup},
        {"red keycard", 13, 830, 20, 16, pickup},
        {"yellow keycard", 6, 832, 20, 16, pickup},
        {"yellow skull key", 39, 838, 20, 16, pickup},
        {"red skull key", 38, 836, 20, 16, pickup},
        {"blue skull key", 40, 834, 20, 16, pickup},
        {"stimpack", 2011, 840, 20, 16, pickup},
        {"medical kit", 2012, 841, 20, 16, pickup},
        {"soul sphere", 2013, 842, 20, 16, pickup},
        {"invulnerability", 2022, 848, 20, 16, pickup},
        {"berserk sphere", 2023, 852, 20, 16, pickup},
        {"blur sphere", 2024, 853, 20, 16, pickup},
        {"radiation suit", 2025, 861, 20, 16, pickup},
        {"computer map", 2026, 862, 20, 16, pickup},
        {"lite amplification visor", 2045, 868, 20, 16, pickup},
        {"mega sphere", 83, 857, 20, 16, pickup},
        {"ammo clip", 2007, 870, 20, 16, pickup},
        {"box of ammo", 2048, 871, 20, 16, pickup},
        {"rocket", 2010, 872, 20, 16, pickup},
        {"box of rockets", 2046, 873, 20, 16, pickup},
        {"energy cell", 2047, 874, 20, 16, pickup},
        {"energy cell pack", 17, 875, 20, 16, pickup},
        {"shells", 2008, 876, 20, 16, pickup},
        {"box of shells", 2049, 877, 20, 16, pickup},
        {"backpack", 8, 878, 20, 16, pickup},
        {"bfg 9000", 2006, 879, 20, 16, pickup},
        {"chaingun", 2002, 880, 20, 16, pickup},
        {"chainsaw", 2005, 881, 20, 16, pickup},
        {"rocket launcher", 2003, 882, 20, 16, pickup},
        {"plasma rifle", 2004, 883, 20, 16, pickup},
        {"shotgun", 2001, 884, 20, 16, pickup},
        {"super shotgun", 82, 885, 20, 16, pickup},
        {"tall lamp", 85, 959, 16, 16, solid},
        {"tall lamp 2", 86, 963, 16, 16, solid},
        {"short lamp", 2028, 886, 16, 16, solid},
        {"tall green pillar", 30, 907, 16, 16, solid},
        {"short green pillar", 31, 908, 16, 16, solid},
        {"tall red pillar", 32, 909, 16, 16, solid},
        {"short red pillar", 33, 910, 16, 16, solid},
        {"pillar with skull", 37, 913, 16, 16, solid},
        {"pillar with heart", 36, 924, 16, 16, solid},
        {"eye in symbol", 41, 917, 16, 16, solid},
        {"flaming skulls", 42, 921, 16, 16, solid},
        {"grey tree", 43, 914, 16, 16, solid},
        {"tall blue torch", 44, 926, 16, 16, solid},
        {"tall green torch", 45, 930, 16, 16, solid},
        {"tall red torch", 46, 934, 16, 16, solid},
        {"small blue torch", 55, 938, 16, 16, solid},
        {"small green torch", 56, 942, 16, 16, solid},
        {"small red torch", 57, 946, 16, 16, solid},
        {"brown stub", 47, 906, 16, 16, solid},
        {"technical column", 48, 916, 16, 16, solid},
        {"candle", 34, 911, 20, 16, 0},
        {"candelabra", 35, 912, 16, 16, solid},
        {"swaying body", 49, 888, 16, 68, solid | hanging},
        {"hanging arms out", 50, 902, 16, 84, solid | hanging},
        {"one-legged body", 51, 903, 16, 84, solid | hanging},
        {"hanging torso", 52, 904, 16, 68, solid | hanging},
        {"hanging leg", 53, 905, 16, 52, solid | hanging},
        {"hanging arms out 2", 59, 902, 20, 84, hanging},
        {"hanging torso 2", 60, 904, 20, 68, hanging},
        {"one-legged body 2", 61, 903, 20, 52, hanging},
        {"hanging leg 2", 62, 905, 20, 52, hanging},
        {"swaying body 2", 63, 888, 20, 68, hanging},
        {"dead cacodemon", 22, 515, 20, 16, 0},
        {"dead marine", 15, 164, 20, 16, 0},
        {"dead trooper", 18, 193, 20, 16, 0},
        {"dead demon", 21, 495, 20, 16, 0},
        {"dead lost soul", 23, 600, 20, 16, 0},
        {"dead imp", 20, 461, 20, 16, 0},
        {"dead sargeant", 19, 226, 20, 16, 0},
        {"guts and bones", 10, 173, 20, 16, 0},
        {"guts and bones 2", 12, 173, 20, 16, 0},
        {"skewered heads", 28, 894, 16, 16, solid},
        {"pool of blood", 24, 895, 20, 16, 0},
        {"pole with skull", 27, 896, 16, 16, solid},
        {"pile of skulls", 29, 897, 16, 16, solid},
        {"impaled body", 25, 899, 16, 16, solid},
        {"twitching body", 26, 900, 16, 16, solid},
        {"large tree", 54, 915, 32, 16, solid},
        {"flaming barrel", 70, 813, 16, 16, solid},
        {"hanging body 1", 73, 950, 16, 88, solid | hanging},
        {"hanging body 2", 74, 951, 16, 88, solid | hanging},
        {"hanging body 3", 75, 952, 16, 64, solid | hanging},
        {"hanging body 4", 76, 953, 16, 64, solid | hanging},
        {"hanging body 5", 77, 954, 16, 64, solid | hanging},
        {"hanging body 6", 78, 955, 16, 64, solid | hanging},
        {"pool of blood 1", 79, 956, 20, 16, 0},
        {"pool of blood 2", 80, 957, 20, 16, 0},
        {"brain", 81, 958, 20, 16, 0},
        {"pusher", 5001, 967, 0, 0, 0},
        {"puller", 5002, 967, 0, 0, 0},
        {"dog", 888, 972, 12, 28, solid | shootable | counts_as_kill, true},
        {"beta plasma 1", -1, 1042, 13, 8, 0},
        {"beta plasma 2", -1, 1049, 6, 8, 0},
        {"beta sceptre", 2016, 1054, 10, 16, pickup},
        {"beta bible", 2017, 1055, 20, 10, pickup},
        {"music source", 14164, 967, 0, 0, 0},
    });
    return rows;
}

PatchFrame stock_frame(std::int32_t index) {
    static const std::vector<PatchFrame> frames = unpack_stock_frames();
    if (index >= 0 && index < std::ssize(frames)) return frames[static_cast<std::size_t>(index)];
    return {.sprite = blank_sprite, .subnumber = 0, .tics = PatchFrame::for_ever, .next = index};
}

std::string stock_sprite_name(std::int32_t index) {
    if (index < 0 || index >= named_sprites + spare_sprites) return "";
    if (index >= named_sprites) return fmt::format("SP{:02}", index - named_sprites);
    return std::string(stock_sprite_names.substr(static_cast<std::size_t>(index) * sprite_name_stride, 4));
}

std::optional<std::int32_t> stock_sprite_index(std::string_view name) {
    if (name.size() != 4 || name.find(' ') != std::string_view::npos) return std::nullopt;
    if (name.starts_with("SP") && is_digit(name[2]) && is_digit(name[3]))
        return named_sprites + 10 * (name[2] - '0') + (name[3] - '0');
    const std::size_t at = stock_sprite_names.find(name);
    if (at == std::string_view::npos) return std::nullopt;
    return static_cast<std::int32_t>(at / sprite_name_stride);
}

}  // namespace cleave::detail::inline game
