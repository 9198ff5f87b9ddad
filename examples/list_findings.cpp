// Lists the errors and renderer tricks in every map of a file.
#include <cleave/cleave.hpp>
#include <iostream>

int main(int count, char** arguments) try {
    if (count != 2) {
        std::cerr << "usage: list_findings INPUT\n";
        return 2;
    }
    const cleave::File file = cleave::File::open(arguments[1]);
    const cleave::Art art = cleave::Art::for_file(file);
    for (const std::string& name : file.map_names()) {
        const std::vector<cleave::Finding> findings = cleave::check(file.map(name), art);
        std::cout << name << ": " << findings.size() << " found\n";
        for (const cleave::Finding& finding : findings) {
            std::cout << "  [" << finding.code << "] " << finding.message << '\n';
        }
    }
} catch (const cleave::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
