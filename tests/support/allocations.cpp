#include "support/allocations.hpp"

#include <atomic>
#include <hooke/core/detail/compiler.hpp>

namespace {
// Not thread_local: MinGW calls malloc to make such a variable.
std::atomic<std::size_t> count = 0;
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-*)
#ifdef HOOKE_IS_SANITIZED

// The sanitizers own malloc, and call this.
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) { ++count; }

#elif __has_include(<gnu/libc-version.h>)

extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t items, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) { return ++count, __libc_malloc(size); }
void* calloc(std::size_t items, std::size_t size) { return ++count, __libc_calloc(items, size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) {
  return ++count, __libc_memalign(alignment, size);
}
}

#elif defined(__MINGW32__)

// The linker sends each call of malloc here, given --wrap=malloc.
extern "C" {
void* __real_malloc(std::size_t size);
void* __wrap_malloc(std::size_t size) { return ++count, __real_malloc(size); }
}

#endif
// NOLINTEND(bugprone-reserved-identifier,readability-*)

std::size_t support::allocations() { return count; }
