#include "wolf3d/read/read_tiles.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "platform/file.hpp"
#include "support/program.hpp"
#include "support/tile_sketch.hpp"
#include "wolf3d/meanings.hpp"
#include "wolf3d/read/unpack_plane.hpp"
#include "wolf3d/read/vswap.hpp"
#include "wolf3d/tile_contents.hpp"

namespace cleave::detail::test {
namespace {

// FIPS 180-4. Its constants are the fractions of the square and cube roots of the first primes.
std::string sha256_of(ByteBuffer message) {
    std::vector<std::uint32_t> state, rounds;
    const auto fraction = [](double root) {
        return static_cast<std::uint32_t>(std::ldexp(root - std::floor(root), 32));
    };
    for (int number = 2, product_of_small = 1; rounds.size() < 64; ++number) {
        if (std::gcd(number, product_of_small) != 1) continue;
        if (number <= 17) product_of_small *= number;
        if (state.size() < 8) state.push_back(fraction(std::sqrt(number)));
        rounds.push_back(fraction(std::cbrt(number)));
    }
    const std::uint64_t bits = message.size() * 8;
    message.push_back(0x80);
    while (message.size() % 64 != 56) message.push_back(0);
    append(message, __builtin_bswap64(bits));
    const Records<std::uint32_t> words(message);
    using std::rotr;
    for (std::size_t block = 0; block < words.size(); block += 16) {
        std::array<std::uint32_t, 64> w{};
        std::vector<std::uint32_t> v = state;
        for (std::size_t i = 0; i < 64; ++i) {
            w[i] = i < 16 ? __builtin_bswap32(words[block + i])
                          : w[i - 16] + w[i - 7] + (rotr(w[i - 15], 7) ^ rotr(w[i - 15], 18) ^ w[i - 15] >> 3) +
                                (rotr(w[i - 2], 17) ^ rotr(w[i - 2], 19) ^ w[i - 2] >> 10);
            const std::uint32_t sum = v[7] + (rotr(v[4], 6) ^ rotr(v[4], 11) ^ rotr(v[4], 25)) +
                                      ((v[4] & v[5]) ^ (~v[4] & v[6])) + rounds[i] + w[i];
            const std::uint32_t mix =
                (rotr(v[0], 2) ^ rotr(v[0], 13) ^ rotr(v[0], 22)) + ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
            v = {sum + mix, v[0], v[1], v[2], v[3] + sum, v[4], v[5], v[6]};
        }
        for (std::size_t i = 0; i < 8; ++i) state[i] += v[i];
    }
    std::string text;
    for (const std::uint32_t word : state) text += fmt::format("{:08x}", word);
    return text;
}

ByteBuffer bytes_of_words(const TilePlane& words) {
    ByteBuffer bytes;
    append_each(bytes, words, [](std::uint16_t word) { return word; });
    return bytes;
}

ByteBuffer sample_bytes(const std::string& name) {
    const SharedBytes file = read_file(tile_sample(name));
    return {file.bytes.begin(), file.bytes.end()};
}

nlohmann::json expected_of(const std::string& game) {
    return nlohmann::json::parse(file_text(tile_sample("expected.json")))[game];
}

template <class Action>
std::string refusal_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

nlohmann::json facts_of(const TileMap& map) {
    const TileContents contents = tile_contents(map);
    const TileCell start = contents.starts.at(0);
    nlohmann::json facts{{"name", map.name},
                         {"width", map.width},
                         {"height", map.height},
                         {"doors", contents.doors.size()},
                         {"locked_doors", contents.locked_doors.size()},
                         {"push_walls", contents.push_walls.size()},
                         {"areas", contents.areas}};
    facts["player_start"] = {
        {"x", start.x}, {"y", start.y}, {"facing", compass_name(object_at(map, start).facing.value_or(Compass{}))}};
    for (const TilePlane& plane : map.planes) facts["planes_sha256"].push_back(sha256_of(bytes_of_words(plane)));
    return facts;
}

TEST(TileSamples, LevelsAreAsExpected) {
    for (const char* path : {"wolf", "wolf/GAMEMAPS.WL6", "noah/MAPHEAD.N3D", "noah-rlew"}) {
        ASSERT_TRUE(is_tile_set(tile_sample(path)));
        const TileSet set = open_tile_set(tile_sample(path));
        nlohmann::json levels;
        for (const TileMap& map : set.maps) levels.push_back(facts_of(map));
        EXPECT_EQ(levels, expected_of(std::string(path, 4))["levels"]) << path;
        EXPECT_TRUE(set.bad_maps.empty());
    }
}

std::string hash_of_pictures(const std::vector<std::optional<Picture>>& pictures) {
    ByteBuffer all;
    for (const std::optional<Picture>& picture : pictures) {
        for (std::size_t i = 0; picture && i < picture->indices.size(); ++i)
            all.push_back(picture->is_hole(i) ? 255 : picture->indices[i]);
    }
    return sha256_of(all);
}

TEST(TileSamples, PicturesAreAsExpected) {
    for (const char* game : {"wolf", "noah"}) {
        const Vswap vswap = read_vswap(read_file(open_tile_set(tile_sample(game)).vswap_path).bytes, "VSWAP");
        const auto present = std::ranges::count(vswap.walls, true, &std::optional<Picture>::has_value);
        const nlohmann::json facts{{"wall_pages", vswap.walls.size()},
                                   {"walls_present", present},
                                   {"sprites", vswap.sprites.size()},
                                   {"walls_sha256", hash_of_pictures(vswap.walls)},
                                   {"sprites_sha256", hash_of_pictures(vswap.sprites)}};
        EXPECT_EQ(facts, expected_of(game)["vswap"]);
        EXPECT_TRUE(vswap.warnings.empty());
    }
}

constexpr std::uint16_t rlew_tag = 0xABCD;

TilePlane pack_rlew(const TilePlane& plane) {
    TilePlane out{static_cast<std::uint16_t>(2 * plane.size())};
    for (std::size_t at = 0; at < plane.size();) {
        std::uint16_t run = 1;
        while (at + run < plane.size() && plane[at + run] == plane[at]) ++run;
        if (run > 1 || plane[at] == rlew_tag) out.insert(out.end(), {rlew_tag, run});
        out.push_back(plane[at]);
        at += run;
    }
    return out;
}

// Copies from wherever chance finds a match.
ByteBuffer pack_carmack(const TilePlane& words, std::mt19937& random) {
    ByteBuffer out;
    const auto put = [&](std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) out.push_back(static_cast<std::uint8_t>(value));
    };
    append(out, static_cast<std::uint16_t>(2 * words.size()));
    for (std::size_t at = 0; at < words.size();) {
        const std::size_t from = at == 0 ? 0 : random() % at;
        std::size_t count = 0;
        while (from < at && count < 255 && at + count < words.size() && words[from + count] == words[at + count])
            ++count;
        const std::size_t high = words[at] / 256U;
        if (count > 0 && at - from < 256 && random() % 2 == 0) {
            put({count, 0xA7, at - from});
        } else if (count > 0) {
            put({count, 0xA8, from, from / 256});
        } else if (high == 0xA7 || high == 0xA8) {
            put({0, high, words[at]});
        } else {
            put({words[at], high});
        }
        at += std::max<std::size_t>(count, 1);
    }
    return out;
}

TEST(PlaneCoding, ComesBackWholeAndIsRefusedWhenCutOff) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        const TilePlane awkward{0, 1, rlew_tag, 0xA700, 0xA8A7, 0x00A7};
        TilePlane plane(1 + random() % 600);
        for (std::uint16_t& word : plane) word = awkward[random() % awkward.size()];
        const ByteBuffer rlew = bytes_of_words(pack_rlew(plane));
        const ByteBuffer carmack = pack_carmack(pack_rlew(plane), random);
        ASSERT_EQ(expand_carmack(carmack, {}), rlew) << seed;
        ASSERT_EQ(expand_rlew(rlew, rlew_tag, plane.size(), {}), plane) << seed;
        EXPECT_THROW(expand_carmack(Bytes(carmack).first(random() % carmack.size()), {}), Error);
        EXPECT_THROW(expand_rlew(Bytes(rlew).first(random() % rlew.size()), rlew_tag, plane.size(), {}), Error);
    }
}

