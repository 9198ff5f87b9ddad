// The texts of a load order's scripts, and of all that they include.
#pragma once

#include <deque>
#include <functional>
#include <set>
#include <string>

#include "archive/load_order.hpp"
#include "game/actors/script_scanner.hpp"

namespace cleave::detail::inline game {

// Text past this, in all the scripts together, is left unread.
constexpr std::size_t max_script_size = 64 << 20;

// It keeps every text that it reads, so views of them last as long as it does.
class ScriptFiles {
public:
    using Reader = std::function<void(ScriptScanner&)>;

    explicit ScriptFiles(const LoadOrder& files) : files_(&files) {}

    // Gives the reader each lump of that name. No lump is read twice, so a cycle of includes ends.
    void read_all(LumpName name, ScriptLanguage language, Reader reader);
    // For that reader to call: gives it another file, by its path or its lump's name.
    void include(std::string_view name);

private:
    void read(const LoadOrder::Entry& lump);
    [[nodiscard]] const LoadOrder::Entry* find(std::string_view name) const;

    const LoadOrder* files_;
    ScriptLanguage language_{};
    Reader reader_;
    std::vector<const LoadOrder::Entry*> open_;  // the includes that are being read, outermost first
    std::set<const void*> seen_;
    std::deque<std::string> texts_;
    std::size_t size_left_ = max_script_size;
};

}  // namespace cleave::detail::inline game
