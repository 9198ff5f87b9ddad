// A model that is several files, which name each other by relative paths.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "archive/output/output.hpp"
#include "art/texture.hpp"

namespace cleave::detail::inline mesh {

// Makes names of letters, digits, `_` and `-` that are unique even if letter case is ignored.
class PlainNames {
public:
    std::string take(std::string_view wanted);

private:
    std::unordered_map<std::string, std::size_t> uses_;  // by the name in capitals
};

// For castle.obj these are castle.EXTENSION and castle_textures/NAME.png.
class ModelFiles {
public:
    explicit ModelFiles(Destination model);

    // Each returns a path from the model's folder, which needs no quoting or escaping in any format.
    [[nodiscard]] std::string beside(std::string_view extension) const;
    // The texture must outlive this.
    const std::string& picture(const Texture& texture);

    // The bytes must outlive this.
    void add(const std::string& relative_path, std::vector<Bytes> parts);

    // Writes all the files or none, and the model last, so that it never names one that is absent. A texture that has
    // been painted on is kept. Returns their size.
    [[nodiscard]] std::size_t write(Bytes model) const;

private:
    struct File {
        std::string name;
        std::vector<Bytes> parts;
    };

    Destination model_;
    std::string stem_;
    PlainNames picture_names_;
    std::unordered_map<const Texture*, std::string> pictures_;
    std::vector<File> files_, picture_files_;
};

}  // namespace cleave::detail::inline mesh
