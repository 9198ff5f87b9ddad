#include "archive/wad.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

struct Entry {
    std::int32_t offset, size;
    RawName name;
};

// The header, `data` from byte 12, the directory, then `tail`.
ByteBuffer file_of(std::string_view data, const std::vector<Entry>& entries, std::string_view tail = "") {
    ByteBuffer file = bytes_of("PWAD");
    append(file, static_cast<std::int32_t>(entries.size()));
    append(file, static_cast<std::int32_t>(12 + data.size()));
    append_bytes(file, as_bytes(data));
    for (const Entry& entry : entries) append(file, entry);
    append_bytes(file, as_bytes(tail));
    return file;
}

Wad parse(ByteBuffer file) {
    return parse_wad(share(std::move(file)), "a.wad");
}

TEST(LumpName, IgnoresLetterCaseAndJunkAfterTheEnd) {
    EXPECT_EQ(LumpName(RawName{'s', 'k', 'y', '1', 0, 'J', 'N', 'K'}), LumpName("SKY1"));
    EXPECT_EQ(LumpName("linedefs").text(), "LINEDEFS");
    EXPECT_EQ(LumpName("").text(), "");
}

TEST(Wad, ReadsLumpsWhereverTheyLie) {
    // An unaligned directory, bytes of no lump, data out of order, data after the directory, and a last stray byte.
    const Wad wad = parse(file_of("?bbaa", {{15, 2, {'A'}}, {13, 2, {'B'}}, {65, 2, {'C'}}}, "cc?"));
    EXPECT_EQ(lump_bytes(wad, "A"), bytes_of("aa"));
    EXPECT_EQ(lump_bytes(wad, "B"), bytes_of("bb"));
    EXPECT_EQ(lump_bytes(wad, "C"), bytes_of("cc"));
}

TEST(Wad, IgnoresTheOffsetOfAnEmptyLump) {
    EXPECT_EQ(parse(file_of("", {{0, 0, {'A'}}, {9999, 0, {'B'}}, {-1, 0, {'C'}}})).lumps.size(), 3U);
}

TEST(Wad, WritesBackOddNamesAndSharedBytesAsTheyWere) {
    ByteBuffer file = file_of("data", {{12, 4, {'a', 0, 'j', 'u', 'n', 'k'}}, {12, 4, {'B'}}});
    file[0] = 'I';
    EXPECT_EQ(wad_bytes(parse(file)), file);
}

TEST(Wad, IsCopiedInPiecesThatAreReadOnlyWhileItsFileIsUnchanged) {
    const Scratch scratch;
    ByteBuffer bytes(700'000);
    std::ranges::generate(bytes, [random = std::mt19937(1)]() mutable { return static_cast<std::uint8_t>(random()); });
    write_file(scratch.path("in"), bytes);
    const LazyBytes file(std::make_shared<FileSnapshot>(scratch.path("in")));
    const std::vector parts = {file.slice(0, 5), file.slice(5, 0), file.slice(5, 600'000),
                               file.slice(600'005, 100'000)};
    OutputFile copy(scratch.path("out"), FileKind::other);
    copy.append(parts);
    copy.publish();
    EXPECT_TRUE(std::ranges::equal(read_file(scratch.path("out")).bytes, bytes));

    const LazyBytes loaded = file.slice(0, 10);
    EXPECT_EQ(loaded.bytes()[9], bytes[9]);
    std::filesystem::resize_file(scratch.path("in"), 800'000);
    EXPECT_EQ(loaded.transient().bytes[9], bytes[9]);
    EXPECT_THROW(static_cast<void>(parts[2].transient()), FileChanged);
}

TEST(Wad, NamesALumpThatLiesOutsideTheFile) {
    EXPECT_EQ(error_from([] {
                  parse(file_of("data", {{12, 400, {'A'}}}));
              }),
              "a.wad: A: lump 0 claims 400 bytes at 12, outside the file's 32 bytes");
    EXPECT_THROW(parse(file_of("data", {{-4, 4, {'A'}}})), Error);
    EXPECT_THROW(parse(file_of("data", {{12, -4, {'A'}}})), Error);
    EXPECT_THROW(parse(file_of("data", {{0x7FFF'FFFF, 0x7FFF'FFFF, {'A'}}})), Error);
}

TEST(Wad, RefusesAFileCutAtAnyByte) {
    const ByteBuffer file = wad_bytes(wad_of(square_room()));
    for (ByteBuffer cut = file; !cut.empty();) {
        cut.pop_back();
        EXPECT_TRUE(error_from([&] { parse(cut); }).starts_with("a.wad: ")) << cut.size();
    }
}

TEST(Wad, OfRandomLumpsSurvivesARoundTrip) {
    std::mt19937 random(1);
    Wad wad;
    for (int index = 0; index < 100; ++index) {
        ByteBuffer bytes(random() % 8);
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        wad.lumps.push_back(make_lump(LumpName(std::to_string(index)), bytes));
    }
    const Wad again = parse(wad_bytes(wad));
    ASSERT_EQ(again.lumps.size(), wad.lumps.size());
    for (const Lump& lump : wad.lumps) EXPECT_EQ(lump_bytes(again, lump.name), lump_bytes(wad, lump.name));
}

}  // namespace
}  // namespace cleave::detail::test
