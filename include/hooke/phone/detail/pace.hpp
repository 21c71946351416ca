#pragma once

/// \file
/// What a start can lead to that rest does not show, and so how short the step must be.

#include <hooke/phone/experiment.hpp>
#include <hooke/solve/band_eigen.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::phone::detail {

/// The stretch of a pure bounce with this energy: the farthest that a run can pull the spring.
template <class Model>
double farthest_stretch(const Experiment<Model>& lab, double energy) {
  const auto excess = [&](double stretch) {
    const Motion<> pulled{.position = {0, 0, -lab.rest_depth() - stretch},
                          .attitude = rest_attitude};
    const double needed = lab.model().energy(lab.model().placed(pulled));
    return std::isnan(needed) ? energy : needed - energy;  // beyond the end of the wire
  };
  if (!(energy > 1e3 * lab.model().energy_noise())) return 0;
  double high = sqrt(2 * energy / lab.bounce_stiffness());
  for (int i = 0; i < 64 && excess(high *= 2) < 0;) ++i;
  return bisect(excess, 0, high, 1e-4 * high).x;
}

/// The fastest rate of the dashpots, with the quadratic ones at the speeds of this energy.
template <class Model>
double decay_rate(const Experiment<Model>& lab, double energy) {
  const Rig& rig = lab.rig();
  const MassProperties load = load_of(rig);
  const double inertia = load.inertia.diagonal().minCoeff();
  const double speed = sqrt(2 * energy / load.mass);
  const double radial = drag<double>(rig, rig.c_radial, rig.d_radial).slope(speed);
  double rate =
      std::max(radial, drag<double>(rig, rig.c_transverse, rig.d_transverse).slope(speed)) /
      load.mass;
  if constexpr (Rotates<Model>) {
    rate = std::max(
        rate, drag<double>(rig, rig.c_rotation, rig.d_rotation).slope(sqrt(2 * energy / inertia)) /
                  inertia);
  }
  if constexpr (Wound<Model> && !Segmented<Model>) {
    if (rig.damping != Damping::none) rate += rig.c_twist / inertia;
  }
  if constexpr (Segmented<Model>) {
    // Each segment has dashpots of N times the whole. Between held ends the rate is a little lower.
    const double n = rig.segments;
    const Tube node(lab.model().coil().mass() / n, rig.coil_diameter, 0);
    const double twist = rig.damping == Damping::none ? 0 : rig.c_twist;
    rate = std::max(rate, square(cos(pi / (2 * n))) * n * node.decay(radial, twist));
  }
  return rate;
}

/// The highest ω with the coils closed, if a bounce of this stretch would close them; otherwise 0.
template <Segmented Model>
double contact_rate(const Experiment<Model>& lab, double stretch) {
  const HelicalSpring<>& spring = lab.model().spring();
  const double n = spring.segments();
  const double last_length = spring.node(lab.rest(), spring.segments() - 1).position.z -
                             lab.model().lower_end(lab.rest()).position.z;
  if (stretch < n * (last_length - spring.segment().solid_length())) return 0;
  return 2 * n *
         sqrt((1 + soft_contact_factor) * lab.bounce_stiffness() / lab.model().coil().mass());
}

template <class Model>
Pace still_pace(const Experiment<Model>& lab, const StateOf<Model>& start) {
  const Model& model = lab.model();
  Pace found{.at_rest = 2 * pi * lab.modes().f_max,
             .decay = decay_rate(lab, 0),
             .longest_step = laboratory_step};
  const double energy = std::max(model.energy(start), 0.0);
  if (!std::isfinite(energy)) {
    throw RunError({.outcome = Outcome::left_domain,
                    .message = "at t = 0 s the spring is pulled straight or folded, where the "
                               "model ends; use a gentler start"});
  }
  const double stretch = farthest_stretch(lab, energy);
  const Linearisation pulled = linearise(
      model,
      model.placed({.position = {0, 0, -lab.rest_depth() - stretch}, .attitude = rest_attitude}));
  if (pulled.stiffness.is_finite())
    found.in_reach = sqrt(highest_eigenvalue(pulled.stiffness, pulled.mass, 1e-3));
  found.possible = 1.5 * decay_rate(lab, energy);
  if constexpr (Segmented<Model>)
    found.possible = std::max(found.possible, contact_rate(lab, stretch));
  found.turn = norm(model.motion(start).angular_velocity);
  return found;
}

}  // namespace hooke::phone::detail
