#include "check/finding.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline check {

void select_findings(Findings& findings, const CheckOptions& options) {
    const auto has = [](const std::vector<std::string>& words, std::string_view word) {
        return std::ranges::count(words, word) > 0;
    };
    std::erase_if(findings, [&](const Finding& finding) {
        return has(options.ignore, finding.code.name()) ||
               (has(options.ignore, name_of(finding.kind)) && !has(options.fatal, finding.code.name()));
    });
    for (Finding& finding : findings) {
        if (has(options.fatal, finding.code.name()) || has(options.fatal, name_of(finding.kind)))
            finding.kind = FindingKind::error;
    }
    std::ranges::stable_sort(findings, {}, &Finding::kind);
}

void sort_findings(Findings& findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& each) { return std::pair(each.kind, each.code.name()); });
}

}  // namespace cleave::detail::inline check
