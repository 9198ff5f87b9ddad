#pragma once

#include <string>

#include "archive/output/output.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline archive {

// Where a command puts a folder of files: in that folder, or in a ZIP if the output is named NAME.zip.
class OutputFolder {
public:
    // Throws at once if the ZIP may not be written, to spare the user the wait.
    explicit OutputFolder(Destination output);

    [[nodiscard]] bool is_zip() const { return is_zip_; }
    // Of the folder or the ZIP.
    [[nodiscard]] const std::string& path() const { return output_.path; }
    // The folder to write to. For a ZIP it is in memory, and a file's path there is its name in the ZIP.
    [[nodiscard]] const Destination& files() const { return files_; }
    // For a message about such a file: its path, or "guide.html in castle.zip".
    [[nodiscard]] std::string where(const std::string& file) const;

    // Writes the ZIP, unless it would be empty. Call it once, before any file is reported as written.
    void finish(ThreadPool& pool) const;

private:
    Destination output_;
    bool is_zip_;
    Destination files_;
};

}  // namespace cleave::detail::inline archive
