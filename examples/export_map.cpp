// Writes one map as a 3D model, a picture and drawings for a laser cutter.
#include <cleave/cleave.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

void save(const std::filesystem::path& path, const std::vector<std::uint8_t>& bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 4) {
        std::cerr << "usage: export_map INPUT MAP FOLDER\n";
        return 2;
    }
    const cleave::File file = cleave::File::open(arguments[1]);
    const cleave::Map map = file.map(arguments[2]);
    const cleave::Art art = cleave::Art::for_file(file);

    const std::filesystem::path folder = arguments[3];
    std::filesystem::create_directories(folder);
    save(folder / "model.glb", cleave::build_glb(map, art));
    save(folder / "start.png", cleave::to_png(cleave::render(map, art)));
    for (const cleave::CutFile& drawing : cleave::cut(map)) save(folder / drawing.name, drawing.bytes);
    std::cout << "Wrote " << map.name() << " into " << folder.string() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
