#pragma once

/// \file
/// The rates of an assembly that its modes do not show: dashpots, impacts, drives and spins.

#include <hooke/assembly/detail/drawing.hpp>
#include <hooke/assembly/detail/mechanism.hpp>

namespace hooke::assembly::detail {

/// Turns that are open at the start cost nothing: if they clash later, only those steps are cut.
HOOKE_COLD inline void add_coil_rates(const Mechanism& m, std::size_t index, const CoilSpring& part,
                                      const DrawnCoil& drawn, const Vector<double>& y, Pace& pace) {
  const CoilLink& coil = m.coils[index];
  pace.decay =
      std::max(pace.decay, coil.retardation * square(std::max(pace.at_rest, pace.in_reach)));
  if (coil.solid) {
    // The force of the impact is reported, so its steps must be accurate and not only stable.
    const double mobility = m.carriers[coil.from.carrier].mobility(coil.from.point) +
                            m.carriers[coil.to.carrier].mobility(coil.to.point);
    pace.clash = std::max({pace.clash, 12 * sqrt(coil.solid->stop.spring.stiffness * mobility),
                           2 * coil.solid->stop.damping * mobility});
  }
  if (coil.wire) {
    const auto [a, b] = m.holders(y, coil);
    coil.wire->add_rates(y, a, b, pace);
    return;
  }
  int i = 0;
  for (const auto& strain : m.strains(y, coil)) {
    const CoilPiece& piece = drawn.pieces[static_cast<std::size_t>(i)];
    const SpringSegment<>& segment = coil.spring->segment(++i);
    const Tube tube = tube_of(piece);
    const double pieces = drawn.shape.turns() / piece.coil.turns;
    pace.decay = std::max(pace.decay, pieces * tube.decay(part.damping, part.twist_damping));
    const double rate =
        sqrt(segment.contact_stiffness() / tube.mass) * std::max(4.0, 8 * part.clash_damping);
    pace.clash = std::max(pace.clash, rate);
    if (strain.length < segment.solid_length()) pace.possible = std::max(pace.possible, rate);
  }
}

HOOKE_COLD inline void add_rates(const Mechanism& m, const Assembly& rig,
                                 const std::vector<DrawnCoil>& coils, const Vector<double>& y,
                                 Pace& pace) {
  for (std::size_t i = 0; i < coils.size(); ++i)
    add_coil_rates(m, i, rig.coils[i], coils[i], y, pace);

  // Gershgorin's bound, for each carrier.
  std::vector<double> decay(m.carriers.size());
  std::vector<double> impact(m.carriers.size());
  for (const LineLink& line : m.lines) {
    const double mobility = m.carriers[line.from.carrier].mobility(line.from.point) +
                            m.carriers[line.to.carrier].mobility(line.to.point);
    for (const std::size_t i : {line.from.carrier, line.to.carrier}) {
      if (m.carriers[i].is_anchor()) continue;
      decay[i] += line.damping * mobility;
      if (line.acts != Acts::both)
        impact[i] += line.spring.stiffness * mobility * (line.damping > 0 ? 4 : 1);
    }
  }
  for (std::size_t i = 0; i < m.carriers.size(); ++i) {
    const Carrier& c = m.carriers[i];
    pace.decay = std::max(pace.decay, decay[i] + c.damping * c.mobility(c.centre) +
                                          c.spin_damping * c.angular_mobility());
    pace.possible = std::max(pace.possible, sqrt(impact[i]));
    pace.turn = std::max(pace.turn, norm(c.frame(y).angular_velocity));
    if (!c.is_anchor() || !c.drive) continue;
    const Stroke most = c.drive->peaks();
    if (most.rate > 0 && rig.anchors[i].frequency > 0)
      pace.followed = std::max(pace.followed.value_or(0), most.acceleration / most.rate);
  }
  pace.followed = std::max(pace.followed.value_or(0), pace.turn);
}

}  // namespace hooke::assembly::detail
