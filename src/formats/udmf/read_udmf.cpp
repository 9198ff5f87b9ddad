// Speculative parallel parsing: the text is cut at closing braces, and each chunk is read from the file on its own. If
// one of those braces turns out to be inside a string or a comment, the text is parsed again as a whole.
#include "formats/udmf/read_udmf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "base/text.hpp"
#include "formats/udmf/udmf_blocks.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "formats/udmf/udmf_namespace.hpp"
#include "level/guess_game.hpp"

namespace cleave::detail::inline formats {
namespace {

std::size_t line_number(std::string_view text, const char* at) {
    const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    return 1 + static_cast<std::size_t>(std::count(text.data(), at, line_end));
}

std::string describe_error(std::string_view text, const UdmfChunk& whole, const UdmfSyntaxError& error) {
    constexpr std::array<const char*, 6> nouns = {"", "vertex", "linedef", "sidedef", "sector", "thing"};
    const Level& items = whole.items;
    const std::uint32_t item = std::array{0U,
                                          items.vertices.size(),
                                          items.lines.size(),
                                          items.sides.size(),
                                          items.sectors.size(),
                                          items.things.size()}[number(whole.open_block)];
    const std::string block =
        whole.open_block == BlockKind::other ? "" : fmt::format(", in {} {}", nouns[number(whole.open_block)], item);
    return fmt::format("line {}{}: {}", line_number(text, error.at), block, error.problem);
}

// The blocks from the first closing brace of one stretch of the text to the first of the next. Nothing if they have a
// fault, or do not end there.
std::optional<UdmfChunk> parse_stretch(const LazyBytes& whole, std::size_t start, std::size_t size, SideDetail detail) {
    constexpr std::size_t longest_block = 8 << 10;
    const SharedBytes window = whole.slice(start, size + longest_block).transient();
    const std::string_view text = as_text(window.bytes);
    const std::size_t first = start == 0 ? 0 : text.find('}') + 1;
    const std::size_t end = size >= text.size() ? text.size() : text.find('}', size) + 1;
    // A comment would seem to end with the window.
    if (end == 0 || (end == text.size() && start + end < whole.size())) return std::nullopt;
    UdmfChunk chunk = read_blocks(text, text.data() + first, text.data() + end, detail);
    if (chunk.error || chunk.end != text.data() + end) return std::nullopt;
    return chunk;
}

std::vector<UdmfChunk> parse_chunks(const LazyBytes& text, const Origin& origin, SideDetail detail, ThreadPool& pool) {
    constexpr std::size_t most_chunks = 128, least_size = 64 << 10;
    const std::size_t size = std::max(least_size, text.size() / most_chunks);
    std::vector<UdmfChunk> chunks(text.size() / size);
    std::atomic<bool> is_cut_well = chunks.size() > 1;
    pool.for_each(chunks.size(), [&](std::size_t at) {
        if (!is_cut_well) return;
        std::optional<UdmfChunk> chunk =
            parse_stretch(text, at * size, at + 1 < chunks.size() ? size : text.size() - at * size, detail);
        if (chunk) chunks[at] = std::move(*chunk);
        if (!chunk) is_cut_well = false;
    });
    if (is_cut_well) return chunks;

    chunks.clear();
    const SharedBytes bytes = text.transient();
    const std::string_view all = as_text(bytes.bytes);
    const UdmfChunk& whole = chunks.emplace_back(read_blocks(all, all.data(), all.data() + all.size(), detail));
    if (whole.error) throw Error(origin, describe_error(all, whole, *whole.error));
    return chunks;
}

// Renumbers each chunk's textures as the level's, in the order of first use.
void join_textures(Level& level, std::vector<UdmfChunk>& chunks) {
    std::unordered_map<std::string_view, TextureId> ids = {{"", TextureId::none}, {"-", TextureId::none}};
    for (UdmfChunk& chunk : chunks) {
        Table<TextureId, TextureId> joined;
        for (const std::string& name : chunk.items.textures) {
            const auto [known, is_new] = ids.try_emplace(name);
            if (is_new) known->second = level.textures.add(name);
            joined.add(known->second);
        }
        for (Side& side : chunk.items.sides.rows) {
            for (TextureId* texture : {&side.upper, &side.lower, &side.middle}) *texture = joined[*texture];
        }
        for (Sector& sector : chunk.items.sectors.rows) {
            for (TextureId* flat : {&sector.floor_flat, &sector.ceiling_flat}) *flat = joined[*flat];
        }
    }
}

template <class Id, class Item>
void join(Level& level, std::vector<UdmfChunk>& chunks, Table<Id, Item> Level::*table,
          Properties<Id> Level::*properties) {
    std::vector<Item>& rows = (level.*table).rows;
    std::size_t count = 0;
    for (const UdmfChunk& chunk : chunks) count += (chunk.items.*table).size();
    rows.reserve(count);
    for (UdmfChunk& chunk : chunks) {
        (level.*properties).list.append((chunk.items.*properties).list, (level.*table).size());
        const Table<Id, Item> part = std::move(chunk.items.*table);
        rows.insert(rows.end(), part.begin(), part.end());
    }
}

// Doom-style namespaces give a line's tag twice. Where one of the two is left out, the other serves for both, and a
// property says which was 0.
void resolve_tags(Level& level) {
    std::vector<std::pair<LineId, std::string_view>> absent;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        if (line.tag == 0 && line.args[0] != 0) absent.emplace_back(id, absent_id_key);
        if (line.tag != 0 && line.args[0] == 0 && line.special != 0) absent.emplace_back(id, absent_tag_key);
        if (line.tag == 0) line.tag = line.args[0];
        if (line.args[0] == line.tag) line.args[0] = 0;
    }
    if (absent.empty()) return;
    PropertyList properties;
    auto next = absent.begin();
    for (const LineId id : level.lines.ids()) {
        for (const Property& property : level.line_properties.list.all(number(id)))
            properties.add(number(id), property);
        if (next != absent.end() && next->first == id) properties.add(number(id), {next++->second, "0"});
    }
    level.line_properties.list = std::move(properties);
}

}  // namespace

