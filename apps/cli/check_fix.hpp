// `cleave check --fix`.
#pragma once

#include <string>
#include <vector>

#include "commands/fix_map.hpp"
#include "common_options.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::cli {

struct FixOptions {
    bool is_wanted = false;
    std::string output;
};

void declare_fix(Flags& flags, FixOptions& options);
// Throws unless --fix and -o come together.
void verify(const FixOptions& options);

struct Fixes {
    std::vector<NewLumps> lumps;  // for each map
    std::size_t repair_count = 0;
    bool is_written = false;
    bool has_failed = false;  // some map could not be mended, and was copied as it was
};

// Mends the maps, writes the output and lists the repairs. The input's maps then point at their mended lumps in the
// result, ready to be checked.
Fixes fix_input(Input& input, const InputArt& arts, const RepairOptions& options, const std::string& output,
                const CommonOptions& common, ThreadPool& pool);

void print_totals(const Fixes& fixes, const std::string& output);

}  // namespace cleave::detail::cli
