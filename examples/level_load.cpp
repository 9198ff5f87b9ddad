// Builds nodes in memory as an engine would at level load, and walks them to find where the player stands.
#include <cleave/cleave.hpp>
#include <iostream>

namespace {

// A room, and to its east a raised alcove. An engine would fill these arrays from its own.
cleave::MapData two_rooms() {
    constexpr std::uint16_t blocks = 1, two_sided = 4;
    cleave::MapData level;
    level.vertices = {{0, 0}, {0, 256}, {256, 256}, {256, 192}, {256, 64}, {256, 0}, {384, 192}, {384, 64}};
    level.sectors = {{.floor = 0}, {.floor = 24}};
    level.sides = {{.sector = 0}, {.sector = 1}};
    level.lines = {{.from = 3, .to = 4, .front = 0, .back = 1, .flags = two_sided}};
    const auto add_walls = [&](cleave::Index side, const std::vector<cleave::Index>& clockwise) {
        for (std::size_t at = 1; at < clockwise.size(); ++at) {
            level.lines.push_back({.from = clockwise[at - 1], .to = clockwise[at], .front = side, .flags = blocks});
        }
    };
    add_walls(0, {4, 5, 0, 1, 2, 3});
    add_walls(1, {3, 6, 7, 4});
    return level;
}

const cleave::Subsector& subsector_at(const cleave::Nodes& tree, cleave::Point point) {
    cleave::Child child = tree.root;
    while (!child.is_subsector) {
        const cleave::Node& node = tree.nodes[child.index];
        const bool is_right = (point.y - node.origin.y) * node.dx < (point.x - node.origin.x) * node.dy;
        child = node.children[is_right ? 0 : 1];
    }
    return tree.subsectors[child.index];
}

}  // namespace

int main() try {
    const cleave::MapData level = two_rooms();
    const cleave::Nodes tree = cleave::build_nodes(cleave::Map(level), {.minisegs = true});
    std::cout << tree.segs.size() << " segs in " << tree.subsectors.size() << " subsectors\n";

    const cleave::Index sector = subsector_at(tree, {320, 128}).sector;
    std::cout << "The player is in sector " << sector << ", on a floor at " << level.sectors[sector].floor << '\n';
} catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
