// Speculative parallel parsing: the text is cut at closing braces, and a chunk whose start turns out to be inside a
// string or a comment is parsed again.
#include "formats/udmf/read_udmf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "formats/udmf/udmf_blocks.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "formats/udmf/udmf_namespace.hpp"
#include "level/guess_game.hpp"

namespace cleave::detail::inline formats {
namespace {

// Positions that are probably between blocks, then the text's end. They do not depend on the number of threads.
std::vector<const char*> likely_boundaries(std::string_view text) {
    // A chunk that starts inside a string may run to the end of the text, so their number is bounded.
    constexpr std::size_t most_chunks = 32, least_size = std::size_t{128} << 10;
    const std::size_t size = std::max(least_size, text.size() / most_chunks);
    std::vector<const char*> cuts = {text.data()};
    for (std::size_t at = text.find('}', size); at != std::string_view::npos; at = text.find('}', at + size)) {
        cuts.push_back(text.data() + at + 1);
    }
    cuts.push_back(text.data() + text.size());
    return cuts;
}

std::size_t line_number(std::string_view text, const char* at) {
    const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    return 1 + static_cast<std::size_t>(std::count(text.data(), at, line_end));
}

// The last of the chunks has the fault.
std::string describe_error(std::string_view text, std::span<const UdmfChunk> chunks) {
    constexpr std::array<const char*, 6> nouns = {"", "vertex", "linedef", "sidedef", "sector", "thing"};
    const UdmfChunk& last = chunks.back();
    std::uint32_t item = 0;
    for (const UdmfChunk& chunk : chunks) {
        const Level& items = chunk.items;
        item += std::array{0U,
                           items.vertices.size(),
                           items.lines.size(),
                           items.sides.size(),
                           items.sectors.size(),
                           items.things.size()}[number(last.open_block)];
    }
    const std::string block =
        last.open_block == BlockKind::other ? "" : fmt::format(", in {} {}", nouns[number(last.open_block)], item);
    return fmt::format("line {}{}: {}", line_number(text, last.error->at), block, last.error->problem);
}

std::vector<UdmfChunk> parse_chunks(std::string_view text, const Origin& origin, ThreadPool& pool) {
    const std::vector<const char*> cuts = likely_boundaries(text);
    std::vector<UdmfChunk> chunks(cuts.size() - 1);
    pool.for_each(chunks.size(), [&](std::size_t at) { chunks[at] = read_blocks(text, cuts[at], cuts[at + 1]); });
    for (std::size_t at = 0; at < chunks.size(); ++at) {
        // A cut was between blocks only if the chunk before ended there. Else its brace was in a string or a comment.
        if (at > 0 && chunks[at - 1].end != cuts[at]) chunks[at] = read_blocks(text, chunks[at - 1].end, cuts[at + 1]);
        if (chunks[at].error) throw Error(origin, describe_error(text, std::span(chunks).first(at + 1)));
    }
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

Level read_udmf(std::string_view text, const Origin& origin, std::optional<Game> game, ThreadPool& pool) {
    const Origin lump = origin.in_lump("TEXTMAP");
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) throw Error(lump, "is UTF-16; save it as UTF-8");
    text = without_utf8_bom(text);
    if (text.empty()) throw Error(lump, "is empty");
    std::vector<UdmfChunk> chunks = parse_chunks(text, lump, pool);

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
