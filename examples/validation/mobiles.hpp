#pragma once

/// \file
/// Small mobiles, for the cases and the tests.

#include <hooke/mobile.hpp>

namespace validation {

inline hooke::mobile::Part on_floss(std::string name,
                                    std::variant<hooke::mobile::Piece, hooke::mobile::Arm> body,
                                    double cord_length = 0.15) {
  return {std::move(name), std::move(body), hooke::mobile::typical_catalogue().cords.at("floss"),
          cord_length};
}

inline hooke::mobile::Piece ball(double mass, double diameter) {
  return {{.mass = mass, .diameter = diameter}};
}

/// An arm, and what hangs on its left and right hooks.
inline hooke::mobile::Design one_arm(hooke::mobile::Arm arm, const hooke::mobile::Piece& left,
                                     const hooke::mobile::Piece& right) {
  arm.left = "left";
  arm.right = "right";
  return {on_floss("arm", arm), on_floss("left", left), on_floss("right", right)};
}

/// Carbon arms in a full binary tree over 20 g balls. Three levels make the fifteen-piece mobile.
inline hooke::mobile::Design binary_mobile(int levels) {
  const hooke::mobile::Stock carbon = hooke::mobile::typical_catalogue().stocks.at("carbon_3mm");
  hooke::mobile::Design design;
  for (int level = 0; level <= levels; ++level) {
    for (int i = 1 << level; i < 2 << level; ++i) {
      const hooke::mobile::Arm arm{.stock = carbon,
                                   .length = 0.64 / (1 << level),
                                   .left = std::to_string(2 * i),
                                   .right = std::to_string(2 * i + 1)};
      design.push_back(on_floss(std::to_string(i), ball(0.02, 0.04)));
      if (level < levels) design.back().body = arm;
    }
  }
  return design;
}

/// Lets a mobile go with its arms level, and stops it dead whenever its kinetic energy peaks.
inline hooke::mobile::Mobile::State settled(const hooke::mobile::Mobile& mobile) {
  hooke::mobile::Mobile::State y = mobile.state_at({.level = true});
  auto solver = mobile.stepper(y, {});
  const double h = schedule(mobile, y).step;
  double most = 0;
  for (int i = 0; i < 1500; ++i) {
    solver.advance(y, h, static_cast<hooke::Index>(0.011 / h), 0.0);
    most = std::max(most, mobile.kinetic_energy(y));
    if (mobile.kinetic_energy(y) >= 0.9 * most) continue;
    y = mobile.stopped(y);
    most = 0;
  }
  return y;
}

}  // namespace validation
