#pragma once

/// \file
/// Coordinates for the states near one state, with one for each direction in which the model can
/// really move. Each is a share of a large change, so they have no units. Attitudes differ by a
/// rotation vector in world axes.
///
/// Differences are central for up to 40 directions, and one-sided for more. Their step is a small
/// share of the size that each number reaches, or that `phase_space()` states. A number that stays
/// exactly 0 is given the size of the largest other, or 1.

#include <hooke/dynamics/detail/flow.hpp>
#include <hooke/geometry/quaternion.hpp>

namespace hooke::detail {

/// How large the numbers of a motion are.
struct Sizes {
  double rate = 0;         ///< 1/s, of the motion
  Vector<double> reach{};  ///< The largest size that each number of the state has had

  void include(const Vector<double>& y) {
    if (reach.size() == 0) reach.setZero(y.size());
    reach = reach.cwiseMax(y.cwiseAbs());
  }
};

/// The step of a central difference, and of a one-sided one, in these coordinates.
inline constexpr double central_step = 2e-6;
inline constexpr double one_sided_step = 5e-8;

class TangentSpace {
  using State = Vector<double>;

 public:
  /// The flow must outlive it.
  TangentSpace(const Flow& flow, State origin, const Sizes& sizes, double time = 0)
      : flow_(&flow),
        origin_(std::move(origin)),
        units_(origin_.size()),
        rate_(sizes.rate),
        time_(time) {
    double largest = 0;  // stands in for a number that has been 0 throughout
    for (const PhaseSpace::Part& part : flow.space.parts) {
      whole_ += part.dimension();
      for (const auto& [index, size, is_rate] : part.numbers) {
        units_[index] = flow.knows_sizes ? size * (is_rate ? rate_ : 1) : sizes.reach[index];
        largest = std::max(largest, units_[index]);
      }
    }
    if (whole_ == 0) throw NoAnswer("nothing in this model can move");
    for (const PhaseSpace::Number& number : flow.space.parts[0].numbers) {
      if (units_[number.index] == 0) units_[number.index] = largest > 0 ? largest : 1;
    }
    basis_ = flow.constrain != nullptr ? directions_left_by_project() : flow.subspace;
  }

  [[nodiscard]] const State& origin() const { return origin_; }
  [[nodiscard]] Index dimension() const { return basis_.cols() > 0 ? basis_.cols() : whole_; }

  /// The state with these coordinates.
  [[nodiscard]] State state(const Vector<double>& coordinates) const {
    const Vector<double> z =
        basis_.cols() > 0 ? Vector<double>(basis_.lazyProduct(coordinates)) : coordinates;
    State y = origin_;
    Index i = 0;
    for (const PhaseSpace::Part& part : flow_->space.parts) {
      for (const auto& number : part.numbers) y[number.index] += units_[number.index] * z[i++];
      if (!part.attitude) continue;
      const auto take = [&] {
        i += part.axis_only ? 2 : 3;
        return part.axis_only ? Vec3<>{z[i - 2], z[i - 1], 0}
                              : Vec3<>{z[i - 3], z[i - 2], z[i - 1]};
      };
      const Quat<> before = attitude(part, origin_);
      const Quat<> turn = rotation(take());
      const Quat<> after = part.axis_only ? before * turn : turn * before;
      View<Quat>{*part.attitude, part.stride}.write(y, after);
      if (!part.body_spin) continue;
      const Vec3<> gain = rate_ * take();
      View<Vec3>{*part.body_spin, part.stride}.write(
          y, part.axis_only ? spin(part, origin_) + gain
                            : rotate(conjugate(after), rotate(before, spin(part, origin_)) + gain));
    }
    if (flow_->space.complete) flow_->space.complete(origin_, y);
    if (flow_->constrain != nullptr) flow_->project(y, time_);
    return y;
  }

  /// The coordinates of a state.
  [[nodiscard]] Vector<double> of(const State& y) const {
    return gathered(y - origin_, [&](const PhaseSpace::Part& part) {
      const Quat<> before = attitude(part, origin_);
      const Quat<> after = attitude(part, y);
      if (!part.axis_only) {
        return std::pair(rotation_vector(after * conjugate(before)),
                         rotate(after, spin(part, y)) - rotate(before, spin(part, origin_)));
      }
      const Quat<> turn = conjugate(before) * after;
      const Quat<> twist = normalised(Quat<>{turn.w, 0, 0, turn.z});
      return std::pair(rotation_vector(turn * conjugate(twist)),
                       rotate(twist, spin(part, y)) - spin(part, origin_));
    });
  }

