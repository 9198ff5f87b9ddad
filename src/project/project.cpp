#include "project/project.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "archive/find_iwad.hpp"
#include "base/suggest.hpp"
#include "game/filters.hpp"
#include "platform/disk.hpp"
#include "platform/environment.hpp"
#include "project/search_iwad.hpp"
#include "project/settle_game.hpp"
#include "project/tile_input.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline project {
namespace {

// If the file is absent, the message ends with the neighbour that may have been meant.
[[noreturn]] void throw_with_neighbour(const Error& failure, const std::string& name, const FileReader& reader) {
    namespace fs = std::filesystem;
    const fs::path path(name);
    if (reader.is_in_memory(name) || reader.is_folder(name) || path_exists(name)) throw failure;
    std::vector<std::string> neighbours = reader.in_memory_below(path.parent_path().string());
    for (FolderEntry& entry : list_folder(path.parent_path().string())) neighbours.push_back(std::move(entry.name));
    std::ranges::sort(neighbours);
    Diagnostic absent = failure.diagnostic();
    absent.message += did_you_mean(path.filename().string(), neighbours);
    throw Error(absent);
}

// Those of an archive inside it are not known without a look, so they may be there.
bool has_filter_folders(const Archive& archive) {
    return std::ranges::any_of(archive.members(), [](const Member& member) {
        return !member.filter.empty() || member.role == Member::Role::archive;
    });
}

FileReader take_reader(OpenOptions& options) {
    return FileReader(options.read_at_once ? FileReader::Loading::eager : FileReader::Loading::lazy,
                      std::exchange(options.in_memory, {}));
}

}  // namespace

Project::Project(MemoryFile input, OpenOptions options)
    : path_(std::move(input.name)),
      options_(std::move(options)),
      art_reader_(take_reader(options_)),
      reader_(art_reader_.with_file(path_, std::move(input.bytes))) {
    open_wads();
}

Project::Project(std::string path, OpenOptions options, const Project* earlier)
    : path_(std::move(path)), options_(std::move(options)), art_reader_(take_reader(options_)), reader_(art_reader_) {
    open_path(earlier);
}

Project::Project(std::string path, OpenOptions options, const FileReader& reader, const Project* earlier)
    : path_(std::move(path)), options_(std::move(options)), art_reader_(reader), reader_(reader) {
    open_path(earlier);
}

void Project::open_path(const Project* earlier) {
    if (earlier != nullptr) {
        const std::scoped_lock lock(earlier->art_mutex_);
        art_files_ = earlier->art_files_;
        known_definitions_ = earlier->known_definitions_;
        std::erase_if(art_files_, [](const auto& file) {
            return !file.second.stamp || file.second.stamp != file_stamp(file.first);
        });
    }
    try {
        if (is_tile_set(path_, reader_)) {
            open_tiles();
        } else {
            open_wads();
        }
    } catch (const Error& failure) {
        throw_with_neighbour(failure, path_, reader_);
    }
}

void Project::open_tiles() {
    tiles_ = open_tile_set(path_, options_.tile_game, reader_);
    if (options_.game) throw Error({.file = path_}, "holds tile maps, so its game must be wolf, spear or noah", "game");
    keep_chosen(*tiles_, options_.maps);
    tile_art_ = read_tile_art(*tiles_, options_.palette, reader_, warnings_);
}

void Project::open_wads() {
    archive_ = open_archive(path_, reader_, Purpose::input);
    warnings_ = archive_->warnings();
    if (options_.tile_game)
        throw Error({.file = path_}, "is not a set of tile maps, so that game does not apply", "game");
    if (!options_.palette.empty())
        throw Error({.file = path_}, "is not a set of tile maps, so a palette does not apply", "palette");
    if (options_.needs_maps) unsettled_ = find_input();
}

Input Project::find_input() const {
    if (tiles_) return input_of(*tiles_, *tile_art_, reader_);
    Input input = input_of(archive_, options_.maps);
    if (options_.game) {
        for (MapLumps& map : input.maps) map.game = options_.game;
        return input;
    }
    // An IWAD that a search finds proves nothing, but one that is named does.
    const std::optional<Game> of_iwad =
        options_.iwad.empty() ? std::nullopt : game_of_lumps(open_iwad(options_.iwad)->wad().lumps, true);
    apply_declared_game(input, declared(), of_iwad);
    return input;
}

