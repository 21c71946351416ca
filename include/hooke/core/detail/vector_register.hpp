#pragma once

/// \file
/// A register in the vector types of GCC and Clang: the only code that knows the instruction set.
/// Only the square root and the test of a mask need an intrinsic. Without one, they are loops.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <hooke/core/scalar.hpp>
#include <utility>

#ifdef HOOKE_HAS_EXTENSIONS

#ifdef __AVX__
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>  // It is far quicker to compile.
#elif defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace hooke::detail {

// GCC loses a vector attribute on an alias whose size depends on a template parameter.
// NOLINTBEGIN(modernize-use-using)
template <std::size_t Width>
struct VectorTypes {
  typedef double Doubles __attribute__((vector_size(8 * Width)));
  typedef double Unaligned __attribute__((vector_size(8 * Width), aligned(8)));
  typedef std::int64_t Flags __attribute__((vector_size(8 * Width)));
};
// NOLINTEND(modernize-use-using)

template <std::size_t Width>
struct Register {
  using Doubles = typename VectorTypes<Width>::Doubles;
  using Flags = typename VectorTypes<Width>::Flags;

  // Subtracting zero keeps every value, −0 too.
  static Doubles broadcast(double x) { return x - Doubles{}; }

  // A vector of doubles may alias doubles, and nothing else: pointers stay in their registers.
  static Doubles load(const double* from) {
    return *reinterpret_cast<const typename VectorTypes<Width>::Unaligned*>(from);
  }
  static void store(double* to, Doubles x) {
    *reinterpret_cast<typename VectorTypes<Width>::Unaligned*>(to) = x;
  }

  static Doubles select(Flags flags, Doubles a, Doubles b) { return flags ? a : b; }

  /// `Width` neighbours of the lanes of `a` followed by those of `b`, from lane `First`.
  template <std::size_t First>
  static Doubles window(Doubles a, Doubles b) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return shuffle<(First + I)...>(a, b);
    }(std::make_index_sequence<Width>());
  }

  static Doubles with_last(Doubles a, double last) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return shuffle<(I + 1 < Width ? I : Width + I)...>(a, broadcast(last));
    }(std::make_index_sequence<Width>());
  }

  static Doubles sqrt(Doubles x) {
#ifdef __SSE2__
    if constexpr (Width == 8) {
      return _mm512_maskz_sqrt_pd(0xFF, x);
    } else if constexpr (Width == 4) {
      return _mm256_sqrt_pd(x);
    } else {
      return _mm_sqrt_pd(x);
    }
#elif defined(__aarch64__) && defined(__ARM_NEON)
    return vsqrtq_f64(x);
#else
    for (std::size_t i = 0; i < Width; ++i) x[i] = std::sqrt(x[i]);
    return x;
#endif
  }

  static bool any(Flags flags) {
#ifdef __SSE2__
#ifdef __AVX512DQ__
    if constexpr (Width == 8) return _mm512_movepi64_mask(reinterpret_cast<__m512i>(flags)) != 0;
#endif
    if constexpr (Width == 4) {
      return _mm256_movemask_pd(reinterpret_cast<Doubles>(flags)) != 0;
    } else if constexpr (Width == 2) {
      return _mm_movemask_pd(reinterpret_cast<Doubles>(flags)) != 0;
    }
#else
    std::int64_t all_lanes = 0;
    for (std::size_t i = 0; i < Width; ++i) all_lanes |= flags[i];
    return all_lanes != 0;
#endif
  }

 private:
  /// The lanes of `a` count from 0, and those of `b` from `Width`.
  template <std::size_t... Lane>
  static Doubles shuffle(Doubles a, Doubles b) {
#if defined(__clang__) || __GNUC__ >= 12
    return __builtin_shufflevector(a, b, Lane...);
#else
    return __builtin_shuffle(a, b, Flags{Lane...});
#endif
  }
};

}  // namespace hooke::detail

#endif
