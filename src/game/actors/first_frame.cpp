#include "game/actors/first_frame.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cleave::detail::inline game {
namespace {

class StateWalk {
public:
    explicit StateWalk(const Ancestry& ancestry) : ancestry_(ancestry) {}

    FirstFrame run() {
        constexpr int max_lines = 256;
        bool goes_on = go_to({.label = "Spawn"}, 0);
        for (int lines = 0; goes_on && lines < max_lines && line_ < owner().states.size(); ++lines)
            goes_on = follow(owner().states[line_++]);
        return found_;
    }

private:
    [[nodiscard]] const ActorClass& owner() const { return *ancestry_.classes[owner_]; }

    // These return whether the walk goes on.
    bool follow(const StateLine& line) {
        // An offset counts states, whatever their order of play.
        if (is_counting_ && line.kind != StateLine::Kind::frames) return true;
        if (line.kind == StateLine::Kind::jump) return go_to(line.target, owner_);
        if (line.kind == StateLine::Kind::stop) {
            if (!line.is_endless && !spawned_.empty()) found_ = {.becomes = spawned_};
            return false;
        }
        const std::size_t skipped = std::min(frames_to_skip_, line.frames.size());
        frames_to_skip_ -= skipped;
        if (skipped == line.frames.size()) return true;
        is_counting_ = false;
        if (line.sprite != "####" && line.sprite != "----") sprite_ = upper_case(line.sprite);
        if (line.frames[skipped] != '#' && line.sprite != "----") frame_ = upper_case(line.frames[skipped]);
        if (sprite_.size() == 4 && sprite_ != "TNT1" && sprite_ != "NULL") {
            // A frame of no length is the best guess where the way on depends on a script.
            if (!line.is_instant || found_.sprite.empty()) found_ = {sprite_ + frame_, line.is_bright};
            if (!line.is_instant) return false;
        } else if (line.is_endless) {
            return false;
        }
        if (spawned_.empty()) spawned_ = line.spawns;
        if (line.target.label.empty() && line.target.offset > 0) start_at(line_ - 1, skipped + line.target.offset);
        // An action finds its label in the thing's own class, and `goto` in the class where it is written.
        return line.target.label.empty() || go_to(line.target, 0);
    }

    void start_at(std::size_t line, std::size_t offset) {
        line_ = line;
        frames_to_skip_ = offset;
        is_counting_ = offset > 0;
    }

    bool go_to(const StateTarget& target, std::size_t from) {
        if (jumps_left_-- == 0) return false;
        const std::string scope = upper_case(target.scope), label = upper_case(target.label);
        const std::vector<const ActorClass*>& classes = ancestry_.classes;
        if (scope == "SUPER") ++from;
        while (!scope.empty() && scope != "SUPER" && from < classes.size() && upper_case(classes[from]->name) != scope)
            ++from;
        for (; from < classes.size(); ++from) {
            const auto found = classes[from]->labels.find(label);
            if (found == classes[from]->labels.end()) {
                if (classes[from]->skips_super) return false;
                continue;
            }
            owner_ = from;
            start_at(found->second, target.offset);
            return true;
        }
        // Of a game's own class only the first frame is known, which is how it looks in these.
        const ThingType* base = ancestry_.base;
        if (base != nullptr && !base->sprite.empty() && (label == "SPAWN" || label == "SEE" || label == "IDLE"))
            found_ = {std::string(base->sprite), base->has(thing_traits::bright)};
        return false;
    }

    const Ancestry& ancestry_;
    std::size_t owner_ = 0, line_ = 0, frames_to_skip_ = 0;
    bool is_counting_ = false;
    int jumps_left_ = 16;
    std::string sprite_;
    char frame_ = 'A';
    std::string_view spawned_;
    FirstFrame found_;
};

}  // namespace

FirstFrame first_frame(const Ancestry& ancestry) {
    return StateWalk(ancestry).run();
}

}  // namespace cleave::detail::inline game
