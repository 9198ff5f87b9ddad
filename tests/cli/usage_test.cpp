// What a newcomer meets: help, suggestions, progress and closing lines.
#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "platform/file.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

Words command_names() {
    return {"nodes", "mesh", "check", "laser", "render", "view", "map", "trace", "convert", "info"};
}

TEST(Suggestion, FindsEveryCommandAfterAnyOneSlip) {
    const Words names = command_names();
    for (const std::string& name : names) {
        for (std::size_t at = 0; at < name.size(); ++at) {
            Words slips = {std::string(name).insert(at, "z"), std::string(name).replace(at, 1, "Z"), name};
            if (at > 0) std::swap(slips.back()[at - 1], slips.back()[at]);
            if (name.size() > 3) slips.push_back(std::string(name).erase(at, 1));
            for (const std::string& slip : slips) EXPECT_EQ(nearest_word(slip, names), name) << slip;
        }
    }
    for (const char* far : {"", "-", "m", "build", "export"}) EXPECT_EQ(did_you_mean(far, names), "") << far;
}

TEST(Suggestion, TakesNoNumberForAnother) {
    const Words maps = {"MAP01", "MAP07", "MAP17"};
    for (const char* slip : {"map7", "MPA07", "MAPO7", "MAP007", "7", "07"}) {
        EXPECT_EQ(nearest_word(slip, maps), "MAP07") << slip;
    }
    EXPECT_EQ(did_you_mean("MAP02", maps), "");
    EXPECT_EQ(did_you_mean("E1M1", maps), "");
}

class Newcomer : public testing::Test {
protected:
    Newcomer() { write_wad(wad_of(square_room()), wad); }

    Scratch scratch;
    std::string wad = scratch.path("castle.wad");
};

TEST_F(Newcomer, FindsExamplesForEveryCommand) {
    const Outcome overview = run_cleave({"help"});
    EXPECT_EQ(overview.status, 0);
    EXPECT_EQ(run_cleave({}).err, overview.out);
    for (const std::string& name : command_names()) {
        EXPECT_NE(overview.out.find(fmt::format("\n  {} ", name)), std::string::npos) << name;
        const Outcome help = run_cleave({"help", name});
        EXPECT_EQ(help.status, 0);
        EXPECT_EQ(help.out, run_cleave({name, "--help"}).out);
        EXPECT_NE(help.out.find(fmt::format("Examples:\n  cleave {} ", name)), std::string::npos) << name;
    }
    EXPECT_NE(run_cleave_zdbsp({"--help"}).out.find("Examples:"), std::string::npos);
}

TEST_F(Newcomer, IsToldWhatWasMeant) {
    const std::vector<std::pair<Words, std::string>> mistakes = {
        {{"node", wad}, "Did you mean nodes?"},
        {{"help", "mseh"}, "Did you mean mesh?"},
        {{wad}, fmt::format("Did you mean cleave info {}?", wad)},
        {{"-q", "nodes", wad}, "flags go after the command"},
        {{"mesh", wad, "--ouput=a.glb"}, "Did you mean --output?"},
        {{"mesh", wad, "-output", "a.glb"}, "Did you mean --output?"},
        {{"nodes", wad, "built.wad"}, "Did you mean -o built.wad?"},
        {{"info", wad, "map01"}, "Did you mean --map map01?"},
        {{"mesh", wad}, "mesh needs -o "},
        {{"check"}, "check needs an input file, as in: cleave check "},
        {{"check", wad, "--target", "vanila"}, "Did you mean vanilla?"},
        {{"check", wad, "--ignore", "skystep"}, "Did you mean sky-step?"},
        {{"info", wad, "--map", "map1"}, "Did you mean MAP01?"},
        {{"info", wad, "--threads", "many"}, "\"many\" is not a whole number"},
        {{"info", scratch.path("castel.wad")}, "Did you mean castle.wad?"}};
    for (const auto& [words, advice] : mistakes) {
        const Outcome outcome = run_cleave(words);
        EXPECT_EQ(outcome.status, 2) << advice;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(outcome.err.starts_with("cleave: error: ")) << outcome.err;
        EXPECT_NE(outcome.err.find(advice), std::string::npos) << outcome.err;
    }
    EXPECT_NE(run_cleave_zdbsp({"--extnded", wad}).err.find("Did you mean --extended?"), std::string::npos);
}

