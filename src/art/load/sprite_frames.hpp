// What the names of sprites say of the frames and rotations that they show.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace cleave::detail::inline art {

class SpriteFrames {
public:
    struct Source {
        std::uint32_t sprite = 0;  // in names_
        bool is_mirrored = false;
    };

    // From the first that is loaded to the last.
    explicit SpriteFrames(std::vector<std::string> names);

    // `frame` is such as TROOA, and rotations run from 1 to 8.
    [[nodiscard]] std::optional<Source> source_of(std::string_view frame, int rotation) const;
    [[nodiscard]] const std::string& name_of(Source source) const { return names_[source.sprite]; }

private:
    struct Frame {
        std::array<std::optional<Source>, 16> sides;
        bool turns = false;  // or else the first side serves for all
    };

    bool offer(std::size_t sprite, std::size_t pair_at);

    std::vector<std::string> names_;
    std::unordered_map<std::uint64_t, Frame> frames_;  // by the key of a name such as TROOA
};

}  // namespace cleave::detail::inline art
