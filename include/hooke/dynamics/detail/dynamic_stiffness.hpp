#pragma once

/// \file
/// K + s C + s² M = L D Lᵀ for a complex s, in time n b².

#include <hooke/dynamics/damped_modes.hpp>

namespace hooke::detail {

class DynamicStiffness {
  using Complex = std::complex<double>;

 public:
  HOOKE_NOINLINE DynamicStiffness(const DampedSystem& system, Complex s)
      : real_(combination(1, system.stiffness, 1, part(system, s.real(), (s * s).real()))),
        imaginary_(combination(0, system.stiffness, 1, part(system, s.imag(), (s * s).imag()))) {
    for (Index i = 0; i < real_.size(); ++i) {
      const Index first = real_.first_in_row(i);
      for (Index j = first; j < i; ++j) {
        Complex sum = at(i, j);
        for (Index k = std::max(first, real_.first_in_row(j)); k < j; ++k)
          sum -= product(at(i, k), at(j, k));
        set(i, j, sum);
      }
      Complex pivot = at(i, i);
      for (Index j = first; j < i; ++j) {
        const Complex factor = product(at(i, j), at(j, j));
        pivot -= product(factor, at(i, j));
        set(i, j, factor);
      }
      set(i, i, std::conj(pivot) / std::norm(pivot));
    }
  }

  /// Turns the two parts of a force into those of the move that it gives.
  HOOKE_NOINLINE void solve(double* real, double* imaginary) const {
    const auto get = [&](Index i) { return Complex(real[i], imaginary[i]); };
    const auto put = [&](Index i, Complex value) {
      real[i] = value.real();
      imaginary[i] = value.imag();
    };
    const Index n = real_.size();
    for (Index i = 0; i < n; ++i) {
      Complex sum = get(i);
      for (Index j = real_.first_in_row(i); j < i; ++j) sum -= product(at(i, j), get(j));
      put(i, sum);
    }
    for (Index i = 0; i < n; ++i) put(i, product(get(i), at(i, i)));
    for (Index i = n - 1; i > 0; --i) {
      const Complex known = get(i);
      for (Index j = real_.first_in_row(i); j < i; ++j) put(j, get(j) - product(at(i, j), known));
    }
  }

 private:
  static BandMatrix part(const DampedSystem& system, double damping, double mass) {
    return combination(damping, system.damping, mass, system.mass);
  }
  /// The standard's product looks for infinities, which takes most of its time.
  static Complex product(Complex a, Complex b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }
  [[nodiscard]] Complex at(Index i, Index j) const { return {real_(i, j), imaginary_(i, j)}; }
  void set(Index i, Index j, Complex value) {
    real_(i, j) = value.real();
    imaginary_(i, j) = value.imag();
  }

  BandMatrix real_, imaginary_;  // L below the diagonal, and 1/D on it
};

}  // namespace hooke::detail
