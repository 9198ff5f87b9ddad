#include "mesh/export/model_files.hpp"

#include <fmt/core.h>

#include "archive/output/file_set.hpp"
#include "base/error.hpp"
#include "base/file_name.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline mesh {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view picture_folder_suffix = "_textures";

// As safe_file_name, but keeping small letters, and without the % that readers would decode.
std::string plain_name(std::string_view name) {
    const std::string escaped = safe_file_name(upper_case(name));
    std::string result;
    for (std::size_t at = 0, own = 0; at < escaped.size(); ++own) {
        const bool is_escape = escaped[at] == '%';
        result += is_escape ? '_' : name[own];
        if (is_escape) result.append(escaped, at + 1, 2);
        at += is_escape ? 3 : 1;
    }
    return result;
}

}  // namespace

std::string PlainNames::take(std::string_view wanted) {
    constexpr std::size_t longest = 60;  // Blender keeps 63 letters of a name
    std::string base = plain_name(wanted).substr(0, longest);
    std::size_t& uses = uses_[upper_case(base)];
    if (++uses == 1) return base;
    for (;; ++uses) {
        std::string numbered = fmt::format("{}_{}", base, uses);
        if (uses_.try_emplace(upper_case(numbered), 1).second) return numbered;
    }
}

ModelFiles::ModelFiles(Destination model)
    : model_(std::move(model)), stem_(plain_name(fs::path(model_.path).stem().string())) {}

std::string ModelFiles::beside(std::string_view extension) const {
    return fmt::format("{}.{}", stem_, extension);
}

const std::string& ModelFiles::picture(const Texture& texture) {
    const auto [known, is_new] = pictures_.try_emplace(&texture);
    if (is_new) {
        known->second = fmt::format("{}{}/{}.png", stem_, picture_folder_suffix, picture_names_.take(texture.name()));
        picture_files_.push_back({known->second, {texture.png()}});
    }
    return known->second;
}

void ModelFiles::add(const std::string& relative_path, std::vector<Bytes> parts) {
    files_.push_back({relative_path, std::move(parts)});
}

std::size_t ModelFiles::write(Bytes model) const {
    const fs::path path(model_.path);
    if (model_.output.memory() == nullptr && path.has_parent_path() &&
        !model_.unnamed(path.parent_path().string()).is_folder())
        throw Error({.file = model_.path}, "cannot write: its folder does not exist");
    require_safe(model_, FileKind::other);
    FileBatch batch(model_.unnamed(path.parent_path().string()));
    FileSet set(batch, path.filename().string());
    std::size_t size = model.size();
    for (const File& file : picture_files_) {
        set.add_unless_changed(file.name, file.parts.front());
        size += file.parts.front().size();
    }
    for (const File& file : files_) {
        set.add(file.name, file.parts);
        for (const Bytes part : file.parts) size += part.size();
    }
    batch.add_at(model_, {&model, 1});
    set.commit();
    return size;
}

}  // namespace cleave::detail::inline mesh
