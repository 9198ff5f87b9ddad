#pragma once

#include <atomic>
#include <string_view>
#include <thread>

namespace cleave::cli {

// While it lives, the terminal shows how far the work has come: "Building nodes: 37%, 4 s". Work that is over in half a
// second shows nothing. It has a thread of its own, so that the seconds run on while a read is waiting.
class ProgressLine {
public:
    explicit ProgressLine(std::string_view doing);

    void set(double fraction) { fraction_ = fraction; }

private:
    std::atomic<double> fraction_ = 0;
    std::jthread painter_;
};

}  // namespace cleave::cli
