#pragma once

/// \file
/// Everything that can be read off one state: position, angles, energies and the phone's sensors.

#include <hooke/phone/detail/sensors.hpp>
#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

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

/// Turns the states of one run, in order, into samples. The experiment must outlive it.
template <class Model>
class Sampler {
 public:
  using State = StateOf<Model>;

  explicit Sampler(const Experiment<Model>& lab)
      : lab_(&lab), sensors_(detail::sensors_of(lab.rig())), rates_(lab.model()) {
    if constexpr (elastic) {
      rest_twist_ = spring_potential(lab.rest()).twist;
      gradient_.resize(lab.model().coordinates());
    } else if constexpr (detail::Wound<Model>) {
      rest_twist_ = lab.model().twist(lab.rest());
    }
  }

  /// Keeps count of the yaw's turns. Call it between samples that are far apart.
  void follow(double time, const State& y) {
    const Motion<> motion = lab_->model().motion(y);
    const Vec3<> heading = motion.attitude.x_axis();
    const double rate = rotate(motion.attitude, motion.angular_velocity).z;
    const double expected = yaw_ + (time - time_) * (rate + yaw_rate_) / 2;
    yaw_ = expected + wrapped(atan2(heading.y, heading.x) - expected);
    yaw_rate_ = rate;
    time_ = time;
  }

  Sample operator()(double time, const State& y) {
    const Model& model = lab_->model();
    const Motion<> motion = model.motion(y);
    follow(time, y);
    Sample sample;
    sample.time = time;
    sample.slack = model.is_slack(y);
    sample.slack_time = model.tallies().slack_time(y);
    sample.contact_time = model.tallies().contact_time(y);
    sample.was_slack =
        std::exchange(slack_time_, sample.slack_time) < sample.slack_time || sample.slack;
    sample.coils_touched = std::exchange(contact_time_, sample.contact_time) < sample.contact_time;
    read_angles(motion, sample);
    read_energies(y, motion, sample);
    read_sensors(y, sample);
    sample.tension = tension(y, motion);
    return sample;
  }

 private:
  static constexpr bool elastic = detail::Segmented<Model>;

  static double wrapped(double angle) { return std::remainder(angle, 2 * pi); }

  [[nodiscard]] auto spring_potential(const State& y) const {
    return lab_->model().spring().potential(y, lab_->model().lower_end(y));
  }

  void read_angles(const Motion<>& motion, Sample& sample) const {
    const Vec3<>& x = motion.position;
    const Vec3<>& v = motion.velocity;
    const Vec3<>& eye = motion.eyebolt;
    const Vec3<> up = motion.attitude.y_axis();
    sample.position = x;
    sample.eyebolt = eye;
    sample.attitude = motion.attitude;
    sample.stretch = lab_->stretch(motion);
    sample.alpha = atan2(x.x, -x.z);
    sample.beta = atan2(x.y, -x.z);
    if constexpr (detail::Rotates<Model>) {
      sample.tilt_x = wrapped(atan2(-up.x, up.z) - atan2(eye.x, -eye.z));
      sample.tilt_y = wrapped(atan2(-up.y, up.z) - atan2(eye.y, -eye.z));
    }
    sample.yaw = yaw_;

    const double in_plane = square(x.x) + square(x.z);
    const double alpha_rate = in_plane > 0 ? (x.x * v.z - x.z * v.x) / in_plane : 0;
    const double bounce =
        atan2(-motion.reach_rate / (2 * pi * lab_->modes().f_bounce), sample.stretch);
    const double swing = atan2(-alpha_rate / (2 * pi * lab_->modes().f_swing), sample.alpha);
    sample.phase_difference = wrapped(bounce - 2 * swing);
  }

  void read_energies(const State& y, const Motion<>& motion, Sample& sample) const {
    const Model& model = lab_->model();
    sample.energy = model.energy(y);
    sample.dissipated = model.dissipated(y);
    sample.partition = lab_->partition(motion);
    sample.rotation_energy = lab_->rotation_energy(motion);
    sample.coupling_energy =
        sample.energy - sample.partition.bounce - sample.partition.swing - sample.rotation_energy;
    if constexpr (elastic) {
      const auto spring = spring_potential(y);
      sample.twist = spring.twist - rest_twist_;
      sample.spring_strain = spring.strain;
      sample.spring_kinetic = model.spring().kinetic_energy(y);
    } else if constexpr (detail::Wound<Model>) {
      sample.twist = model.twist(y) - rest_twist_;
      sample.spring_strain = model.strain_energy(y);
    } else {
      sample.spring_strain = ideal_line().energy(motion.reach);
    }
  }

  [[nodiscard]] SlackSpring<> ideal_line() const {
    const Rig& rig = lab_->rig();
    return {rig.spring_length + rig.cord_length, rig.spring_k};
  }

  double tension([[maybe_unused]] const State& y, const Motion<>& motion) {
    if constexpr (elastic) {
      const Model& model = lab_->model();
      const Node<> end = model.lower_end(y);
      if (const double cord = lab_->rig().cord_length; cord > 0)
        return Cord<>{cord}.tension(norm(motion.eyebolt - end.position));
      const Vec3<> pull = model.spring().gradient(y, end, Vec3<>{}, gradient_).force;
      return -dot(pull, motion.eyebolt) / motion.reach;
    } else if constexpr (detail::Wound<Model>) {
      return lab_->model().tension(y);
    } else {
      return ideal_line().tension(motion.reach);
    }
  }

  void read_sensors(const State& y, Sample& sample) {
    const detail::Sensed<double> read = sensors_.read(rates_(lab_->model(), y));
    sample.acceleration = read.acceleration;
    sample.accelerometer = read.accelerometer;
    sample.linear_acceleration = read.linear_acceleration;
    sample.gyroscope = read.gyroscope;
  }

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
