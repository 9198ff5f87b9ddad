// The one way by which a command writes a file, and the rule for what it may replace.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "archive/output/file_kind.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_reader.hpp"

namespace cleave::detail::inline archive {

// The writing side of one run. Copies share their state, and any thread may use them.
class Output {
public:
    explicit Output(FileReader inputs = FileReader());

    [[nodiscard]] const FileReader& inputs() const;

    // Throws if this run has claimed the path before, under any spelling.
    void claim(const std::string& path) const;

    // For what was kept, moved or left out.
    void warn(std::string message) const;
    // Sorted, since threads add them in no fixed order.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct State;

    std::shared_ptr<State> state_;
};

struct Destination {
    Destination(std::string where, Output run = Output()) : path(std::move(where)), output(std::move(run)) {}

    std::string path;
    Output output;
    bool is_named = true;  // the user gave this very path as an output
    // The input of which this is a whole new version, spelled as it was read. No other input may be replaced.
    std::string original;

    [[nodiscard]] Destination unnamed(std::string other_path) const;
    [[nodiscard]] Destination rebuilding(std::string input) const;
    [[nodiscard]] bool is_in_place() const;
};

// Throws if writing such a file there would lose something, or give it the name of another kind. An OutputFile asks
// this itself; a command may ask sooner, to spare its user the wait.
void require_safe(const Destination& destination, FileKind kind);

class OutputFile {
public:
    OutputFile(Destination destination, FileKind kind);

    [[nodiscard]] const std::string& path() const { return destination_.path; }
    [[nodiscard]] AtomicFile& draft() { return *draft_; }

    // Throws if the run has written to this path already.
    void append(std::span<const Bytes> parts);
    // Throws, and leaves the file alone, if it is an input that has been saved anew since it was read.
    void publish();

private:
    Destination destination_;
    std::shared_ptr<const FileSnapshot> original_;  // if it is rebuilt in place
    std::unique_ptr<AtomicFile> draft_;
    bool is_claimed_ = false;
};

void write_output(const Destination& destination, FileKind kind, std::span<const Bytes> parts);
void write_output(const Destination& destination, Bytes bytes);

}  // namespace cleave::detail::inline archive
