#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "archive/archive.hpp"

namespace cleave::detail::inline archive {

// What a lump's place among the markers of its WAD, or its top folder, says that it is. A WAD's wall patches are
// global, because the engine ignores their markers; `patches` has those of the folders patches/ and graphics/.
enum class Namespace : std::uint8_t { global, flats, sprites, textures, hires, patches };

// The named lumps of several files, the IWAD first. Where a name repeats in a namespace, the last one wins.
// It may be read from any thread.
class LoadOrder {
    struct Files;

public:
    // A lump of a WAD, or a member of another archive.
    struct Entry {
        std::size_t file = 0;  // its place in the order
        const Lump* lump = nullptr;
        const Archive* archive = nullptr;
        const Member* member = nullptr;
        Files* owner = nullptr;

        [[nodiscard]] LumpName name() const;
        // The same however the entry was found.
        [[nodiscard]] const void* identity() const { return lump != nullptr ? static_cast<const void*>(lump) : member; }
        // Inflated when first asked for. Empty if that fails, and failures() then says why.
        [[nodiscard]] Bytes bytes() const;
    };

    // One file of the order: a WAD, or else another archive.
    struct Source {
        const Wad* wad = nullptr;
        const Archive* archive = nullptr;
    };

    LoadOrder();
    // An archive is followed by what it has loaded. A loose patch is found as DEHACKED.
    static LoadOrder of(const std::vector<ArchivePtr>& archives, const Filters& filters = {});

    // Null if there is none. Empty lumps are markers, and are never found.
    [[nodiscard]] const Entry* find(LumpName name, Namespace space = Namespace::global) const;
    // In load order.
    [[nodiscard]] std::span<const Entry> find_all(LumpName name, Namespace space = Namespace::global) const;
    // The last of each name, in no order.
    [[nodiscard]] std::vector<const Entry*> all_in(Namespace space) const;
    // By its whole path, such as "textures/rock/wet.png", in any letter case.
    [[nodiscard]] const Entry* find_path(std::string_view path) const;

    // What an include names: a whole path, or else a lump.
    [[nodiscard]] const Entry* find_included(std::string_view name) const;

    // By Entry::file.
    [[nodiscard]] std::span<const Source> sources() const { return sources_; }

    // Why the members that were needed so far could not be read, sorted.
    [[nodiscard]] Diagnostics failures() const;

private:
    void add_wad(std::shared_ptr<const Wad> wad);
    void add_members(const ArchivePtr& archive, const Filters& filters);
    // `lumps` counts those of all the WADs in one file.
    void add_archive(const ArchivePtr& archive, const Filters& filters, std::size_t& lumps);
    void add(std::size_t file, const Lump& lump, Namespace space);

    std::shared_ptr<Files> files_;
    std::vector<Source> sources_;
    std::array<std::unordered_map<std::uint64_t, std::vector<Entry>>, 6> entries_;
    std::unordered_map<std::string_view, Entry> by_path_;
};

}  // namespace cleave::detail::inline archive
