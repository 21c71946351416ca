#pragma once

/// \file
/// The stiffness at a part. A body's is condensed from the stiffness matrix. An anchor has no
/// coordinates, so its loads are differenced between equilibria.

#include <hooke/assembly/detail/equilibria.hpp>
#include <hooke/assembly/statics.hpp>

namespace hooke::assembly {

namespace detail {

inline Vec3<> unit_along(Index k) {
  return {k % 3 == 0 ? 1. : 0, k % 3 == 1 ? 1. : 0, k % 3 == 2 ? 1. : 0};
}

inline double component(const Wrench<>& load, Index k) {
  return dot(k < 3 ? load.force : load.torque, unit_along(k));
}

HOOKE_COLD inline Matrix6 stiffness_at_anchor(const Statics& rest, const Attachment& at) {
  // As a share of the rig's size, or rad. The differences are of the fourth order.
  constexpr double nudge = 3e-5;
  constexpr std::array<std::pair<double, double>, 4> stencil{
      {{-2, 1.0 / 12}, {-1, -8.0 / 12}, {1, 8.0 / 12}, {2, -1.0 / 12}}};
  const Constants& known = Inside::of(rest.model);
  const Handle<Anchor> anchor = at.anchor.value_or(Handle<Anchor>());
  const Vec3<> arm = rest.pose(at).position - rest.pose(anchor).position;
  const double length = Configuration(known).length;
  Matrix6 matrix;
  for (Index k = 0; k < 6; ++k) {
    const double step = k < 3 ? nudge * length : nudge;
    Equilibria problem(known, [&](double share) {
      Assembly rig = known.rig;
      Anchor& moved = rig[anchor];
      const Vec3<> move = share * step * unit_along(k);
      moved.offset += k < 3 ? move : arm - rotate(rotation(move), arm);
      if (k < 3) return rig;
      const Quat<> own = rotation(moved.turn);
      const Quat<> driven = rest.pose(anchor).attitude * conjugate(own);
      const Quat<> q = rotation(rotate(conjugate(driven), move)) * own;
      const Vec3<> axis{q.x, q.y, q.z};
      moved.turn = norm(axis) > 0 ? 2 * atan2(norm(axis), q.w) * normalised(axis) : axis;
      return rig;
    });
    Wrench<> slope;
    bool is_rigid = false;
    for (const auto& [side, weight] : stencil) {
      const auto found =
          problem.solve({problem.configuration.of(known, rest.state()), side}, nullptr);
      if (!found && known.stages[0].linkage.most_rows == 0)
        throw NoAnswer(text("no stiffness: the least move of ", title_of(known.rig[anchor]),
                            " leaves the rig with no equilibrium; hold it more firmly"));
      is_rigid = is_rigid || !found;
      if (!found) continue;
      const Statics there{Inside::model_of(found->constants, found->y)};
      add_times(
          slope, -weight / step,
          Frame<double>{there.pose(at)}.moved(there.load(anchor), there.pose(anchor).position));
    }
    for (Index i = 0; i < 6; ++i) matrix(i, k) = is_rigid ? 0 : component(slope, i);
    if (is_rigid) matrix(k, k) = HUGE_VAL;
  }
  return matrix;
}

/// A body's principal stiffnesses, with turns counted at the rig's length.
///
/// With a spring s added in every direction, the compliance 1/(k + s) is finite whether the rig's
/// own k is 0, negative or infinite.
class PrincipalStiffness {
 public:
  HOOKE_COLD PrincipalStiffness(const Statics& rest, const Attachment& at)
      : length_(Configuration(Inside::of(rest.model)).length) {
    const Constants& c = Inside::of(rest.model);
    const Mechanism& m = c.stages[0];
    const Handle<Body> body = at.body.value_or(Handle<Body>());
    static_cast<void>(rest.pose(at));  // It refuses what is no part.
    is_point_ = is_point(c.rig, body.index);
    const Carrier& carrier = m.carriers[c.rig.anchors.size() + body.index];
    const Index first = carrier.link > 0 ? m.linkage.first : carrier.coordinate;
    const Index end = carrier.link > 0 ? m.coordinates() : first + carrier.coordinates();

    const Chart chart(m, rest.state());
    std::vector<Vector<double>> forces(6, Vector<double>::Zero(m.coordinates()));
    for (Index i = first; i < end; ++i) {
      Vector<double> y = rest.state();
      m.launch(y, chart.whole<double>(Vector<double>::Unit(m.coordinates(), i)));
      const Pose<> moving = rest.model.pose(y, at);
      const Wrench<> rate{moving.velocity, (is_point_ ? 0 : length_) * moving.angular_velocity};
      for (Index k = 0; Vector<double> & force : forces) force[i] = component(rate, k++);
    }

    Linearisation linear = chart.linear();
    double stiffest = 0;
    double easiest = 0;
    for (Index i = first; i < end; ++i) {
      stiffest = std::max(stiffest, abs(linear.stiffness(i, i)) / linear.mass(i, i));
      for (const Vector<double>& force : forces)
        easiest = std::max(easiest, square(force[i]) / linear.mass(i, i));
    }
    added_ = easiest > 0 ? 10 * (stiffest > 0 ? stiffest : 1) / easiest : 1;
    for (const Vector<double>& force : forces) {
      for (Index i = first; i < end; ++i) {
        for (Index j = first; j <= i; ++j) linear.stiffness(i, j) += added_ * force[i] * force[j];
      }
    }
    const Tangent tangent(std::move(linear));
    if (!tangent.is_stable())
      throw NoAnswer(text("no stiffness: the rig is unstable even with ", title_of(c.rig[body]),
                          " held; lessen the load, or guide what buckles"));
    Eigen::MatrixXd give(6, 6);
    for (std::size_t j = 0; j < 6; ++j) {
      const Vector<double> move = tangent.move(forces[j]);
      for (std::size_t i = 0; i <= j; ++i)
        give(Index(i), Index(j)) = give(Index(j), Index(i)) = added_ * inner(forces[i], move);
    }
    principal_ = diagonalise(give, Eigen::MatrixXd::Identity(6, 6));
  }

