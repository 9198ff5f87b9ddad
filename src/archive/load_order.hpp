#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "archive/wad.hpp"

namespace cleave {

// What a lump's place among the markers of its WAD says that it is. Wall patches are global: the engine ignores their
// markers.
enum class Namespace : std::uint8_t { global, flats, sprites };

// The named lumps of several files, the IWAD first. Where a name repeats in a namespace, the last one wins.
class LoadOrder {
public:
    struct Entry {
        std::size_t file;  // its place in the order
        const Lump* lump;
    };

    LoadOrder() = default;
    explicit LoadOrder(std::vector<Wad> wads);
    // Entries point into the files, which a move leaves where they are.
    LoadOrder(LoadOrder&&) = default;
    LoadOrder& operator=(LoadOrder&&) = default;

    // Null if there is none. Empty lumps are markers, and are never found.
    [[nodiscard]] const Lump* find(LumpName name, Namespace space = Namespace::global) const;
    // The lump of this name in each file that has one, in load order.
    [[nodiscard]] std::span<const Entry> find_all(LumpName name, Namespace space = Namespace::global) const;

private:
    void add_file(std::size_t file);
    void add(std::size_t file, const Lump& lump, Namespace space);

    std::vector<Wad> wads_;
    std::array<std::unordered_map<std::uint64_t, std::vector<Entry>>, 3> entries_;
};

}  // namespace cleave
