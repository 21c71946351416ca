#pragma once

/// \file
/// What GCC and Clang offer beyond standard C++. Other compilers go without it, and so does a
/// program that defines `HOOKE_STANDARD_CPP` in every file.

#if (defined(__GNUC__) || defined(__clang__)) && !defined(HOOKE_STANDARD_CPP)
#define HOOKE_HAS_EXTENSIONS
#endif

#ifdef HOOKE_HAS_EXTENSIONS
#define HOOKE_NOINLINE [[gnu::noinline]]
#define HOOKE_COLD [[gnu::cold]]
#elif defined(_MSC_VER)
#define HOOKE_NOINLINE __declspec(noinline)
#define HOOKE_COLD
#else
#define HOOKE_NOINLINE
#define HOOKE_COLD
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HOOKE_IS_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HOOKE_IS_SANITIZED
#endif
#endif

/// Inlines all that a hot function calls. Under the sanitizers, that would take minutes to compile.
#if defined(HOOKE_HAS_EXTENSIONS) && !defined(HOOKE_IS_SANITIZED)
#define HOOKE_FLATTEN [[gnu::flatten]]
#else
#define HOOKE_FLATTEN
#endif

/// Marks a definition in a `-inl.hpp` file. A header includes its own such file, unless
/// `HOOKE_COMPILED` is defined; the files of `hooke/src/` then compile each one once.
#ifdef HOOKE_COMPILED
#define HOOKE_INLINE
#else
#define HOOKE_INLINE inline
#endif

/// In place of `inline`, for code that is slow to compile. A compiler instantiates all that an
/// inline function uses, even if nothing calls it. A template costs nothing until it is called.
#define HOOKE_LAZY template <class = void>
