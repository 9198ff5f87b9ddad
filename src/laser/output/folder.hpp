#pragma once

#include <string>
#include <vector>

#include "archive/output/output.hpp"
#include "laser/layers/build_stack.hpp"
#include "laser/sheets/sheets.hpp"

namespace cleave::detail::inline laser {

struct FolderFile {
    std::string name, bytes;
};

struct LaserFolder {
    std::vector<FolderFile> files;
    std::vector<std::string> layers, sheets;  // the names of their SVG files, in order
    CutTotals totals;
};

// "sheet-01" for sheet 0.
std::string sheet_stem(std::size_t sheet);

inline std::string svg_name(const std::string& stem) {
    return stem + ".svg";
}

// A DXF cannot be relied on to state its unit, so its name does.
inline std::string dxf_name(const std::string& stem) {
    return stem + "-mm.dxf";
}

// The plan, the layers in place, the sheets and the kerf test as SVG and DXF, the overview, the preview and the guide.
LaserFolder laser_folder(const Stack& stack, const CutOptions& options, ThreadPool& pool);

// Also deletes the layers and sheets of an earlier, larger model, which must not be cut by mistake.
void write_laser_folder(const LaserFolder& contents, const Destination& folder, ThreadPool& pool);

}  // namespace cleave::detail::inline laser
