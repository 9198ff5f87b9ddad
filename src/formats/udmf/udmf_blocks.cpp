#include "formats/udmf/udmf_blocks.hpp"

#include <fmt/core.h>

#include <limits>
#include <unordered_map>

#include "formats/udmf/udmf_keys.hpp"

namespace cleave::detail::inline formats {
namespace {

// clang-format off
enum class Field : std::uint8_t {
    other, flag, flag_when_false, arg, x, y, v1, v2, front, back, special, id, offset_x, offset_y, upper, lower, middle,
    sector, floor, ceiling, floor_flat, ceiling_flat, light, height, angle, type,
};
// clang-format on

struct Key {
    UdmfWord word;
    Field field = Field::other;
    std::uint32_t detail = 0;  // which flag or argument
};

// A hash table that is built at compile time.
class Keys {
public:
    constexpr Keys(std::initializer_list<std::pair<std::string_view, Field>> fields,
                   std::span<const FlagKey> flags = {}) {
        for (const auto& [key, field] : fields) {
            add({UdmfWord::of(key), field, field == Field::arg ? static_cast<std::uint32_t>(key.back() - '0') : 0});
        }
        for (const FlagKey& flag : flags) {
            add({UdmfWord::of(flag.key), flag.when_false ? Field::flag_when_false : Field::flag, flag.flag});
        }
    }

