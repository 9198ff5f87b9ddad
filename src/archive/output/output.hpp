// The one way by which a command writes a file, and the rule for what it may replace.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "archive/output/file_kind.hpp"
#include "base/error.hpp"
#include "platform/atomic_file.hpp"
#include "platform/file_reader.hpp"

namespace cleave::detail::inline archive {

class MemoryFolder;

// The writing side of one run. Copies share their state, and any thread may use them.
class Output {
public:
    // With `memory`, nothing on the disk is written or looked at.
    explicit Output(FileReader inputs = FileReader(), std::shared_ptr<MemoryFolder> memory = nullptr);

    [[nodiscard]] const FileReader& inputs() const;

    // Null for the disk.
    [[nodiscard]] MemoryFolder* memory() const;

    // Throws if this run has claimed the path before, under any spelling.
    void claim(const std::string& path) const;

    // For what was kept, moved or left out.
    void warn(Diagnostic warning) const;
    void note_written(std::string path) const;
    // Both are sorted, since threads add to them in no fixed order.
    [[nodiscard]] Diagnostics warnings() const;
    [[nodiscard]] std::vector<std::string> written() const;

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
    std::string_view option = "output";  // that names it, for messages

    [[nodiscard]] Destination unnamed(std::string other_path) const;
    [[nodiscard]] Destination rebuilding(std::string input) const;
    // Whether writing here would replace that input.
    [[nodiscard]] bool is_input(const std::string& input) const;
    [[nodiscard]] bool is_in_place() const { return !original.empty() && is_input(original); }
    [[nodiscard]] bool is_same_as(const Destination& other) const;
    // Whether it ends in a slash, or is a folder already.
    [[nodiscard]] bool is_folder() const;
};

// Throws if writing such a file there would lose something, or give it the name of another kind. An OutputFile asks
// this itself; a command may ask sooner, to spare its user the wait.
void require_safe(const Destination& destination, FileKind kind);

// Throws if a folder that is to be made has the name of a file, such as castle.wad.
void require_folder_name(const Destination& folder);
void make_folder(const Destination& folder);

class OutputFile {
public:
    OutputFile(Destination destination, FileKind kind);

    [[nodiscard]] const std::string& path() const { return destination_.path; }
    // These four are as for an AtomicFile.
    [[nodiscard]] bool is_nameless() const { return !file_ || file_->is_nameless(); }
    void set_header(Bytes header);
    void park();
    void uncache_old() const;

    // Throws if the run has written to this path already.
    void append(std::span<const Bytes> parts);
    // The same, with little of them in memory at a time.
    void append(std::span<const LazyBytes> parts);
    // Throws, and leaves the file alone, if it is an input that has been saved anew since it was read.
    void publish();

private:
    Destination destination_;
    std::shared_ptr<const FileSnapshot> original_;  // if it is rebuilt in place
    std::unique_ptr<AtomicFile> file_;              // null for a file in memory
    ByteBuffer bytes_;
    bool is_claimed_ = false;
};

void write_output(const Destination& destination, FileKind kind, std::span<const Bytes> parts);
void write_output(const Destination& destination, Bytes bytes);

}  // namespace cleave::detail::inline archive
