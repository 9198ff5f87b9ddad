#include "archive/output/output_folder.hpp"

#include <fmt/core.h>

#include <utility>

#include "archive/output/memory_folder.hpp"
#include "archive/zip.hpp"
#include "base/deflate.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline archive {
namespace {

// The ZIP's comment does the job of a folder's hidden record. It stops matching if a file is added, changed or removed.
std::string comment_for(const Zip& zip) {
    std::string listing;
    for (const ZipEntry& entry : zip.entries)
        listing += fmt::format("{:08x} {} {}\n", entry.crc, entry.size, entry.name);
    return fmt::format("cleave wrote these files, checksum {:08x}", crc32(as_bytes(listing)));
}

bool is_zip_as_written(const std::string& path) {
    try {
        const Zip zip = parse_zip(FileReader().open(path), path);
        return as_text(zip.comment) == comment_for(zip);
    } catch (const Error&) {
        return false;
    }
}

// That the old file is a ZIP too is not enough: it may be someone's maps, or hold a texture that they have painted.
void require_safe_zip(const Destination& zip) {
    require_safe(zip, FileKind::zip);
    if (zip.output.memory() != nullptr) return;
    const std::optional<FileStamp> old = file_stamp(zip.path);
    if (!old || old->size == 0 || is_zip_as_written(zip.path)) return;
    throw Error("unsafe-output", {.file = zip.path},
                "is not a ZIP as cleave wrote it, so it is not replaced; move it, or choose another output",
                zip.option);
}

}  // namespace

OutputFolder::OutputFolder(Destination output)
    : output_(std::move(output)),
      is_zip_(upper_case(output_.path).ends_with(".ZIP") && !output_.is_folder()),
      files_(is_zip_ ? Destination("", Output(FileReader(), std::make_shared<MemoryFolder>())) : output_) {
    if (is_zip_) require_safe_zip(output_);
}

std::string OutputFolder::where(const std::string& file) const {
    return is_zip_ ? fmt::format("{} in {}", file, path()) : file;
}

void OutputFolder::finish(ThreadPool& pool) const {
    if (!is_zip_) return;
    std::vector<MemoryFile> files = files_.output.memory()->take();
    if (files.empty()) return;
    Zip zip;
    zip.entries.resize(files.size());
    pool.for_each(files.size(), [&](std::size_t index) {
        ProgressScope::stop_if_cancelled();
        const MemoryFile file = std::move(files[index]);  // freed as soon as it is packed
        zip.entries[index] = make_zip_entry(file.name, file.bytes);
    });
    append_bytes(zip.comment, as_bytes(comment_for(zip)));
    require_safe_zip(output_);  // again, since the run may have been long
    write_zip(zip, output_);
}

}  // namespace cleave::detail::inline archive
