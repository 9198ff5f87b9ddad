#include "repair/supply_textures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "level/lines.hpp"

namespace cleave::detail::inline repair {
namespace {

struct Choice {
    TextureId texture = TextureId::none;
    TextureSource source = TextureSource::adjoining_walls;
    bool is_guess = true;
};

// Where a wall ends, and what another must share with it to be the same wall going on.
using Joint = std::tuple<VertexId, SectorId, WallPart>;

// Its left end and its right.
std::array<Joint, 2> joints(const Level& level, const ShownWall& wall) {
    const Line& line = level.lines[wall.line];
    const bool is_front = wall.facing == Facing::front;
    return {Joint{is_front ? line.from : line.to, wall.near, wall.part},
            Joint{is_front ? line.to : line.from, wall.near, wall.part}};
}

class TextureChooser {
public:
    TextureChooser(LevelEditor& editor, std::span<const ShownWall> walls, std::span<const ShownWall> untextured)
        : editor_(&editor),
          level_(&editor.level()),
          walls_(walls),
          untextured_(untextured),
          choices_(untextured.size()) {}

    std::vector<Choice> choose() && {
        borrow_from_adjoining();
        spread_along_untextured();
        std::optional<TextureId> fallback;
        for (std::size_t index = 0; index < untextured_.size(); ++index) {
            Choice& choice = choices_[index];
            if (choice.texture == TextureId::none) choice = {other_part(untextured_[index]), TextureSource::other_part};
            if (choice.texture != TextureId::none) continue;
            if (!fallback) fallback = most_common();
            choice = {*fallback, TextureSource::default_texture};
        }
        return std::move(choices_);
    }

private:
    [[nodiscard]] bool is_drawn(TextureId texture) const {
        return texture != TextureId::none && !editor_->art().is_null_texture(level_->textures[texture]);
    }

    void borrow_from_adjoining() {
        // For each end of an untextured wall, the textured wall whose other end is there.
        std::array<std::map<Joint, const ShownWall*>, 2> met;
        for (const ShownWall& wall : untextured_) {
            for (const std::size_t end : {0U, 1U}) met[end][joints(*level_, wall)[end]] = nullptr;
        }
        for (const ShownWall& wall : walls_) {
            for (const std::size_t end : {0U, 1U}) {
                const auto found = met[end].find(joints(*level_, wall)[1 - end]);
                if (found != met[end].end() && is_drawn(wall.texture)) found->second = &wall;
            }
        }
        for (std::size_t index = 0; index < untextured_.size(); ++index) {
            const ShownWall& wall = untextured_[index];
            const ShownWall* left = met[0][joints(*level_, wall)[0]];
            const ShownWall* right = met[1][joints(*level_, wall)[1]];
            const auto rank = [&](const ShownWall* other) {
                return other == nullptr ? 0 : other->far == wall.far ? 2 : 1;
            };
            const ShownWall* best = rank(right) > rank(left) ? right : left;
            if (best == nullptr) continue;
            const bool both_agree = left != nullptr && right != nullptr && left->texture == right->texture;
            choices_[index] = {.texture = best->texture, .is_guess = !both_agree};
        }
    }

    // A run of untextured walls is filled from its ends inwards.
    void spread_along_untextured() {
        std::multimap<Joint, std::size_t> waiting;
        std::vector<std::size_t> chosen;
        for (std::size_t index = 0; index < untextured_.size(); ++index) {
            if (choices_[index].texture != TextureId::none) chosen.push_back(index);
            for (const Joint& joint : joints(*level_, untextured_[index])) waiting.emplace(joint, index);
        }
        for (std::size_t next = 0; next < chosen.size(); ++next) {
            const std::size_t donor = chosen[next];
            for (const Joint& joint : joints(*level_, untextured_[donor])) {
                const auto [first, last] = waiting.equal_range(joint);
                for (auto receiver = first; receiver != last; ++receiver) {
                    if (choices_[receiver->second].texture != TextureId::none) continue;
                    choices_[receiver->second].texture = choices_[donor].texture;
                    chosen.push_back(receiver->second);
                }
                waiting.erase(first, last);
            }
        }
    }

    // A grate would leave holes in a wall.
    [[nodiscard]] TextureId other_part(const ShownWall& wall) const {
        const Side& side = level_->sides[wall.side];
        for (const TextureId texture : {side.lower, side.upper, side.middle}) {
            if (is_drawn(texture) && !editor_->art().wall(level_->textures[texture])->has_holes()) return texture;
        }
        return TextureId::none;
    }

    TextureId most_common() {
        constexpr std::array<const char*, games.size()> plain_walls = {"STARTAN3", "STARTAN3", "GRSTNPB", "FOREST01",
                                                                       "BRKGRY01"};
        Table<TextureId, std::uint32_t> uses{std::vector<std::uint32_t>(level_->textures.size())};
        for (const ShownWall& wall : walls_) uses[wall.texture] += wall.part == WallPart::masked ? 0 : 1;
        TextureId best = TextureId::none;
        uses[best] = 0;
        for (const TextureId texture : uses.ids()) {
            if (uses[texture] > uses[best] && is_drawn(texture)) best = texture;
        }
        return best != TextureId::none ? best : editor_->texture(plain_walls.at(number(level_->game)));
    }

    LevelEditor* editor_;
    const Level* level_;
    std::span<const ShownWall> walls_, untextured_;
    std::vector<Choice> choices_;
};

Repair describe(const Level& level, const ShownWall& wall, const Choice& choice) {
    constexpr std::array<const char*, 3> guesses = {"a guess from an adjoining wall",
                                                    "a guess from another part of the side",
                                                    "a default, as nothing near has one"};
    const std::string& name = level.textures[choice.texture];
    return {
        .code = "missing-texture",
        .message = fmt::format("Gave the {} of line {} the {} texture {}: {}.", side_name(wall.facing),
                               number(wall.line), wall_part_name(wall.part), name,
                               choice.is_guess ? guesses.at(number(choice.source)) : "both adjoining walls have it"),
        .at = midpoint(level, wall.line),
        .lines = {wall.line},
        .sectors = {wall.near},
        .texture = Repair::Supplied{name, choice.source, choice.is_guess},
        .changes_walls = false};
}

}  // namespace

Repairs supply_textures(LevelEditor& editor, std::span<const ShownWall> walls, std::span<const ShownWall> untextured) {
    const Level& level = editor.level();
    if (untextured.empty()) return {};

    const std::vector<Choice> choices = TextureChooser(editor, walls, untextured).choose();
    Repairs repairs;
    for (std::size_t index = 0; index < untextured.size(); ++index) {
        const ShownWall& wall = untextured[index];
        Side& side = editor.own_side({wall.line, wall.facing});
        (wall.part == WallPart::upper   ? side.upper
         : wall.part == WallPart::lower ? side.lower
                                        : side.middle) = choices[index].texture;
        repairs.push_back(describe(level, wall, choices[index]));
    }
    return repairs;
}

}  // namespace cleave::detail::inline repair
