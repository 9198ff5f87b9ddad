// The one loop over inputs. An input that fails does not stop the others.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "commands/run/run.hpp"

namespace cleave::detail::inline commands {

class InputLoop : public Reporter {
public:
    struct Entry {
        Task task;  // which has been validated
        GivenOptions given;
        const Project* opened = nullptr;  // else it is opened in its turn, so that few are open at a time
    };
    using Job = std::function<void(Run&, const Command&)>;

    // There is at least one entry. `reader` is the one that the reporter's Output has.
    InputLoop(Reporter reporter, std::vector<Entry> entries, FileReader reader, ThreadPool& pool);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] bool has_several() const { return has_several_; }
    [[nodiscard]] const FileReader& reader() const { return reader_; }

    void run(const Job& job);
    // The inputs for which the loop has reported an error.
    [[nodiscard]] const std::vector<std::string>& failed() const { return failed_; }
    // Reports the failure of `work`, unless it is that of an option, which passes to the caller.
    void attempt(const std::function<void()>& work);

private:
    void run_one(const Entry& entry, const Job& job);
    bool open_chosen_maps(const Task& task);
    bool open_if_it_has(const Task& task, std::vector<std::string> maps);
    void report_absent_maps();

    std::vector<Entry> entries_;
    bool has_several_;  // as they were named: a file that is named twice has one entry
    FileReader reader_;
    ThreadPool* pool_;
    std::unique_ptr<Project> project_;  // the last, whose files of art the next one takes
    std::set<std::string> found_maps_;  // of the names and ranges that were asked for
    std::vector<std::string> failed_;
};

}  // namespace cleave::detail::inline commands
