#include "game/actors/script_files.hpp"

#include <algorithm>
#include <filesystem>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {

void ScriptFiles::read_all(LumpName name, ScriptLanguage language, Reader reader) {
    language_ = language;
    reader_ = std::move(reader);
    for (const LoadOrder::Entry& lump : files_->find_all(name)) read(lump);
}

void ScriptFiles::include(std::string_view name) {
    if (const LoadOrder::Entry* lump = find(name)) read(*lump);
}

void ScriptFiles::read(const LoadOrder::Entry& lump) {
    if (open_.size() > max_include_depth || size_left_ == 0 || !seen_.insert(lump.identity()).second) return;
    const Bytes whole = lump.bytes();
    const Bytes bytes = whole.first(std::min(whole.size(), size_left_));
    size_left_ -= bytes.size();
    ScriptScanner scanner(texts_.emplace_back(decode_text(bytes)), language_);
    open_.push_back(&lump);
    reader_(scanner);
    open_.pop_back();
}

const LoadOrder::Entry* ScriptFiles::find(std::string_view name) const {
    // EDF's paths start from the including file, and ZScript's do if they start with a dot.
    const Member* from = open_.back()->member;
    if (from != nullptr && (language_ == ScriptLanguage::edf || name.starts_with('.'))) {
        const std::string beside = from->path.substr(0, from->path.rfind('/') + 1) + member_path(name);
        if (const auto* lump = files_->find_path(std::filesystem::path(beside).lexically_normal().generic_string()))
            return lump;
    }
    return files_->find_included(name);
}

}  // namespace cleave::detail::inline game
