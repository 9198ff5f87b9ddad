#include "commands/run/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline commands {
namespace {

// In characters: the later bytes of one in UTF-8 take no room.
std::size_t width_of(const std::string& text) {
    return static_cast<std::size_t>(
        std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

}  // namespace

std::vector<std::string> table_lines(const std::vector<Column>& columns, std::vector<Row> rows) {
    Row& headings = *rows.emplace(rows.begin());
    for (const Column& column : columns) headings.push_back(column.heading);
    std::vector<std::size_t> widths(columns.size());
    for (Row& row : rows) {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            row[at] = printable(row[at]);
            widths[at] = std::max(widths[at], width_of(row[at]));
        }
    }
    std::vector<std::string> lines;
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t at = 0; at < columns.size(); ++at) {
            const std::string padding(widths[at] - width_of(row[at]), ' ');
            line += (columns[at].is_number ? padding + row[at] : row[at] + padding) + "  ";
        }
        lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
    }
    return lines;
}

}  // namespace cleave::detail::inline commands
