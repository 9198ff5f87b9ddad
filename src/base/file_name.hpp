#pragma once

#include <string>
#include <string_view>

namespace cleave::detail::inline base {

// Makes a name from an input safe as the start of a file name on any system: not a path, a hidden file, a flag or a
// device. Bytes other than capitals, digits, `_` and `-` become %NN, so different names stay different even where
// letter case does not count.
std::string safe_file_name(std::string_view name);

// Whether Windows refuses this part of a path, or takes it for a device, a drive, a stream or another file's name.
bool is_special_on_windows(std::string_view part);

}  // namespace cleave::detail::inline base
