#pragma once

/// \file
/// Which numbers of an assembly's state are its motion, and which parts are neighbours.

#include <hooke/assembly/detail/mechanism.hpp>
#include <hooke/core/phase_space.hpp>

namespace hooke::assembly::detail {

inline PhaseSpace::Part part_of(const Carrier& carrier, double length) {
  using Kind = Carrier::Kind;
  PhaseSpace::Part part = body_part(carrier.views(), length);
  if (carrier.kind != Kind::particle && carrier.kind != Kind::rigid) part.numbers.clear();
  if (!carrier.tumbles()) part.attitude = part.body_spin = std::nullopt;
  part.axis_only = carrier.kind == Kind::bob;
  if (carrier.kind == Kind::slider || carrier.kind == Kind::hinge) {
    const double size = carrier.kind == Kind::slider ? length : 1;
    part.numbers = {{carrier.first, size}, {carrier.first + 1, size, true}};
  }
  return part;
}

/// m: the longest connector or arm at rest.
inline double length_of(const Mechanism& m, const Vector<double>& rest) {
  double length = 0;
  for (const CoilLink& coil : m.coils) length = std::max(length, m.length(rest, coil));
  m.for_each_massless([&](const auto& link) { length = std::max(length, m.length(rest, link)); });
  for (const Carrier& carrier : m.carriers) length = std::max(length, norm(carrier.centre));
  return length > 0 ? length : 1;
}

/// The nodes come before the bodies, so that eliminating them in order joins few parts.
inline PhaseSpace phase_space(const Mechanism& m, const Vector<double>& rest) {
  const double length = length_of(m, rest);
  PhaseSpace space;
  for (const CoilLink& coil : m.coils)
    coil.visit([&](const auto& chain) { add_nodes(chain, length, space); });
  const std::size_t nodes = space.parts.size();
  for (const Carrier& carrier : m.carriers) space.parts.push_back(part_of(carrier, length));
  const auto join = [&](std::size_t part, const Grip& grip) {
    if (!m.carriers[grip.carrier].is_anchor())
      space.parts[part].neighbours.push_back(nodes + grip.carrier);
  };
  std::size_t first = 0;
  for (const CoilLink& coil : m.coils) {
    const auto count = static_cast<std::size_t>(coil.links() - 1);
    join(count > 0 ? first : nodes + coil.to.carrier, coil.from);
    if (count > 0) join(first + count - 1, coil.to);
    for (const WireContact& c :
         coil.wire ? coil.wire->cut().contacts : std::span<const WireContact>()) {
      const auto part = [&](int node) { return first + static_cast<std::size_t>(node) - 1; };
      if (c.a == 0) {
        join(part(c.b), coil.from);
      } else if (c.b == coil.links()) {
        join(part(c.a), coil.to);
      } else {
        space.parts[part(c.b)].neighbours.push_back(part(c.a));
      }
    }
    if (coil.solid) join(nodes + coil.from.carrier, coil.to);
    first += count;
  }
  m.for_each_massless([&](const auto& link) { join(nodes + link.from.carrier, link.to); });
  for (const LineLink& line : m.lines) {
    if (line.spring.yield_displacement == 0) continue;
    space.parts.push_back({.numbers = {{line.set.index, length}}});
    join(space.parts.size() - 1, line.from);
    join(space.parts.size() - 1, line.to);
  }
  return space;
}

}  // namespace hooke::assembly::detail
