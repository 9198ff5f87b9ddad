#pragma once

#include <string>
#include <vector>

namespace cleave::detail::cli {

struct Column {
    std::string heading;
    bool is_number = false;  // and so set to the right
};

using Row = std::vector<std::string>;

// Prints the rows on stdout in aligned columns. Each has a cell for every column.
void print_table(const std::vector<Column>& columns, std::vector<Row> rows);

}  // namespace cleave::detail::cli
