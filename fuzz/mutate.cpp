#include <array>
#include <random>
#include <string>

#include "targets.hpp"

namespace cleave::detail::fuzz {

std::string with_other_number(std::string text, std::minstd_rand& random) {
    constexpr std::array awkward = {"0",       "-1",      "255",        "4096",        "32767",      "-32768",
                                    "65536",   "0.0001",  "2147483647", "-2147483648", "4294967295", "1.0e15",
                                    "-1.0e30", "1.0e308", "0.5",        "1.0e-300",    "-1.0e308",   "1.0e-9"};
    constexpr std::string_view digits = "0123456789";
    std::vector<std::size_t> starts;
    for (std::size_t at = 1; at < text.size(); ++at) {
        const bool follows_gap = text[at - 1] == '=' || text[at - 1] == ' ';
        if (follows_gap && (text[at] == '-' || digits.find(text[at]) != std::string_view::npos)) starts.push_back(at);
    }
    if (starts.empty()) return text;
    const std::size_t start = starts[random() % starts.size()];
    const std::size_t end = text.find_first_not_of("0123456789.e-", start);
    return text.replace(start, end - start,
                        random() % 3 == 0 ? std::to_string(random() % 280) : awkward.at(random() % awkward.size()));
}

}  // namespace cleave::detail::fuzz
