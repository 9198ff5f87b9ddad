#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace cleave::detail::test {

using Words = std::vector<std::string>;
using FileTexts = std::map<std::string, std::string>;

// By path. A folder has no text.
inline FileTexts all_files_in(const std::string& folder) {
    FileTexts files;
    for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(folder))
        files[entry.path()] = entry.is_regular_file() ? file_text(entry.path()) : "";
    return files;
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

// A scratch folder that is the current one, so that a test's commands read as a user's do.
class InScratch : public testing::Test {
protected:
    InScratch() { std::filesystem::current_path(scratch_.path("")); }
    ~InScratch() override { std::filesystem::current_path(before_); }

private:
    Scratch scratch_;
    std::filesystem::path before_ = std::filesystem::current_path();
};

}  // namespace cleave::detail::test
