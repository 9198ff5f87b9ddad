#include "check/finding.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline check {

std::optional<View> view_of_finding(const RenderLevel& render_level, const Finding& finding) {
    if (finding.view) return standing_view(render_level, finding.view->at, finding.view->degrees);
    if (!finding.at) return std::nullopt;
    const std::optional<LineId> line = finding.lines.empty() ? std::nullopt : std::optional(finding.lines.front());
    return view_facing(render_level, *finding.at, line);
}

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
