#include "cleave/laser.hpp"

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/verbs/verbs.hpp"
#include "laser/output/folder.hpp"

namespace cleave::inline v1 {

std::vector<CutFile> cut(const Map& map, const CutOptions& options, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const CutOptions checked = validated(options, declare_cut);
        std::vector<CutFile> files;
        for (const FolderFile& file : laser_folder(build_stack(level_of(map), checked, pool), checked, pool).files) {
            files.push_back({file.name, {file.bytes.begin(), file.bytes.end()}});
        }
        return files;
    });
}

}  // namespace cleave::inline v1