  /// The stiffness, or else the compliance.
  [[nodiscard]] HOOKE_COLD Matrix6 matrix(bool is_stiffness) const {
    constexpr double rounding = 1e-11;
    Matrix6 sum = Matrix6::Zero();
    Vector<double, 6> unbounded = Vector<double, 6>::Zero();  // of each axis, the share that is
    for (Index k = 0; k < 6; ++k) {
      const double give = principal_.values[k] > rounding ? principal_.values[k] : 0;
      const double hold = abs(1 - give) > rounding ? added_ * (1 - give) : 0;
      const auto [top, bottom] = is_stiffness ? std::pair(hold, give) : std::pair(give, hold);
      for (Index i = 0; i < 6; ++i) {
        const double along = principal_.vectors(i, k);
        if (bottom == 0) unbounded[i] += square(along);
        for (Index j = 0; j < 6 && bottom != 0; ++j)
          sum(i, j) += top / bottom * along * principal_.vectors(j, k);
      }
    }
    for (Index i = 3; i < 6 && is_point_; ++i) unbounded[i] = is_stiffness ? 0 : 1;
    const double arm = is_stiffness ? length_ : 1 / length_;
    for (Index i = 0; i < 6; ++i) {
      for (Index j = 0; j < 6; ++j) {
        sum(i, j) *= (i < 3 ? 1 : arm) * (j < 3 ? 1 : arm);
        if (std::max(unbounded[i], unbounded[j]) > rounding) sum(i, j) = i == j ? HUGE_VAL : 0;
      }
    }
    return sum;
  }

 private:
  double length_;
  double added_ = 0;  // N/m
  bool is_point_ = false;
  Eigenpairs principal_;  // of s/(k + s)
};

}  // namespace detail

HOOKE_INLINE Matrix6 stiffness(const Model& model, const Attachment& at) {
  const Statics rest = statics(model);
  return at.anchor ? detail::stiffness_at_anchor(rest, at)
                   : detail::PrincipalStiffness(rest, at).matrix(true);
}

HOOKE_INLINE Matrix6 compliance(const Model& model, const Attachment& at) {
  if (at.anchor) throw BadInput("part", "an anchor does not give way; ask for its stiffness");
  return detail::PrincipalStiffness(statics(model), at).matrix(false);
}

}  // namespace hooke::assembly
