#pragma once

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {
namespace detail {

inline double wrapped(double angle) { return std::remainder(angle, 2 * pi); }

template <class Model>
void read_angles(const Experiment<Model>& lab, const Motion<>& motion, Sample& sample) {
  const Vec3<>& x = motion.position;
  const Vec3<>& v = motion.velocity;
  const Vec3<>& eye = motion.eyebolt;
  const Vec3<> up = motion.attitude.y_axis();
  sample.position = x;
  sample.eyebolt = eye;
  sample.attitude = motion.attitude;
  sample.stretch = lab.stretch(motion);
  sample.alpha = atan2(x.x, -x.z);
  sample.beta = atan2(x.y, -x.z);
  if constexpr (Rotates<Model>) {
    sample.tilt_x = wrapped(atan2(-up.x, up.z) - atan2(eye.x, -eye.z));
    sample.tilt_y = wrapped(atan2(-up.y, up.z) - atan2(eye.y, -eye.z));
  }

  const double in_plane = square(x.x) + square(x.z);
  const double alpha_rate = in_plane > 0 ? (x.x * v.z - x.z * v.x) / in_plane : 0;
  const double bounce = atan2(-motion.reach_rate / (2 * pi * lab.modes().f_bounce), sample.stretch);
  const double swing = atan2(-alpha_rate / (2 * pi * lab.modes().f_swing), sample.alpha);
  sample.phase_difference = wrapped(bounce - 2 * swing);
}

/// Reads the twist from no stress, the energies and the tension of the spring.
template <class Model>
void read_spring(const Experiment<Model>& lab, const StateOf<Model>& y, const Motion<>& motion,
                 [[maybe_unused]] Vector<double>& scratch, Sample& sample) {
  const Model& model = lab.model();
  const Rig& rig = lab.rig();
  if constexpr (Segmented<Model>) {
    const Node<> end = model.lower_end(y);
    const auto spring = model.spring().potential(y, end);
    sample.twist = spring.twist;
    sample.spring_strain = spring.strain;
    sample.spring_kinetic = model.spring().kinetic_energy(y);
    sample.contact_time = model.contact_time(y);
    scratch.resize(model.coordinates());
    sample.tension =
        rig.cord_length > 0
            ? Cord<>{rig.cord_length}.tension(norm(motion.eyebolt - end.position))
            : -dot(model.spring().gradient(y, end, Vec3<>{}, scratch).force, motion.eyebolt) /
                  motion.reach;
  } else if constexpr (Wound<Model>) {
    sample.twist = model.twist(y);
    sample.spring_strain = model.strain_energy(y);
    sample.tension = model.tension(y);
  } else {
    const IdealSpring& spring = model.ideal_spring();
    const SlackSpring<> line{spring.free_length + rig.cord_length, spring.stiffness};
    sample.spring_strain = line.energy(motion.reach);
    sample.tension = line.tension(motion.reach);
  }
}

}  // namespace detail

template <class Model>
Sampler<Model>::Sampler(const Experiment<Model>& lab)
    : lab_(&lab), sensors_(detail::sensors_of(lab.rig())), rates_(lab.model()) {
  Sample at_rest;
  detail::read_spring(lab, lab.rest(), lab.model().motion(lab.rest()), gradient_, at_rest);
  rest_twist_ = at_rest.twist;
}

template <class Model>
void Sampler<Model>::follow(double time, const State& y) {
  const Motion<> motion = lab_->model().motion(y);
  const Vec3<> heading = motion.attitude.x_axis();
  const double rate = rotate(motion.attitude, motion.angular_velocity).z;
  const double expected = yaw_ + (time - time_) * (rate + yaw_rate_) / 2;
  yaw_ = expected + detail::wrapped(atan2(heading.y, heading.x) - expected);
  yaw_rate_ = rate;
  time_ = time;
}

template <class Model>
Sample Sampler<Model>::operator()(double time, const State& y) {
  const Model& model = lab_->model();
  const Motion<> motion = model.motion(y);
  follow(time, y);
  Sample sample;
  sample.time = time;
  sample.yaw = yaw_;
  detail::read_angles(*lab_, motion, sample);
  detail::read_spring(*lab_, y, motion, gradient_, sample);
  sample.twist -= rest_twist_;

  sample.slack = model.is_slack(y);
  sample.slack_time = model.tallies().slack_time(y);
  sample.was_slack =
      std::exchange(slack_time_, sample.slack_time) < sample.slack_time || sample.slack;
  sample.coils_touched = std::exchange(contact_time_, sample.contact_time) < sample.contact_time;

  sample.energy = model.energy(y);
  sample.dissipated = model.dissipated(y);
  sample.supplied = model.tallies().supplied(y);
  sample.partition = lab_->partition(motion);
  sample.rotation_energy = lab_->rotation_energy(motion);
  sample.coupling_energy =
      sample.energy - sample.partition.bounce - sample.partition.swing - sample.rotation_energy;

  // The state is as seen from the hook, and these are in the room.
  const detail::Hook hook(lab_->rig(), time);
  Motion<Dual<>> felt = rates_(model, y, [&](State& rates) {
    if (lab_->rig().drive_amplitude > 0) model.shake(y, hook, 1, rates);
  });
  felt.velocity += Dual<>::variable(0) * hook.acceleration.as<Dual<>>();
  const detail::Sensed<double> read = sensors_.read(felt);
  sample.acceleration = read.acceleration;
  sample.accelerometer = read.accelerometer;
  sample.linear_acceleration = read.linear_acceleration;
  sample.gyroscope = read.gyroscope;
  sample.position += hook.position;
  sample.eyebolt += hook.position;
  return sample;
}

}  // namespace hooke::phone
