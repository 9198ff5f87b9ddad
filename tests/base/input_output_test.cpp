#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "archive/output/output.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"
#include "platform/file.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

TEST(ByteReader, ReadsLittleEndianAtAnyAlignment) {
    const ByteBuffer bytes = {1, 2, 3, 4, 5, 0xFE, 0xFF};
    ByteReader reader(bytes, {});
    EXPECT_EQ(reader.read<std::uint8_t>(), 1);
    EXPECT_EQ(reader.read<std::uint32_t>(), 0x05040302U);
    EXPECT_EQ(reader.read<std::int16_t>(), -2);
    EXPECT_EQ(reader.remaining(), 0U);
}

TEST(ByteReader, NamesThePlaceRatherThanPassTheEnd) {
    const ByteBuffer bytes(6);
    ByteReader reader(bytes, {"a.wad", "MAP01", "NODES"});
    reader.take(4);
    EXPECT_EQ(error_from([&] { reader.take(3); }), "a.wad: MAP01: NODES: cut short: 3 bytes at 4 run past the end (6)");
    EXPECT_THROW(reader.read_records<std::uint64_t>(0x2000'0000), Error);  // 2^32 bytes
    reader.seek(100);
    EXPECT_EQ(reader.remaining(), 0U);
    EXPECT_THROW(reader.take(0), Error);
}

TEST(Printable, KeepsTextAndSpellsOutAllElse) {
    EXPECT_EQ(printable("Tür 門 🚪"), "Tür 門 🚪");
    EXPECT_EQ(printable("\x1B[2J\n\x7F"), "\\x1B[2J\\x0A\\x7F");
    EXPECT_EQ(printable("\xC2\x9B"), "\\xC2\\x9B");           // a control character
    EXPECT_EQ(printable("\xE0\x80\xAF"), "\\xE0\\x80\\xAF");  // overlong
    EXPECT_EQ(printable("\xED\xA0\x80"), "\\xED\\xA0\\x80");  // a surrogate
    EXPECT_EQ(printable("\xE9\x96"), "\\xE9\\x96");           // cut short
}

TEST(ReadFile, SaysWhyItCannot) {
    const Scratch scratch;
    const std::string absent = scratch.path("absent");
    EXPECT_EQ(error_from([&] { read_file(absent); }), absent + ": cannot read: No such file or directory");
    const std::string folder = scratch.path("");
    EXPECT_EQ(error_from([&] { read_file(folder); }), folder + ": cannot read: Is a directory");
}

TEST(ReadFile, RefusesAFileOverTwoGibibytesWithoutReadingIt) {
    const Scratch scratch;
    const std::string path = scratch.path("sparse");
    write_file(path, Bytes{});
    ASSERT_EQ(truncate(path.c_str(), max_file_size + 1), 0);
    EXPECT_EQ(error_from([&] { read_file(path); }), path + ": is larger than the limit of 2 GiB");
}

TEST(Files, PassThroughAPipe) {
    const Scratch scratch;
    const std::string path = scratch.path("pipe");
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    const std::string text(200'000, 'x');
    const std::jthread writer([&] { write_file(path, as_bytes(text)); });
    EXPECT_EQ(file_text(path), text);
}

TEST(WriteFile, ReplacesAFileWithPartsOfItself) {
    const Scratch scratch;
    const std::string path = scratch.path("file");
    write_file(path, as_bytes("onetwo"));
    const SharedBytes old = read_file(path);
    write_output(path, FileKind::other, std::vector<Bytes>{old.bytes.subspan(3), {}, old.bytes.first(3)});
    EXPECT_EQ(file_text(path), "twoone");
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"file"});
}

TEST(WriteFile, TakesMorePartsThanOneSystemCall) {
    const Scratch scratch;
    write_output(scratch.path("file"), FileKind::other, std::vector<Bytes>(5000, as_bytes("x")));
    EXPECT_EQ(file_text(scratch.path("file")), std::string(5000, 'x'));
}

TEST(WriteFile, KeepsPermissionsAndFollowsALink) {
    const Scratch scratch;
    const std::string real = scratch.path("real");
    write_file(real, as_bytes("old"));
    ASSERT_EQ(chmod(real.c_str(), 0640), 0);
    ASSERT_EQ(symlink("real", scratch.path("link").c_str()), 0);
    write_file(scratch.path("link"), as_bytes("new"));
    EXPECT_EQ(file_text(real), "new");
    struct stat status {};
    ASSERT_EQ(stat(real.c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0640U);
}

TEST(WriteFile, NamesTheTargetWhenItsFolderIsMissing) {
    const Scratch scratch;
    const std::string path = scratch.path("absent/file");
    EXPECT_EQ(error_from([&] { write_file(path, as_bytes("x")); }), path + ": cannot write: No such file or directory");
    EXPECT_TRUE(scratch.names().empty());
}

}  // namespace
}  // namespace cleave::detail::test
