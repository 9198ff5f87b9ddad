#include "archive/output/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "archive/output/memory_folder.hpp"
#include "platform/disk.hpp"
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
    throw Error("unsafe-output", {.file = destination.path}, problem, destination.option);
}

std::string memory_path(const std::string& path) {
    return fs::path(path).lexically_normal().generic_string();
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
        refuse_output(destination, "is an IWAD, and a change would break its demos and checksums; name an output");
    }
    if (is_archive(old) && old != kind && old != as_pwad(kind) && !destination.is_in_place()) {
        refuse_output(destination, fmt::format("is {}, so it is not replaced with {}; choose another output",
                                               title(old), kind == FileKind::pwad ? "a PWAD" : title(kind)));
    }
}

}  // namespace

struct Output::State {
    FileReader inputs;
    std::shared_ptr<MemoryFolder> memory;
    std::mutex mutex;  // guards the rest
    std::set<std::string> claimed, written;
    std::set<Diagnostic> warnings;
};

Output::Output(FileReader inputs, std::shared_ptr<MemoryFolder> memory)
    : state_(new State{std::move(inputs), std::move(memory)}) {}

MemoryFolder* Output::memory() const {
    return state_->memory.get();
}

const FileReader& Output::inputs() const {
    return state_->inputs;
}

void Output::claim(const std::string& path) const {
    if (!state_->memory && kind_at(path) == PathKind::other) return;  // a pipe or a device takes any number
    const std::string real = state_->memory ? memory_path(path) : real_path(path).string();
    const std::scoped_lock lock(state_->mutex);
    if (!state_->claimed.insert(name_key(real)).second)
        throw Error({.file = path}, "two files of this run have this name, and one would be lost");
}

void Output::warn(Diagnostic warning) const {
    const std::scoped_lock lock(state_->mutex);
    state_->warnings.insert(std::move(warning));
}

void Output::note_written(std::string path) const {
    const std::scoped_lock lock(state_->mutex);
    state_->written.insert(std::move(path));
}

Diagnostics Output::warnings() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->warnings.begin(), state_->warnings.end()};
}

std::vector<std::string> Output::written() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->written.begin(), state_->written.end()};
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

bool Destination::is_input(const std::string& input) const {
    const FileReader& inputs = output.inputs();
    return output.memory() == nullptr && !inputs.is_in_memory(input) && inputs.in_memory_below(input).empty() &&
           is_same_file(input, path);
}

bool Destination::is_same_as(const Destination& other) const {
    return output.memory() != nullptr ? memory_path(path) == memory_path(other.path) : is_same_file(path, other.path);
}

bool Destination::is_folder() const {
    return ends_in_separator(path) || (output.memory() == nullptr && kind_at(path) == PathKind::folder);
}

void require_safe(const Destination& destination, FileKind kind) {
    const std::optional<FileStamp> old =
        destination.output.memory() == nullptr ? file_stamp(destination.path) : std::nullopt;
    if (old) require_replaceable(destination, *old, kind);
    if (destination.output.memory() != nullptr) {
        const fs::path name = fs::path(destination.path).filename();
        if (name.empty() || name == "." || name == "..")
            throw Error("cannot-write", {.file = destination.path}, "names a folder, and not a file",
                        destination.option);
    }
    const std::optional<FileKind> named = kind_of_name(destination.path);
    if (destination.is_named && named && named != as_pwad(kind) && !destination.is_in_place()) {
        refuse_output(destination, fmt::format("has the name of {}, but the output is {}", title(*named), title(kind)));
    }
}

void require_folder_name(const Destination& folder) {
    if (const std::optional<FileKind> named = kind_of_name(folder.path); named && !folder.is_folder())
        refuse_output(folder, fmt::format("has the name of {}, but the output is a folder", title(*named)));
}

void make_folder(const Destination& folder) {
    if (folder.output.memory() != nullptr) return;
    if (const std::error_code failure = create_folders(folder.path))
        throw Error("cannot-write", {.file = folder.path}, "cannot make the folder: " + failure.message());
}

OutputFile::OutputFile(Destination destination, FileKind kind) : destination_(std::move(destination)) {
    require_safe(destination_, kind);
    if (destination_.is_in_place()) original_ = destination_.output.inputs().snapshot(destination_.original);
    if (destination_.output.memory() == nullptr) file_ = std::make_unique<AtomicFile>(path());
}

void OutputFile::set_header(Bytes header) {
    if (file_) return file_->set_header(header);
    std::ranges::copy(header, bytes_.begin());
}

// An original is read once more before it is replaced.
void OutputFile::uncache_old() const {
    if (file_ && !original_) file_->uncache_old();
}

void OutputFile::park() {
    if (file_) file_->park();
}

void OutputFile::append(std::span<const Bytes> parts) {
    if (!std::exchange(is_claimed_, true)) destination_.output.claim(path());
    if (file_) return file_->append(parts);
    for (const Bytes part : parts) bytes_.insert(bytes_.end(), part.begin(), part.end());
}

void OutputFile::append(std::span<const LazyBytes> parts) {
    constexpr std::size_t batch_size = 256 << 10;  // which stays in the cache
    std::vector<std::shared_ptr<const void>> owners;
    std::vector<Bytes> batch;
    std::size_t room = batch_size;
    for (const LazyBytes& part : parts) {
        for (std::size_t done = 0; done < part.size();) {
            const SharedBytes piece = part.slice(done, room).transient();
            owners.push_back(piece.owner);
            batch.push_back(piece.bytes);
            done += piece.bytes.size();
            room -= piece.bytes.size();
            if (room > 0) continue;
            append(std::exchange(batch, {}));
            owners.clear();
            room = batch_size;
        }
    }
    append(batch);
}

void OutputFile::publish() {
    const Output& output = destination_.output;
    if (!file_) {
        output.memory()->put(memory_path(path()), std::move(bytes_));
    } else if (!original_) {
        file_->publish();
    } else if (!file_->publish_over(*original_)) {
        throw Error("changed-input", {.file = path()},
                    "was saved again during this run, so that save was left as it is; try again");
    }
    output.note_written(file_ ? path() : memory_path(path()));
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
