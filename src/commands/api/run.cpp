#include <algorithm>
#include <iterator>
#include <utility>

#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/run/settings.hpp"
#include "commands/run/verb.hpp"

namespace cleave::inline v1 {
namespace {

void require_one_command(const std::vector<Task>& tasks) {
    if (tasks.empty()) throw detail::Error("there is no input");
    const auto is_like_first = [&](const Task& task) { return task.command.index() == tasks.front().command.index(); };
    if (!std::ranges::all_of(tasks, is_like_first)) throw detail::Error("the tasks of a run must have one command");
    if (tasks.size() > 1 && !verb_of(tasks.front().command).info.takes_several_inputs)
        throw detail::Error("this command takes one input");
}

FileReader take_shared_reader(std::vector<Task>& tasks) {
    std::vector<MemoryFile> in_memory;
    bool is_eager = false;
    for (Task& task : tasks) {
        std::ranges::move(std::exchange(task.open.in_memory, {}), std::back_inserter(in_memory));
        is_eager = is_eager || task.open.read_at_once;
    }
    return FileReader(is_eager ? FileReader::Loading::eager : FileReader::Loading::lazy, std::move(in_memory));
}

InputLoop::Entry validated_entry(Task task) {
    GivenOptions given = validate(task.command, task.open);
    return {std::move(task), std::move(given)};
}

Report run_entries(std::vector<InputLoop::Entry> entries, const FileReader& reader, const Sink& sink,
                   ThreadPool& pool) {
    const std::string& folder = Handles::state(sink).folder;
    const Verb verb = verb_of(entries.front().task.command);
    Report report;
    InputLoop inputs(Reporter(report, Output(reader, Handles::state(sink).memory), folder), std::move(entries), reader,
                     pool);
    inputs.attempt([&] {
        if (!folder.empty()) make_folder({folder});
        verb.execute(inputs);
    });
    inputs.finish();
    return report;
}

}  // namespace

Sink::Sink(std::shared_ptr<State> state) : state_(std::move(state)) {}

Sink Sink::folder(std::string path) {
    return Sink(std::make_shared<State>(State{.folder = std::move(path)}));
}

Sink Sink::memory() {
    return Sink(std::make_shared<State>(State{.memory = std::make_shared<MemoryFolder>()}));
}

std::vector<MemoryFile> Sink::files() const {
    return short_call([&] { return state_->memory ? state_->memory->files() : std::vector<MemoryFile>(); });
}

Report run(const File& file, const Command& command, const Sink& sink, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        const Project& project = Handles::state(file).project;
        InputLoop::Entry entry = validated_entry({project.path(), project.options(), command});
        entry.opened = &project;
        return run_entries({std::move(entry)}, project.reader(), sink, pool);
    });
}

Report run(std::vector<Task> tasks, const Sink& sink, const Control& control) {
    return long_call(control, [&](ThreadPool& pool) {
        require_one_command(tasks);
        const FileReader reader = take_shared_reader(tasks);
        std::vector<InputLoop::Entry> entries;
        entries.reserve(tasks.size());
        for (Task& task : tasks) entries.push_back(validated_entry(std::move(task)));
        return run_entries(std::move(entries), reader, sink, pool);
    });
}

std::optional<Diagnostic> apply_settings(Task& task, const SettingsOptions& options) {
    return short_call([&] { return apply_project_settings(task, options); });
}

std::vector<CommandInfo> list_commands() {
    std::vector<CommandInfo> commands;
    for (Verb& verb : all_verbs()) {
        if (!verb.info.name.empty()) commands.push_back(std::move(verb.info));
    }
    return commands;
}

}  // namespace cleave::inline v1
