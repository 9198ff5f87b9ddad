#include "game/dehacked/patched_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "archive/text_lump.hpp"
#include "game/dehacked/patch_lines.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {
namespace {

constexpr double patch_unit = 65536;  // sizes are in 16.16 fixed point
constexpr std::size_t sprite_name_length = 4;
// In the order of ThingFrames.
constexpr auto thing_frame_keys =
    std::to_array<std::string_view>({"FIRST MOVING FRAME", "INJURY FRAME", "CLOSE ATTACK FRAME", "FAR ATTACK FRAME",
                                     "RESPAWN FRAME", "DEATH FRAME", "EXPLODING FRAME"});

std::uint32_t bit_of_mnemonic(std::string_view word) {
    using namespace thing_bits;
    constexpr auto mnemonics = std::to_array<std::pair<std::string_view, std::uint32_t>>({
        {"SPECIAL", pickup},
        {"SOLID", solid},
        {"SHOOTABLE", shootable},
        {"NOSECTOR", unseen},
        {"NOBLOCKMAP", no_blockmap},
        {"NOCLIP", no_clip},
        {"SPAWNCEILING", hanging},
        {"DROPOFF", drop_off},
        {"FLOAT", floats},
        {"SHADOW", shadow},
        {"COUNTKILL", counts_as_kill},
        {"FRIEND", friendly},
        {"UNUSED4", translucent},
        {"NOGRAVITY", no_gravity},
        {"TELEPORT", teleports},
        {"MISSILE", missile},
        {"BOUNCES", bounces},
    });
    // ZDoom has TRANSLUC25 and the like beside Boom's TRANSLUCENT.
    if (word.starts_with("TRANSLUC")) return translucent;
    for (const auto& [mnemonic, bit] : mnemonics) {
        if (mnemonic == word) return bit;
    }
    return 0;
}

std::uint32_t bit_of_mbf21_mnemonic(std::string_view word) {
    constexpr auto bosses = std::to_array<std::string_view>(
        {"MAP07BOSS1", "MAP07BOSS2", "E1M8BOSS", "E2M8BOSS", "E3M8BOSS", "E4M6BOSS", "E4M8BOSS"});
    const auto boss = std::ranges::find(bosses, word);
    if (boss != bosses.end()) return mbf21_bits::first_boss << (boss - bosses.begin());
    return word == "LOGRAV" ? mbf21_bits::low_gravity : 0;
}

// Numbers and mnemonics may be mixed.
std::uint32_t bits_of_patch_value(std::string_view value, std::uint32_t (*bit_of)(std::string_view)) {
    const std::string words = upper_case(value.substr(0, value.find('#')));
    std::uint32_t bits = 0;
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find_first_of(",+| \t", start), words.size());
        const std::string_view word = std::string_view{words}.substr(start, end - start);
        bits |= static_cast<std::uint32_t>(patch_number(word).value_or(0)) | bit_of(word);
        start = end + 1;
    }
    return bits;
}

PatchedThing::Style style_of_patch_value(std::string_view value) {
    using Style = PatchedThing::Style;
    const std::string word = upper_case(value);
    if (word.ends_with("NONE")) return Style::hidden;
    if (word.ends_with("FUZZY")) return Style::fuzzy;
    const bool is_clear = word.ends_with("TRANSLUCENT") || word.ends_with("SOULTRANS") || word.ends_with("ADD");
    return is_clear ? Style::translucent : Style::normal;
}

void set_thing_number(PatchedThing& thing, std::string_view key, std::int32_t value) {
    const auto units = static_cast<std::int32_t>(std::lround(std::max(value, 0) / patch_unit));
    if (key == "ID #") thing.number = value;
    if (key == "INITIAL FRAME") thing.first_frame = value;
    if (key == "FIRST MOVING FRAME") thing.moves = value != 0;
    if (const auto field = std::ranges::find(thing_frame_keys, key); field != thing_frame_keys.end())
        thing.frames[static_cast<std::size_t>(field - thing_frame_keys.begin())] = value;
    if (key == "DROPPED ITEM") thing.dropped_item = value;
    if (key == "PICKUP ITEM TYPE") thing.has_pickup_item = value >= 0;
    if (key == "SPEED") thing.speed = value;
    if (key == "WIDTH") thing.radius = units;
    if (key == "PHYSICAL HEIGHT") thing.has_physical_height = true;
    if (key == (thing.has_physical_height ? "PHYSICAL HEIGHT" : "HEIGHT")) thing.height = units;
    if (key == "TRANSLUCENCY" && value < patch_unit) thing.style = PatchedThing::Style::translucent;
}

void patch_thing(PatchedTables& tables, const PatchLine& line) {
    if (line.index < 1 || (tables.things.size() >= max_patched_things && !tables.things.contains(line.index))) return;
    PatchedThing& thing = tables.things.try_emplace(line.index, unpatched_thing(line.index)).first->second;
    if (line.kind == PatchLine::Kind::thing_heading) {
        if (!line.value.empty()) thing.heading = line.value.substr(0, max_thing_name_size);
    } else if (line.value.empty()) {
        return;
    } else if (line.key == "BITS") {
        thing.bits = bits_of_patch_value(line.value, bit_of_mnemonic);
    } else if (line.key == "MBF21 BITS") {
        thing.mbf21_bits = bits_of_patch_value(line.value, bit_of_mbf21_mnemonic);
    } else if (line.key == "TAG") {
        // One that starts so is a key of LANGUAGE, and the heading names the thing better.
        if (!line.value.starts_with('$')) thing.tag = line.value.substr(0, max_thing_name_size);
    } else if (line.key == "RENDER STYLE") {
        thing.style = style_of_patch_value(line.value);
    } else if (line.key == "SCALE") {
        const double scale = Token{std::string(line.value)}.number().value_or(1);
        thing.scale = static_cast<float>(std::clamp(scale, 1 / patch_unit, 256.0));
    } else if (const std::optional<std::int32_t> value = patch_number(line.value)) {
        set_thing_number(thing, line.key, *value);
    }
}