TEST_F(Newcomer, IsToldLastWhatWasWrittenUnderItsTrueName) {
    const std::vector<Words> runs = {
        {"mesh", "-o", "terror.glb"},   {"mesh", "-o", "terror.stl"},         {"laser", "-o", "terror"},
        {"render", "-o", "terror.png"}, {"map", "-o", "terror.svg"},          {"convert", "-o", "terror.wad"},
        {"nodes", "-o", "built.wad"},   {"check", "--report", "terror.html"}, {"check", "-o", "fixed.wad", "--fix"}};
    for (Words words : runs) {
        words[2] = scratch.path(words[2]);
        words.push_back(wad);
        const std::string said = run_cleave(words).err;
        const std::string last_line = said.substr(said.rfind('\n', said.size() - 2) + 1);
        EXPECT_TRUE(last_line.starts_with(fmt::format("Wrote {}", words[2]))) << said;
    }
}

TEST_F(Newcomer, HearsNothingOfAClosedPipe) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    close(ends[0]);
    const std::string said = scratch.path("said");
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGPIPE, SIG_IGN);  // as some parents leave it
        dup2(ends[1], STDOUT_FILENO);
        dup2(creat(said.c_str(), 0600), STDERR_FILENO);
        execl(CLEAVE_PROGRAM, "cleave", "info", wad.c_str(), nullptr);
        _exit(1);
    }
    close(ends[1]);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE);
    EXPECT_EQ(file_text(said), "");
}

// `cleave nodes`, with stderr on a pseudo-terminal. It is slow for as long as its input is held back.
class WatchedRun {
public:
    WatchedRun(const std::string& output, const std::string& flag) : terminal_(posix_openpt(O_RDWR | O_NOCTTY)) {
        grantpt(terminal_);
        unlockpt(terminal_);
        const std::string command = fmt::format("'{}' nodes /dev/stdin -o '{}' {} >/dev/null 2>{}", CLEAVE_PROGRAM,
                                                output, flag, ptsname(terminal_));
        input_ = popen(command.c_str(), "we");
    }
    WatchedRun(const WatchedRun&) = delete;
    WatchedRun& operator=(const WatchedRun&) = delete;
    ~WatchedRun() { close(terminal_); }

    [[nodiscard]] bool speaks_within(int milliseconds) const {
        pollfd watched{.fd = terminal_, .events = POLLIN};
        return poll(&watched, 1, milliseconds) > 0;
    }

    // Returns all that the terminal was sent.
    std::string finish(const std::string& input) {
        std::fwrite(input.data(), 1, input.size(), input_);
        EXPECT_EQ(pclose(input_), 0);
        std::string shown;
        for (char letter = 0; read(terminal_, &letter, 1) == 1;) shown += letter;
        return shown;
    }

private:
    int terminal_;
    std::FILE* input_ = nullptr;
};

TEST_F(Newcomer, SeesProgressOnATerminalAndThenOnlyTheResult) {
    const std::string output = scratch.path("terror.wad");
    WatchedRun quiet(scratch.path("quiet.wad"), "--quiet"), json(scratch.path("json.wad"), "--json");
    WatchedRun plain(output, "");
    EXPECT_TRUE(plain.speaks_within(60'000));
    EXPECT_FALSE(quiet.speaks_within(300));
    const std::string shown = plain.finish(file_text(wad));
    EXPECT_TRUE(shown.starts_with("\rBuilding nodes: 0%, ")) << shown;
    EXPECT_NE(shown.find(fmt::format("{:23}\rWrote {}: 1 map", "", output)), std::string::npos) << shown;
    EXPECT_TRUE(json.finish(file_text(wad)).starts_with("Wrote "));
    EXPECT_EQ(quiet.finish(file_text(wad)), "");
}

TEST_F(Newcomer, SeesTheKindInColourOnlyOnATerminalThatWantsIt) {
    const auto shown = [&](const std::string& variables, const std::string& redirection) {
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
        grantpt(terminal);
        unlockpt(terminal);
        const std::string command = fmt::format("(TERM=xterm NO_COLOR= {} '{}' info '\x1B[5m.wad' {}) >{} 2>&1",
                                                variables, CLEAVE_PROGRAM, redirection, ptsname(terminal));
        EXPECT_NE(std::system(command.c_str()), -1);
        std::string text;
        for (char letter = 0; read(terminal, &letter, 1) == 1;) text += letter;
        close(terminal);
        return text;
    };
    EXPECT_TRUE(shown("", "").starts_with("cleave: \x1B[1;31merror:\x1B[0m \\x1B[5m.wad: "));
    for (const std::string& plain : {shown("NO_COLOR=1", ""), shown("TERM=dumb", ""), shown("", "2>&1 | cat")})
        EXPECT_TRUE(plain.starts_with("cleave: error: \\x1B[5m.wad: ")) << plain;
}

}  // namespace
}  // namespace cleave::detail::test
