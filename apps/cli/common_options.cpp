#include "common_options.hpp"

#include "report.hpp"

namespace cleave::cli {

void declare_common(Flags& flags, CommonOptions& options) {
    constexpr unsigned most_threads = 256;
    flags.required_text("INPUT", "FILE", options.input, "A WAD, a PK3 or ZIP, or a folder");
    flags.repeated_text("--map", "NAMES", options.maps, "Only these maps: MAP01, MAP01,MAP07 or E1M1-E1M9");
    flags.count("--threads", options.threads, 0, most_threads, "Threads to use (default: one for each core)");
    flags.toggle("--json", options.json, "Print one JSON object a line on stdout");
    flags.toggle("-q,--quiet", options.quiet, "Print only results and failures");
}

Input open_input(const CommonOptions& options) {
    Input input = cleave::open_input(options.input, options.maps);
    for (const std::string& failure : input.failures) print_error(failure);
    return input;
}

}  // namespace cleave::cli
