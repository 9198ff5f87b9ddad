#include "archive/output/file_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/deflate.hpp"
#include "base/text.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

// Each later line is a file's CRC-32 in hexadecimal, its size and its name, with one space between them.
constexpr std::string_view record_heading = "cleave wrote these files, version 1";

}  // namespace

FileSet::FileSet(FileBatch& batch, const std::string& main_file, bool is_whole_folder)
    : batch_(&batch),
      folder_(fs::path(main_file).parent_path()),
      record_name_(fmt::format(".{}.cleave", fs::path(main_file).stem().string())),
      is_whole_folder_(is_whole_folder) {
    if (!batch.is_on_disk()) return;
    const bool has_record = file_stamp(path_of(record_name_)).has_value();
    // A copy of a folder may well lack its hidden files.
    was_written_ = is_whole_folder || has_record || file_stamp(path_of(fs::path(main_file).filename().string()));
    if (!has_record) return;
    std::istringstream lines(std::string(as_text(read_file(path_of(record_name_)).bytes)));
    std::string text;
    if (!std::getline(lines, text) || !text.starts_with(record_heading)) return;
    for (Checksum sum; lines >> std::hex >> sum.crc >> std::dec >> sum.size && std::getline(lines.ignore(), text);) {
        if (text.ends_with('\r')) text.pop_back();
        before_[text] = sum;
    }
}

bool FileSet::NameOrder::operator()(const std::string& one, const std::string& other) const {
    return on_windows ? name_key(one) < name_key(other) : one < other;
}

FileSet::Checksum FileSet::checksum_of(std::span<const Bytes> parts) {
    Checksum sum;
    for (const Bytes part : parts) {
        if (!part.empty()) sum = {crc32(part, sum.crc), sum.size + part.size()};
    }
    return sum;
}

std::string FileSet::path_of(const std::string& name) const {
    return path_from(batch_->folder().path, in_batch(name));
}

// Whether nothing is lost if the file goes: it is absent, as it was written, or the same as the one that is coming.
bool FileSet::is_unchanged(const std::string& name, const std::optional<Checksum>& coming) const {
    if (!batch_->is_on_disk() || !file_stamp(path_of(name))) return true;
    const SharedBytes file = read_file(path_of(name));
    const Checksum sum = checksum_of({&file.bytes, 1});
    const auto recorded = before_.find(name);
    return sum == coming || (recorded != before_.end() && sum == recorded->second);
}

std::string FileSet::add_recorded(const std::string& name, std::span<const Bytes> parts, Checksum checksum) {
    std::string path = batch_->add(in_batch(name), parts);
    const std::scoped_lock lock(mutex_);
    now_[name] = checksum;
    return path;
}

void FileSet::set_aside(const std::string& name) {
    if (!was_written_) {
        throw Error({.file = path_of(name)},
                    "is in the way, and cleave did not write it; move it, or choose another output");
    }
    const std::string stem = is_whole_folder_ ? ".replaced/" + name : name;
    std::string spare = stem + ".bak";
    for (int number = 2; path_exists(path_of(spare)) || is_link(path_of(spare)); ++number)
        spare = fmt::format("{}.{}.bak", stem, number);
    batch_->add(in_batch(spare), read_file(path_of(name)).bytes);
    const std::scoped_lock lock(mutex_);
    set_aside_.push_back(spare);
}

std::string FileSet::add(const std::string& name, std::span<const Bytes> parts) {
    within(batch_->folder(), in_batch(name));  // throws before a file elsewhere is so much as read
    const Checksum sum = checksum_of(parts);
    if (!is_unchanged(name, sum)) set_aside(name);
    return add_recorded(name, parts, sum);
}

std::string FileSet::add(const std::string& name, Bytes bytes) {
    return add(name, {&bytes, 1});
}

void FileSet::add_unless_changed(const std::string& name, Bytes bytes) {
    const Checksum sum = checksum_of({&bytes, 1});
    if (is_unchanged(name, sum)) {
        add_recorded(name, {&bytes, 1}, sum);
        return;
    }
    const std::scoped_lock lock(mutex_);
    kept_.push_back(name);
}

std::vector<std::string> FileSet::leftovers(const std::function<bool(const std::string&)>& is_numbered) const {
    std::vector<std::string> names;
    if (!is_numbered) return names;
    for (FolderEntry& entry : list_folder(path_of("."))) {
        if (is_numbered(entry.name) && !now_.contains(entry.name)) names.push_back(std::move(entry.name));
    }
    return names;
}

void FileSet::warn_of(std::vector<std::string> names, const std::string& fate) const {
    if (names.empty()) return;
    std::ranges::sort(names);
    for (std::string& name : names) name = path_of(name);
    batch_->folder().output.warn(warning_at("files-kept", {}, fmt::format("{}: {}", fate, first_few(names))));
}

void FileSet::commit(const std::function<bool(const std::string& name)>& is_numbered) {
    if (!batch_->is_on_disk()) return batch_->commit();
    std::vector<std::string> stale, left, earlier;
    for (const std::string& name : leftovers(is_numbered)) {
        const std::optional<FileStamp> file = file_stamp(path_of(name));
        const bool is_ours = file && before_.contains(name) && is_unchanged(name);
        (is_ours && !batch_->folder().output.inputs().has_read(file->id) ? stale : left).push_back(name);
    }
    // What stays from earlier runs stays on record, such as the textures of another format's model.
    Checksums files = now_;
    for (const auto& [name, sum] : before_) {
        if (file_stamp(path_of(name)) && files.emplace(name, sum).second && is_whole_folder_) earlier.push_back(name);
    }
    for (const std::string& name : stale) files.erase(name);
    std::string record = fmt::format("{}\n", record_heading);
    // By their bytes, which is the same order on every system.
    for (const auto& [name, sum] : std::map(files.begin(), files.end())) {
        if (name.find('\n') == std::string::npos) record += fmt::format("{:08x} {} {}\n", sum.crc, sum.size, name);
    }
    batch_->add(in_batch(record_name_), as_bytes(record));
    batch_->commit();

    for (const std::string& name : stale) {
        if (const std::error_code failure = remove_path(path_of(name)))
            warn_of({name}, fmt::format("no part of this output, but could not be deleted ({})", failure.message()));
    }
    warn_of(kept_, "kept in place of cleave's own, since they differ; delete one to have it written anew");
    warn_of(set_aside_, "changed files were in the way, and are kept as");
    warn_of(earlier, "left from an earlier run, and no part of this output");
    warn_of(left, "no part of this output, but left since they are not as cleave wrote them");
}

bool is_numbered_name(std::string_view name, std::string_view before, std::string_view after) {
    if (name.size() < before.size() + after.size() + 2 || !name.starts_with(before) || !name.ends_with(after))
        return false;
    const std::string_view digits = name.substr(before.size(), name.size() - before.size() - after.size());
    return digits.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace cleave::detail::inline archive
