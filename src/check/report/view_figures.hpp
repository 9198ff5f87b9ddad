// The views of findings, as the report shows them.
#pragma once

#include <set>
#include <span>
#include <string>

#include "check/checked_map.hpp"

namespace cleave::detail::inline check {

constexpr std::size_t max_report_picture_bytes = 6'000'000;

// Those that one page has room for. The maps take turns, so that each shows its first findings.
std::set<const ViewPicture*> pictures_that_fit(std::span<const CheckedMap> maps,
                                               std::size_t max_bytes = max_report_picture_bytes);

// The command that draws the view of a finding, quoted for a POSIX shell.
std::string render_command(const CheckedMap& map, const Finding& finding, const ViewPosition& view);

// A <figure> of the picture and that command. `picture` is null if it is left out.
std::string view_figure(const std::string& command, const ViewPicture* picture);

}  // namespace cleave::detail::inline check
