#pragma once

/// \file
/// What the phone's sensors read. At r from the centre of mass, with R the mounting:
///
///     accelerometer = Rᵀ (a − g + ω′ × r + ω × (ω × r)) + bias,     gyroscope = Rᵀ ω + bias.

#include <hooke/core/dual.hpp>
#include <hooke/integrate/stepper.hpp>
#include <hooke/phone/rig.hpp>
#include <hooke/phone/start.hpp>

namespace hooke::phone::detail {

template <class T>
struct Sensed {
  Vec3<T> acceleration;  // of the centre of mass, in world axes
  Vec3<T> accelerometer, linear_acceleration, gyroscope;
};

template <class T>
struct Sensors {
  Vec3<T> arm;
  Quat<T> from_phone;
  Vec3<T> bias, gyro_bias;
  T gravity;

  /// From a motion that carries its own rates of change.
  [[nodiscard]] Sensed<T> read(const Motion<Dual<T>>& motion) const {
    const auto slope = [](const Vec3<Dual<T>>& v) {
      return Vec3<T>{v.x.slope[0], v.y.slope[0], v.z.slope[0]};
    };
    const auto& [w, x, y, z] = motion.attitude;
    const Quat<T> to_phone{w.value, -x.value, -y.value, -z.value};
    const Vec3<Dual<T>>& turning = motion.angular_velocity;
    const Vec3<T> omega{turning.x.value, turning.y.value, turning.z.value};
    const Vec3<T> acceleration = slope(motion.velocity);
    const Vec3<T> felt = rotate(to_phone, acceleration) + cross(slope(turning), arm) +
                         cross(omega, cross(omega, arm));
    const Vec3<T> linear = rotate(from_phone, felt) + bias;
    return {acceleration, linear + gravity * (from_phone * to_phone).z_axis(), linear,
            rotate(from_phone, omega) + gyro_bias};
  }
};

inline Sensors<double> sensors_of(const Rig& rig) {
  return {{rig.sensor_x, rig.sensor_y, rig.sensor_z},
          conjugate(rotation<double>({rig.mount_x, rig.mount_y, rig.mount_z})),
          {rig.bias_x, rig.bias_y, rig.bias_z},
          {rig.gyro_bias_x, rig.gyro_bias_y, rig.gyro_bias_z},
          rig.gravity};
}

/// Gives a model's motion with its exact rates: its slopes along the equations of motion.
template <class Model>
class MotionRates {
  using State = StateOf<Model>;
  using T = ScalarOf<Model>;

 public:
  explicit MotionRates(const Model& model) : rates_(zero_state(model)), moving_(rates_.size()) {}

  HOOKE_FLATTEN Motion<Dual<T>> operator()(const Model& model, const State& y) {
    model.derivative(y, rates_);
    return along(model, y);
  }

  /// The same with whatever else `more(rates)` adds to the model's own rates.
  template <class More>
  Motion<Dual<T>> operator()(const Model& model, const State& y, const More& more) {
    model.derivative(y, rates_);
    more(rates_);
    return along(model, y);
  }

 private:
  Motion<Dual<T>> along(const Model& model, const State& y) {
    for (Index i = 0; i < y.size(); ++i) moving_[i] = {y[i], {rates_[i]}};
    return model.motion(moving_);
  }

  State rates_;
  Vector<Dual<T>, State::SizeAtCompileTime> moving_;
};

}  // namespace hooke::phone::detail
