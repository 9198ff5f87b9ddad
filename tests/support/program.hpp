// For tests that use real files and the real program.
#pragma once

#include <string>
#include <vector>

namespace cleave::detail::test {

struct Outcome {
    int status = 0;  // 128 plus the signal, if one ended the program
    std::string out, err;
};

// Runs the built `cleave` with these arguments, with no shell and no input.
Outcome run_cleave(const std::vector<std::string>& arguments);
Outcome run_cleave_zdbsp(const std::vector<std::string>& arguments);

// A new folder that is removed, with all in it, at the end of the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
    // Sorted, hidden ones included.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::string folder_;
};

std::string file_text(const std::string& path);

}  // namespace cleave::detail::test
