#include "commands/verbs/check_input.hpp"

#include "check/report/route_panel.hpp"
#include "commands/verbs/art_loop.hpp"
#include "project/check_map.hpp"

namespace cleave::detail::inline commands {

ProjectArt art_to_check(const Project& project, const CheckOptions& options) {
    ProjectArt arts(project);
    arts.load_as(options.target);
    return arts;
}

std::vector<CheckedMap> check_input(Run& run, const CheckCommand& command, const Input& input, const ProjectArt& arts) {
    std::vector<CheckedMap> checked(input.maps.size());
    const MapLoop loop = loop_with_art(input.maps, arts, run.pool, [&](std::size_t index, const Art& art) {
        const MapLumps& map = input.maps[index];
        const LoadedArt& loaded = arts.of(map.name());
        Level level = read_level(map, loaded, run.pool);
        CheckedMap& result = checked[index];
        result.findings = check_map({&run.project, &map, level, loaded, art}, command.check, &run.pool);
        if (!command.report.empty()) {
            result.illustrations = illustrate(level, art, &map, result.findings, command.check, run.pool);
            result.route = route_panel(level, result.findings);
        }
        const bool is_needed = !command.report.empty() || !command.baseline.empty() || !command.write_baseline.empty();
        result.level = is_needed ? std::move(level) : Level{.origin = level.origin};
    });
    Findings of_file = check_whole_file(run.project, arts, command.check);
    run.add(art_diagnostics(arts.all()));
    checked = those_done(run, loop, std::move(checked));
    if (!of_file.empty())
        checked.insert(checked.begin(),
                       {Level{.origin = {.file = run.project.path(), .map = whole_file}}, std::move(of_file)});
    return checked;
}

std::vector<CheckedMap> those_done(Run& run, const MapLoop& loop, std::vector<CheckedMap> maps) {
    run.add(loop.failures());
    std::vector<CheckedMap> done;
    for (const std::size_t index : loop.done()) done.push_back(std::move(maps[index]));
    return done;
}

}  // namespace cleave::detail::inline commands
