#pragma once

namespace cleave::cli {

// Page faults are a sixth of a short run. Where it can, this keeps freed memory for reuse and asks for large pages.
// It changes the whole process, so it is for `main` to call, before any thread starts.
void prepare_heap();

// Keeps large pages to the first 6 MiB of that heap. A virtual machine hands its free large pages back to the host,
// and fetching them again can take longer than building the maps that need them.
void use_few_large_pages();

}  // namespace cleave::cli
