#include "archive/output/output.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

FileKind kind_on_disk(const std::string& path) {
    ByteBuffer head(file_head_size);
    try {
        head.resize(OpenFile(path).read(head, 0));
    } catch (const Error&) {
        head.clear();  // it may be writable all the same
    }
    return kind_of_file(head, real_path(path).string());
}

FileKind as_pwad(FileKind kind) {
    return kind == FileKind::iwad ? FileKind::pwad : kind;
}

[[noreturn]] void refuse_output(const Destination& destination, const std::string& problem) {
    throw Error({.file = destination.path}, problem);
}

void require_replaceable(const Destination& destination, const FileStamp& old_file, FileKind kind) {
    if (destination.output.inputs().has_read(old_file.id) && !destination.is_in_place())
        refuse_output(destination, "is an input of this run, so it is not replaced; choose another output");
    if (old_file.size == 0) return;
    const FileKind old = kind_on_disk(destination.path);
    if (destination.is_named && old != FileKind::page && !destination.is_in_place() &&
        destination.output.inputs().is_protected(old_file.id))
        refuse_output(destination, "is part of the input, so it is not replaced; choose another output");
    if (old == FileKind::iwad && !destination.is_named && destination.is_in_place()) {
        refuse_output(destination,
                      "is an IWAD, and a change would break its demos and checksums; name an output with -o");
    }
    if (is_archive(old) && old != kind && old != as_pwad(kind) && !destination.is_in_place()) {
        refuse_output(destination, fmt::format("is {}, so it is not replaced with {}; choose another output",
                                               title(old), kind == FileKind::pwad ? "a PWAD" : title(kind)));
    }
}

}  // namespace

struct Output::State {
    FileReader inputs;
    std::mutex mutex;
    std::set<std::string> claimed, warnings;
};

Output::Output(FileReader inputs) : state_(new State{std::move(inputs)}) {}

const FileReader& Output::inputs() const {
    return state_->inputs;
}

void Output::claim(const std::string& path) const {
    if (std::error_code absent; fs::is_other(path, absent)) return;  // a pipe or a device takes any number
    constexpr bool ignores_case = fs::path::preferred_separator == '\\';
    const std::string real = real_path(path).string();
    const std::scoped_lock lock(state_->mutex);
    if (!state_->claimed.insert(ignores_case ? upper_case(real) : real).second)
        throw Error({.file = path}, "two files of this run have this name, and one would be lost");
}

void Output::warn(std::string message) const {
    const std::scoped_lock lock(state_->mutex);
    state_->warnings.insert(std::move(message));
}

std::vector<std::string> Output::warnings() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->warnings.begin(), state_->warnings.end()};
}

Destination Destination::unnamed(std::string other_path) const {
    Destination other(std::move(other_path), output);
    other.is_named = false;
    return other;
}

Destination Destination::rebuilding(std::string input) const {
    Destination rebuild = *this;
    rebuild.original = std::move(input);
    return rebuild;
}

bool Destination::is_in_place() const {
    return !original.empty() && is_same_file(original, path);
}

void require_safe(const Destination& destination, FileKind kind) {
    if (const std::optional<FileStamp> old = file_stamp(destination.path)) require_replaceable(destination, *old, kind);
    const std::optional<FileKind> named = kind_of_name(destination.path);
    if (destination.is_named && named && named != as_pwad(kind) && !destination.is_in_place()) {
        refuse_output(destination, fmt::format("has the name of {}, but the output is {}", title(*named), title(kind)));
    }
}

OutputFile::OutputFile(Destination destination, FileKind kind) : destination_(std::move(destination)) {
    require_safe(destination_, kind);

    if (destination_.is_in_place()) original_ = destination_.output.inputs().snapshot(destination_.original);
    draft_ = std::make_unique<AtomicFile>(path());
}

void OutputFile::append(std::span<const Bytes> parts) {
    if (!std::exchange(is_claimed_, true)) destination_.output.claim(path());
    draft_->append(parts);
}

void OutputFile::publish() {
    if (!original_) return draft_->publish();
    if (!draft_->publish_over(*original_))
        refuse_output(destination_, "was saved again during this run, so that save was left as it is; try again");
}

void write_output(const Destination& destination, FileKind kind, std::span<const Bytes> parts) {
    OutputFile file(destination, kind);
    file.append(parts);
    file.publish();
}

void write_output(const Destination& destination, Bytes bytes) {
    write_output(destination, kind_of_content(bytes), {&bytes, 1});
}

}  // namespace cleave::detail::inline archive
