// The arrays of cleave.h. They are copies, because the layout of the C++ structs may change and theirs may not.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "api.hpp"

namespace cleave::c {

MapData map_data_of(const cleave_map_data& given);

// For a class whose view points into it.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;
};

class MapArrays : Pinned {
public:
    explicit MapArrays(const MapData& data);

    cleave_map_data view{};

private:
    std::string name_;
    std::vector<cleave_vertex> vertices_;
    std::vector<cleave_line> lines_;
    std::vector<cleave_side> sides_;
    std::vector<cleave_sector> sectors_;
    std::vector<cleave_thing> things_;
    std::vector<std::string> textures_;
    std::vector<const char*> texture_views_;
};

class NodeArrays : Pinned {
public:
    explicit NodeArrays(const Nodes& tree);

    cleave_nodes view{};

private:
    std::vector<cleave_vertex> vertices_;
    std::vector<cleave_seg> segs_;
    std::vector<cleave_subsector> subsectors_;
    std::vector<cleave_node> nodes_;
};

class Pixels : Pinned {
public:
    explicit Pixels(Image image);

    cleave_image view{};

private:
    Image image_;
};

class MeshArrays : Pinned {
public:
    explicit MeshArrays(Mesh mesh);
    explicit MeshArrays(Solid solid);

    cleave_mesh view{};

private:
    // Each in an array of its own, as 3D programs take them.
    struct Attributes {
        std::vector<std::array<float, 3>> positions;
        std::vector<std::array<float, 2>> uvs;
        std::vector<std::array<float, 4>> colours;
    };

    Mesh mesh_;
    Solid solid_;
    std::vector<Attributes> attributes_;
    std::vector<cleave_mesh_part> parts_;
};

}  // namespace cleave::c