  /// How fast the coordinates change, if the origin's numbers change at these rates.
  [[nodiscard]] Vector<double> slopes(const State& dy) const {
    return gathered(dy, [&](const PhaseSpace::Part& part) {
      const Quat<> q = attitude(part, origin_);
      const Quat<> half = conjugate(q) * attitude(part, dy);
      const Vec3<> turn{2 * half.x, 2 * half.y, 2 * half.z};  // in its own axes
      const Vec3<> gain =
          spin(part, dy) + cross(part.axis_only ? Vec3<>{0, 0, turn.z} : turn, spin(part, origin_));
      return part.axis_only ? std::pair(turn, gain) : std::pair(rotate(q, turn), rotate(q, gain));
    });
  }

  /// The change of the state along a direction, for a flow that can `carry` it.
  [[nodiscard]] State change(const Vector<double>& direction) const {
    State dy = State::Zero(origin_.size());
    Index i = 0;
    for (const auto& number : flow_->space.parts[0].numbers)
      dy[number.index] = units_[number.index] * direction[i++];
    return dy;
  }

 private:
  static Quat<> attitude(const PhaseSpace::Part& part, const State& y) {
    return View<Quat>{part.attitude.value_or(0), part.stride}(y);
  }
  static Vec3<> spin(const PhaseSpace::Part& part, const State& y) {
    return part.body_spin ? View<Vec3>{*part.body_spin, part.stride}(y) : Vec3<>{};
  }
  static Vec3<> rotation_vector(const Quat<>& q) {
    const Vec3<> axis{q.x, q.y, q.z};
    const double sine = norm(axis);
    return sine > 0 ? std::copysign(2 * atan2(sine, abs(q.w)) / sine, q.w) * axis : axis;
  }

  /// The plain numbers from `change`, and each part's turn and gain of spin from `turning(part)`.
  template <class Turning>
  [[nodiscard]] Vector<double> gathered(const State& change, const Turning& turning) const {
    Vector<double> z(whole_);
    Index i = 0;
    for (const PhaseSpace::Part& part : flow_->space.parts) {
      for (const auto& number : part.numbers) z[i++] = change[number.index] / units_[number.index];
      if (!part.attitude) continue;
      const auto [turn, gain] = turning(part);
      const int axes = part.axis_only ? 2 : 3;
      for (int k = 0; k < axes; ++k) z[i++] = turn[k];
      for (int k = 0; part.body_spin && k < axes; ++k) z[i++] = gain[k] / rate_;
    }
    if (basis_.cols() == 0) return z;
    return basis_.transpose().lazyProduct(z);
  }

  /// The range of the Jacobian of `project`.
  [[nodiscard]] Eigen::MatrixXd directions_left_by_project() const {
    Eigen::MatrixXd rows(whole_, whole_);
    for (Index j = 0; j < whole_; ++j) {
      const Vector<double> move = central_step * Vector<double>::Unit(whole_, j);
      rows.row(j) = (of(state(move)) - of(state(-move))) / (2 * central_step);
    }
    return flow_->constrain(rows);
  }

  const Flow* flow_;
  State origin_;
  State units_;  // of each plain number
  double rate_;
  double time_;  // s, of the origin
  Index whole_ = 0;
  Eigen::MatrixXd basis_;  // of the directions that count, if they do not all
};

/// What the steps make of unit directions at the origin of `from`, in the coordinates of `to`. It
/// is exact for a flow that has dual numbers. Otherwise it is by central differences, or for half
/// the work by one-sided ones, if `end` says where the origin goes.
inline Eigen::MatrixXd carried(const Flow& flow, const TangentSpace& from, const TangentSpace& to,
                               const Eigen::MatrixXd& directions, const Steps& steps,
                               const Vector<double>* end = nullptr) {
  const auto reached = [&](const Vector<double>& move) {
    Vector<double> y = from.state(move);
    flow.advance(y, steps);
    return to.of(y);
  };
  Eigen::MatrixXd result(to.dimension(), directions.cols());
  for (Index j = 0; j < directions.cols(); ++j) {
    const Vector<double> along = directions.col(j);
    if (flow.carry) {
      result.col(j) = to.slopes(flow.carry(from.origin(), from.change(along), steps));
    } else if (end != nullptr) {
      result.col(j) = (reached(one_sided_step * along) - to.of(*end)) / one_sided_step;
    } else {
      result.col(j) =
          (reached(central_step * along) - reached(-central_step * along)) / (2 * central_step);
    }
  }
  if (!result.allFinite()) {
    throw NoAnswer(
        "a small change of the motion is not finite: the forces have no slope somewhere on it, or "
        "the step is too long");
  }
  return result;
}

}  // namespace hooke::detail
