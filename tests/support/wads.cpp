#include "support/wads.hpp"

#include "formats/write_level.hpp"
#include "project/project.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

std::size_t index_of(const Wad& wad, LumpName name) {
    for (std::size_t index = 0; index < wad.lumps.size(); ++index) {
        if (wad.lumps[index].name == name) return index;
    }
    throw std::out_of_range("no lump " + name.text());
}

}  // namespace

Wad wad_of(const Level& level) {
    return {.path = level.origin.file, .lumps = write_level(level)};
}

Wad wad_of(const std::vector<Level>& levels) {
    Wad wad{.path = levels.at(0).origin.file};
    for (const Level& level : levels) {
        for (Lump& lump : write_level(level)) wad.lumps.push_back(std::move(lump));
    }
    return wad;
}

Wad read_wad(const std::string& path, const FileReader& reader) {
    return parse_wad(reader.open(path), path);
}

Input open_input(const std::string& path, std::vector<std::string> maps) {
    return Project(path, {.maps = std::move(maps)}).input();
}

RebuiltWad rebuild_wad(const Wad& wad, const RebuildOptions& options, ThreadPool& pool) {
    return rebuild_as_wad(input_of(std::make_shared<const Archive>(wad, FileReader())), options, Output(), pool);
}

LoadOrder load_order_of(std::vector<Wad> wads) {
    std::vector<ArchivePtr> archives;
    archives.reserve(wads.size());
    for (Wad& wad : wads) archives.push_back(std::make_shared<const Archive>(std::move(wad), FileReader()));
    return LoadOrder::of(archives);
}

Level square_room(const std::string& name) {
    Sketch sketch;
    sketch.room(box(0, 0, 256, 256));
    sketch.thing({128, 128});
    sketch.level.origin.map = name;
    return sketch.level;
}

ByteBuffer lump_bytes(const Wad& wad, LumpName name) {
    const Bytes bytes = wad.lumps[index_of(wad, name)].bytes();
    return {bytes.begin(), bytes.end()};
}

void replace_lump(Wad& wad, LumpName name, ByteBuffer bytes) {
    wad.lumps[index_of(wad, name)].data = share(std::move(bytes));
}

ByteBuffer bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

}  // namespace cleave::detail::test
