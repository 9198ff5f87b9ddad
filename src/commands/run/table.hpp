#pragma once

#include <string>
#include <vector>

namespace cleave::detail::inline commands {

struct Column {
    std::string heading;
    bool is_number = false;  // and so set to the right
};

using Row = std::vector<std::string>;

// The rows in aligned columns, under their headings. Each has a cell for every column.
std::vector<std::string> table_lines(const std::vector<Column>& columns, std::vector<Row> rows);

}  // namespace cleave::detail::inline commands
