#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "archive/wad.hpp"

namespace cleave::detail::inline archive {

// Gives lumps their places in a WAD, one after another. Lumps that share their bytes go on sharing them.
class WadLayout {
public:
    explicit WadLayout(std::string path);

    void add(const Lump& lump);
    // Places the bytes of a lump that is sure to be among the next ones added, in the order of these calls.
    std::uint64_t place(const LazyBytes& data);
    // Adds the directory, and gives the header, which belongs over the blank that the file starts with.
    ByteBuffer finish(bool is_iwad);
    [[nodiscard]] std::uint64_t file_size() const { return placed_end_ + directory_.size(); }

    // What follows in the file since the last call. The directory points into this layout.
    std::vector<LazyBytes> take_parts() { return std::exchange(parts_, {}); }

private:
    struct Placed {
        std::uint64_t offset = 0;
        std::weak_ptr<const void> owner;  // tells these bytes from later ones at the same address
    };

    std::string path_;
    std::vector<LazyBytes> parts_;
    ByteBuffer directory_;
    std::map<std::pair<std::pair<const void*, std::size_t>, std::size_t>, Placed> placed_;
    std::uint64_t placed_end_, listed_end_;
};

}  // namespace cleave::detail::inline archive
