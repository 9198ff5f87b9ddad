// Small files that ask for a great deal: see docs/limits.md.
#include <gtest/gtest.h>

#include <algorithm>

#include "archive/zip.hpp"
#include "base/deflate.hpp"
#include "formats/map_lumps.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "support/art_wad.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

template <class Action>
void expect_past_limit(const std::string& words, Action action) {
    const std::string message = error_from(action);
    EXPECT_NE(message.find(words), std::string::npos) << message;
}

ZipEntry entry_claiming(std::uint32_t size, std::uint32_t packed) {
    return {.name = "a.wad", .size = size, .packed = share(ByteBuffer(packed))};
}

TEST(Limits, PaddingEarnsAZipNoRoomForABomb) {
    const Zip zip{.entries = {entry_claiming(4 << 20, 4 << 20), entry_claiming(150 << 20, 200 << 10)}};
    expect_past_limit("past the limit for a ZIP", [&] { parse_zip(share(zip_bytes(zip)), "a.pk3"); });
}

TEST(Limits, AVastEntryIsNotInflatedToLearnThatItsSizeIsFalse) {
    expect_past_limit("past the limit for an entry", [] { unpack(entry_claiming(300 << 20, 4 << 20), {}); });
}

TEST(Limits, LumpsMayShareTheirBytesButNotWithoutEnd) {
    const Lump lump = make_lump("SAME", ByteBuffer(1 << 20));
    const auto parse = [&](std::size_t copies) {
        return parse_wad(share(wad_bytes({.lumps = std::vector(copies, lump)})), "a.wad");
    };
    EXPECT_EQ(parse(60).lumps.size(), 60U);
    expect_past_limit("a.wad: its lumps share their bytes", [&] { parse(70); });
}

TEST(Limits, AWadHasNoMoreThanHalfAMillionLumps) {
    ByteBuffer file = bytes_of("PWAD");
    append(file, std::array<std::int32_t, 2>{500'001, 12});
    file.resize(file.size() + std::size_t{500'001} * 16);
    expect_past_limit("limit of 500000 lumps", [&] { parse_wad(share(file), "a.wad"); });
}

TEST(Limits, PackedNodesInflateNoFurtherThanRealOnesCould) {
    ByteBuffer nodes = bytes_of("ZNOD");
    append_bytes(nodes, zlib_compress(ByteBuffer(4 << 20)));
    Wad wad = wad_of(square_room());
    replace_lump(wad, "NODES", nodes);
    expect_past_limit("NODES: the compressed data holds more than the limit",
                      [&] { read_nodes(find_maps(wad).at(0), square_room(), NodeFormat::znod); });
}

// How many textures of this shape are made, out of 40 that all use one small patch.
int textures_made(std::int16_t side, std::size_t patches) {
    std::vector<Composite> textures;
    for (int index = 0; index < 40; ++index)
        textures.push_back({std::to_string(index), side, side, std::vector<Pasted>(patches)});
    const Wad wad{.lumps = {palette_lump(), patch_lump("PATCH", plain_picture(128, 128, 1)),
                            patch_names_lump({"PATCH"}), textures_lump("TEXTURE1", textures)}};
    const Art art(load_order_of({wad}));
    const auto made = std::ranges::count_if(
        textures, [&](const Composite& texture) { return !art.wall(texture.name)->is_placeholder(); });
    EXPECT_EQ(art.missing().empty(), made == 40);
    return static_cast<int>(made);
}

TEST(Limits, TexturesTakeMemoryAndWorkInProportionToTheirArt) {
    EXPECT_EQ(textures_made(256, 4), 40);
    EXPECT_EQ(textures_made(3000, 1), 2);
    EXPECT_LT(textures_made(256, 200), 20);
}

}  // namespace
}  // namespace cleave::detail::test
