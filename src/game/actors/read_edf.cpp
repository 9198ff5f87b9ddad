// Eternity's EDF: its thingtype, thingdelta and frame blocks.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "game/actors/read_states.hpp"
#include "game/actors/readers.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {
namespace {

// A value is one string, or words with bars between them.
std::vector<std::string_view> read_edf_values(ScriptScanner& scanner) {
    if (scanner.peek().kind == ScriptToken::Kind::string)
        return split_list(scanner.take().text.substr(0, max_thing_name_size), '|');
    std::vector<std::string_view> values;
    do {
        const bool is_negative = scanner.take_if("-");
        const std::string_view value = scanner.peek().is_name() || scanner.peek().is("*") ? scanner.take().text : "";
        values.push_back(is_negative ? "" : value);
    } while (scanner.take_if("|"));
    return values;
}

// The next key of a block, after which comes its value. A block inside it is passed over.
ScriptToken take_edf_key(ScriptScanner& scanner) {
    const ScriptToken key = scanner.peek();
    scanner.skip();
    scanner.take_if("=");
    return key;
}

// A frame is a letter, or its place in the alphabet.
std::string_view edf_frame_letter(std::string_view value) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]";
    const std::optional<double> place = ScriptToken{.text = value}.number();
    if (!place) return value == "*" || value.empty() ? letters.substr(0, 1) : value.substr(0, 1);
    return *place >= 0 && *place < letters.size() ? letters.substr(static_cast<std::size_t>(*place), 1) : "";
}

StateLine read_edf_frame(ScriptScanner& scanner) {
    const auto is_true = [](std::string_view value) { return value.starts_with('t') || value.starts_with('T'); };
    StateLine line{.kind = StateLine::Kind::frames, .frames = "A", .is_endless = true};
    while (!scanner.take_block_end()) {
        const ScriptToken key = take_edf_key(scanner);
        if (key.is("SPRITE")) line.sprite = read_edf_values(scanner).front();
        if (key.is("SPRITEFRAME")) line.frames = edf_frame_letter(read_edf_values(scanner).front());
        if (key.is("FULLBRIGHT")) line.is_bright = is_true(read_edf_values(scanner).front());
        if (key.is("CMP")) {
            std::vector<std::string_view> fields = read_edf_values(scanner);
            fields.resize(3);
            line.sprite = fields[0];
            line.frames = edf_frame_letter(fields[1]);
            line.is_bright = is_true(fields[2]);
        }
    }
    return line;
}

std::uint32_t flags_of_basic_type(const std::string& type) {
    using namespace actor_flag;
    if (type.ends_with("MONSTER")) return monster;
    if (type == "FRIENDLYHELPER") return monster | friendly;
    if (type == "SHOOTABLEDECOR") return solid | shootable;
    if (type.starts_with("ITEM")) return special;
    return (type.starts_with("SOLID") ? solid : 0) | (type.ends_with("HANGINGDECOR") ? spawn_ceiling : 0);
}

void read_edf_flags(const ScriptToken& key, ScriptScanner& scanner, ActorDefaults& defaults) {
    const bool replaces_all = key.is("CFLAGS") || key.is("FLAGS") || key.is("BASICTYPE");
    if (!replaces_all && !key.is("ADDFLAGS") && !key.is("REMFLAGS")) return;
    if (replaces_all) defaults.change_flags(actor_flag::all, false);
    for (const std::string_view name : read_edf_values(scanner)) {
        defaults.change_flags(key.is("BASICTYPE") ? flags_of_basic_type(upper_case(name)) : actor_flag::named(name),
                              !key.is("REMFLAGS"));
    }
}

