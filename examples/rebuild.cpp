// Gives every map in a WAD new nodes, showing progress and giving up after a minute.
#include <chrono>
#include <cleave/cleave.hpp>
#include <fstream>
#include <iostream>

int main(int count, char** arguments) try {
    if (count != 3) {
        std::cerr << "usage: rebuild INPUT OUTPUT.wad\n";
        return 2;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    std::stop_source stopper;
    const auto show = [&](double fraction) {
        std::cerr << static_cast<int>(100 * fraction) << "%\r";
        if (std::chrono::steady_clock::now() > deadline) stopper.request_stop();
    };

    const cleave::File file = cleave::File::open(arguments[1]);
    const cleave::BuiltWad wad = cleave::build_wad(file, {}, {.progress = show, .stop = stopper.get_token()});
    for (const std::string& failure : wad.failures) std::cerr << failure << '\n';

    std::ofstream output(arguments[2], std::ios::binary);
    output.write(reinterpret_cast<const char*>(wad.bytes.data()), std::ssize(wad.bytes));
    if (!output.flush()) throw std::runtime_error("cannot write the output");
    std::cout << "Built " << file.map_names().size() - wad.failures.size() << " maps\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
