#pragma once

/// \file
/// The phone's modes, by name. At rest they fall into three families that do not mix: swing in X,
/// swing in Y, and vertical motion with twist.

#include <hooke/analysis/modes.hpp>
#include <hooke/phone/experiment.hpp>

namespace hooke::phone::detail {

/// In every model the coordinates come in sixes: x, y, z, then turns about X, Y, Z.
inline std::vector<Index> family(Index coordinates, Index shift, Index turn) {
  std::vector<Index> members;
  for (Index i = 0; i < coordinates; ++i) {
    if (i % 6 == shift || i % 6 == 3 + turn) members.push_back(i);
  }
  return members;
}

/// The share of a mode's kinetic energy that is in vertical motion.
inline double vertical_share(const Mode& mode, const BandMatrix& mass) {
  double share = 0;
  for (Index i = 2; i < mass.size(); i += 6) share += mass(i, i) * square(mode.shape[i]);
  return share;
}

/// Names the bounce, the twist and the surge among the lowest modes of the vertical family.
inline void label_vertical(const std::vector<Mode>& lowest, const BandMatrix& mass, Modes& named) {
  std::vector<double> vertical;
  std::vector<double> twisting;
  for (std::size_t i = 0; i < lowest.size(); ++i) {
    if (lowest[i].omega_squared == 0) continue;
    const double share = vertical_share(lowest[i], mass);
    const double next = i + 1 < lowest.size() ? vertical_share(lowest[i + 1], mass) : 0;
    if (abs(share - 0.5) < 0.1 && abs(next - 0.5) < 0.1) {
      // An even mix, as in a Wilberforce pendulum: both could fall on one side of a half.
      vertical.push_back(lowest[share > next ? i : i + 1].frequency());
      twisting.push_back(lowest[share > next ? i + 1 : i].frequency());
      ++i;
    } else {
      (share > 0.5 ? vertical : twisting).push_back(lowest[i].frequency());
    }
  }
  if (!vertical.empty()) named.f_bounce = vertical[0];
  if (vertical.size() > 1) named.f_surge = vertical[1];
  if (!twisting.empty()) named.f_twist = twisting[0];
}

inline Modes labelled_modes(const Linearisation& linear) {
  const Index n = linear.mass.size();
  const std::array<std::vector<Index>, 3> families{family(n, 0, 1), family(n, 1, 0),
                                                   family(n, 2, 2)};
  Modes named;
  const std::vector<Mode> in_x = modes(linear, {2, families[0]});
  const std::vector<Mode> in_y = modes(linear, {2, families[1]});
  if (in_x[0].omega_squared < 0) {
    throw NoAnswer(
        "the hanging spring buckles: its tension shears its coils sideways; lower "
        "initial_tension or coil_diameter, or raise spring_length");
  }
  named.f_swing = in_x[0].frequency();
  named.f_swing_y = in_y[0].frequency();
  if (in_x.size() > 1) named.f_rock = in_x[1].frequency();
  if (in_y.size() > 1) named.f_rock_y = in_y[1].frequency();

  for (Index count = 5;; count *= 2) {
    label_vertical(modes(linear, {count, families[2]}), linear.mass, named);
    if ((named.f_surge && named.f_twist) || count >= std::min<Index>(std::ssize(families[2]), 40))
      break;
  }
  if (named.f_bounce == 0 || named.f_swing == 0) {
    throw NoAnswer(
        "the bounce or the swing is too slow to tell from rounding beside the spring's "
        "fastest mode; use fewer segments, or the rigid model");
  }
  for (const std::vector<Index>& members : families) {
    named.f_max = std::max(named.f_max, highest_frequency({linear.stiffness.restricted(members),
                                                           linear.mass.restricted(members)}));
  }
  return named;
}

}  // namespace hooke::phone::detail
