#pragma once

/// \file
/// One SIMD register of doubles, which `Lanes` is made of. `Register<Width>` has two definitions
/// that give the same results: one in the compiler's vector types, and one in standard C++.

#include <cstddef>
#include <hooke/core/scalar.hpp>

#ifdef HOOKE_HAS_EXTENSIONS
#include <hooke/core/detail/vector_register.hpp>
#else
#include <hooke/core/detail/array_register.hpp>
#endif

namespace hooke::detail {

#if defined(__AVX512F__) && defined(__AVX512DQ__)
inline constexpr std::size_t widest_register = 8;
#elif defined(__AVX__)
inline constexpr std::size_t widest_register = 4;
#else
inline constexpr std::size_t widest_register = 2;
#endif

#ifdef HOOKE_HAS_EXTENSIONS
template <std::size_t Width>
using Register = VectorRegister<Width>;
#else
template <std::size_t Width>
using Register = ArrayRegister<Width>;
#endif

}  // namespace hooke::detail
