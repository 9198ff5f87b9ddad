#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "archive/load_order.hpp"
#include "art/texture.hpp"
#include "cleave/options.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline art {

class TextureLookup;

struct WallTextureInfo {
    double width = 0, height = 0;          // in map units
    bool has_overlapping_patches = false;  // some column has several of TEXTURE1's patches
};

// The textures and flats of a load order. Each is made when first asked for and then shared, from any thread.
// Names may be in any letter case, or be a file's whole path.
// Damaged art never throws: what cannot be read counts as missing.
class Art {
public:
    // With no files, everything is a placeholder.
    explicit Art(LoadOrder files = {});
    Art(Art&&) noexcept;
    Art& operator=(Art&&) noexcept;
    ~Art();

    // The same files as that engine loads them; `any` is ZDoom. The others take walls only from the last TEXTURE1 and
    // TEXTURE2, and flats only from between their markers. It is kept by `for_map` and `for_each_map`.
    [[nodiscard]] Art for_target(Target target) const;

    // Textures are loaded within a budget. This is the same art with a fresh budget, so that what one map gets does not
    // depend on any other. The format has a say in where TEXTURE1's patches go.
    [[nodiscard]] Art for_map(MapFormat format = MapFormat::doom) const;
    // Runs a job for each of several maps in parallel, each with such art. To bound memory, a job may be aborted by an
    // exception that is not an Error, and run again after the others.
    using MapJob = std::function<void(std::size_t map, const Art& art)>;
    void for_each_map(std::span<const MapFormat> maps, ThreadPool& pool, const MapJob& job) const;

    // Never null, and the same pointer for the same picture. A wall with a flat's name gets the flat and the other way
    // round, as in ports; a name that is neither gets a placeholder.
    [[nodiscard]] TexturePtr wall(std::string_view name) const;
    [[nodiscard]] TexturePtr flat(std::string_view name) const;

    // By its whole name, such as TROOA2A8.
    [[nodiscard]] TexturePtr sprite(std::string_view name) const;
    // From the first that is loaded to the last.
    [[nodiscard]] std::vector<std::string> sprite_names() const;

    // Whether a wall texture of this name is defined. Asking does not make it count as missing.
    [[nodiscard]] bool has_wall(std::string_view name) const;
    [[nodiscard]] bool has_flat(std::string_view name) const;
    // Whether the name means a picture of any kind, which is all that ZDoom asks.
    [[nodiscard]] bool has_picture(std::string_view name) const;
    // The same, whatever the target.
    [[nodiscard]] bool has_picture_in_zdoom(std::string_view name) const;
    // Nothing if there is no such wall texture. One that is made of patches is not composited for this.
    [[nodiscard]] std::optional<WallTextureInfo> wall_info(std::string_view name) const;
    // The first texture of TEXTURE1 (AASHITTY, AASTINKY) has the number 0, which the engine takes for "-".
    [[nodiscard]] bool is_null_texture(std::string_view name) const;

    // The textures, flats, patches and palette that were needed so far and are absent or damaged, sorted. A cause may
    // follow a name, in brackets. A map's art lists its own, and the art that it came from lists those of all.
    [[nodiscard]] std::vector<std::string> missing() const;

    [[nodiscard]] const LoadOrder& files() const;
    [[nodiscard]] const TextureLookup& lookup() const;

private:
    class Store;
    explicit Art(std::unique_ptr<Store> store);

    std::unique_ptr<Store> store_;
};

constexpr double usual_texture_height = 128;

// In map units. Ports let a flat hang on a wall. A name that means no picture is `usual_texture_height` high.
double height_as_wall(const Art& art, std::string_view name);

}  // namespace cleave::detail::inline art
