#pragma once

/// \file
/// An assembly's equilibrium, or the reason why it has none.

#include <hooke/analysis/modes.hpp>
#include <hooke/assembly/detail/drawing.hpp>
#include <hooke/assembly/detail/held.hpp>

namespace hooke::assembly::detail {

inline std::optional<std::string> outside_domain(const Mechanism& m, const Assembly& rig,
                                                 const Vector<double>& y) {
  for (std::size_t i = 0; i < m.coils.size(); ++i) {
    const std::array<Node<>, 2> ends = m.holders(y, m.coils[i]);
    if (const auto cause = m.coils[i].visit(
            [&](const auto& chain) { return chain.outside_domain(y, ends[0], ends[1]); }))
      return text("in ", title_of(rig.coils[i]), " ", *cause);
  }
  for (std::size_t i = 0; i < m.lines.size(); ++i) {
    const LineLink& line = m.lines[i];
    if (!line.ends_have_met(y, m.chord(y, line))) continue;
    if (line.acts == Acts::push) return title_of(rig.springs[i]) + " is pressed flat";
    return text("the ends of ", title_of(rig.springs[i]), " meet");
  }
  return open_joint(m, y);
}

/// A body that no chain of connectors joins to an anchor or a mount, if there is one.
HOOKE_COLD inline std::optional<std::size_t> floating_body(const Mechanism& m,
                                                           const Assembly& rig) {
  std::vector<bool> held;
  held.reserve(m.carriers.size());
  for (const Carrier& carrier : m.carriers)
    held.push_back(carrier.is_anchor() || (carrier.is_mounted() && !carrier.base));
  for (bool spreads = true; std::exchange(spreads, false);) {
    const auto join = [&](std::size_t a, std::size_t b) {
      if (held[a] != held[b]) held[a] = held[b] = spreads = true;
    };
    const auto spread = [&](const auto& link) { join(link.from.carrier, link.to.carrier); };
    for (const CoilLink& coil : m.coils) spread(coil);
    m.for_each_massless(spread);
    for (const auto& [a, b] : m.linkage.ties) join(a, b);
  }
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    if (!held[rig.anchors.size() + i]) return i;
  }
  return std::nullopt;
}

/// Whether a coil is shorter than its free length.
inline bool is_compressed(const Mechanism& m, const CoilLink& coil, const Vector<double>& y) {
  if (coil.wire) return m.axis_length(y, coil) < (1 - 1e-6) * coil.wire->cut().free_length;
  double tension = 0;
  int i = 0;
  for (const auto& strain : m.strains(y, coil))
    tension += coil.spring->segment(++i).tension(strain.length, strain.twist);
  return tension < 0;
}

inline std::string buckling_of(const CoilSpring& coil) {
  return text(title_of(coil),
              " buckles under its load; lessen the load, or make the coil shorter or wider, or "
              "clamp its ends");
}

/// What rounding can do to the energy: a share of each weight and force, times its distance.
HOOKE_COLD inline double energy_noise(const Mechanism& m, const std::vector<DrawnCoil>& coils,
                                      const Vector<double>& y) {
  const auto reach = [&](const auto& link) {
    return norm(m.pose(y, link.from).position) + norm(m.pose(y, link.to).position);
  };
  double sum = abs(m.potential(y));
  for (const Carrier& c : m.carriers)
    sum += c.mass * norm(m.gravity) * (norm(c.frame(y).position) + norm(c.centre));
  for (std::size_t i = 0; i < coils.size(); ++i)
    sum +=
        reach(m.coils[i]) * (coils[i].mass * norm(m.gravity) + coils[i].rate * reach(m.coils[i]));
  for (const LineLink& line : m.lines) {
    const double stretch = abs(line.extension(y, m.length(y, line))) + 1e-12 * reach(line);
    sum += line.spring.stiffness * stretch * reach(line);
  }
  for (const AppliedLoad& load : m.applied)
    sum += norm(load.steady.force) * norm(m.pose(y, load.on).position);
  for (const Carrier& c : m.linkage.members) sum += 10 * c.mass * norm(m.gravity) * m.linkage.size;
  return 1e-13 * sum;
}

struct Rest {
  Vector<double> state;   ///< As drawn, if there is no equilibrium
  std::string trouble{};  ///< Why there is none, if so
  bool buckles = false;