    [[nodiscard]] const Key& find(const UdmfWord& word) const {
        std::uint8_t slot = hash_slot(word);
        while (slots_[slot] != 0 && keys_[slots_[slot]].word != word) ++slot;
        return keys_[slots_[slot]];
    }

private:
    static constexpr std::uint8_t hash_slot(const UdmfWord& word) {
        return static_cast<std::uint8_t>(((word.head[0] + word.head[1]) * 0x9E37'79B9'7F4A'7C15U) >> 56);
    }
    constexpr void add(const Key& key) {
        std::uint8_t slot = hash_slot(key.word);
        while (slots_[slot] != 0) ++slot;
        slots_[slot] = ++count_;
        keys_[count_] = key;
    }

    std::array<std::uint8_t, 256> slots_{};
    std::array<Key, 40> keys_{};  // the first stands for every unknown key
    std::uint8_t count_ = 0;
};

using enum Field;
// clang-format off
constexpr Keys vertex_keys({{"x", x}, {"y", y}});
constexpr Keys line_keys({{"v1", v1}, {"v2", v2}, {"sidefront", front}, {"sideback", back}, {"special", special},
    {"id", id}, {"arg0", arg}, {"arg1", arg}, {"arg2", arg}, {"arg3", arg}, {"arg4", arg}}, line_flag_keys);
constexpr Keys side_keys({{"offsetx", offset_x}, {"offsety", offset_y}, {"texturetop", upper},
    {"texturebottom", lower}, {"texturemiddle", middle}, {"sector", sector}});
constexpr Keys sector_keys({{"heightfloor", floor}, {"heightceiling", ceiling}, {"texturefloor", floor_flat},
    {"textureceiling", ceiling_flat}, {"lightlevel", light}, {"special", special}, {"id", id}});
constexpr Keys thing_keys({{"x", x}, {"y", y}, {"height", height}, {"angle", angle}, {"type", type}, {"id", id},
    {"special", special}, {"arg0", arg}, {"arg1", arg}, {"arg2", arg}, {"arg3", arg}, {"arg4", arg}}, thing_flag_keys);
// clang-format on

constexpr UdmfWord vertex_word = UdmfWord::of("vertex"), line_word = UdmfWord::of("linedef"),
                   side_word = UdmfWord::of("sidedef"), sector_word = UdmfWord::of("sector"),
                   thing_word = UdmfWord::of("thing"), namespace_word = UdmfWord::of("namespace");

class BlockReader {
public:
    BlockReader(std::string_view text, SideDetail detail, UdmfChunk& chunk)
        : scanner_(chunk.start, text.data() + text.size()), detail_(detail), chunk_(chunk), level_(chunk.items) {}

    void read_to(const char* limit) {
        while (scanner_.position() < limit && scanner_.next() != '\0') {
            if (!scanner_.take(';')) statement();
        }
        chunk_.end = scanner_.position();
    }

private:
    void statement() {
        const UdmfWord word = scanner_.word();
        block_start_ = word.text.data();
        if (!scanner_.take('{')) {
            global(word);
        } else if (word == side_word) {
            detail_ == SideDetail::all ? read_side() : read_side_sector();
        } else if (word == line_word) {
            read_line();
        } else if (word == vertex_word) {
            read_vertex();
        } else if (word == sector_word) {
            read_sector();
        } else if (word == thing_word) {
            read_thing();
        } else {
            PropertyList unused;
            read_fields(BlockKind::other, vertex_keys, unused, 0, [](const Key&) { return false; });
            keep_statement();
        }
        chunk_.open_block = BlockKind::other;
    }

    void global(const UdmfWord& word) {
        if (!scanner_.take('=')) scanner_.expected(fmt::format("'=' or '{{' after {}", word.text.substr(0, 40)));
        const std::string_view spelling = scanner_.value();
        scanner_.take_semicolon();
        if (word == namespace_word) {
            level_.udmf_namespace = parse_udmf_string(spelling).value_or(std::string(spelling));
        } else {
            keep_statement();
        }
    }

    void keep_statement() {
        std::string& extras = level_.udmf_extras;
        if (!extras.append(block_start_, scanner_.position()).ends_with('\n')) extras += '\n';
    }

    // `store` takes the value of a key and returns true, or leaves it to become a property.
    template <class Store>
    void read_fields(BlockKind kind, const Keys& keys, PropertyList& properties, std::uint32_t item, Store store) {
        chunk_.open_block = kind;
        given_ = 0;
        while (!scanner_.take('}')) {
            if (scanner_.at_end()) throw UdmfSyntaxError{block_start_, "the block is never closed"};
            const UdmfWord word = scanner_.word();
            scanner_.take_equals();
            const Key& key = keys.find(word);
            key_ = &key;
            given_ |= 1U << number(key.field);
            if (!store(key)) properties.add(item, {word.text, scanner_.value()});
            scanner_.take_semicolon();
        }
    }

    void require(Field field, const char* key) const {
        if ((given_ & (1U << number(field))) == 0)
            throw UdmfSyntaxError{block_start_, fmt::format("{} is missing", key)};
    }

    [[noreturn]] void refuse(std::string_view spelling, const char* wanted) const {
        throw UdmfSyntaxError{scanner_.position(),
                              fmt::format("{} is {}, but must be {}", key_->word.text, spelling.substr(0, 40), wanted)};
    }

    [[gnu::noinline]] double number_in(double least, double most, const char* range) {
        const char* start = scanner_.position();
        double value = 0;
        if (!scanner_.take_plain_number(value)) {
            const std::string_view spelling = scanner_.value();
            const std::optional<double> parsed = parse_udmf_number(spelling);
            if (!parsed) refuse(spelling, "a number");
            value = *parsed;
            start = spelling.data();
        }
        if (value < least || value > most) refuse({start, scanner_.position()}, range);
        return value;
    }

    double real() {
        using Limits = std::numeric_limits<std::int32_t>;
        return number_in(Limits::min(), Limits::max(), "within 32 bits");
    }
    [[gnu::always_inline]] std::int32_t integer() {
        std::int32_t value = 0;
        return scanner_.take_short_integer(value) ? value : static_cast<std::int32_t>(real());
    }
    Fixed coordinate() { return to_fixed(number_in(-32768, 32767, "from -32768 to 32767")); }

    void set_side(std::optional<SideId>& side) {
        const std::int32_t value = integer();
        side = static_cast<SideId>(value);
        if (value == -1) side.reset();
    }

    bool boolean() {
        if (scanner_.take_exactly("true")) return true;
        const std::string_view spelling = scanner_.value();
        const std::optional<bool> value = parse_udmf_bool(spelling);
        if (!value) refuse(spelling, "true or false");
        return *value;
    }

    void set_flag(std::uint32_t& flags, const Key& key) {
        flags = boolean() == (key.field == flag) ? flags | key.detail : flags & ~key.detail;
    }

    TextureId texture() {
        if (scanner_.take_exactly("\"-\"")) return TextureId::none;
        const std::string_view spelling = scanner_.value();
        const auto [known, is_new] = textures_.try_emplace(spelling);
        if (is_new) {
            const std::optional<std::string> name = parse_udmf_string(spelling);
            if (!name) refuse(spelling, "a name in quotes");
            known->second = level_.textures.add(upper_case(*name));
        }
        return known->second;
    }

    void read_vertex() {
        Vertex vertex;
        read_fields(BlockKind::vertex, vertex_keys, level_.vertex_properties.list, level_.vertices.size(),
                    [&](const Key& key) {
                        if (key.field != other) (key.field == x ? vertex.x : vertex.y) = coordinate();
                        return key.field != other;
                    });
        require(x, "x");
        require(y, "y");
        level_.vertices.add(vertex);
    }

    void read_line() {
        Line line;
        read_fields(BlockKind::linedef, line_keys, level_.line_properties.list, level_.lines.size(),
                    [&](const Key& key) {
                        switch (key.field) {
                            case v1:
                                line.from = static_cast<VertexId>(integer());
                                break;
                            case v2:
                                line.to = static_cast<VertexId>(integer());
                                break;
                            case front:
                                set_side(line.front);
                                break;
                            case back:
                                set_side(line.back);
                                break;
                            case special:
                                line.special = integer();
                                break;
                            case id:
                                line.tag = integer();
                                break;
                            case arg:
                                line.args[key.detail] = integer();
                                break;
                            case flag:
                                set_flag(line.flags, key);
                                break;
                            default:
                                return false;
                        }
                        return true;
                    });
        require(v1, "v1");
        require(v2, "v2");
        if (line.tag == -1) line.tag = 0;
        level_.lines.add(line);
    }

    void read_side() {
        Side side{.sector = SectorId{~0U}};
        read_fields(BlockKind::sidedef, side_keys, level_.side_properties.list, level_.sides.size(),
                    [&](const Key& key) {
                        switch (key.field) {
                            case offset_x:
                                side.offset_x = integer();
                                break;
                            case offset_y:
                                side.offset_y = integer();
                                break;
                            case upper:
                                side.upper = texture();
                                break;
                            case lower:
                                side.lower = texture();
                                break;
                            case middle:
                                side.middle = texture();
                                break;
                            case sector:
                                side.sector = static_cast<SectorId>(integer());
                                break;
                            default:
                                return false;
                        }
                        return true;
                    });
        level_.sides.add(side);
    }

    // It refuses what read_side does.
    void read_side_sector() {
        SectorId named{~0U};
        read_fields(BlockKind::sidedef, side_keys, level_.side_properties.list, level_.sides.size(),
                    [&](const Key& key) {
                        if (key.field == sector || key.field == offset_x || key.field == offset_y) {
                            const auto value = static_cast<SectorId>(integer());
                            named = key.field == sector ? value : named;
                        } else if (const std::string_view value = scanner_.value();
                                   key.field != other && value.front() != '"') {
                            refuse(value, "a name in quotes");
                        }
                        return true;
                    });
        level_.sides.rows.emplace_back().sector = named;
    }

    void read_sector() {
        Sector item{.light = 160};
        read_fields(BlockKind::sector, sector_keys, level_.sector_properties.list, level_.sectors.size(),
                    [&](const Key& key) {
                        switch (key.field) {
                            case floor:
                                item.floor = real();
                                break;
                            case ceiling:
                                item.ceiling = real();
                                break;
                            case floor_flat:
                                item.floor_flat = texture();
                                break;
                            case ceiling_flat:
                                item.ceiling_flat = texture();
                                break;
                            case light:
                                item.light = integer();
                                break;
                            case special:
                                item.special = integer();
                                break;
                            case id:
                                item.tag = integer();
                                break;
                            default:
                                return false;
                        }
                        return true;
                    });
        level_.sectors.add(item);
    }

    void read_thing() {
        Thing thing{.flags = class_flags | mask(ThingFlag::not_single, ThingFlag::not_coop, ThingFlag::not_deathmatch)};
        read_fields(BlockKind::thing, thing_keys, level_.thing_properties.list, level_.things.size(),
                    [&](const Key& key) {
                        switch (key.field) {
                            case x:
                                thing.at.x = coordinate();
                                break;
                            case y:
                                thing.at.y = coordinate();
                                break;
                            case height:
                                thing.height = real();
                                break;
                            case angle:
                                thing.angle = integer();
                                break;
                            case type:
                                thing.type = integer();
                                break;
                            case id:
                                thing.id = integer();
                                break;
                            case special:
                                thing.special = integer();
                                break;
                            case arg:
                                thing.args[key.detail] = integer();
                                break;
                            case flag:
                            case flag_when_false:
                                set_flag(thing.flags, key);
                                break;
                            default:
                                return false;
                        }
                        return true;
                    });
        require(x, "x");
        require(y, "y");
        level_.things.add(thing);
    }

    UdmfScanner scanner_;
    SideDetail detail_;
    UdmfChunk& chunk_;
    Level& level_;
    std::unordered_map<std::string_view, TextureId> textures_;  // by spelling
    const char* block_start_ = nullptr;
    const Key* key_ = nullptr;
    std::uint32_t given_ = 0;  // the Fields that the block has had, a bit each
};

}  // namespace

UdmfChunk read_blocks(std::string_view text, const char* start, const char* limit, SideDetail detail) {
    UdmfChunk chunk{.start = start};
    try {
        BlockReader(text, detail, chunk).read_to(limit);
    } catch (const UdmfSyntaxError& error) {
        chunk.error = error;
    }
    return chunk;
}

}  // namespace cleave::detail::inline formats
