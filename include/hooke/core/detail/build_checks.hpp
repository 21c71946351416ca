#pragma once

/// \file
/// Two ways of compiling that would otherwise go wrong in silence.

#include <hooke/core/detail/compiler.hpp>

#ifdef _M_FP_FAST
#pragma message("hooke: /fp:fast removes the checks for NaN, so a failed run can look sound.")
#elif defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#warning \
    "hooke: -ffast-math removes the checks for NaN, so a failed run can look sound. Add -fno-finite-math-only."
#endif

// The width of the SIMD registers sets the layout of a spring's state, and how Eigen allocates.
// Files that disagree on it would corrupt each other's heap. So each flag below makes a symbol
// thread-local, and the linker refuses a symbol that is thread-local in only some of its files.
#if defined(__GNUC__) && defined(__ELF__) && (defined(__x86_64__) || defined(__i386__))
extern "C" {
// NOLINTBEGIN(*-avoid-non-const-global-variables)
#ifdef __AVX__
[[gnu::used]] inline thread_local char hooke_needs_the_same_march_in_every_file_avx = 0;
#else
[[gnu::used]] inline char hooke_needs_the_same_march_in_every_file_avx = 0;
#endif
#ifdef __AVX512F__
[[gnu::used]] inline thread_local char hooke_needs_the_same_march_in_every_file_avx512f = 0;
#else
[[gnu::used]] inline char hooke_needs_the_same_march_in_every_file_avx512f = 0;
#endif
#ifdef __AVX512DQ__
[[gnu::used]] inline thread_local char hooke_needs_the_same_march_in_every_file_avx512dq = 0;
#else
[[gnu::used]] inline char hooke_needs_the_same_march_in_every_file_avx512dq = 0;
#endif
#ifdef HOOKE_HAS_EXTENSIONS
[[gnu::used]] inline char hooke_needs_standard_cpp_in_every_file_or_in_none = 0;
#else
[[gnu::used]] inline thread_local char hooke_needs_standard_cpp_in_every_file_or_in_none = 0;
#endif
// NOLINTEND(*-avoid-non-const-global-variables)
}
#endif
