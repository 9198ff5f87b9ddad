#pragma once

namespace cleave::cli {

// Page faults are a sixth of a short run. Where it can, this keeps freed memory for reuse and asks for large pages.
// It changes the whole process, so it is for `main` to call, before any thread starts.
void prepare_heap();

// Gives that heap small pages from 6 to 10 MiB, where the nodes of most WADs end. A large one would add up to a fifth
// to their memory.
void spare_large_pages();

}  // namespace cleave::cli
