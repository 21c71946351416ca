#pragma once

/// \file
/// A coil whose pitch and diameter vary along its turns, as a conical or a progressive spring's do.

#include <hooke/elements/coil.hpp>
#include <vector>

namespace hooke {

/// The winding at one place. It is linear between rows, and a repeated turn makes a jump.
struct ProfileRow {
  double turn = 0;           ///< Counted from the first end
  double pitch = 0;          ///< m, the rise of one turn
  double coil_diameter = 0;  ///< m, the mean diameter
};

using Profile = std::vector<ProfileRow>;

/// A length of a shaped coil, as the uniform helix that is most like it.
struct CoilPiece {
  Coil coil;        ///< It has the same turns and rise, and the same mean of the diameter's cube.
  double from = 0;  ///< The turn at which it begins
  double mass = 0;  ///< kg
  double solid_length = 0;  ///< m, at which its turns touch, or lie flat if they nest

  /// The shear stress with Wahl's factor, Pa, from the torque that a stretch puts in the wire (N m)
  /// and from the initial tension.
  [[nodiscard]] double stress(double wire_torque) const {
    return coil.shear_stress(2 * wire_torque / coil.coil_diameter + coil.initial_tension);
  }
};

/// A checked coil, uniform or shaped.
class CoilShape {
 public:
  static constexpr std::size_t max_rows = 10'000;

  /// A profile replaces the coil's `turns`, `free_length` and `coil_diameter`.
  /// \throws BadInput if no such spring can be wound.
  CoilShape(const Coil& coil, Profile profile = {});

  /// The material and the wire, as the uniform coil that is most like the whole.
  [[nodiscard]] const Coil& coil() const { return coil_; }
  [[nodiscard]] const Profile& profile() const { return rows_; }
  [[nodiscard]] double turns() const { return rows_.back().turn; }

  /// Whether every turn is like the first.
  [[nodiscard]] bool is_uniform() const;

  /// The winding at a turn; at a jump, just after it.
  [[nodiscard]] ProfileRow at(double turn) const;

  /// The part between two turns.
  [[nodiscard]] CoilPiece piece(double from, double to) const;

  /// Cuts the coil into pieces of nearly equal turns, with a cut at each jump if there is room.
  [[nodiscard]] std::vector<CoilPiece> pieces(int count) const;

 private:
  void check_row(std::size_t i, bool uniform) const;

  Coil coil_;
  Profile rows_;
};

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/coil/detail/shape-inl.hpp>
#endif
