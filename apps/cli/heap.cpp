#include "heap.hpp"

#include <cstdint>
#include <cstdlib>
#include <span>
#include <thread>

// A sanitizer has a heap of its own. GCC and clang say so in different ways.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CLEAVE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CLEAVE_SANITIZED
#endif
#endif

#if defined(__GLIBC__) && !defined(CLEAVE_SANITIZED)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace {

std::span<char> in_large_pages;

}  // namespace

void cleave::cli::prepare_heap() {
    constexpr std::size_t large_page = 2 << 20;
    constexpr int largest_from_heap = 32 << 20;  // glibc's own ceiling
    constexpr int reserve = 128 << 20;           // address space only, until it is touched
    constexpr unsigned most_threads_on_one_lock = 4;
    mallopt(M_MMAP_THRESHOLD, largest_from_heap);
    mallopt(M_TRIM_THRESHOLD, 2 * reserve);
    if (std::thread::hardware_concurrency() <= most_threads_on_one_lock) mallopt(M_ARENA_MAX, 1);

    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, reserve);
    // This makes the heap grow. It is never touched or freed, so that what follows it lies in large pages.
    [[maybe_unused]] static void* volatile const small_pages = std::malloc(large_page);
    mallopt(M_TOP_PAD, static_cast<int>(large_page));
    char* const first_page = start + (large_page - reinterpret_cast<std::uintptr_t>(start) % large_page);
    char* const end = static_cast<char*>(sbrk(0));
    if (first_page >= end) return;
    in_large_pages = {first_page, end};
    madvise(in_large_pages.data(), in_large_pages.size(), MADV_HUGEPAGE);
}

void cleave::cli::spare_large_pages() {
    constexpr std::size_t first = 4 << 20, size = 6 << 20;
    if (in_large_pages.size() > first + size) madvise(&in_large_pages[first], size, MADV_NOHUGEPAGE);
}

#else

void cleave::cli::prepare_heap() {}
void cleave::cli::spare_large_pages() {}

#endif
