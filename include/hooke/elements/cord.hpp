#pragma once

/// \file
/// Lines that pull and never push.

#include <hooke/core/scalar.hpp>

namespace hooke {

/// A linear spring that goes slack: U = ½ k max(L − L₀, 0)².
template <Scalar T = double>
struct SlackSpring {
  T natural_length{};  ///< m
  T stiffness{};       ///< N/m

  template <Scalar S>
  [[nodiscard]] S tension(const S& length) const {
    return stiffness * positive_part(length - natural_length);
  }

  template <Scalar S>
  [[nodiscard]] S energy(const S& length) const {
    return stiffness * square(positive_part(length - natural_length)) / 2;
  }
};

/// A stiff cord that takes up its load smoothly. With extension e, the tension is k e²/2w up to w,
/// and k (e − w/2) beyond.
template <Scalar T = double>
struct Cord {
  T natural_length{};     ///< m
  T stiffness = T(2000);  ///< k, N/m
  T take_up = T(1e-3);    ///< w, m

  template <Scalar S>
  [[nodiscard]] S tension(const S& length) const {
    const S e = positive_part(length - natural_length);
    return stiffness * select(e < S(take_up), e * e * (T(0.5) / take_up), e - take_up / 2);
  }

  template <Scalar S>
  [[nodiscard]] S energy(const S& length) const {
    const S e = positive_part(length - natural_length);
    return stiffness * select(e < S(take_up), e * e * e / (6 * take_up),
                              square(e - take_up / 2) / 2 + square(take_up) / 24);
  }

  /// The extension in series with a linear spring of this rate, which would `pull` so hard if the
  /// cord had none. It is negative if the cord is slack.
  template <Scalar S>
  [[nodiscard]] S extension_against(const S& pull, const T& rate) const {
    const S soft =
        2 * pull / (rate + sqrt(square(rate) + (2 * stiffness / take_up) * positive_part(pull)));
    return select(soft < S(take_up), soft, (pull + stiffness * take_up / 2) / (rate + stiffness));
  }

  /// The length at which the cord carries a tension, which is not negative.
  [[nodiscard]] T length_under(const T& load) const {
    const T e = load / stiffness;
    return natural_length + select(2 * e < take_up, sqrt(2 * e * take_up), e + take_up / 2);
  }
};

/// A cord as a torsion spring. Past three turns it begins to kink, and stiffens: with e the twist
/// beyond that, the torque is k (ψ + 10 e²/2π).
template <Scalar T = double>
struct CordTorsion {
  T stiffness{};  ///< k = GJ/L, N m/rad

  template <Scalar S>
  [[nodiscard]] S torque(const S& twist) const {
    const S kinks = square(excess(twist)) * (5 / pi);
    return stiffness * (twist + select(twist < S(0), -kinks, kinks));
  }

  template <Scalar S>
  [[nodiscard]] S energy(const S& twist) const {
    return stiffness * (square(twist) / 2 + square(excess(twist)) * excess(twist) * (5 / (3 * pi)));
  }

 private:
  template <Scalar S>
  static S excess(const S& twist) {
    return positive_part(abs(twist) - 6 * pi);
  }
};

}  // namespace hooke
