// usage: print-trees WAD...
// Prints a checksum of each map's trees, for each kernel that this CPU has. It needs no library but fmt's headers, so
// it is quick to compile for another CPU.
#include <fmt/core.h>

#include <span>

#include "formats/read_level.hpp"
#include "nodes/build_tree.hpp"
#include "nodes/lumps/write_nodes.hpp"

namespace cleave::detail {
namespace {

std::uint64_t checksum(const NodeLumps& lumps) {
    std::uint64_t sum = 0;
    for (const ByteBuffer* lump : {&lumps.vertices, &lumps.segs, &lumps.subsectors, &lumps.nodes}) {
        for (const std::uint8_t byte : *lump) sum = (sum + byte + 1) * 0x100'0000'01B3U;
    }
    return sum;
}

void print_trees(const MapLumps& map, ThreadPool& pool) {
    constexpr std::size_t most_lines_to_look_ahead = 1200;
    const Level level = read_level_for_nodes(map, pool);
    for (const bsp::ScoreKernel& kernel : bsp::score_kernels()) {
        const auto sum = [&](NodeFormat format, bool smallest) {
            const TreeOptions options{.is_gl = format_info(format).is_gl, .smallest = smallest, .kernel = kernel.run};
            return checksum(write_nodes(level, build_tree(level, options, pool), format, true));
        };
        const NodeFormat usual = map.format == MapFormat::udmf ? NodeFormat::xgl3 : NodeFormat::deep;
        fmt::print("{} {} {:x} {:x}\n", kernel.name, map.name(), sum(NodeFormat::xgl3, false),
                   sum(usual, level.lines.size() <= most_lines_to_look_ahead));
    }
}

}  // namespace
}  // namespace cleave::detail

int main(int argc, char** argv) try {
    using namespace cleave::detail;
    ThreadPool pool;
    for (const char* path : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
        const Wad wad = parse_wad(LazyBytes(std::make_shared<FileSnapshot>(path)), path);
        for (const MapLumps& map : find_maps(wad)) print_trees(map, pool);
    }
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
