#include "wolf3d/convert/tile_art.hpp"

#include <algorithm>
#include <numeric>

namespace cleave::detail::inline wolf3d {
namespace {

constexpr int picture_side = vswap_picture_size;
constexpr std::size_t picture_texels = std::size_t{vswap_picture_size} * vswap_picture_size;

constexpr Rgb floor_grey{0x71, 0x71, 0x71}, ceiling_grey{0x38, 0x38, 0x38};
constexpr Rgb plain_gold{232, 192, 40}, plain_silver{200, 208, 224}, plain_exit{48, 200, 72};
constexpr Rgb plain_enemy{208, 48, 40}, plain_pickup{72, 160, 240}, plain_static_object{168, 128, 88};
constexpr auto plain_walls = std::to_array<Rgb>({{160, 160, 152},
                                                 {176, 120, 72},
                                                 {72, 88, 184},
                                                 {168, 72, 64},
                                                 {104, 144, 96},
                                                 {192, 168, 128},
                                                 {136, 96, 152},
                                                 {120, 144, 168},
                                                 {144, 136, 72},
                                                 {200, 136, 120},
                                                 {128, 88, 56}});
// In the order of the roles that follow `wall`.
constexpr auto plain_roles = std::to_array<Rgb>(
    {plain_exit, {88, 104, 104}, {32, 152, 152}, plain_gold, plain_silver, {160, 32, 32}, {224, 128, 40}});

constexpr Rgb dimmed(Rgb colour, int eighths) {
    const auto dim = [&](std::uint8_t level) { return static_cast<std::uint8_t>(level * eighths / 8); };
    return {dim(colour.red), dim(colour.green), dim(colour.blue)};
}

// Green counts most and blue least, as they do to the eye.
int colour_distance(Rgb one, Rgb other) {
    const int red = one.red - other.red, green = one.green - other.green, blue = one.blue - other.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

std::uint8_t nearest_in(const Palette& palette, Rgb colour) {
    const auto distance = [&](Rgb other) { return colour_distance(colour, other); };
    return static_cast<std::uint8_t>(std::ranges::min_element(palette, {}, distance) - palette.begin());
}

// Doom has no violet and no teal, and its nearest colour to either is grey. A checkerboard dither of two colours keeps
// the hue; the more they differ, the more the pattern shows.
TilePainter::Dither dither_in(const Palette& palette, Rgb colour) {
    constexpr int pattern_discount = 16;
    const std::uint8_t nearest = nearest_in(palette, colour);
    TilePainter::Dither best{nearest, nearest};
    int least = colour_distance(colour, palette[nearest]);
    const auto mean = [](std::uint8_t one, std::uint8_t other) { return std::midpoint(one, other); };
    for (std::size_t first = 0; least > 0 && first < palette.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const Rgb one = palette[first], other = palette[second];
            const Rgb mixed{mean(one.red, other.red), mean(one.green, other.green), mean(one.blue, other.blue)};
            const int cost = colour_distance(colour, mixed) + colour_distance(one, other) / pattern_discount;
            if (cost >= least) continue;
            least = cost;
            best = {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)};
        }
    }
    return best;
}

std::size_t dither_phase(std::size_t texel) {
    return (texel + texel / vswap_picture_size) % 2;
}

Rgb plain_colour(const TileSurface& surface) {
    if (surface.role != TileSurface::Role::wall) return plain_roles[number(surface.role) - 1];
    const Rgb light = plain_walls[static_cast<std::size_t>(surface.page / 2) % plain_walls.size()];
    return surface.page % 2 == 0 ? light : dimmed(light, 6);
}

// An enemy is shown from the front. Spear has four more static objects before the enemies.
std::optional<int> vswap_sprite_of(TileGame game, const ObjectMeaning& object) {
    if (object.kind == ObjectKind::static_object) return object.sprite;
    constexpr std::array standing{50, 238, 138, 99, 187, 95};  // in TileEnemy's order, as far as the corpse
    if (game == TileGame::noah || number(object.enemy) >= standing.size()) return std::nullopt;
    return standing[number(object.enemy)] + (game == TileGame::spear ? 4 : 0);
}

// An ellipse about the picture's middle column.
struct PlainShape {
    Rgb colour;
    int half_width = 0, top = 0, bottom = picture_side;