TEST(PlaneCoding, RefusesACopyFromOutsideAndOutputPastTheEnd) {
    EXPECT_EQ(expand_carmack(ByteBuffer{10, 0, 0x34, 0x12, 0, 0xA7, 5, 3, 0xA7, 2}, {}),
              bytes_of_words({0x1234, 0xA705, 0x1234, 0xA705, 0x1234}));
    for (const ByteBuffer& coded : {ByteBuffer{4, 0, 1, 0, 1, 0xA7, 2}, ByteBuffer{4, 0, 1, 0, 1, 0xA7, 0},
                                    ByteBuffer{4, 0, 1, 0, 1, 0xA8, 1, 0}, ByteBuffer{4, 0, 1, 0, 2, 0xA7, 1}}) {
        EXPECT_NE(refusal_of([&] { expand_carmack(coded, {}); }).find("corrupt"), std::string::npos);
    }
    EXPECT_THROW(expand_rlew(bytes_of_words({4, rlew_tag, 3, 1}), rlew_tag, 2, {}), Error);
    EXPECT_THROW(expand_rlew(bytes_of_words({6, 1, 1, 1}), rlew_tag, 2, {}), Error);
}

TEST(DamagedTileSet, LosesOnlyTheLevelsThatAreHit) {
    const ByteBuffer head = sample_bytes("wolf/MAPHEAD.WL6"), whole = sample_bytes("wolf/GAMEMAPS.WL6");
    const auto read = [&](Bytes data) {
        return read_ted_maps(head, data, TilePacking::carmack, TileGame::wolf, "GAMEMAPS");
    };
    const TileSet sound = read(whole);
    std::mt19937 random(1);
    std::size_t refused = 0;
    for (int round = 0; round < 200; ++round) {
        const TileSet cut = read(Bytes(whole).first(random() % whole.size()));
        ASSERT_EQ(cut.maps.size() + cut.bad_maps.size(), 4U);
        for (const TileMap& map : cut.maps)
            ASSERT_EQ(map.planes, sound.maps[static_cast<std::size_t>(map.slot)].planes);
        ByteBuffer flipped = whole;
        flipped[random() % flipped.size()] = static_cast<std::uint8_t>(random());
        const TileSet hit = read(flipped);
        ASSERT_GE(hit.maps.size(), 3U);
        refused += hit.bad_maps.size();
    }
    EXPECT_GT(refused, 50U);
}

