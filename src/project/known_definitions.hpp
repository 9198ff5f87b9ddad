#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "game/definitions.hpp"
#include "game/maps/info_lumps.hpp"

namespace cleave::detail::inline project {

// What the text lumps of a load order say, each part read when it is first needed. Inputs that hold only maps and are
// loaded with the same files share one, so that a MAPINFO of a thousand maps is not read for each of a thousand WADs.
class KnownDefinitions {
public:
    // A load order's files, with null in place of such an input.
    struct Files {
        std::vector<ArchivePtr> archives;
        Filters filters;
        bool operator==(const Files&) const = default;
    };

    explicit KnownDefinitions(Files files = {}) : files_(std::move(files)) {}
    [[nodiscard]] const Files& files() const { return files_; }

    std::shared_ptr<const Definitions> of(Game game, const LoadOrder& order);
    const std::vector<InfoReference>& references(const LoadOrder& order);

private:
    Files files_;
    std::mutex mutex_;
    std::map<Game, std::shared_ptr<const Definitions>> by_game_;
    std::optional<std::vector<InfoReference>> references_;
};

// Whether it is a WAD that has nothing but maps, and so can add nothing to the definitions.
bool holds_only_maps(const Archive& archive);

}  // namespace cleave::detail::inline project
