// What every subcommand does with a file that it cannot use.
#include <gtest/gtest.h>

#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

struct Subcommand {
    const char* name;
    const char* output;  // null if it writes no file
};

std::ostream& operator<<(std::ostream& out, const Subcommand& subcommand) {
    return out << subcommand.name;
}

class BadInput : public testing::TestWithParam<Subcommand> {
protected:
    void expect_refusal(const std::string& cause, const std::vector<std::string>& flags = {}) {
        const std::string output = scratch.path(GetParam().output != nullptr ? GetParam().output : "unused");
        write_file(output, as_bytes("the old output"));
        const std::vector<std::string> files_before = scratch.names();
        std::vector<std::string> arguments = {GetParam().name, input};
        if (GetParam().output != nullptr) arguments.insert(arguments.end(), {"-o", output});
        arguments.insert(arguments.end(), flags.begin(), flags.end());

        const Outcome outcome = run_cleave(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.err.find("cleave: error: " + input + ": " + cause), std::string::npos) << outcome.err;
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(file_text(output), "the old output");
        EXPECT_EQ(scratch.names(), files_before);
    }

    // A sound WAD, with one 32-bit number changed.
    void write_with(std::size_t offset, std::int32_t value) {
        std::memcpy(&sound[offset], &value, sizeof value);
        write_file(input, sound);
    }

    Scratch scratch;
    std::string input = scratch.path("castle.wad");
    ByteBuffer sound = wad_bytes(wad_of(square_room()));
};

TEST_P(BadInput, Absent) {
    expect_refusal("cannot read: No such file");
}

TEST_P(BadInput, Empty) {
    write_file(input, Bytes{});
    expect_refusal("the file is empty");
}

TEST_P(BadInput, CutShort) {
    for (const std::size_t size : {std::size_t{7}, sound.size() / 2, sound.size() - 1}) {
        write_file(input, Bytes(sound).first(size));
        expect_refusal("cut short");
    }
}

TEST_P(BadInput, NotAWad) {
    write_file(input, as_bytes("<!DOCTYPE html><title>404 Not Found</title>"));
    expect_refusal("not a WAD");
}

TEST_P(BadInput, LyingAboutItsLumpCount) {
    write_with(4, 0x7FFF'FFFF);
    expect_refusal("cut short or damaged: a directory of 2147483647 lumps");
}

TEST_P(BadInput, LyingAboutTheSizeOfALump) {
    write_with(sound.size() - 12, 1'000'000);
    expect_refusal("BLOCKMAP: lump 10 claims 1000000 bytes");
}

TEST_P(BadInput, WithNoMaps) {
    write_wad({.lumps = {make_lump("DEHACKED")}}, input);
    expect_refusal("holds no maps");
}

TEST_P(BadInput, WithoutTheMapAskedFor) {
    write_file(input, sound);
    expect_refusal("has no map MAP07; it has MAP01", {"--map", "map07"});
}

INSTANTIATE_TEST_SUITE_P(Subcommands, BadInput,
                         testing::Values(Subcommand{"info", nullptr}, Subcommand{"nodes", "out.wad"},
                                         Subcommand{"mesh", "out.glb"}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cleave::detail::test
