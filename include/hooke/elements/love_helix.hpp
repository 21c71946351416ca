#pragma once

/// \file
/// The energy of an inextensible wire that stays a uniform helix (Love's theory of spiral springs):
///
///     U = ℓ [½ B (κ − κ₀)² + ½ C (τ − τ₀)²],   κ = w √(1 − s²),   τ = w s.
///
/// The wire has length ℓ and n turns. At axial length L and twist ψ, positive for winding up,
/// s = L/ℓ is the sine of the pitch angle and w = (2πn + ψ)/ℓ.

#include <hooke/core/dual.hpp>
#include <hooke/elements/coil.hpp>

namespace hooke {

/// The angle at which the wire climbs.
template <class S>
struct Pitch {
  S sin, cos, tan;
};

/// The energy, force and couple of a uniform helix of wire.
template <Scalar T = double>
class LoveHelix {
 public:
  /// What the helix pulls and twists with.
  template <class S>
  struct Load {
    S force;   ///< ∂U/∂L, N
    S couple;  ///< ∂U/∂ψ, N m
  };

  LoveHelix() = default;

  /// One of `segments` equal parts of a coil. \throws BadInput if the coil is incomplete.
  explicit LoveHelix(const Coil& coil, int segments = 1)
      : wire_length_(T(coil.wire_length() / segments)),
        per_wire_length_(1 / wire_length_),
        bending_(T(coil.bending_rigidity())),
        torsion_(T(coil.torsion_rigidity())),
        w0_(T(2 * pi * coil.turns / coil.wire_length())),
        kappa0_(w0_ * T(pi * coil.coil_diameter * coil.turns / coil.wire_length())),
        tau0_(w0_ * T(coil.free_length / coil.wire_length())) {
    constexpr Range positive = above(0, 1e150);
    detail::require("wire_diameter", coil.wire_diameter, "m", positive);
    detail::require("turns", coil.turns, "", positive);
    detail::require("coil_diameter", coil.coil_diameter, "m", positive);
    detail::require("free_length", coil.free_length, "m", positive);
    detail::require("young_modulus", coil.young_modulus, "Pa", positive);
    detail::require("shear_modulus", coil.shear_modulus, "Pa", positive);
    detail::require("segments", segments, "", {1, 1e9});
  }

  /// The length at which the wire would be straight and the model ends, m.
  [[nodiscard]] const T& wire_length() const { return wire_length_; }

  /// At a length, given with its square.
  template <Scalar S>
  [[nodiscard]] Pitch<S> pitch(const S& length, const S& squared) const {
    // Neither is const, since GCC then copies it through memory.
    auto [c, per_c] = root_and_inverse<S>(1 - squared * square(per_wire_length_));
    S s = length * per_wire_length_;
    return {s, c, s * per_c};
  }

  template <Scalar S>
  [[nodiscard]] S energy(const S& length, const S& twist) const {
    const auto [s, c, t] = pitch(length, square(length));
    const S w = w0_ + twist * per_wire_length_;
    return wire_length_ / 2 *
           (bending_ * square(w * c - kappa0_) + torsion_ * square(w * s - tau0_));
  }

  template <Scalar S>
  [[nodiscard]] Load<S> load(const Pitch<S>& angle, const S& twist) const {
    const S w = w0_ + twist * per_wire_length_;
    const S bending_moment = bending_ * (w * angle.cos - kappa0_);
    const S torsion_moment = torsion_ * (w * angle.sin - tau0_);
    return {w * (torsion_moment - bending_moment * angle.tan),
            bending_moment * angle.cos + torsion_moment * angle.sin};
  }

  template <Scalar S>
  [[nodiscard]] Load<S> load(const S& length, const S& twist) const {
    return load(pitch(length, square(length)), twist);
  }

  /// The torque in the wire itself, about its own axis, N m.
  [[nodiscard]] T wire_torque(const Pitch<T>& angle, const T& twist) const {
    return torsion_ * ((w0_ + twist * per_wire_length_) * angle.sin - tau0_);
  }

  /// The twist at which there is no couple. U is quadratic in ψ, so it has a closed form.
  template <Scalar S>
  [[nodiscard]] S free_twist(const S& length) const {
    const auto [s, c, t] = pitch(length, square(length));
    const S w =
        (bending_ * kappa0_ * c + torsion_ * tau0_ * s) / (bending_ * c * c + torsion_ * s * s);
    return (w - w0_) * wire_length_;
  }

  /// The force when an end is free to turn, N.
  template <Scalar S>
  [[nodiscard]] S free_force(const S& length) const {
    return load(length, free_twist(length)).force;
  }

  /// The slope of `free_force`, N/m.
  [[nodiscard]] T free_stiffness(const T& length) const {
    return free_force(Dual<T>::variable(length)).slope[0];
  }

 private:
  T wire_length_{};
  T per_wire_length_{};
  T bending_{};
  T torsion_{};
  T w0_{};
  T kappa0_{};
  T tau0_{};
};

}  // namespace hooke
