#include "arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "handles.hpp"

namespace cleave::c {
namespace {

static_assert(CLEAVE_NONE == no_index);
static_assert(CLEAVE_STRIFE == static_cast<int>(Game::strife) && CLEAVE_BLENDED == static_cast<int>(Alpha::blended));

template <class Items, class Convert>
auto converted(const Items& items, Convert convert) {
    std::vector<std::invoke_result_t<Convert, const typename Items::value_type&>> result(items.size());
    std::ranges::transform(items, result.begin(), convert);
    return result;
}

std::vector<cleave_vertex> vertices_of(const std::vector<Point>& points) {
    return converted(points, [](Point point) { return cleave_vertex{point.x, point.y}; });
}

std::uint32_t child_code(Child child) {
    return child.index | (child.is_subsector ? CLEAVE_SUBSECTOR : 0);
}

cleave_node node_of(const Node& node) {
    const auto& [right, left] = node.boxes;
    return {node.origin.x,
            node.origin.y,
            node.dx,
            node.dy,
            {{right.top, right.bottom, right.left, right.right}, {left.top, left.bottom, left.left, left.right}},
            {child_code(node.children[0]), child_code(node.children[1])}};
}

cleave_image view_of(const Image& image) {
    return {image.rgba.data(), image.width, image.height};
}

// Null if there are none.
template <class Number, std::size_t Size>
const Number* numbers_in(const std::vector<std::array<Number, Size>>& rows) {
    return rows.empty() ? nullptr : rows.front().data();
}

// Checks what MapData cannot hold; Map checks the rest.
class GivenArrays {
public:
    explicit GivenArrays(const cleave_map_data& given) : given_(&given) {}

    MapData read() && {
        require_pointer(given_->textures, "textures", given_->texture_count);
        if (given_->name != nullptr) data_.name = given_->name;
        data_.game = static_cast<Game>(given_->game);
        data_.hexen_style = given_->hexen_style != 0;
        data_.udmf = given_->udmf != 0;
        copy("vertices", "vertex", given_->vertices, given_->vertex_count, data_.vertices);
        copy("lines", "line", given_->lines, given_->line_count, data_.lines);
        copy("sides", "side", given_->sides, given_->side_count, data_.sides);
        copy("sectors", "sector", given_->sectors, given_->sector_count, data_.sectors);
        copy("things", "thing", given_->things, given_->thing_count, data_.things);
        return std::move(data_);
    }

private:
    template <class Given, class Item>
    void copy(const char* field, const char* noun, const Given* items, std::size_t count, std::vector<Item>& copies) {
        require_pointer(items, field, count);
        noun_ = noun;
        copies.reserve(count);
        for (item_ = 0; item_ < count; ++item_) copies.push_back(taken(items[item_]));
    }

    [[noreturn]] void refuse(const std::string& problem) const {
        const std::string item = fmt::format("{} {}", noun_, item_);
        throw Error(
            Error::Kind::bad_input,
            Diagnostic{
                .code = "bad-input", .map = data_.name, .item = item, .message = fmt::format("{} {}", item, problem)});
    }

    [[nodiscard]] std::string texture(std::uint32_t index) const {
        if (index == 0) return {};
        if (index >= given_->texture_count) refuse(fmt::format("names texture {} of {}", index, given_->texture_count));
        if (given_->textures[index] == nullptr) throw BadArgument(fmt::format("`textures[{}]` is NULL", index));
        return given_->textures[index];
    }

    [[nodiscard]] std::uint16_t flags(std::uint32_t bits) const {
        if (bits > UINT16_MAX) refuse(fmt::format("has the flags {:#x}, which are more than 16 bits", bits));
        return static_cast<std::uint16_t>(bits);
    }

    static Point taken(cleave_vertex vertex) { return {vertex.x, vertex.y}; }

    [[nodiscard]] Line taken(const cleave_line& line) const {
        return {line.v1,           line.v2,      line.front, line.back,
                flags(line.flags), line.special, line.tag,   std::to_array(line.args)};
    }

    [[nodiscard]] Side taken(const cleave_side& side) const {
        return {side.sector,          texture(side.upper), texture(side.lower),
                texture(side.middle), side.offset_x,       side.offset_y};
    }

    [[nodiscard]] Sector taken(const cleave_sector& sector) const {
        return {sector.floor,   sector.ceiling, texture(sector.floor_flat), texture(sector.ceiling_flat), sector.light,
                sector.special, sector.tag};
    }

    [[nodiscard]] Thing taken(const cleave_thing& thing) const {
        return {{thing.x, thing.y}, thing.degrees, thing.type,    flags(thing.flags),
                thing.height,       thing.id,      thing.special, std::to_array(thing.args)};
    }

