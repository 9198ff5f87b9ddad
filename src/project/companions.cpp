#include "project/companions.hpp"

#include <algorithm>
#include <filesystem>

#include "archive/find_iwad.hpp"

namespace cleave::detail::inline project {
namespace {

// They come with the engine, and hold nothing that cleave reads.
bool is_engines_own(const std::string& name) {
    return name == "LIGHTS.PK3" || name == "BRIGHTMAPS.PK3" || name == "GAME_WIDESCREEN_GFX.PK3";
}

std::string file_name_in_capitals(const std::string& path) {
    return upper_case(std::filesystem::path(path).filename().string());
}

bool holds_file(const Archive& archive, const std::string& name) {
    return std::ranges::any_of(archive.loaded(),
                               [&](const Member* member) { return file_name_in_capitals(member->path) == name; });
}

class ModOpener {
public:
    ModOpener(const Project& project, const std::vector<std::string>& named) : project_(project), named_(named) {}

    // Only a bare name in the folders that are searched for IWADs, so that a download cannot have any file read.
    void add_declared(const std::string& name) {
        const std::string capitals = upper_case(name);
        const auto has_name = [&](const std::string& path) { return file_name_in_capitals(path) == capitals; };
        if (is_engines_own(capitals) || has_name(project_.path()) || std::ranges::any_of(named_, has_name) ||
            holds_file(*project_.archive(), capitals))
            return;
        std::vector<std::string> folders = project_.iwad_folders();
        folders.insert(folders.begin(), std::filesystem::path(project_.path()).parent_path().string());
        if (project_.archive()->container() == Container::folder) folders.insert(folders.begin(), project_.path());
        const std::string path = find_mod_file(folders, name, project_.art_reader());
        if (path.empty()) {
            files_.diagnostics.push_back(warning_at(
                "missing-file", {.file = project_.path(), .lump = "GAMEINFO"},
                "loads " + name + ", which is no WAD, archive or patch beside it or among the IWADs", "file"));
        } else {
            add_found(path, "GAMEINFO names it");
        }
    }

    void add(const ArchivePtr& archive, bool is_in_a_folder = true) {
        files_.archives.push_back(archive);
        const std::vector<Lump>& lumps = archive->wad().lumps;
        // A loose patch beside a WAD that has its own is a copy, for engines that do not read the lump.
        if (!is_in_a_folder || archive->container() != Container::wad || archive->is_converted() ||
            std::ranges::find(lumps, LumpName("DEHACKED"), &Lump::name) != lumps.end() ||
            std::ranges::any_of(named_, is_patch_name))
            return;
        const std::filesystem::path wad(archive->path());
        for (const char* extension : {".bex", ".deh"}) {
            const std::string path =
                find_mod_file({wad.parent_path().string()}, wad.stem().string() + extension, project_.art_reader());
            if (!path.empty()) return add_found(path, "it has the name of the WAD beside it");
        }
    }

    ModFiles take() { return std::move(files_); }

private:
    void add_found(const std::string& path, const std::string& why) {
        try {
            const ArchivePtr archive = project_.open_art(path);
            if (std::ranges::find(files_.archives, archive) != files_.archives.end()) return;
            files_.archives.push_back(archive);
            files_.diagnostics.push_back(
                diagnostic_at(Diagnostic::Kind::note, "found-file", {}, "Loaded " + path + ", since " + why));
        } catch (const Error& failure) {
            files_.diagnostics.push_back(failure.as_warning());
        }
    }

    const Project& project_;
    const std::vector<std::string>& named_;
    ModFiles files_;
};

}  // namespace

ModFiles open_mod_files(const Project& project, const std::vector<std::string>& extra_files, bool with_input) {
    ModOpener opener(project, extra_files);
    if (project.archive()) {
        for (const std::string& name : project.declared().files_to_load) opener.add_declared(name);
    }
    std::vector<std::string> patches;
    for (const std::string& file : extra_files) {
        if (is_patch_name(file)) {
            patches.push_back(file);
        } else {
            opener.add(project.open_art(file));
        }
    }
    if (with_input) {
        const std::string& path = project.path();
        // The name of an input that was given as bytes is only for messages.
        opener.add(project.own_archive(),
                   project.reader().is_in_memory(path) == project.art_reader().is_in_memory(path));
    }
    // As an engine's -deh does, a named patch has the last word.
    for (const std::string& patch : patches) opener.add(project.open_art(patch));
    return opener.take();
}

LoadOrder own_files(const Project& project, Diagnostics& diagnostics) {
    const ModFiles files = open_mod_files(project, {}, true);
    diagnostics.insert(diagnostics.end(), files.diagnostics.begin(), files.diagnostics.end());
    return LoadOrder::of(files.archives, project.filters(project.input().maps.front()));
}

}  // namespace cleave::detail::inline project
