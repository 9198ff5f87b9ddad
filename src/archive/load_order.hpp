#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "archive/wad.hpp"

namespace cleave {

// What a lump's place among the markers of its WAD says that it is.
enum class Namespace : std::uint8_t { global, flats, sprites, patches };

// The named lumps of several files, the IWAD first. Where a name repeats in a namespace, the last one wins.
class LoadOrder {
public:
    LoadOrder() = default;
    explicit LoadOrder(std::vector<Wad> wads);

    // Null if there is none. Empty lumps are markers, and are never found.
    [[nodiscard]] const Lump* find(LumpName name, Namespace space = Namespace::global) const;
    // The same, as it was before the files after `last_file` were loaded.
    [[nodiscard]] const Lump* find_up_to(std::size_t last_file, LumpName name,
                                         Namespace space = Namespace::global) const;

    struct Found {
        std::size_t file;
        const Lump* lump;
    };
    // Every lump of the name, in load order.
    [[nodiscard]] std::vector<Found> find_all(LumpName name, Namespace space = Namespace::global) const;

private:
    struct Place {
        std::uint32_t file, lump;
    };
    void index(std::uint32_t file);
    [[nodiscard]] std::span<const Place> places(LumpName name, Namespace space) const;

    std::vector<Wad> wads_;
    std::array<std::unordered_map<std::uint64_t, std::vector<Place>>, 4> places_;
};

}  // namespace cleave
