#pragma once

#include "analysis/things/check_position.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Whether a player can set off a special in the original engine. It tries places within reach at which the player's box
// fits; past a limit of tries, every answer is yes.
class PlayerAccess {
public:
    explicit PlayerAccess(const CheckContext& context);
    PlayerAccess(const PlayerAccess&) = delete;  // its checker points to its planes
    PlayerAccess(PlayerAccess&&) = delete;
    PlayerAccess& operator=(const PlayerAccess&) = delete;
    PlayerAccess& operator=(PlayerAccess&&) = delete;
    ~PlayerAccess() = default;

    // With the feet on its own floor, which is when a sector's special acts.
    bool can_stand_in(SectorId sector);
    // From its front, with nothing between that would stop the use key.
    bool can_use(LineId id);

private:
    [[nodiscard]] bool is_out_of_tries() const { return tries_left_ == 0; }
    std::optional<CheckedPosition> standing_at(Vec2 at);
    bool can_stand_in_triangle(HalfEdgeId half);
    bool is_use_stopped(Vec2 from, Vec2 to, LineId target);

    const CheckContext& context_;
    SectorPlanes planes_;
    std::vector<bool> may_move_;
    PositionChecker checker_;
    Groups<SectorId, RegionId> reached_;
    std::size_t tries_left_ = 200'000;
};

}  // namespace cleave::detail::inline check
