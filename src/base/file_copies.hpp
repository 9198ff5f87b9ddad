#pragma once

namespace cleave {

// A mapped file changes under its reader, and kills it if it shrinks. After this call read_file copies instead. It is
// for the `main` of a program that keeps files open while they are edited, before any thread starts.
void read_files_as_copies();

}  // namespace cleave
