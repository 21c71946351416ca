#pragma once

/// \file
/// A coil's load against its length, straight and at rest, with its ends kept from turning.
///
/// Every piece is a Love helix under the same force and couple, and their twists sum to 0. A piece
/// whose turns touch gets no shorter, so the turns of a shaped coil close one by one.

#include <hooke/coil/shape.hpp>
#include <hooke/elements/love_helix.hpp>

namespace hooke {

/// A coil at one length.
struct LoadPoint {
  double length = 0;        ///< m
  double load = 0;          ///< N, positive in compression
  double rate = 0;          ///< N/m, of the turns that are open; at solid, infinite
  double closed_turns = 0;  ///< How many of the active turns touch
  /// Pa, the shear stress with Wahl's factor in each of the curve's `pieces()`; positive in
  /// compression
  std::vector<double> stresses{};

  /// The size of the largest stress, Pa.
  [[nodiscard]] double stress() const {
    double largest = 0;
    for (const double each : stresses) largest = std::max(largest, abs(each));
    return largest;
  }
};

/// Finds a coil's load at any length, and its length under any load.
class LoadCurve {
 public:
  /// `end_length` (m) is that of the inactive turns or the hooks. It is a part of every length
  /// here.
  /// \throws BadInput
  explicit LoadCurve(const CoilShape& shape, double end_length = 0);

  [[nodiscard]] const std::vector<CoilPiece>& pieces() const { return pieces_; }

  /// Where the last turn closes.
  [[nodiscard]] const LoadPoint& solid() const { return solid_; }

  /// The most that `at` takes, m: half way to a straight wire.
  [[nodiscard]] double longest() const { return longest_; }

  /// Under a load in N, positive in compression. \throws BadInput, or NoAnswer
  [[nodiscard]] LoadPoint under(double load) const;

  /// At a length in m. \throws BadInput, naming `key`, if it is below solid or far too long.
  [[nodiscard]] LoadPoint at(double length, std::string_view key = "length") const;

 private:
  struct Deformed;

  /// One Newton step for one piece, towards these loads or until it closes. Returns its size.
  double step(std::size_t i, double tension, double couple, Deformed& now) const;

  /// An infinite load closes every turn, and gives the load at which the last one touches.
  [[nodiscard]] LoadPoint solve(double load) const;

  [[nodiscard]] LoadPoint point_of(const std::vector<Deformed>& state, double load) const;

  std::vector<CoilPiece> pieces_;
  std::vector<LoveHelix<>> helices_;
  double end_length_;
  double longest_ = 0;
  LoadPoint solid_;
};

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/coil/detail/load_curve-inl.hpp>
#endif
