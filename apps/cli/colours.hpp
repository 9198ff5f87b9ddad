#pragma once

#include <cstdio>
#include <string>

namespace cleave::cli {

// On a terminal, unless NO_COLOR is set or TERM is dumb.
bool shows_colours(std::FILE* stream);

// Colours the word that says what kind of finding or diagnostic a line is, as in "MAP01: warning: ...". The line must
// be printable already, so that these are its only escape codes.
std::string with_kind_in_colour(std::string line);

}  // namespace cleave::cli