    const cleave_map_data* given_;
    MapData data_;
    const char* noun_ = "";
    std::size_t item_ = 0;
};

}  // namespace

MapData map_data_of(const cleave_map_data& given) {
    return GivenArrays(given).read();
}

Pixels::Pixels(Image image) : image_(std::move(image)) {
    view = view_of(image_);
}

MapArrays::MapArrays(const MapData& data) : name_(data.name), vertices_(vertices_of(data.vertices)), textures_{""} {
    std::unordered_map<std::string, std::uint32_t> indices = {{"", 0}};
    const auto texture = [&](const std::string& name) {
        const auto [known, is_new] = indices.try_emplace(name, static_cast<std::uint32_t>(textures_.size()));
        if (is_new) textures_.push_back(name);
        return known->second;
    };
    lines_ = converted(data.lines, [](const Line& line) {
        cleave_line copy{line.from, line.to, line.front, line.back, line.flags, line.special, line.tag};
        std::ranges::copy(line.args, copy.args);
        return copy;
    });
    sides_ = converted(data.sides, [&](const Side& side) {
        return cleave_side{side.sector,          texture(side.upper), texture(side.lower),
                           texture(side.middle), side.offset_x,       side.offset_y};
    });
    sectors_ = converted(data.sectors, [&](const Sector& sector) {
        return cleave_sector{
            sector.floor,   sector.ceiling, texture(sector.floor_flat), texture(sector.ceiling_flat), sector.light,
            sector.special, sector.tag};
    });
    things_ = converted(data.things, [](const Thing& thing) {
        cleave_thing copy{thing.at.x,  thing.at.y, thing.degrees, thing.type,
                          thing.flags, thing.id,   thing.height,  thing.special};
        std::ranges::copy(thing.args, copy.args);
        return copy;
    });
    texture_views_ = converted(textures_, [](const std::string& name) { return name.c_str(); });
    view = {.name = name_.c_str(),
            .vertices = vertices_.data(),
            .vertex_count = vertices_.size(),
            .lines = lines_.data(),
            .line_count = lines_.size(),
            .sides = sides_.data(),
            .side_count = sides_.size(),
            .sectors = sectors_.data(),
            .sector_count = sectors_.size(),
            .things = things_.data(),
            .thing_count = things_.size(),
            .textures = texture_views_.data(),
            .texture_count = texture_views_.size(),
            .game = static_cast<std::uint32_t>(data.game),
            .hexen_style = data.hexen_style,
            .udmf = data.udmf};
}

NodeArrays::NodeArrays(const Nodes& tree) : vertices_(vertices_of(tree.vertices)) {
    segs_ = converted(tree.segs, [](const Seg& seg) {
        return cleave_seg{seg.from, seg.to, seg.line, seg.partner, seg.is_back};
    });
    subsectors_ = converted(tree.subsectors, [](const Subsector& cell) {
        return cleave_subsector{cell.first_seg, cell.seg_count, cell.sector};
    });
    nodes_ = converted(tree.nodes, node_of);
    view = {.vertices = vertices_.data(),
            .vertex_count = vertices_.size(),
            .segs = segs_.data(),
            .seg_count = segs_.size(),
            .subsectors = subsectors_.data(),
            .subsector_count = subsectors_.size(),
            .nodes = nodes_.data(),
            .node_count = nodes_.size(),
            .root = child_code(tree.root)};
}

MeshArrays::MeshArrays(Mesh mesh) : mesh_(std::move(mesh)) {
    attributes_.reserve(mesh_.parts.size());
    for (MeshPart& part : mesh_.parts) {
        const std::vector<MeshVertex> vertices = std::exchange(part.vertices, {});
        const Attributes& own = attributes_.emplace_back(
            Attributes{converted(vertices, [](const MeshVertex& vertex) { return vertex.position; }),
                       converted(vertices, [](const MeshVertex& vertex) { return vertex.uv; }),
                       converted(vertices, [](const MeshVertex& vertex) { return vertex.colour; })});
        parts_.push_back({.material = part.material.c_str(),
                          .positions = numbers_in(own.positions),
                          .uvs = numbers_in(own.uvs),
                          .colours = numbers_in(own.colours),
                          .vertex_count = vertices.size(),
                          .triangles = part.indices.data(),
                          .triangle_count = part.indices.size() / 3,
                          .texture = view_of(part.texture),
                          .alpha = static_cast<std::uint32_t>(part.alpha),
                          .opacity = part.opacity,
                          .is_double_sided = part.is_double_sided});
    }
    view = {parts_.data(), parts_.size()};
}

MeshArrays::MeshArrays(Solid solid) : solid_(std::move(solid)) {
    parts_.push_back({.material = "",
                      .positions = numbers_in(solid_.vertices),
                      .vertex_count = solid_.vertices.size(),
                      .triangles = numbers_in(solid_.triangles),
                      .triangle_count = solid_.triangles.size(),
                      .opacity = 1});
    view = {parts_.data(), parts_.size()};
}

}  // namespace cleave::c
