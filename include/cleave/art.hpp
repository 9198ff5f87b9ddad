// Textures, flats and sprites going in, and pictures coming out.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cleave/map.hpp"

namespace cleave::inline v1 {

struct ArtOptions {
    // A path, or a name such as "doom2". By default that of OpenOptions, the file itself if it is a whole game or a
    // tile set, and else an IWAD from beside it, DOOMWADDIR, DOOMWADPATH or the usual folders. One that is named also
    // says which game the maps are for, where neither their file nor OpenOptions does.
    std::string iwad{};
    std::vector<std::string> files{};  // more art, loaded after the IWAD and the files of OpenOptions
};

// What is missing or damaged is drawn as a grey chequerboard.
class Art {
public:
    // No art at all.
    Art();
    // Just these WADs, PK3s or folders, the IWAD first.
    static Art open(const std::vector<std::string>& paths);
    // What the command line would load for this file, the file's own art included.
    static Art for_file(const File& file, const ArtOptions& options = {});
    Art(const Art&) = default;
    Art& operator=(const Art&) = default;

    // The names that calls have needed so far, and not found.
    [[nodiscard]] std::vector<std::string> missing() const;

private:
    friend struct Handles;
    struct State;
    explicit Art(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> rgba{};  // four bytes of sRGB to a pixel, row by row from the top
};

// Throws if the image is empty, or its size does not match its bytes.
std::vector<std::uint8_t> to_png(const Image& image);

}  // namespace cleave::inline v1
