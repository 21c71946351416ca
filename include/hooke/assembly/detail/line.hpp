#pragma once

/// \file
/// A massless line between two carriers: a spring, a cord, a stop or a dashpot.

#include <hooke/assembly/detail/carrier.hpp>
#include <hooke/elements/drag.hpp>
#include <hooke/elements/plastic_spring.hpp>

namespace hooke::assembly::detail {

struct LineLink {
  Grip from, to;
  PlasticSpring<> spring;
  double free_length = 0;
  double damping = 0;
  Acts acts = Acts::both;
  Entry set{};       ///< m, by which yielding has lengthened it
  View<Vec3> way{};  ///< From `to` to `from`, when they were last well apart; 0 once they have met

  template <class S>
  [[nodiscard]] S extension(const Vector<S>& y, const S& length) const {
    S e = length - free_length;
    if (spring.yield_displacement > 0) e -= set(y);
    if (acts == Acts::both) return e;
    return acts == Acts::pull ? positive_part(e) : -positive_part(-e);
  }

  /// Between steps it is within its yield. Inside one, its work past the yield counts too.
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y, const Pose<S>& a, const Pose<S>& b) const {
    const Vec3<S> line = a.position - b.position;
    const S e = extension(y, has_no_direction(line) ? S(0) : norm(line));
    return spring.energy(e) + spring.plastic_work(spring.slip(e));
  }

  /// Adds what the dashpot takes to `power`.
  template <Forces Which, class S>
  [[nodiscard]] EndLoads<S> loads(const Vector<S>& y, const Pose<S>& a, const Pose<S>& b,
                                  S& power) const {
    const Vec3<S> line = a.position - b.position;
    if (has_no_direction(line)) [[unlikely]]
      return loads_at_no_length<Which>(line, a.velocity - b.velocity, power);
    const S length = norm(line);
    const Vec3<S> along = line / length;
    const S elastic = -spring.force(extension(y, length));
    S tension = Which == Forces::damping ? S(0) : elastic;
    if (Which != Forces::conservative && damping > 0) {
      const S rate = dot(along, a.velocity - b.velocity);
      const double sign = acts == Acts::push ? -1 : 1;
      S drag = damping * rate;
      if (acts != Acts::both) drag = sign * one_sided_damping<S>(sign * elastic, sign * drag);
      tension += drag;
      power += drag * rate;
    }
    return {{-tension * along}, {tension * along}};
  }

  /// The ends of a cord, or of a spring of no length, may pass each other.
  [[nodiscard]] bool keeps_ends_apart() const { return acts != Acts::pull && free_length > 0; }

  /// Whether its ends have met on their way to this `line`. No step is so long as to hide that.
  [[nodiscard]] bool ends_have_met(const Vector<double>& y, const Vec3<>& line) const {
    const Vec3<> was = way(y);
    if (!keeps_ends_apart() || dot(was, line) > 1e-3 * free_length * norm(was)) return false;
    const Vec3<> move = line - was;
    const double share = dot(was, move) < 0 ? -dot(was, move) / squared_norm(move) : 0;
    return norm(was + std::min(share, 1.0) * move) <= core();
  }

  void follow(Vector<double>& y, const Vec3<>& line) const {
    if (ends_have_met(y, line)) {
      way.write(y, Vec3<>{});
    } else if (squared_norm(line) > square(core())) {
      way.write(y, line);
    }
  }

 private:
  /// m. Ends that pass each other within this have met. Farther off, a strut snaps through.
  [[nodiscard]] double core() const { return (acts == Acts::push ? 0.25 : 0.01) * free_length; }

  template <class S>
  static bool has_no_direction(const Vec3<S>& line) {
    return squared_norm(line) < S(1e-200);
  }

  /// A spring of no length lies along whichever way its ends part.
  template <Forces Which, class S>
  [[nodiscard]] EndLoads<S> loads_at_no_length(const Vec3<S>& line, const Vec3<S>& parting,
                                               S& power) const {
    if (free_length > 0 || acts == Acts::push) return {};
    const S drag = Which != Forces::conservative && acts == Acts::both ? damping : 0;
    const Vec3<S> force =
        S(Which == Forces::damping ? 0 : spring.stiffness) * line + drag * parting;
    power += drag * squared_norm(parting);
    return {{-force}, {force}};
  }
};

}  // namespace hooke::assembly::detail
