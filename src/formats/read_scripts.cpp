#include "formats/read_scripts.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cleave::detail::inline formats {
namespace {

bool is_enhanced(std::string_view magic) {
    return magic == "ACSE" || magic == "ACSe";
}

void read_names(Bytes chunk, Scripts& scripts) {
    constexpr std::size_t longest_name = 256;
    ByteReader reader(chunk, {});
    const auto starts = reader.read_records<std::uint32_t>(reader.read<std::uint32_t>());
    for (std::size_t at = 0; at < starts.size(); ++at) {
        const std::string_view rest =
            as_text(chunk).substr(std::min<std::size_t>(starts[at], chunk.size()), longest_name);
        scripts.names.insert(upper_case(rest.substr(0, rest.find('\0'))));
    }
}

Scripts read_chunks(Bytes chunks, std::size_t script_size) {
    Scripts scripts;
    for (ByteReader reader(chunks, {}); reader.remaining() >= 8;) {
        const std::string_view name = as_text(reader.take(4));
        const Bytes chunk = reader.take(reader.read<std::uint32_t>());
        if (name == "LOAD") scripts.imports |= as_text(chunk).find_first_not_of('\0') != std::string_view::npos;
        if (name == "SNAM") read_names(chunk, scripts);
        for (std::size_t at = 0; name == "SPTR" && at + script_size <= chunk.size(); at += script_size)
            scripts.numbers.insert(Records<std::int16_t>(chunk.subspan(at))[0]);
    }
    return scripts;
}

std::optional<Scripts> read_directory(Bytes lump) {
    ByteReader reader(lump, {});
    const std::string_view magic = as_text(reader.take(4));
    const auto directory = reader.read<std::uint32_t>();
    if (directory > lump.size()) return std::nullopt;
    if (is_enhanced(magic)) return read_chunks(lump.subspan(directory), 12);
    if (magic != std::string_view("ACS\0", 4)) return std::nullopt;

    // An enhanced lump may have an ACS0 header, with its real magic just before the old directory.
    if (directory >= 16 && is_enhanced(as_text(lump.subspan(directory - 4, 4)))) {
        reader.seek(directory - 8);
        const auto first = reader.read<std::uint32_t>();
        if (first > directory - 8) return std::nullopt;
        return read_chunks(lump.subspan(first, directory - 8 - first), 8);
    }
    reader.seek(directory);
    const auto entries = reader.read_records<std::array<std::int32_t, 3>>(reader.read<std::uint32_t>());
    Scripts scripts;
    // The thousands are the script's type.
    for (std::size_t at = 0; at < entries.size(); ++at) scripts.numbers.insert(entries[at][0] % 1000);
    return scripts;
}

}  // namespace

std::optional<Scripts> read_scripts(Bytes behavior) {
    try {
        return behavior.empty() ? Scripts{} : read_directory(behavior);
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool has_scripts(const MapLumps& map) {
    const std::optional<Scripts> acs = read_scripts(map.bytes("BEHAVIOR"));
    if (!acs || !acs->numbers.empty() || acs->imports || map.size("DIALOGUE") > 0) return true;
    // Beside a BEHAVIOR, SCRIPTS is only its source.
    if (map.size("SCRIPTS") > 0 && map.find("BEHAVIOR") == nullptr) return true;
    // Legacy and Eternity read text from the marker, but some editors keep other data there.
    const std::string header = map.marker != nullptr ? upper_case(as_text(map.marker->bytes())) : "";
    return std::ranges::any_of(std::array{"[SCRIPTS]", "EXTRADATA", "GRAVITY", "LEVELACTION", "BOSS-SPECIALS"},
                               [&](const char* word) { return header.find(word) != std::string::npos; });
}

}  // namespace cleave::detail::inline formats
