#pragma once

/// \file
/// What a user gives an assembly as a function or a record, and the poses and loads that go with
/// it.

#include <functional>
#include <hooke/core/dual.hpp>
#include <hooke/geometry/quaternion.hpp>
#include <vector>

namespace hooke::assembly {

/// Where a frame is and how it moves, all in world axes.
template <class S = double>
struct Pose {
  Vec3<S> position{};          ///< m
  Quat<S> attitude{};          ///< From the frame's axes to the world's
  Vec3<S> velocity{};          ///< m/s
  Vec3<S> angular_velocity{};  ///< rad/s
};

/// The force and the torque that a connector puts on the part at each end, about that end.
template <class S = double>
struct EndLoads {
  Wrench<S> from{};
  Wrench<S> to{};
};

/// How far an anchor has moved at a time, such as `[](const auto& t) { return 0.01 * t * t; }`.
using Travel = std::function<Dual<Dual<>>(const Dual<Dual<>>&)>;

/// A potential energy (J) of two attachments, whose derivatives come from dual numbers, such as
/// `[](const auto& a, const auto& b) { return 1e-3 / norm(a.position - b.position); }`. It reads
/// the `position` and the `attitude` of each `Pose`.
class EnergyFunction {
 public:
  /// The energy, and the loads that follow from it.
  template <class S>
  struct Value {
    S energy;
    EndLoads<S> loads;
  };

  EnergyFunction() = default;

  template <std::invocable<const Pose<Dual<double, 12>>&, const Pose<Dual<double, 12>>&> Function>
  EnergyFunction(const Function& function)
      : plain_(differentiated<double>(function)), dual_(differentiated<Dual<>>(function)) {}

  explicit operator bool() const { return static_cast<bool>(plain_); }
  Value<double> operator()(const Pose<>& a, const Pose<>& b) const { return plain_(a, b); }
  Value<Dual<>> operator()(const Pose<Dual<>>& a, const Pose<Dual<>>& b) const {
    return dual_(a, b);
  }

 private:
  template <class S>
  using Erased = std::function<Value<S>(const Pose<S>&, const Pose<S>&)>;

  template <class S, class Function>
  static Erased<S> differentiated(const Function& function) {
    return [function](const Pose<S>& a, const Pose<S>& b) {
      using D = Dual<S, 12>;
      const auto seeds = [](std::size_t i) {
        return Vec3<D>{D::variable(0, i), D::variable(0, i + 1), D::variable(0, i + 2)};
      };
      // To first order, a small turn θ is the quaternion (1, θ/2).
      const auto moved = [&](const Pose<S>& pose, std::size_t i) {
        const Vec3<D> half = D(0.5) * seeds(i + 3);
        return Pose<D>{pose.position.template as<D>() + seeds(i),
                       Quat<D>{1, half.x, half.y, half.z} * pose.attitude.template as<D>()};
      };
      const D energy = function(moved(a, 0), moved(b, 6));
      const auto pull = [&](std::size_t i) {
        return -Vec3<S>{energy.slope[i], energy.slope[i + 1], energy.slope[i + 2]};
      };
      return Value<S>{energy.value, {{pull(0), pull(3)}, {pull(6), pull(9)}}};
    };
  }

  Erased<double> plain_;
  Erased<Dual<>> dual_;
};

/// A force or a torque: a vector, or a function of the time that gives one.
struct Load {
  Vec3<> vector{};
  std::function<Vec3<>(double)> function{};

  Load() = default;
  Load(double x, double y, double z) : vector{x, y, z} {}
  Load(const Vec3<>& given) : vector(given) {}
  template <std::invocable<double> Function>
  Load(Function given) : function(std::move(given)) {}

  explicit operator bool() const { return function || squared_norm(vector) != 0; }
  Vec3<> operator()(double time) const { return function ? function(time) : vector; }
};

/// Measured values, which do not repeat. The first holds before them, and the last after them.
struct Record {
  std::vector<double> times{};  ///< s, rising
  std::vector<double> values{};
};

}  // namespace hooke::assembly
