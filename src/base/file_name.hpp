#pragma once

#include <string>
#include <string_view>

namespace cleave::detail::inline base {

// A name from a file, made fit to start the name of another on any system: it holds no path, hides nothing, and is no
// flag or device. Other bytes than capitals, digits, `_` and `-` become %NN, so different names stay different even
// where letter case does not count.
std::string safe_file_name(std::string_view name);

// Whether Windows takes this part of a path for a device, a drive, a stream or another file's name.
bool is_special_on_windows(std::string_view part);

}  // namespace cleave::detail::inline base
