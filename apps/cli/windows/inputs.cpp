#include "cli/inputs.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "platform/disk.hpp"
#include "platform/open_file.hpp"
#include "platform/windows/utf16.hpp"

namespace cleave::cli {
namespace {

constexpr const char *wildcards = "*?", *separators = "/\\";

// Windows' own search also tries each file's short name, by which *.wad would take castle.wad_old.
bool matches(std::wstring_view pattern, std::wstring_view name) {
    std::size_t at = 0, after_star = std::wstring_view::npos, star_end = 0;
    for (std::size_t letter = 0; letter < name.size();) {
        if (at < pattern.size() && pattern[at] == L'*') {
            after_star = ++at;
            star_end = letter;
        } else if (at < pattern.size() && (pattern[at] == L'?' || pattern[at] == name[letter])) {
            ++at;
            ++letter;
        } else if (after_star != std::wstring_view::npos) {
            at = after_star;
            letter = ++star_end;
        } else {
            return false;
        }
    }
    // As in cmd, `*.*` takes a name with no extension too.
    const std::wstring_view rest = pattern.substr(std::min(pattern.find_first_not_of(L'*', at), pattern.size()));
    return rest.empty() || rest == L".*";
}

// `known` has no wildcard, and is empty or ends where a name may start.
void add_matches(const std::string& known, const std::string& rest, std::vector<std::string>& paths) {
    const std::size_t wildcard = rest.find_first_of(wildcards);
    if (wildcard == std::string::npos) {
        if (is_on_disk(known + rest)) paths.push_back(known + rest);
        return;
    }
    const std::size_t start = rest.find_last_of("/\\:", wildcard) + 1;
    const std::size_t end = std::min(rest.find_first_of(separators, wildcard), rest.size());
    const std::string folder = known + rest.substr(0, start);
    const std::wstring pattern = detail::to_utf16(detail::name_key(rest.substr(start, end - start)));
    std::vector<std::pair<std::string, std::string>> names;
    for (const detail::FolderEntry& entry : detail::list_folder(folder)) {
        const std::string key = detail::name_key(entry.name);
        const bool is_hidden = key.starts_with('.') && !pattern.starts_with(L'.');
        const bool can_lead_on = end == rest.size() || entry.kind == detail::PathKind::folder;
        if (!is_hidden && can_lead_on && matches(pattern, detail::to_utf16(key))) names.emplace_back(key, entry.name);
    }
    std::ranges::sort(names);
    for (const auto& [key, name] : names) add_matches(folder + name, rest.substr(end), paths);
}

}  // namespace

std::vector<std::string> files_named_by(const std::string& word) {
    const std::size_t prefix = word.starts_with(R"(\\?\)") || word.starts_with("//?/") ? 4 : 0;
    if (word.find_first_of(wildcards, prefix) == std::string::npos) return {word};
    std::vector<std::string> paths;
    add_matches(word.substr(0, prefix), word.substr(prefix), paths);
    if (paths.empty()) throw std::runtime_error("no file matches " + word);
    return paths;
}

bool is_on_disk(const std::string& path) {
    return detail::path_exists(path);
}

std::optional<std::uintmax_t> size_on_disk(const std::string& path) {
    const std::optional<detail::FileStamp> stamp = detail::file_stamp(path);
    return stamp ? std::optional(stamp->size) : std::nullopt;
}

}  // namespace cleave::cli