TEST(DamagedTileSet, NamesTheFileLevelAndPlane) {
    const ByteBuffer head = sample_bytes("noah-rlew/MAPHEAD.N3D");
    ByteBuffer data = sample_bytes("noah-rlew/MAPTEMP.N3D");
    const auto header = Records<std::uint32_t>(Bytes(head).subspan(2))[1];
    data[header + 14] = 4;  // the stored length of plane 1
    data[header + 15] = 0;
    const TileSet set = read_ted_maps(head, data, TilePacking::rlew, TileGame::noah, "MAPTEMP");
    ASSERT_EQ(set.bad_maps.size(), 1U);
    EXPECT_EQ(to_string(set.bad_maps[0].failure),
              "MAPTEMP: MAP02: plane 1: the RLEW data is cut off: its 4 bytes end before the plane is full");
}

class TileFolder : public testing::Test {
protected:
    void put(const std::string& sample, const std::string& name) {
        write_file(scratch.path(name), sample_bytes(sample));
    }
    [[nodiscard]] std::string refusal(const std::string& name = "") const {
        return refusal_of([&] { open_tile_set(scratch.path(name)); });
    }

    Scratch scratch;
};

TEST_F(TileFolder, TakesAnyLetterCaseAndTheGameFromTheExtension) {
    put("wolf/MAPHEAD.WL6", "maphead.sod");
    EXPECT_NE(refusal().find("no GAMEMAPS or MAPTEMP"), std::string::npos);
    put("wolf/GAMEMAPS.WL6", "GameMaps.SoD");
    EXPECT_EQ(open_tile_set(scratch.path("maphead.sod")).maps.at(3).game, TileGame::spear);
    EXPECT_EQ(open_tile_set(scratch.path(""), TileGame::noah).maps.at(3).game, TileGame::noah);
    EXPECT_FALSE(is_tile_set(scratch.path("gamemaps.wad")));
}

TEST_F(TileFolder, PassesOverTheDataFileThatIsStale) {
    put("noah/GAMEMAPS.N3D", "GAMEMAPS.N3D");
    put("noah-rlew/MAPTEMP.N3D", "MAPTEMP.N3D");
    put("noah-rlew/MAPHEAD.N3D", "MAPHEAD.N3D");
    EXPECT_EQ(open_tile_set(scratch.path("")).path, scratch.path("MAPTEMP.N3D"));
    put("noah/MAPHEAD.N3D", "MAPHEAD.N3D");
    EXPECT_EQ(open_tile_set(scratch.path("")).path, scratch.path("GAMEMAPS.N3D"));
}

