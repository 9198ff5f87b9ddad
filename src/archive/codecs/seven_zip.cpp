#include "archive/codecs/seven_zip.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <mutex>
#include <new>
#include <optional>

#include "archive/zip.hpp"
#ifdef _WIN32
#include "platform/windows/utf16.hpp"
#endif

namespace cleave::detail::inline archive {
namespace {

using LibraryReader = std::unique_ptr<::archive, decltype(&archive_read_free)>;

#ifdef _WIN32
// There the library keeps names in UTF-16, whatever the locale.
struct Utf8Locale {};

std::string name_of(archive_entry* header) {
    const wchar_t* name = archive_entry_pathname_w(header);
    return name != nullptr ? from_utf16(name) : "";
}
#else
// The library gives names in the thread's encoding, and loses those that do not fit it.
class Utf8Locale {
public:
    Utf8Locale() : own_(newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{})), former_(uselocale(own_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(former_);
        if (own_ != locale_t{}) freelocale(own_);
    }

private:
    locale_t own_, former_;
};

std::string name_of(archive_entry* header) {
    const char* name = archive_entry_pathname(header);
    return name != nullptr ? name : "";
}
#endif

std::string library_problem(::archive* reader) {
    if (archive_read_has_encrypted_entries(reader) > 0) return "is encrypted: pack it again with no password";
    const char* words = archive_error_string(reader);
    return fmt::format("the 7z (PK7) archive is cut short, damaged, or packed by an unknown method{}{}",
                       words != nullptr ? ": " : "", words != nullptr ? words : "");
}

LibraryReader open_reader(Bytes file, const Origin& at) {
    LibraryReader reader(archive_read_new(), archive_read_free);
    if (!reader) throw std::bad_alloc();
    archive_read_support_format_7zip(reader.get());
    if (archive_read_open_memory(reader.get(), file.data(), file.size()) != ARCHIVE_OK)
        throw Error(at, library_problem(reader.get()));
    return reader;
}

SevenZip::Entry entry_of(archive_entry* header) {
    SevenZip::Entry entry{name_of(header), static_cast<std::uint64_t>(archive_entry_size(header))};
    entry.is_link = archive_entry_filetype(header) == AE_IFLNK;
    if (archive_entry_filetype(header) != AE_IFREG && !entry.name.ends_with('/')) entry.name += '/';
    return entry;
}

// It grows as the bytes come, so that a false size costs nothing.
std::optional<ByteBuffer> read_next(::archive* reader, std::size_t size) {
    archive_entry* header = nullptr;
    const int found = archive_read_next_header(reader, &header);
    if (found != ARCHIVE_OK && found != ARCHIVE_WARN) return std::nullopt;
    ByteBuffer plain;
    constexpr std::size_t first_step = 1 << 20;
    for (std::size_t done = 0; done < size;) {
        if (done == plain.size()) plain.resize(std::min(size, 2 * done + first_step));
        const la_ssize_t read = archive_read_data(reader, &plain[done], plain.size() - done);
        if (read <= 0) return std::nullopt;
        done += static_cast<std::size_t>(read);
    }
    return plain;
}

}  // namespace

struct SevenZip::Progress {
    SharedBytes file;
    LibraryReader reader;
    std::mutex mutex{};
    std::vector<SharedBytes> unpacked{};
    std::string problem{};  // which ended the reading
};

SevenZip::SevenZip(const LazyBytes& file, const std::string& path) {
    const Origin at{.file = path};
    [[maybe_unused]] const Utf8Locale locale;
    const LibraryReader list = open_reader(file.bytes(), at);
    const std::uint64_t limit = std::min<std::uint64_t>(max_inflated_size(file.size()), max_file_size);
    std::uint64_t total = 0;
    archive_entry* header = nullptr;
    for (int found = 0; (found = archive_read_next_header(list.get(), &header)) != ARCHIVE_EOF;) {
        if (found != ARCHIVE_OK && found != ARCHIVE_WARN) throw Error(at, library_problem(list.get()));
        const Entry& entry = entries_.emplace_back(entry_of(header));
        if (entry.size > limit - total) {
            throw Error(at.in_lump(entry.name),
                        fmt::format("unpacks past the limit for a 7z archive of this size, {} MiB", limit >> 20));
        }
        total += entry.size;
        if (entries_.size() > max_seven_zip_entries)
            throw Error(at, fmt::format("holds more than the limit of {} files", max_seven_zip_entries));
    }
    progress_.reset(new Progress{file.shared(), open_reader(file.bytes(), at)});
}

SharedBytes SevenZip::unpack(std::size_t entry, const Origin& at) const {
    Progress& progress = *progress_;
    const std::scoped_lock lock(progress.mutex);
    while (progress.unpacked.size() <= entry) {
        if (!progress.problem.empty()) throw Error(at, progress.problem);
        const auto size = static_cast<std::size_t>(entries_[progress.unpacked.size()].size);
        if (std::optional<ByteBuffer> plain = read_next(progress.reader.get(), size)) {
            progress.unpacked.push_back(share(std::move(*plain)));
        } else {
            progress.problem = library_problem(progress.reader.get());
        }
    }
    return progress.unpacked[entry];
}

}  // namespace cleave::detail::inline archive
