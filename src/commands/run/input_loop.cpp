#include "commands/run/input_loop.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/progress.hpp"
#include "platform/paths.hpp"
#include "project/select_maps.hpp"

namespace cleave::detail::inline commands {
namespace {

std::vector<InputLoop::Entry> each_file_once(std::vector<InputLoop::Entry> entries, const FileReader& reader) {
    if (entries.size() == 1) return entries;
    std::set<std::string> seen;
    std::vector<InputLoop::Entry> distinct;
    for (InputLoop::Entry& entry : entries) {
        const std::string& path = entry.task.input;
        if (seen.insert(reader.is_in_memory(path) ? path : real_path(path).string()).second)
            distinct.push_back(std::move(entry));
    }
    return distinct;
}

}  // namespace

InputLoop::InputLoop(Reporter reporter, std::vector<Entry> entries, FileReader reader, ThreadPool& pool)
    : Reporter(std::move(reporter)),
      entries_(std::move(entries)),
      has_several_(entries_.size() > 1),
      reader_(std::move(reader)),
      pool_(&pool) {
    entries_ = each_file_once(std::move(entries_), reader_);
    if (has_several_) reader_.keep_listings();
    for (const Entry& entry : entries_) {
        if (has_several_) reader_.protect(entry.task.input);
        if (!entry.task.settings.empty()) reader_.protect(entry.task.settings);
    }
}

void InputLoop::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& failure) {
        // An option that does not suit one input may suit the others.
        const bool is_about_one = has_several_ && !failure.diagnostic().file.empty();
        if (failure.diagnostic().code == "bad-option" && !is_about_one) throw;
        add(failure.diagnostic());
    } catch (const FileChanged& change) {
        add(change.error.diagnostic());
    }
}

void InputLoop::run(const Job& job) {
    for (const Entry& entry : entries_) {
        const ProgressScope share(1, entries_.size());
        const std::size_t before = failure_count();
        attempt([&] { run_one(entry, job); });
        if (failure_count() > before) failed_.push_back(entry.task.input);
    }
    if (!has_several_) return;
    report_absent_maps();
    drop_repeated_diagnostics();
}

void InputLoop::run_one(const Entry& entry, const Job& job) {
    if (entry.opened == nullptr && !open_chosen_maps(entry.task)) return;
    Run work(*this, entry.opened != nullptr ? *entry.opened : *project_, entry.given, *pool_);
    job(work, entry.task.command);
}

// Returns false if this is one of several inputs, and has none of the maps that are named.
bool InputLoop::open_chosen_maps(const Task& task) {
    std::vector<std::string> items = wanted_items(task.open.maps);
    if (!has_several_ || items.empty()) {
        project_ = std::make_unique<Project>(task.input, task.open, reader_, project_.get());
        return true;
    }
    if (!open_if_it_has(task, items)) {
        if (items.size() == 1) return false;
        std::erase_if(items, [&](const std::string& item) { return !open_if_it_has(task, {item}); });
        if (items.empty() || !open_if_it_has(task, items)) return false;
    }
    found_maps_.insert(items.begin(), items.end());
    return true;
}

bool InputLoop::open_if_it_has(const Task& task, std::vector<std::string> maps) {
    OpenOptions options = task.open;
    options.maps = std::move(maps);
    try {
        project_ = std::make_unique<Project>(task.input, std::move(options), reader_, project_.get());
        return true;
    } catch (const Error& failure) {
        if (failure.diagnostic().code != "no-such-map") throw;
        return false;
    }
}

void InputLoop::report_absent_maps() {
    for (const Entry& entry : entries_) {
        for (const std::string& item : wanted_items(entry.task.open.maps)) {
            if (found_maps_.insert(item).second)
                add(Error("no-such-map", {}, fmt::format("no input has a map {}", item), "map").diagnostic());
        }
    }
}

}  // namespace cleave::detail::inline commands
