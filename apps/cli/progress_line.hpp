#pragma once

#include <optional>
#include <string>
#include <thread>

#include "base/progress.hpp"
#include "common_options.hpp"

namespace cleave::detail::cli {

// While it lives, a terminal shows how far this thread's work has come: "Building nodes: 37%, 4 s". Work that is over
// in half a second shows nothing. With --quiet, --json or no terminal, nothing is even counted.
class ProgressLine {
public:
    ProgressLine(std::string doing, const CommonOptions& options);

private:
    Progress progress_;
    std::optional<ProgressScope> whole_;
    std::jthread painter_;
};

}  // namespace cleave::detail::cli
