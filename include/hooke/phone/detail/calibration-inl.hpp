#pragma once

#include <hooke/elements/love_helix.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/load.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::phone {
namespace detail {

using namespace hooke::detail;

/// The tangent stiffness of the open coils under a load and their own weight, both in N.
inline double hanging_stiffness(const Coil& coil, double load, double own_weight) {
  const LoveHelix<> helix(coil);
  const double closed = std::min(coil.solid_length(), coil.free_length);
  const double straight = (1 - 1e-12) * coil.wire_length();
  // Gauss–Legendre with five points, as (point, weight) on [−1, 1].
  constexpr std::array<std::pair<double, double>, 5> rule{
      {{-0.906179845938664, 0.2369268850561891},
       {-0.5384693101056831, 0.4786286704993665},
       {0, 0.5688888888888889},
       {0.5384693101056831, 0.4786286704993665},
       {0.906179845938664, 0.2369268850561891}}};
  double compliance = 0;
  for (const auto& [point, weight] : rule) {
    const double force = load + own_weight * (1 + point) / 2 - coil.initial_tension;
    const auto excess = [&](double length) { return helix.free_force(length) - force; };
    const double length =
        excess(closed) >= 0 ? closed : bisect(excess, closed, straight, 1e-14 * straight).x;
    compliance += weight / 2 / helix.free_stiffness(length);
  }
  return 1 / compliance;
}

inline Coil calibrated(Coil coil, const Rig& rig) {
  if (rig.spring_mass == 0) {
    throw BadInput("spring_mass",
                   "spring_mass is 0 kg, but the elastic model needs a spring with "
                   "mass; give one, or use the point or rigid model");
  }
  const double volume = rig.spring_mass / coil.density;
  const double gravity = rig.calibration == Calibration::loaded ? rig.reference_gravity : 0;
  const auto log_ratio = [&](double diameter) {
    const double wire_length = volume / (pi / 4 * square(diameter));
    coil.wire_diameter = diameter;
    coil.turns = sqrt(square(wire_length) - square(coil.free_length)) / (pi * coil.coil_diameter);
    return log(hanging_stiffness(coil, gravity * rig.reference_load, gravity * rig.spring_mass) /
               rig.spring_k);
  };
  const auto refuse = [&](std::string_view bound, double log_of_ratio, std::string_view cure) {
    if (!std::isfinite(log_of_ratio) && rig.initial_tension > 0) {
      return NoAnswer(text("initial_tension is ", rig.initial_tension,
                           " N, but spring_k is calibrated under a pull of only ",
                           gravity * (rig.reference_load + rig.spring_mass),
                           " N, which is far too little to open the coils; lower initial_tension"));
    }
    const std::string closest =
        std::isfinite(log_of_ratio)
            ? text(": the ", bound, " has about ", rig.spring_k * exp(log_of_ratio), " N/m")
            : "";
    return NoAnswer(text("no spring of spring_mass ", rig.spring_mass, " kg and coil_diameter ",
                         coil.coil_diameter, " m has spring_k ", rig.spring_k, " N/m", closest,
                         cure));
  };

  // Thinner wire is softer, until the load pulls it nearly straight and it stiffens again. So come
  // from the thickest wire that makes one turn, and take the first that fits.
  const double one_turn = std::hypot(pi * coil.coil_diameter, coil.free_length);
  const double thickest = std::min(sqrt(volume / (pi / 4 * one_turn)), coil.coil_diameter / 2);
  Evaluation thick{thickest, log_ratio(thickest)};
  if (!(thick.value >= 0))
    throw refuse("stiffest", thick.value, "; raise spring_mass or lower spring_k");

  while (thick.x > 1e-3 * thickest) {
    // The stiffness goes at most as the eighth power or so, so this stride cannot jump a root.
    const double diameter = thick.x * std::clamp(exp(-thick.value / 12), 0.8, 0.98);
    const Evaluation thin{diameter, log_ratio(diameter)};
    if (thin.value <= 0) {
      log_ratio(bisect(log_ratio, thin, thick).x);
      return coil;
    }
    if (thin.value >= thick.value) break;
    thick = thin;
    if (std::isnan(thin.value)) break;
  }
  throw refuse("softest", thick.value,
               ", because the reference load pulls thinner wire straight; raise spring_mass or "
               "spring_k, or lower reference_load");
}

HOOKE_INLINE double length_under(const Coil& coil, double pull) {
  const LoveHelix<> helix(coil);
  const auto excess = [&](double length) {
    return helix.free_force(length) + coil.initial_tension - pull;
  };
  const Root length = bisect(excess, 0, 0.99 * coil.wire_length());
  if (length.status == Status::converged) return length.x;
  throw NoAnswer(excess(0) > 0 ? "the load does not overcome the initial_tension, and this model's "
                                 "coils never touch; use the elastic model"
                               : "the load would pull the spring's wire straight; use a lighter "
                                 "load or a stiffer spring");
}

}  // namespace detail

HOOKE_INLINE Coil coil_of(const Rig& given) {
  const Rig rig = validated(given);
  const WireMaterial& wire = detail::wire_of(rig);
  const Coil coil{.wire_diameter = rig.wire_diameter.value_or(0),
                  .turns = rig.turns.value_or(0),
                  .coil_diameter = rig.coil_diameter,
                  .free_length = rig.spring_length,
                  .young_modulus = rig.young_modulus.value_or(wire.young_modulus),
                  .shear_modulus = rig.shear_modulus.value_or(wire.shear_modulus),
                  .density = rig.density.value_or(wire.density),
                  .initial_tension = rig.initial_tension,
                  .hand = rig.hand};
  detail::require_whole_wire(rig);
  if (!rig.turns) return detail::calibrated(coil, rig);
  if (coil.solid_length() > (1 + 1e-9) * coil.free_length) {
    throw BadInput("turns", detail::text(coil.turns, " turns of wire_diameter ", coil.wire_diameter,
                                         " m need a spring_length of ", coil.solid_length(),
                                         " m or more, but it is ", coil.free_length, " m"));
  }
  return coil;
}

HOOKE_INLINE double hanging_rate(const Coil& coil, double load, double gravity) {
  return detail::hanging_stiffness(coil, load * gravity, coil.mass() * gravity);
}

HOOKE_INLINE IdealSpring ideal_spring_of(const Rig& rig) {
  if (!(rig.turns || rig.wire_diameter) || rig.prefers_spring_k)
    return {rig.spring_k, rig.spring_length, rig.spring_mass};
  const Coil coil = coil_of(rig);
  const double load = load_of(rig).mass;
  const double weight = (load + coil.mass() / 2) * rig.gravity;
  const double length = detail::length_under(coil, weight);
  if (length < coil.solid_length()) {
    throw NoAnswer(
        "the load does not open the coils against the initial_tension, and an ideal spring has no "
        "coils to touch; use the elastic model");
  }
  const double rate = hanging_rate(coil, load, rig.gravity);
  return {rate, length - weight / rate, coil.mass()};
}

}  // namespace hooke::phone
