#pragma once

/// \file
/// The steady motions of an assembly whose drives all take one frequency.
///
/// Harmonic balance takes 3 to 48 harmonics, until the first is right to 0.1%.

#include <hooke/assembly/model.hpp>
#include <hooke/dynamics/continuation.hpp>
#include <hooke/dynamics/linear_response.hpp>

namespace hooke::assembly {

/// Whether it has an amplitude or a table.
inline bool is_drive(const Anchor& anchor) {
  return anchor.amplitude != 0 || !anchor.table.empty();
}
/// Whether it has a frequency or a ramp.
inline bool is_drive(const Force& force) { return force.frequency > 0 || force.ramp != 0; }

/// A rig with coils is solved by harmonic balance, whose cost does not grow with their stiffness.
/// Any other is solved by shooting, and so is one with a loop, with friction, or with an impact in
/// its motion, unless a coil is a wire. Only one thread at a time may use it, or a copy of it.
class Shaken {
 public:
  /// Some numbers of a state. It must use the model that it is passed.
  using Reader = std::function<Vector<double>(const Model&, const Model::State&)>;

  /// \throws NoAnswer if the rig has no stable rest, follows a record, or lets go of a coil.
  explicit Shaken(const Model& model);

  /// The model with its drives at a frequency (Hz), and scaled by a factor.
  [[nodiscard]] Model at(double frequency, double strength = 1) const;

  /// The small oscillations, as `linear_response` has them. \throws BadInput or NoAnswer
  [[nodiscard]] LinearResponse linear(double frequency, const Reader& read) const;

  /// The orbit at the real amplitude that is nearest to those. \throws BadInput or NoAnswer
  [[nodiscard]] Orbit orbit(double frequency) const;

  /// The orbits from one frequency to another, as `follow_orbit` gives them. The options need no
  /// `period`. \throws BadInput, Cancelled, or NoAnswer if there is no first orbit.
  [[nodiscard]] Branch follow(BranchOptions options) const;

 private:
  struct Solver;

  std::shared_ptr<Solver> solver_;
};

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/shaken-inl.hpp>
#endif
