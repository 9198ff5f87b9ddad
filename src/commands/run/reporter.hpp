// Where a command's files and results go.
#pragma once

#include <string>
#include <string_view>

#include "archive/output/output.hpp"
#include "cleave/command.hpp"
#include "commands/run/json_line.hpp"

namespace cleave::detail::inline commands {

// Copies fill the same report. For the thread that made the call.
class Reporter {
public:
    // Outputs are named from `folder`.
    Reporter(Report& report, Output written, std::string folder);

    [[nodiscard]] Destination destination(const std::string& output) const;
    // Whether outputs are paths on the disk, just as they are given.
    [[nodiscard]] bool takes_plain_paths() const { return folder_.empty() && output_.memory() == nullptr; }

    void add(Diagnostic diagnostic) { report_->diagnostics.push_back(std::move(diagnostic)); }
    void add(const Diagnostics& diagnostics);
    // What was done. `option` is one that would change it.
    void note(std::string message, std::string_view option = {});
    void add_json(const JsonLine& object) { report_->json.push_back(object.line()); }
    void add_text(std::string_view line, bool is_essential = true);
    // A line of text that GitHub Actions is meant to obey. The caller has escaped it.
    void add_annotation(std::string line, bool is_essential) {
        report_->text.push_back({std::move(line), is_essential});
    }
    void mark_found_errors() { report_->status = Report::Status::found_errors; }

    // The errors that have been added.
    [[nodiscard]] Diagnostics failures() const;
    [[nodiscard]] std::size_t failure_count() const;
    // Such as the note of which IWAD each input got.
    void drop_repeated_diagnostics();
    // Puts the report in order. It has failed if any error was added.
    void finish();

private:
    Report* report_;
    Output output_;
    std::string folder_;
};

}  // namespace cleave::detail::inline commands