Level read_udmf(LazyBytes text, const Origin& origin, std::optional<Game> game, SideDetail detail, ThreadPool& pool) {
    const Origin lump = origin.in_lump("TEXTMAP");
    const std::string head(as_text(text.slice(0, 4).transient().bytes));
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) throw Error(lump, "is UTF-16; save it as UTF-8");
    text = text.slice(head.size() - without_utf8_bom(head).size(), text.size());
    if (text.size() == 0) throw Error(lump, "is empty");
    std::vector<UdmfChunk> chunks = parse_chunks(text, lump, detail, pool);

    Level level{.origin = origin, .format = MapFormat::udmf};
    for (const UdmfChunk& chunk : chunks) {
        if (!chunk.items.udmf_namespace.empty()) level.udmf_namespace = chunk.items.udmf_namespace;
        level.udmf_extras += chunk.items.udmf_extras;
    }
    join_textures(level, chunks);
    pool.for_each(2, [&](std::size_t half) {
        if (half == 0) {
            join(level, chunks, &Level::lines, &Level::line_properties);
            join(level, chunks, &Level::things, &Level::thing_properties);
        } else {
            join(level, chunks, &Level::sides, &Level::side_properties);
            join(level, chunks, &Level::sectors, &Level::sector_properties);
            join(level, chunks, &Level::vertices, &Level::vertex_properties);
        }
    });
    level.game = game ? *game : guess_game(level);
    const UdmfNamespace space = find_namespace(level.udmf_namespace, level.game);
    level.specials = space.specials;
    if (level.specials == SpecialStyle::doom) resolve_tags(level);
    if (!space.has_classes()) {
        for (Thing& thing : level.things.rows) thing.flags &= ~class_flags;
    }
    return level;
}

}  // namespace cleave::detail::inline formats
