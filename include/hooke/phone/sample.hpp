#pragma once

/// \file
/// Everything that can be read off one state: position, angles, energies and the phone's sensors.

#include <hooke/phone/detail/sensors.hpp>

namespace hooke::phone {

/// The energy in the bounce and in the swing, J. With R the rest depth of the centre of mass, e the
/// unit vector to it, and x the stretch of the distance from hook to eyebolt:
struct Partition {
  double bounce = 0;  ///< Er = ½ (M + m_s/3)(ẋ² + ω_r² x²)
  double swing = 0;   ///< Es = ½ (M + m_s/3) R² |ė|² + (M + m_s/2) g R (1 + e_Z)

  /// Er/(Er + Es); ½ when there is neither.
  [[nodiscard]] double bounce_share() const {
    return bounce + swing > 1e-24 ? bounce / (bounce + swing) : 0.5;
  }
};

/// The phone at one time of a run.
struct Sample {
  double time = 0;  ///< s

  Vec3<> position;     ///< m, of the centre of mass
  Vec3<> eyebolt;      ///< m
  Quat<> attitude;     ///< phone to world
  double stretch = 0;  ///< m, of the distance from hook to eyebolt
  double alpha = 0;    ///< rad, atan2(X, −Z)
  double beta = 0;     ///< rad, atan2(Y, −Z)
  double tilt_x = 0;   ///< rad, of phone y against the line to the eyebolt, in the plane of alpha
  double tilt_y = 0;   ///< rad, in the plane of beta
  double yaw = 0;      ///< rad, the heading of phone x, unwrapped
  double twist = 0;    ///< rad, of the whole spring from rest, positive for winding up
  double phase_difference = 0;  ///< rad, the bounce's phase less twice the swing's, within ±π

  double energy = 0;           ///< J, above rest
  Partition partition;         ///< Its parts in the bounce and the swing
  double rotation_energy = 0;  ///< J, ½ ω·Iω of the load; 0 for the point
  double coupling_energy = 0;  ///< J, the remainder
  double spring_kinetic = 0;   ///< J, of the elastic spring's nodes
  double spring_strain = 0;    ///< J, in the spring, from no stress and not from rest
  double dissipated = 0;       ///< J, taken by damping so far

  Vec3<> acceleration;         ///< m/s², of the centre of mass, world axes
  Vec3<> accelerometer;        ///< m/s², a − g at the sensor, in its axes; (0, g, 0) at rest
  Vec3<> linear_acceleration;  ///< m/s², the same without gravity
  Vec3<> gyroscope;            ///< rad/s, in the sensor's axes

  bool slack = false;  ///< The line has no tension now.

  // Events. Every step counts towards these, so none falls between two samples.
  bool was_slack = false;      ///< The line was slack at some time since the last sample.
  bool coils_touched = false;  ///< Likewise for the elastic spring's coils
  double slack_time = 0;       ///< s, in all so far
  double contact_time = 0;     ///< s, likewise

  /// N, the elastic pull of the line: in the cord, or else in the spring's lowest segment. The
  /// spring of the other models has one tension, which at rest bears half its weight too.
  double tension = 0;

  /// J, the work of a shaken hook so far. With one, the position, the eyebolt and the sensors are
  /// in the room, and the angles and the energies are as seen from the hook.
  double supplied = 0;
};

template <class Model>
class Experiment;

/// Turns the states of one run, in order, into samples. The experiment must outlive it.
template <class Model>
class Sampler {
 public:
  using State = StateOf<Model>;

  explicit Sampler(const Experiment<Model>& lab);

  /// Keeps count of the yaw's turns. Call it between samples that are far apart.
  void follow(double time, const State& y);

  Sample operator()(double time, const State& y);

 private:
  const Experiment<Model>* lab_;
  detail::Sensors<double> sensors_;
  detail::MotionRates<Model> rates_;
  Vector<double> gradient_;  // scratch

  double rest_twist_ = 0;
  double slack_time_ = 0;
  double contact_time_ = 0;
  double yaw_ = 0;
  double yaw_rate_ = 0;
  double time_ = 0;
};

}  // namespace hooke::phone
