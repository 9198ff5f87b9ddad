#include "formats/udmf/text_entries.hpp"

#include "base/text.hpp"

namespace cleave::detail::inline formats {
namespace {

void skip_block(UdmfScanner& scanner) {
    for (std::size_t depth = 1; depth > 0;) {
        if (scanner.take('}')) {
            --depth;
        } else if (scanner.take('{')) {
            ++depth;
        } else if (!scanner.take('=') && !scanner.take(';')) {
            scanner.value();
        }
    }
}

}  // namespace

std::vector<TextEntry> text_entries(std::string_view text) {
    text = without_utf8_bom(text);
    std::vector<TextEntry> entries;
    UdmfScanner scanner(text.data(), text.data() + text.size());
    while (scanner.next() != '\0') {
        if (scanner.take(';')) continue;
        TextEntry& entry = entries.emplace_back(TextEntry{.name = scanner.word()});
        if (scanner.take('{')) {
            const char* brace = scanner.position() - 1;
            skip_block(scanner);
            entry.body = {brace, scanner.position()};
        } else {
            scanner.take_equals();
            scanner.value();
            scanner.take_semicolon();
        }
        entry.whole = {entry.name.text.data(), scanner.position()};
    }
    return entries;
}

}  // namespace cleave::detail::inline formats
