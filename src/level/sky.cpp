#include "level/sky.hpp"

#include <charconv>

#include "base/text.hpp"

namespace cleave {

bool is_sky_flat(std::string_view flat) {
    return flat == "F_SKY1" || flat == "F_SKY" || flat == "F_SKY001";  // Doom and Heretic, Hexen, Strife
}

std::string sky_texture_name(std::string_view map) {
    const std::string name = upper_case(map);
    if (name.size() >= 4 && name[0] == 'E' && name[1] >= '1' && name[1] <= '9' && name[2] == 'M') {
        return std::string("SKY") + name[1];
    }
    int slot = 0;
    if (name.starts_with("MAP")) std::from_chars(name.data() + 3, name.data() + name.size(), slot);
    if (slot >= 21) return "SKY3";
    return slot >= 12 ? "SKY2" : first_sky_texture;
}

}  // namespace cleave