FrameAction& patched_action(PatchedTables& tables, std::int32_t frame) {
    return tables.actions.try_emplace(frame, FrameAction{std::string(stock_pointer(frame))}).first->second;
}

// `Codep Frame = 12` copies a stock frame's pointer, and BEX's `Frame 34 = Name` names one.
void patch_pointer(PatchedTables& tables, const PatchLine& line) {
    constexpr std::string_view word = "FRAME";
    if (line.key == "CODEP FRAME")
        patched_action(tables, line.index).pointer = stock_pointer(patch_number(line.value).value_or(0));
    if (!line.key.starts_with(word)) return;
    const std::string name = upper_case(line.value.substr(0, line.value.find_first_of(" \t#")));
    if (const std::optional<std::int32_t> frame = patch_number(without_blanks(line.key.substr(word.size()))))
        patched_action(tables, *frame).pointer = name.substr(name.starts_with("A_") ? 2 : 0, max_thing_name_size);
}

void patch_frame(PatchedTables& tables, const PatchLine& line) {
    const std::optional<std::int32_t> value = patch_number(line.value);
    if (!value) return;
    const auto frame = [&]() -> PatchFrame& {
        return tables.frames.try_emplace(line.index, stock_frame(line.index)).first->second;
    };
    if (line.key == "SPRITE NUMBER") frame().sprite = *value;
    if (line.key == "SPRITE SUBNUMBER") frame().subnumber = *value;
    if (line.key == "DURATION") frame().tics = *value;
    if (line.key == "NEXT FRAME") frame().next = *value;
    if (line.key == "UNKNOWN 1") patched_action(tables, line.index).misc1 = *value;
    if (line.key == "ARGS1") patched_action(tables, line.index).arg1 = *value;
}

// The key is always a stock name, so two sprites may swap theirs. DSDHacked lets it be an index.
void rename_sprite(PatchedTables& tables, const PatchLine& line) {
    const bool is_text = line.kind == PatchLine::Kind::text;
    std::optional<std::int32_t> index = stock_sprite_index(line.key);
    if (!index && !is_text) index = patch_number(line.key);
    const std::string_view name = is_text ? line.value : line.value.substr(0, sprite_name_length);
    if (index && name.size() == sprite_name_length) tables.sprites[*index] = upper_case(name);
}

}  // namespace

PatchFrame PatchedTables::frame(std::int32_t index) const {
    const auto found = frames.find(index);
    return found != frames.end() ? found->second : stock_frame(index);
}

std::string PatchedTables::sprite_name(std::int32_t index) const {
    const auto found = sprites.find(index);
    return found != sprites.end() ? found->second : stock_sprite_name(index);
}

std::optional<PatchFrame> PatchedTables::first_shown_frame(std::int32_t index) const {
    constexpr std::int32_t last_letter = 28;  // three characters past Z
    // GZDoom goes on from a first frame that takes no time, but the other engines stay on it.
    std::optional<PatchFrame> stuck_on;
    // To enter frame 0 is to vanish.
    for (int step = 0; step <= max_unshown_frames && index != 0; ++step) {
        const PatchFrame now = frame(index);
        const std::string name = sprite_name(now.sprite);
        const bool is_drawn = !name.empty() && name != "TNT1" && now.subnumber % PatchFrame::bright >= 0 &&
                              now.subnumber % PatchFrame::bright <= last_letter;
        if (is_drawn && now.tics != 0) return now;
        if (is_drawn && step == 0) stuck_on = now;
        if (now.tics < 0 || now.next == index) break;
        index = now.next;
    }
    return stuck_on;
}

PatchedThing unpatched_thing(std::int32_t index) {
    const std::span<const PatchThing> stock = stock_things();
    if (index < 1 || index > std::ssize(stock)) return {};
    PatchedThing thing{stock[static_cast<std::size_t>(index) - 1]};
    thing.frames = stock_thing_frames(index);
    return thing;
}

PatchedTables read_patched_tables(const LoadOrder& files) {
    PatchedTables tables;
    visit_patch_lines(files, [&](const PatchLine& line) {
        using Kind = PatchLine::Kind;
        if (line.kind == Kind::thing_heading || line.kind == Kind::thing) patch_thing(tables, line);
        if (line.kind == Kind::frame) patch_frame(tables, line);
        if (line.kind == Kind::pointer || line.kind == Kind::code_pointer) patch_pointer(tables, line);
        if (line.kind == Kind::weapon && line.key.ends_with(" FRAME"))
            tables.weapon_frames.insert(patch_number(line.value).value_or(0));
        if (line.kind == Kind::sprite_name || line.kind == Kind::text) rename_sprite(tables, line);
    });
    return tables;
}

}  // namespace cleave::detail::inline game