  explicit Rest(Vector<double> known) : state(std::move(known)) {}

  /// Searches from a guess, unless some trouble is `known` already.
  HOOKE_COLD Rest(const Mechanism& m, const Assembly& rig, const Vector<double>& guess,
                  std::string known = "")
      : state(m.drawn), trouble(std::move(known)) {
    if (trouble.empty()) find(m, rig, guess);
    for (const CoilLink& coil : m.coils) {
      if (coil.wire && !trouble.empty()) settle(m, coil, {}, state);
    }
  }

 private:
  HOOKE_COLD void find(const Mechanism& m, const Assembly& rig, const Vector<double>& guess) {
    if (const auto body = floating_body(m, rig); body && norm(m.gravity) > 0) {
      trouble = text("no equilibrium: nothing holds up ", title_of(rig.bodies[*body]),
                     "; join it to an anchor, or set gravity to 0");
      return;
    }
    if (!std::isfinite(m.potential(m.drawn)))
      throw BadInput("energy", "the energy is not finite as the assembly is drawn");
    const Loose problem(m);
    const auto early = problem.rest(guess, {.max_iterations = 3});
    const auto found = early.status == Status::converged
                           ? early
                           : problem.rest(early.point, {.max_iterations = 1000});
    const std::optional<std::string> cause = outside_domain(m, rig, found.point);
    const std::optional<std::size_t> bowed = bowed_coil(m, found.point, early.point);
    buckles = bowed.has_value();
    if (bowed) {
      trouble = "no equilibrium as drawn: " + buckling_of(rig.coils[*bowed]);
    } else if (cause) {
      trouble = text("no equilibrium: under the load, ", *cause,
                     "; use a lighter load, a stiffer spring or more segments");
    } else if (found.status != Status::converged) {
      trouble = text("no equilibrium: nothing stops ", farthest_part(m, rig, found.point),
                     " from moving on; check what holds it, and draw it nearer to its rest");
    } else {
      state = found.point;
      m.follow_lines(state);
    }
  }

  /// A coil that was compressed and unstable while it was straight, and has since bent far. A wire
  /// bows from the first, and carries its load well into that, so it must have bent much farther.
  HOOKE_COLD static std::optional<std::size_t> bowed_coil(const Mechanism& m,
                                                          const Vector<double>& y,
                                                          const Vector<double>& early) {
    for (std::size_t i = 0; i < m.coils.size(); ++i) {
      double bend = 0;
      if (m.coils[i].wire) {
        const std::vector<Node<>> nodes = m.nodes(y, m.coils[i]);
        const WireCut& cut = m.coils[i].wire->cut();
        const Node<>* seat = nodes.data() + cut.first_seat;
        for (int k = 0; k < cut.arcs; k += cut.stride) {
          const Vec3<>& next = seat[std::min(k + cut.stride, cut.arcs)].axis;
          bend += atan2(norm(cross(seat[k].axis, next)), dot(seat[k].axis, next));
        }
      } else {
        for (const auto& strain : m.strains(y, m.coils[i])) bend += sqrt(strain.squared_bend);
      }
      if (bend < degrees(m.coils[i].wire ? 160 : 10)) continue;
      for (const Vector<double>* straight : {&m.drawn, &early}) {
        if (is_compressed(m, m.coils[i], *straight) && is_unstable(Chart(m, *straight).linear()))
          return i;
      }
    }
    return std::nullopt;
  }

  static bool is_unstable(const Linearisation& linear) {
    return !BandCholesky::of(combination(
        1, linear.stiffness, 1e3 * eigenvalue_noise(linear.stiffness, linear.mass), linear.mass));
  }

  HOOKE_COLD static std::string farthest_part(const Mechanism& m, const Assembly& rig,
                                              const Vector<double>& y) {
    std::string title = "a coil";
    double farthest = -1;
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      const Grip& origin = m.origins[rig.anchors.size() + i];
      const double way = norm(m.pose(y, origin).position - m.pose(m.drawn, origin).position);
      if (way <= farthest) continue;
      farthest = way;
      title = title_of(rig.bodies[i]);
    }
    return title;
  }
};

}  // namespace hooke::assembly::detail