    [[nodiscard]] bool covers(int x, int y) const {
        const double across = (x + 0.5 - picture_side / 2.0) / half_width;
        const double down = (2.0 * y + 1 - top - bottom) / (bottom - top);
        return across * across + down * down <= 1;
    }
};

PlainShape plain_shape(const ObjectMeaning& object) {
    if (object.kind == ObjectKind::enemy) return {plain_enemy, 12, object.enemy == TileEnemy::corpse ? 56 : 14};
    if (object.key != TileLock::none) return {object.key == TileLock::gold ? plain_gold : plain_silver, 6, 44};
    if (object.pickup != TilePickup::none) return {plain_pickup, 7, 50};
    if (object.hangs) return {plain_static_object, 10, 0, 8};
    return {plain_static_object, 14, object.blocks ? 24 : 58};
}

}  // namespace

TileArt plain_tile_art() {
    TileArt art;
    std::size_t next = 1;
    const auto add_shades = [&](Rgb colour) {
        for (int eighths = 8; eighths > 0; --eighths) art.palette.at(next++) = dimmed(colour, eighths);
    };
    for (const Rgb colour : plain_walls) add_shades(colour);
    for (const Rgb colour : plain_roles) add_shades(colour);
    for (const Rgb colour :
         {floor_grey, ceiling_grey, plain_enemy, plain_pickup, plain_static_object, Rgb{255, 255, 255}}) {
        add_shades(colour);
    }
    return art;
}

TilePainter::TilePainter(const TileArt& art, const Palette& target) : art_(&art), target_(target) {
    std::ranges::transform(art.palette, in_target_.begin(), [&](Rgb colour) { return dither_in(target, colour); });
}

Picture TilePainter::filled(Rgb colour) const {
    const Dither pair = dither_in(target_, colour);
    Picture picture{vswap_picture_size, vswap_picture_size, ByteBuffer(picture_texels), {}};
    for (std::size_t texel = 0; texel < picture_texels; ++texel) picture.indices[texel] = pair[dither_phase(texel)];
    return picture;
}

// Dithering shimmers on a floor.
Picture TilePainter::flat(Rgb colour) const {
    return filled(target_[nearest_in(target_, colour)]);
}

Picture TilePainter::recoloured(Picture picture) const {
    for (std::size_t texel = 0; texel < picture.indices.size(); ++texel) {
        picture.indices[texel] = in_target_[picture.indices[texel]][dither_phase(texel)];
    }
    return picture;
}

Picture TilePainter::wall(const TileSurface& surface) const {
    if (const Picture* page = art_->vswap.wall(surface.page)) {
        Picture picture = recoloured(*page);
        for (auto row = picture.indices.begin(); surface.is_mirrored && row != picture.indices.end();
             row += picture_side) {
            std::reverse(row, row + picture_side);
        }
        return picture;
    }
    // A darker rim shows the cells, without which a plain wall has no depth.
    Picture picture = filled(plain_colour(surface));
    const std::uint8_t rim = nearest_in(target_, dimmed(plain_colour(surface), 6));
    for (std::size_t along = 0; along < vswap_picture_size; ++along) {
        for (const std::size_t edge : {0U, vswap_picture_size - 1}) {
            picture.indices[edge * vswap_picture_size + along] = rim;
            picture.indices[along * vswap_picture_size + edge] = rim;
        }
    }
    return picture;
}

Picture TilePainter::sprite(TileGame game, const ObjectMeaning& object) const {
    const std::optional<int> sprite = vswap_sprite_of(game, object);
    if (const Picture* own = sprite ? art_->vswap.sprite(*sprite) : nullptr) return recoloured(*own);
    const PlainShape shape = plain_shape(object);
    Picture picture = filled(shape.colour);
    for (int y = 0; y < picture_side; ++y) {
        for (int x = 0; x < picture_side; ++x) picture.covered.push_back(shape.covers(x, y) ? 1 : 0);
    }
    return picture;
}

Picture TilePainter::floor() const {
    return flat(floor_grey);
}

Picture TilePainter::ceiling() const {
    return flat(ceiling_grey);
}

Picture TilePainter::exit_pad() const {
    return flat(plain_exit);
}

}  // namespace cleave::detail::inline wolf3d