DeclaredGame Project::find_declared() const {
    if (!archive_) return {};
    DeclaredGame own = declared_game(*archive_);
    for (auto file = options_.files.rbegin(); file != options_.files.rend() && own.iwad.empty() && !own.game; ++file) {
        try {
            const DeclaredGame other = declared_game(*open_art(*file));
            own.game = other.game;
            own.iwad = other.iwad;
            own.files_to_load.insert(own.files_to_load.begin(), other.files_to_load.begin(), other.files_to_load.end());
        } catch (const Error&) {
            // Loading the art reports this.
        }
    }
    return own;
}

const DeclaredGame& Project::declared() const {
    const std::scoped_lock lock(input_mutex_);
    if (!declared_) declared_ = find_declared();
    return *declared_;
}

Filters Project::filters(const MapLumps& map, const Archive* iwad) const {
    if (iwad == nullptr && archive_ && has_filter_folders(*archive_))
        iwad = (options_.iwad.empty() ? search_iwad(*this, wish_for(*this, map)) : open_iwad(options_.iwad)).get();
    const Game game = map.game.value_or(is_episode_map(map.name()) ? Game::doom : Game::doom2);
    return filters_for(game, iwad, declared());
}

Input Project::settled(Input input) const {
    if (tiles_) return input;
    apply_guessed_game(input, declared());
    const auto is_filtered = [&](const MapLumps& map) { return !filter_of(input, map).empty(); };
    if (std::ranges::any_of(input.maps, is_filtered)) apply_filters(input, filters(input.maps.back()));
    return input;
}

bool Project::has_maps() const {
    if (options_.needs_maps || tiles_ || !options_.maps.empty()) return true;
    try {
        return !input_of(archive_, {}).maps.empty();
    } catch (const Error&) {
        return false;
    }
}

const Input& Project::unsettled_input() const {
    const std::scoped_lock lock(input_mutex_);
    if (!unsettled_) unsettled_ = find_input();
    return *unsettled_;
}

const Input& Project::input() const {
    const std::scoped_lock lock(input_mutex_);
    if (!input_) input_ = settled(unsettled_input());
    return *input_;
}

const MapLumps& Project::first_chosen(const std::vector<std::string>& wanted) const {
    const std::vector<bool> chosen = choose_maps(input(), tiles_ ? slots_as_names(wanted) : wanted);
    return input().maps[static_cast<std::size_t>(std::find(chosen.begin(), chosen.end(), true) - chosen.begin())];
}

const TileMap* Project::tile_map(const MapLumps& map) const {
    if (!tiles_) return nullptr;
    const auto found =
        std::ranges::find(tiles_->maps, map.name(), [](const TileMap& one) { return tile_map_label(one.slot); });
    return found != tiles_->maps.end() ? &*found : nullptr;
}

std::vector<std::string> Project::iwad_folders() const {
    return archive::iwad_folders(path_, [&](const char* name) -> std::string {
        if (const auto& variables = options_.environment) {
            const auto found = std::ranges::find(*variables, name, &std::pair<std::string, std::string>::first);
            return found != variables->end() ? found->second : "";
        }
        return environment_variable(name);
    });
}

ArchivePtr Project::open_art(const std::string& path) const {
    const std::scoped_lock lock(art_mutex_);
    ArtFile& file = art_files_[path];
    if (!file.archive) {
        // Before it is read, so that a save in between counts as a change.
        const std::optional<FileStamp> stamp = art_reader_.is_in_memory(path) ? std::nullopt : file_stamp(path);
        file = {open_archive(path, art_reader_), stamp};
    }
    return file.archive;
}

ArchivePtr Project::open_iwad(const std::string& name) const {
    return open_art(locate_iwad(iwad_folders(), name, art_reader_));
}

std::shared_ptr<KnownDefinitions> Project::known_definitions(const KnownDefinitions::Files& files) const {
    const std::scoped_lock lock(art_mutex_);
    if (!known_definitions_ || known_definitions_->files() != files)
        known_definitions_ = std::make_shared<KnownDefinitions>(files);
    return known_definitions_;
}

}  // namespace cleave::detail::inline project
