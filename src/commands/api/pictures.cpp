// Meshes and views: what is made with a map's art.
#include <algorithm>
#include <cstring>

#include "base/progress.hpp"
#include "cleave/mesh.hpp"
#include "cleave/render.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "image/png.hpp"
#include "mesh/build_scene.hpp"
#include "mesh/export/glb.hpp"
#include "render/places.hpp"
#include "render/renderer.hpp"

namespace cleave::inline v1 {
namespace {

template <class ColourAt>
Image image_of(std::uint32_t width, std::uint32_t height, ColourAt colour_at) {
    Image image{width, height, ByteBuffer(sizeof(Rgba) * width * height)};
    for (std::size_t pixel = 0; pixel < std::size_t{width} * height; ++pixel) {
        const Rgba colour = colour_at(pixel);
        std::memcpy(&image.rgba[sizeof(Rgba) * pixel], &colour, sizeof(Rgba));
    }
    return image;
}

Scene scene_for(const Map& map, const Art& art, const MeshOptions& options) {
    const ProgressScope share(0.8);
    return build_scene(
        level_of(map), art_of(map, art),
        {.units = options.map_units ? MeshUnits::doom : MeshUnits::metres,
         .sky = sky_of(map, art),
         .scene = {.opens_doors = options.doors_open, .omits_ceilings = !options.ceilings, .omits_sky = !options.sky}});
}

void dress(MeshPart& part, const Material& material) {
    part.material = material.name;
    part.alpha = meaning_of("alpha mode", material.alpha, {Alpha::opaque, Alpha::masked, Alpha::blended});
    part.opacity = material.opacity;
    part.is_double_sided = material.is_double_sided;
    if (const TexturePtr& texture = material.texture) {
        part.texture =
            image_of(texture->width(), texture->height(), [&](std::size_t texel) { return texture->colour(texel); });
    }
}

void add_triangles(MeshPart& part, const Primitive& primitive) {
    const auto first = static_cast<Index>(part.vertices.size());
    for (const Index index : primitive.indices) part.indices.push_back(first + index);
    for (const detail::MeshVertex& vertex : primitive.vertices) {
        MeshVertex& added = part.vertices.emplace_back(MeshVertex{vertex.position, vertex.uv});
        std::ranges::transform(vertex.colour, added.colour.begin(), [](float level) { return level / 0xFFFF; });
    }
}

// With no things and no movers, no node of a scene is moved from where its vertices put it.
Mesh mesh_of(const Scene& scene) {
    Mesh mesh{std::vector<MeshPart>(scene.materials.size())};
    for (const SceneNode& node : scene.nodes) {
        for (const Primitive& primitive : scene.primitives_of(node)) {
            add_triangles(mesh.parts[number(primitive.material)], primitive);
        }
    }
    for (const MaterialId id : scene.materials.ids()) dress(mesh.parts[number(id)], scene.materials[id]);
    std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
    return mesh;
}

Image drawn_view(const Map& map, const Art& art, const RenderOptions& options, ThreadPool& pool) {
    const ScreenSize size{static_cast<int>(in_range("the picture's width", options.width, 1, ScreenSize::most)),
                          static_cast<int>(in_range("the picture's height", options.height, 1, ScreenSize::most))};
    const Viewpoint from = options.from.value_or(Viewpoint{});
    check_frame({from.at.x, from.at.y, options.eye_height.value_or(0), from.degrees, options.field, options.pitch},
                size);

    const Tree tree = engine_tree(level_of(map), pool);
    const detail::Art own = art_of(map, art);
    const Stage stage = make_stage(level_of(map), tree, own, {.things = options.things});
    const Standpoint stand =
        options.from ? Standpoint{{to_fixed(from.at.x), to_fixed(from.at.y)}, from.degrees} : first_standpoint(stage);
    View view = standing_view(stage, stand.at, stand.degrees, options.eye_height);
    view.field = options.field;
    view.pitch = options.pitch;

    Renderer renderer(stage, own, sky_of(map, art));
    ByteBuffer indices(std::size_t{options.width} * options.height);
    renderer.draw(view, {size}, indices, pool);
    const Palette& palette = renderer.palette(Paint::textures);
    return image_of(options.width, options.height, [&](std::size_t pixel) {
        const Rgb colour = palette[indices[pixel]];
        return Rgba{colour.red, colour.green, colour.blue};
    });
}

}  // namespace

Mesh build_mesh(const Map& map, const Art& art, const MeshOptions& options, const Control& control) {
    return long_call(control,
                     [&](ThreadPool& pool) { return mesh_of(scene_for(with_game_of(art, map, pool), art, options)); });
}

std::vector<std::uint8_t> build_glb(const Map& map, const Art& art, const MeshOptions& options,
                                    const Control& control) {
    return long_call(
        control, [&](ThreadPool& pool) { return glb_bytes(scene_for(with_game_of(art, map, pool), art, options)); });
}

Image render(const Map& map, const Art& art, const RenderOptions& options, const Control& control) {
    return long_call(control,
                     [&](ThreadPool& pool) { return drawn_view(with_game_of(art, map, pool), art, options, pool); });
}

std::vector<std::uint8_t> to_png(const Image& image) {
    return short_call([&] {
        const std::size_t count = image.rgba.size() / sizeof(Rgba);
        if (count == 0 || image.rgba.size() % sizeof(Rgba) != 0 || count != std::uint64_t{image.width} * image.height) {
            throw detail::Error("an image must have at least one pixel, and four bytes for each");
        }
        std::vector<Rgba> pixels(count);
        std::memcpy(static_cast<void*>(pixels.data()), image.rgba.data(), image.rgba.size());
        return encode_png(image.width, image.height, pixels);
    });
}

}  // namespace cleave::inline v1
