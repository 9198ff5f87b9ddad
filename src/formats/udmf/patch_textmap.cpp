#include "formats/udmf/patch_textmap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formats/udmf/text_entries.hpp"

namespace cleave::detail::inline formats {
namespace {

using Bodies = std::vector<std::string_view>;

Bodies bodies_of(const std::vector<TextEntry>& entries, const UdmfWord& kind) {
    Bodies bodies;
    for (const TextEntry& entry : entries) {
        if (entry.name == kind && !entry.body.empty()) bodies.push_back(entry.body);
    }
    return bodies;
}

// `after`, with the text of `saved` for each block that is unchanged, even if its number has changed.
Bodies with_saved_text(const Bodies& saved, const Bodies& before, Bodies after) {
    std::unordered_map<std::string_view, std::string_view> words;
    for (std::size_t index = 0; index < before.size(); ++index) words.try_emplace(before[index], saved.at(index));
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (index < before.size() && after[index] == before[index]) {
            after[index] = saved[index];
        } else if (const auto found = words.find(after[index]); found != words.end()) {
            after[index] = found->second;
        }
    }
    return after;
}

struct Kind {
    UdmfWord name;
    Bodies bodies;
    std::size_t written = 0;
};

}  // namespace

std::string patch_textmap(std::string_view saved, std::string_view before, std::string_view after) {
    const std::vector<TextEntry> entries = text_entries(saved);
    const std::vector<TextEntry> old_entries = text_entries(before);
    const std::vector<TextEntry> new_entries = text_entries(after);
    std::vector<Kind> kinds;
    for (const char* word : {"vertex", "linedef", "sidedef"}) {
        const UdmfWord name = UdmfWord::of(word);
        kinds.push_back({name, with_saved_text(bodies_of(entries, name), bodies_of(old_entries, name),
                                               bodies_of(new_entries, name))});
    }

    std::string text;
    const char* copied = saved.data();
    for (const TextEntry& entry : entries) {
        const auto kind = std::ranges::find(kinds, entry.name, &Kind::name);
        if (kind == kinds.end() || entry.body.empty()) continue;
        const bool is_surplus = kind->written == kind->bodies.size();
        text.append(copied, is_surplus ? entry.whole.data() : entry.body.data());
        if (!is_surplus) text += kind->bodies[kind->written++];
        copied = entry.body.data() + entry.body.size();
    }
    // The new blocks go before any padding, at which readers stop.
    const std::string_view rest(copied, saved.data() + saved.size());
    text += rest.substr(0, rest.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
    for (const Kind& kind : kinds) {
        for (std::size_t index = kind.written; index < kind.bodies.size(); ++index) {
            text += fmt::format("\n{} // {}\n{}\n", kind.name.text, index, kind.bodies[index]);
        }
    }
    return text;
}

}  // namespace cleave::detail::inline formats
