#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "platform/file.hpp"

namespace cleave::detail::test {
namespace {

Outcome run(const std::string& program, const std::vector<std::string>& arguments) {
    std::vector<std::string> words = {program};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    const Scratch scratch;
    const std::string out = scratch.path("out");
    const std::string err = scratch.path("err");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int failure = posix_spawn(&child, argv[0], &streams, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    int status = 0;
    if (failure != 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run " + words[0]);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), file_text(out), file_text(err)};
}

}  // namespace

Outcome run_cleave(const std::vector<std::string>& arguments) {
    return run(CLEAVE_PROGRAM, arguments);
}

Outcome run_cleave_zdbsp(const std::vector<std::string>& arguments) {
    return run(CLEAVE_ZDBSP_PROGRAM, arguments);
}

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / "cleave-test-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_)) found.push_back(entry.path().filename());
    std::sort(found.begin(), found.end());
    return found;
}

std::string file_text(const std::string& path) {
    return std::string(as_text(read_file(path).bytes));
}

}  // namespace cleave::detail::test
