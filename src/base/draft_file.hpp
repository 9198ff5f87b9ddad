#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "base/bytes.hpp"

namespace cleave {

// A file that is written bit by bit, and has no name until it is whole. However the process ends before that, nothing
// is left behind, and what was at the path stays as it was.
class DraftFile {
public:
    // Null where there can be no such file, for whatever reason. write_file then does the job, or says why not.
    static std::unique_ptr<DraftFile> open(const std::string& path);

    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    void append(std::span<const Bytes> parts);
    // Writes `header` over the first bytes, and puts the file in place.
    void publish(Bytes header);

private:
    DraftFile(std::string path, int handle) : path_(std::move(path)), handle_(handle) {}

    std::string path_;
    int handle_;
    bool replaces_ = false;
    std::uint64_t size_ = 0, sent_to_disk_ = 0;
};

}  // namespace cleave
