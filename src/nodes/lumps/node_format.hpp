#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace cleave::detail::inline nodes {

// gl2 and gl5 are glBSP's GL_ lumps, which stand beside a tree in one of the other formats.
enum class NodeFormat : std::uint8_t { vanilla, deep, xnod, znod, xgln, xgl2, xgl3, zgln, zgl2, zgl3, gl2, gl5 };

struct NodeFormatInfo {
    NodeFormat format;
    std::string_view name;     // as the command line and JSON spell it
    std::string_view magic;    // what its first lump starts with
    bool is_gl = false;        // has minisegs and partners
    bool is_extended = false;  // ZDoom's extended nodes: all in one lump, split vertices included
    bool compressed = false;
    bool wide_lines = false;  // 32-bit line numbers
    bool fractional_partitions = false;
};

constexpr std::array<NodeFormatInfo, 12> node_formats = {{
    {NodeFormat::vanilla, "vanilla", ""},
    {NodeFormat::deep, "deep", {"xNd4\0\0\0\0", 8}},
    {NodeFormat::xnod, "xnod", "XNOD", false, true},
    {NodeFormat::znod, "znod", "ZNOD", false, true, true},
    {NodeFormat::xgln, "xgln", "XGLN", true, true},
    {NodeFormat::xgl2, "xgl2", "XGL2", true, true, false, true},
    {NodeFormat::xgl3, "xgl3", "XGL3", true, true, false, true, true},
    {NodeFormat::zgln, "zgln", "ZGLN", true, true, true},
    {NodeFormat::zgl2, "zgl2", "ZGL2", true, true, true, true},
    {NodeFormat::zgl3, "zgl3", "ZGL3", true, true, true, true, true},
    {NodeFormat::gl2, "gl2", "gNd2", true},
    {NodeFormat::gl5, "gl5", "gNd5", true},
}};

constexpr const NodeFormatInfo& format_info(NodeFormat format) {
    return node_formats.at(static_cast<std::size_t>(format));
}

// Whether split vertices go at the end of VERTEXES, and so lose their fractions.
constexpr bool has_integer_vertices(NodeFormat format) {
    return format == NodeFormat::vanilla || format == NodeFormat::deep;
}

}  // namespace cleave::detail::inline nodes
