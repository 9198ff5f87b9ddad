#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/run/verb.hpp"
#include "platform/file_snapshot.hpp"

namespace cleave::inline v1 {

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
        const auto& [folder, memory] = Handles::state(sink);
        Command checked = command;
        Run work(project, validate(checked, project.options()), Output(project.reader(), memory), folder, pool);
        try {
            if (!folder.empty()) make_folder({folder});
            verb_of(checked).execute(work, checked);
        } catch (const detail::Error& failure) {
            if (failure.diagnostic().code == "bad-option") throw;
            work.add(failure.diagnostic());
        } catch (const FileChanged& change) {
            work.add(change.error.diagnostic());
        }
        return std::move(work).finish();
    });
}

std::vector<CommandInfo> list_commands() {
    std::vector<CommandInfo> commands;
    for (Verb& verb : all_verbs()) {
        if (!verb.info.name.empty()) commands.push_back(std::move(verb.info));
    }
    return commands;
}

std::vector<Option> list_options(Command& command, OpenOptions& open, Control& control) {
    return short_call([&] {
        OptionList list;
        verb_of(command).declare(list, command, open);
        list.start_group({});
        declare_threads(list, control.threads);
        std::vector<Option> options = std::move(list).take();
        for (Option& option : options) {
            option.set = [set = std::move(option.set)](std::string_view text) { short_call([&] { set(text); }); };
        }
        return options;
    });
}

}  // namespace cleave::inline v1
