#pragma once

namespace cleave::cli {

// Page faults are a sixth of a short run. Where it can, this keeps freed memory for reuse and asks for large pages.
// It changes the whole process, so it is for `main` to call, before any thread starts.
void prepare_heap();

}  // namespace cleave::cli
