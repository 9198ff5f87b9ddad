#include "commands/run/reporter.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/log_commands.hpp"
#include "base/text.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline commands {

Reporter::Reporter(Report& report, Output written, std::string folder)
    : report_(&report), output_(std::move(written)), folder_(std::move(folder)) {}

Destination Reporter::destination(const std::string& output) const {
    return {folder_.empty() ? output : path_from(folder_, output), output_};
}

void Reporter::add(const Diagnostics& diagnostics) {
    report_->diagnostics.insert(report_->diagnostics.end(), diagnostics.begin(), diagnostics.end());
}

void Reporter::note(std::string message, std::string_view option) {
    add(diagnostic_at(Diagnostic::Kind::note, "summary", {}, std::move(message), option));
}

void Reporter::add_text(std::string_view line, bool is_essential) {
    report_->text.push_back({without_log_commands(printable(line)), is_essential});
}

Diagnostics Reporter::failures() const {
    Diagnostics errors = report_->diagnostics;
    std::erase_if(errors, [](const Diagnostic& one) { return one.kind != Diagnostic::Kind::error; });
    return errors;
}

std::size_t Reporter::failure_count() const {
    return static_cast<std::size_t>(
        std::ranges::count(report_->diagnostics, Diagnostic::Kind::error, &Diagnostic::kind));
}

void Reporter::drop_repeated_diagnostics() {
    std::set<Diagnostic> seen;
    for (Diagnostic& one : std::exchange(report_->diagnostics, {})) {
        if (seen.insert(one).second) add(std::move(one));
    }
}

void Reporter::finish() {
    add(output_.warnings());
    Diagnostics& all = report_->diagnostics;
    std::ranges::stable_partition(all, [](const Diagnostic& one) { return one.kind != Diagnostic::Kind::note; });
    if (failure_count() > 0) report_->status = Report::Status::failed;
    report_->files = output_.written();
}

}  // namespace cleave::detail::inline commands