TEST_F(TileFolder, ListsSeveralSets) {
    for (const char* extension : {"WL1", "WL6"}) {
        put("wolf/MAPHEAD.WL6", fmt::format("MAPHEAD.{}", extension));
        put("wolf/GAMEMAPS.WL6", fmt::format("GAMEMAPS.{}", extension));
    }
    EXPECT_NE(refusal().find("name one of MAPHEAD.WL1, MAPHEAD.WL6"), std::string::npos);
    EXPECT_EQ(refusal("GAMEMAPS.WL1"), "");
}

TEST_F(TileFolder, ReadsAWdcExportAsFarAsItGoes) {
    ByteBuffer file{'W', 'D', 'C', '3', '.', '1'};
    append_bytes(file, bytes_of_words({2, 0, 2, 2, 'A', 2, 1, 1, 108, 0, 19, 'B', 2, 1, 1}));
    write_file(scratch.path("two.map"), file);
    ASSERT_TRUE(is_tile_set(scratch.path("two.map")));
    const TileSet set = open_tile_set(scratch.path("two.map"));
    EXPECT_EQ(set.maps.at(0).name, "A");
    EXPECT_EQ(set.maps.at(0).planes, (std::array{TilePlane{1, 108}, TilePlane{0, 19}, TilePlane{0, 0}}));
    EXPECT_EQ(set.bad_maps.at(0).slot, 1);
}

TEST(DamagedVswap, LosesOnlyThePicturesThatAreHit) {
    const ByteBuffer whole = sample_bytes("wolf/VSWAP.WL6");
    EXPECT_THROW(read_vswap(Bytes(whole).first(100), "VSWAP"), Error);
    EXPECT_EQ(read_vswap(Bytes(whole).first(whole.size() - 10), "VSWAP").warnings.size(), 1U);
    std::mt19937 random(2);
    ByteBuffer hit = whole;
    for (int i = 0; i < 2000; ++i) hit[hit.size() - 1 - random() % 30000] = static_cast<std::uint8_t>(random());
    const Vswap vswap = read_vswap(hit, "VSWAP");
    EXPECT_FALSE(vswap.warnings.empty());
    EXPECT_EQ(vswap.walls, read_vswap(whole, "VSWAP").walls);
}

TEST(TilePalette, IsTheSameInEveryForm) {
    ByteBuffer six(768), eight(768);
    std::string jasc = "\xEF\xBB\xBFJASC-PAL\r\n0100\r\n256\r\n";
    for (std::size_t i = 0; i < six.size(); ++i) {
        six[i] = static_cast<std::uint8_t>(i % 64);
        eight[i] = static_cast<std::uint8_t>(six[i] * 255 / 63);
        jasc += fmt::format("{}{}", eight[i], i % 3 == 2 ? "\r\n" : " ");
    }
    const Palette palette = read_tile_palette(eight, "p");
    EXPECT_EQ(palette[21], (Rgb{255, 0, 4}));
    EXPECT_EQ(read_tile_palette(six, "p"), palette);
    EXPECT_EQ(read_tile_palette(as_bytes(jasc), "p"), palette);
    eight.resize(std::size_t{14} * 768);
    EXPECT_EQ(read_tile_palette(eight, "p"), palette);
    EXPECT_THROW(read_tile_palette(Bytes(eight).first(700), "p"), Error);
    EXPECT_THROW(read_tile_palette(as_bytes(jasc).first(700), "p"), Error);
}

TEST(TileMeanings, DifferByGame) {
    EXPECT_TRUE(tile_meaning(TileGame::noah, 96).is_elevator);
    EXPECT_EQ(tile_meaning(TileGame::wolf, 96).lock, TileLock::keyless);
    EXPECT_EQ(tile_meaning(TileGame::noah, 107).kind, TileKind::wall);
    EXPECT_EQ(tile_meaning(TileGame::wolf, 107).area, 0);
    EXPECT_TRUE(object_meaning(TileGame::spear, 38).blocks);
    EXPECT_FALSE(object_meaning(TileGame::wolf, 38).blocks);
    const ObjectMeaning officer = object_meaning(TileGame::wolf, 116 + 72 + 5);
    EXPECT_EQ(officer.enemy, TileEnemy::officer);
    EXPECT_EQ(officer.skill, TileSkill::hard);
    EXPECT_EQ(officer.facing, Compass::north);
}

}  // namespace
}  // namespace cleave::detail::test
