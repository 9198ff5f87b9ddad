#include "formats/udmf/prune_textmap.hpp"

#include <algorithm>
#include <cstdlib>

#include "formats/udmf/text_entries.hpp"

namespace cleave::detail::inline formats {
namespace {

// A key whose value is an item's number.
struct ReferenceKey {
    UdmfWord key;
    const Renumbering* renumbering;
};

struct BlockGroup {
    UdmfWord name;
    const Renumbering* renumbering;  // none if all stay
    std::vector<ReferenceKey> references;
    std::vector<std::string_view> bodies;  // with their braces
};

// Sorts the items' blocks into `groups`, and gives the rest: global keys and blocks of unknown kinds.
std::string sort_blocks(std::string_view text, std::span<BlockGroup> groups) {
    std::string others;
    for (const TextEntry& entry : text_entries(text)) {
        const auto group = std::ranges::find(groups, entry.name, &BlockGroup::name);
        if (group != groups.end() && !entry.body.empty()) {
            group->bodies.push_back(entry.body);
        } else {
            others.append(entry.whole).append(2, '\n');
        }
    }
    return others;
}

void append_body(std::string& out, std::string_view body, const std::vector<ReferenceKey>& references) {
    const char* copied = body.data();
    const char* end = body.data() + body.size();
    UdmfScanner scanner(copied + 1, end);
    while (!references.empty() && !scanner.take('}')) {
        if (scanner.take(';')) continue;
        const auto reference = std::ranges::find(references, scanner.word(), &ReferenceKey::key);
        scanner.take_equals();
        const std::string_view value = scanner.value();
        if (reference == references.end()) continue;
        // A semicolon ends the digits. The base is 0 because UDMF has octal and hexadecimal numbers too.
        const auto old = static_cast<std::uint64_t>(std::strtoll(value.data(), nullptr, 0));
        const std::uint64_t renumbered = (*reference->renumbering)(old);
        if (renumbered == old) continue;
        out.append(copied, value.data()).append(std::to_string(renumbered));
        copied = scanner.position();
    }
    out.append(copied, end);
}

}  // namespace

std::string prune_textmap(std::string_view text, const PrunePlan& plan, bool number_blocks) {
    const auto word = UdmfWord::of;
    std::array<BlockGroup, 5> groups = {{
        {word("thing"), nullptr},
        {word("vertex"), &plan.vertices},
        {word("linedef"),
         &plan.lines,
         {{word("v1"), &plan.vertices},
          {word("v2"), &plan.vertices},
          {word("sidefront"), &plan.sides},
          {word("sideback"), &plan.sides}}},
        {word("sidedef"), &plan.sides, {{word("sector"), &plan.sectors}}},
        {word("sector"), &plan.sectors},
    }};
    std::string out = sort_blocks(text, groups);
    out.reserve(text.size());
    for (const BlockGroup& group : groups) {
        const std::size_t count = group.renumbering != nullptr ? group.renumbering->kept.size() : group.bodies.size();
        for (std::size_t index = 0; index < count; ++index) {
            out += group.name.text;
            if (number_blocks) out.append(" // ").append(std::to_string(index));
            out += '\n';
            const std::size_t old = group.renumbering != nullptr ? group.renumbering->kept[index] : index;
            append_body(out, group.bodies.at(old), group.references);
            out += "\n\n";
        }
    }
    return out;
}

}  // namespace cleave::detail::inline formats
