#pragma once

namespace cleave::cli {

// Page faults are a sixth of a short run. Where it can, this keeps freed memory for reuse and asks for large pages.
// It changes the whole process, so it is for `main` to call, before any thread starts.
void prepare_heap();

// Gives that heap small pages from 4 to 10 MiB. The maps of a whole game are built in turn in about that much, so large
// pages would save little time there, and add a fifth to the memory.
void spare_large_pages();

}  // namespace cleave::cli