class EdfReader {
public:
    // Whether there is room for more.
    bool read(const ScriptToken& word, ScriptScanner& scanner) {
        if (classes_.size() + frames_.size() >= max_actor_classes) return false;
        if (word.is("THINGTYPE") || word.is("THINGDELTA")) {
            read_thing(scanner);
        } else if (word.is("FRAME")) {
            const std::string name = upper_case(scanner.take().text);
            if (scanner.take_if("{")) frames_[name] = read_edf_frame(scanner);
        }
        return true;
    }

    // A thing may name a frame that is defined after it.
    ActorClasses finish() && {
        for (const auto& [place, name] : spawn_frames_) {
            const auto frame = frames_.find(name);
            if (frame == frames_.end()) continue;
            classes_[place].labels.try_emplace("SPAWN", classes_[place].states.size());
            classes_[place].states.push_back(frame->second);
        }
        return std::move(classes_);
    }

private:
    // `Name : Parent, number, DEHACKED's number { ... }`. A delta has its name inside.
    void read_thing(ScriptScanner& scanner) {
        ActorClass& thing = classes_.emplace_back();
        if (scanner.peek().is_name()) thing.name = scanner.take().text.substr(0, max_thing_name_size);
        if (scanner.take_if(":"))
            thing.parent = scanner.take_if("MOBJ") ? "" : scanner.take().text.substr(0, max_thing_name_size);
        if (scanner.take_if(",")) thing.number = editor_number(scanner.take_number());
        while (!scanner.at_end() && !scanner.take_if("{")) scanner.take();
        while (!scanner.take_block_end()) read_thing_field(scanner, thing);
    }

    void read_thing_field(ScriptScanner& scanner, ActorClass& thing) {
        const ScriptToken key = take_edf_key(scanner);
        if (key.is("DOOMEDNUM")) thing.number = editor_number(scanner.take_number());
        if (key.is("INHERITS")) thing.parent = read_edf_values(scanner).front();
        if (key.is("NAME")) thing.name = thing.parent = thing.replaces = read_edf_values(scanner).front();
        if (key.is("RADIUS")) thing.defaults.radius = scanner.take_number();
        if (key.is("HEIGHT")) thing.defaults.height = scanner.take_number();
        if (key.is("SPEED")) thing.defaults.speed = scanner.take_number();
        if (key.is("XSCALE")) thing.defaults.scale_x = scanner.take_number();
        if (key.is("YSCALE")) thing.defaults.scale_y = scanner.take_number();
        if (key.is("SPAWNSTATE")) spawn_frames_[classes_.size() - 1] = upper_case(read_edf_values(scanner).front());
        if (key.is("STATES") && scanner.peek().kind == ScriptToken::Kind::string) {
            ScriptScanner states(scanner.take().text, ScriptLanguage::decorate);
            read_states(states, thing);
        }
        read_edf_flags(key, scanner, thing.defaults);
    }

    ActorClasses classes_;
    std::map<std::string, StateLine> frames_;
    std::map<std::size_t, std::string> spawn_frames_;  // by the thing's place
};

}  // namespace

void read_edf_blocks(ScriptFiles& scripts, const std::function<bool(const ScriptToken&, ScriptScanner&)>& visit) {
    const auto read = [&](ScriptScanner& scanner) {
        while (!scanner.at_end()) {
            const ScriptToken word = scanner.peek();
            scanner.skip();
            if (word.is("INCLUDE") || word.is("LUMPINCLUDE") || word.is("INCLUDEIFENABLED")) {
                if (scanner.take_if("(")) scripts.include(scanner.take().text);
            } else if (!visit(word, scanner)) {
                return;
            }
        }
    };
    for (const LumpName name : {"EDFROOT", "EWEAPONS"}) scripts.read_all(name, ScriptLanguage::edf, read);
}

ActorClasses read_edf(ScriptFiles& scripts) {
    EdfReader reader;
    read_edf_blocks(scripts,
                    [&](const ScriptToken& word, ScriptScanner& scanner) { return reader.read(word, scanner); });
    return std::move(reader).finish();
}

}  // namespace cleave::detail::inline game
