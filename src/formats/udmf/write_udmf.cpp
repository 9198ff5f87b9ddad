#include "formats/udmf/write_udmf.hpp"

#include <fmt/core.h>

#include <charconv>
#include <iterator>

#include "formats/udmf/udmf_keys.hpp"
#include "formats/udmf/udmf_namespace.hpp"

namespace cleave::detail::inline formats {
namespace {

class TextWriter {
public:
    explicit TextWriter(const Level& level)
        : level_(level),
          namespace_(level.udmf_namespace.empty() ? choose_namespace(level) : level.udmf_namespace),
          has_classes_(find_namespace(namespace_, level.game).has_classes()) {}

    std::string write() && {
        field("namespace", quote_udmf_string(namespace_));
        text_ += level_.udmf_extras;
        blocks("thing", level_.things, level_.thing_properties);
        blocks("vertex", level_.vertices, level_.vertex_properties);
        blocks("linedef", level_.lines, level_.line_properties);
        blocks("sidedef", level_.sides, level_.side_properties);
        blocks("sector", level_.sectors, level_.sector_properties);
        return std::move(text_);
    }

private:
    template <class Id, class Item>
    void blocks(const char* kind, const Table<Id, Item>& table, const Properties<Id>& properties) {
        for (const Id id : table.ids()) {
            fmt::format_to(std::back_inserter(text_), "\n{} // {}\n{{\n", kind, number(id));
            if constexpr (std::is_same_v<Item, Line>) {
                fields(table[id], id);
            } else {
                fields(table[id]);
            }
            for (const Property& property : properties.list.all(number(id))) field(property.key, property.raw_value);
            text_ += "}\n";
        }
    }

    void field(std::string_view key, std::string_view spelling) {
        text_.append(key).append(" = ").append(spelling).append(";\n");
    }
    void integer(std::string_view key, std::int64_t value) { field(key, std::to_string(value)); }
    void unless_zero(std::string_view key, std::int64_t value) {
        if (value != 0) integer(key, value);
    }

    // UDMF allows no exponent without a point, so there is none.
    void real(std::string_view key, double value, bool with_point) {
        std::array<char, 400> digits;
        std::string spelling(
            digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed).ptr);
        if (with_point && spelling.find('.') == std::string::npos) spelling += ".0";
        field(key, spelling);
    }

    // The fewest decimals that read back as the same 16.16 number.
    void coordinate(std::string_view key, Fixed value) {
        for (double scale = 1;; scale *= 10) {
            const double rounded = std::round(to_units(value) * scale) / scale;
            if (std::llrint(rounded * fixed_one) == value) return real(key, rounded, true);
        }
    }

    void texture(std::string_view key, TextureId id) { field(key, quote_udmf_string(level_.textures[id])); }

    void action(std::int32_t special, const SpecialArgs& args) {
        constexpr std::array<std::string_view, 5> keys = {"arg0", "arg1", "arg2", "arg3", "arg4"};
        unless_zero("special", special);
        for (std::size_t at = 0; at < args.size(); ++at) unless_zero(keys[at], args[at]);
    }

    void flags(std::uint32_t set, std::span<const FlagKey> keys) {
        for (const FlagKey& key : keys) {
            if (((set & key.flag) == 0) == key.when_false) field(key.key, "true");
        }
    }

    void fields(const Vertex& vertex) {
        coordinate("x", vertex.x);
        coordinate("y", vertex.y);
    }

    void fields(const Line& line, LineId id) {
        const auto is_absent = [&](std::string_view key) { return level_.line_properties.real(id, key).has_value(); };
        if (!is_absent(absent_id_key)) unless_zero("id", line.tag);
        integer("v1", number(line.from));
        integer("v2", number(line.to));
        integer("sidefront", line.front ? std::int64_t{number(*line.front)} : -1);
        if (line.back) integer("sideback", number(*line.back));
        SpecialArgs args = line.args;
        if (level_.specials == SpecialStyle::doom && args[0] == 0 && !is_absent(absent_tag_key)) args[0] = line.tag;
        action(line.special, args);
        flags(line.flags, line_flag_keys);
    }

    void fields(const Side& side) {
        integer("sector", side.sector ? std::int64_t{number(*side.sector)} : -1);
        unless_zero("offsetx", side.offset_x);
        unless_zero("offsety", side.offset_y);
        if (side.upper != TextureId::none) texture("texturetop", side.upper);
        if (side.lower != TextureId::none) texture("texturebottom", side.lower);
        if (side.middle != TextureId::none) texture("texturemiddle", side.middle);
    }

    void fields(const Sector& sector) {
        real("heightfloor", sector.floor, false);
        real("heightceiling", sector.ceiling, false);
        texture("texturefloor", sector.floor_flat);
        texture("textureceiling", sector.ceiling_flat);
        integer("lightlevel", sector.light);
        unless_zero("special", sector.special);
        unless_zero("id", sector.tag);
    }

    void fields(const Thing& thing) {
        unless_zero("id", thing.id);
        fields(thing.at);
        if (thing.height != 0) real("height", thing.height, true);
        unless_zero("angle", thing.angle);
        integer("type", thing.type);
        action(thing.special, thing.args);
        flags(thing.flags | (has_classes_ ? 0 : class_flags), thing_flag_keys);
    }

    const Level& level_;
    std::string namespace_;
    bool has_classes_;
    std::string text_;
};

}  // namespace

std::string write_udmf(const Level& level) {
    return TextWriter(level).write();
}

}  // namespace cleave::detail::inline formats
