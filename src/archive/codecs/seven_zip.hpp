// The 7z format, which a PK7 is. It is only read.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "platform/file_snapshot.hpp"

namespace cleave::detail::inline archive {

constexpr std::size_t max_seven_zip_entries = 200'000;

// It may be read from any thread.
class SevenZip {
public:
    struct Entry {
        std::string name;  // as stored, and ending in a slash unless it is a file
        std::uint64_t size = 0;
        bool is_link = false;
    };

    // Reads the list of contents alone. Throws if it is damaged, or promises more than a ZIP of its size may.
    SevenZip(const LazyBytes& file, const std::string& path);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    // In a solid archive an entry is reached only through those before it, so they are kept and none is unpacked twice.
    [[nodiscard]] SharedBytes unpack(std::size_t entry, const Origin& at) const;

private:
    struct Progress;

    std::vector<Entry> entries_;
    std::shared_ptr<Progress> progress_;
};

}  // namespace cleave::detail::inline archive
