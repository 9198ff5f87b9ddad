// Opens whatever a user may name as the input, and what goes with it.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cleave/options.hpp"
#include "game/declared_game.hpp"
#include "project/input.hpp"
#include "project/known_definitions.hpp"
#include "wolf3d/convert/tile_art.hpp"
#include "wolf3d/tile_map.hpp"

namespace cleave::detail::inline project {

// It may be used from any thread.
class Project {
public:
    // A WAD, a ZIP, a folder or a tile set. Files of art that have not changed are taken from `earlier`.
    explicit Project(std::string path, OpenOptions options = {}, const Project* earlier = nullptr);
    // One of several inputs, which share a reader so that no output replaces what any has read.
    Project(std::string path, OpenOptions options, const FileReader& reader, const Project* earlier);
    // A WAD or a ZIP. Its name is for messages, and hides no other file.
    Project(MemoryFile input, OpenOptions options);

    [[nodiscard]] const std::string& path() const { return path_; }
    // Without the files in memory, which the reader has.
    [[nodiscard]] const OpenOptions& options() const { return options_; }
    [[nodiscard]] const FileReader& reader() const { return reader_; }
    // The same, without an input that was given as bytes.
    [[nodiscard]] const FileReader& art_reader() const { return art_reader_; }
    [[nodiscard]] const Diagnostics& warnings() const { return warnings_; }

    // Null for a tile set.
    [[nodiscard]] const ArchivePtr& archive() const { return archive_; }
    // Null unless it is a tile set. It has only the chosen levels, even those that make no Level.
    [[nodiscard]] const TileSet* tiles() const { return tiles_ ? &*tiles_ : nullptr; }
    [[nodiscard]] const TileArt& tile_art() const { return *tile_art_; }
    // The level that one of the input's maps was made from, or null.
    [[nodiscard]] const TileMap* tile_map(const MapLumps& map) const;

    // False only if the options allowed that, and none can be read.
    [[nodiscard]] bool has_maps() const;
    // What holds its own art. A tile set is converted.
    [[nodiscard]] const ArchivePtr& own_archive() const { return tiles_ ? input().archive : archive_; }
    // The chosen maps, with their game settled. A tile set is converted by the first call. Throws if there is none.
    [[nodiscard]] const Input& input() const;
    // The same for building nodes, without reading a map: one whose game no file names is left to guess its own.
    [[nodiscard]] const Input& unsettled_input() const;
    // By the input, or else by the last extra file that names an IWAD.
    [[nodiscard]] const DeclaredGame& declared() const;
    // For one of the maps. Without `iwad`, for the one that the user named or that the search finds.
    [[nodiscard]] Filters filters(const MapLumps& map, const Archive* iwad = nullptr) const;

    // The first of those maps that `wanted` names, in the form of OpenOptions::maps. Throws if it names an absent one.
    [[nodiscard]] const MapLumps& first_chosen(const std::vector<std::string>& wanted) const;

    // Where IWADs are looked for.
    [[nodiscard]] std::vector<std::string> iwad_folders() const;
    // A file of art, opened once.
    [[nodiscard]] ArchivePtr open_art(const std::string& path) const;
    // The same for a path, or a name such as "doom2".
    [[nodiscard]] ArchivePtr open_iwad(const std::string& name) const;
    // Those that were last asked for, of this project or the earlier one, if they are of the same files; else new ones.
    [[nodiscard]] std::shared_ptr<KnownDefinitions> known_definitions(const KnownDefinitions::Files& files) const;

private:
    struct ArtFile {
        ArchivePtr archive;
        std::optional<FileStamp> stamp;
    };

    void open_path(const Project* earlier);
    void open_tiles();
    void open_wads();
    [[nodiscard]] Input find_input() const;
    [[nodiscard]] DeclaredGame find_declared() const;
    [[nodiscard]] Input settled(Input input) const;

    std::string path_;
    OpenOptions options_;
    FileReader art_reader_, reader_;
    Diagnostics warnings_;
    ArchivePtr archive_;
    std::optional<TileSet> tiles_;
    std::optional<TileArt> tile_art_;

    mutable std::recursive_mutex input_mutex_;
    mutable std::mutex art_mutex_;
    mutable std::optional<DeclaredGame> declared_;
    mutable std::optional<Input> unsettled_, input_;
    mutable std::map<std::string, ArtFile> art_files_;
    mutable std::shared_ptr<KnownDefinitions> known_definitions_;
};

}  // namespace cleave::detail::inline project
