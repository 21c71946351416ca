#pragma once

/// \file
/// Any of the phone's models on a hook that moves by s = amplitude · sin(2π frequency t).
///
/// The motion is taken from the hook, where the model's own equations hold with the gravity g − s″,
/// and the still air moves by −s′. So its energy is that seen from the hook, and `supplied` is the
/// work that those two do there.

#include <hooke/core/phase_space.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/sample.hpp>
#include <memory>

namespace hooke::phone {
namespace detail {

inline Pace with_drive(Pace pace, double amplitude, double omega) {
  if (amplitude == 0) return pace;
  pace.followed = std::max(pace.followed.value_or(0), omega);
  pace.longest_step = std::min(laboratory_step, 0.03 / omega);
  return pace;
}

/// A model on states that have one number more. Through it, the steppers are compiled only once
/// for all the shaken models, and the undriven ones are left as they are.
class AnyPhone {
 public:
  using State = Vector<double>;

  AnyPhone() = default;
  AnyPhone(const AnyPhone&) = delete;
  AnyPhone& operator=(const AnyPhone&) = delete;
  virtual ~AnyPhone() = default;

  virtual void derivative(const State& y, State& dy) const = 0;
  virtual void drift(State& y, double h) const = 0;
  virtual void kick(State& y, double h) const = 0;
  virtual void damp(const State& y, double h, State& out) const = 0;
  virtual void project(State& y) const = 0;
  /// Adds what the hook's motion does in time `h`, and returns its work.
  virtual double shake(const State& y, const Hook& hook, double h, State& out) const = 0;
  [[nodiscard]] virtual double energy(const State& y) const = 0;
  [[nodiscard]] virtual Motion<> motion(const State& y) const = 0;
  [[nodiscard]] virtual Motion<Dual<>> motion(const Vector<Dual<>>& y) const = 0;
  [[nodiscard]] virtual std::optional<std::string> outside_domain(const State& y) const = 0;
  [[nodiscard]] virtual Pace pace(const State& y) const = 0;
  [[nodiscard]] virtual State state_at(const Start& start) const = 0;

  State rest;
  PhaseSpace space;
  Entry dissipated;
  double energy_noise = 0;
};

template <class Model>
class PhoneOf final : public AnyPhone {
  using Own = StateOf<Model>;
  static constexpr int fixed = Own::SizeAtCompileTime;

 public:
  explicit PhoneOf(const Experiment<Model>& lab) : lab_(lab) {
    rest = longer(lab.rest());
    space = model().phase_space();
    dissipated = model().tallies().dissipated;
    energy_noise = model().energy_noise();
  }

  void derivative(const State& y, State& dy) const override {
    change(dy, [&](Own& rates) { model().derivative(own(y), rates); });
  }
  void drift(State& y, double h) const override {
    change(y, [&](Own& z) { model().drift(z, h); });
  }
  void kick(State& y, double h) const override {
    change(y, [&](Own& z) { model().kick(z, h); });
  }
  void damp(const State& y, double h, State& out) const override {
    if (model().is_damped()) change(out, [&](Own& z) { model().damp(own(y), h, z); });
  }
  void project([[maybe_unused]] State& y) const override {
    if constexpr (Projected<Model>) change(y, [&](Own& z) { model().project(z); });
  }
  double shake(const State& y, const Hook& hook, double h, State& out) const override {
    const HookPower power = model().shake(y, hook, h, out);
    dissipated.add(out, h * power.dissipated);
    return h * power.supplied;
  }
  [[nodiscard]] double energy(const State& y) const override { return model().energy(own(y)); }
  [[nodiscard]] Motion<> motion(const State& y) const override { return model().motion(y); }
  [[nodiscard]] Motion<Dual<>> motion(const Vector<Dual<>>& y) const override {
    return model().motion(y);
  }
  [[nodiscard]] std::optional<std::string> outside_domain(
      [[maybe_unused]] const State& y) const override {
    if constexpr (Bounded<Model>) return model().outside_domain(own(y));
    return std::nullopt;
  }
  [[nodiscard]] Pace pace(const State& y) const override {
    Pace found = detail::pace(lab_, Own(y.head(y.size() - 1)));
    found.followed = 2 * pi * lab_.modes().f_bounce;
    return found;
  }
  [[nodiscard]] State state_at(const Start& start) const override {
    return longer(lab_.state_at(start));
  }

 private:
  [[nodiscard]] const Model& model() const { return lab_.model(); }

  static State longer(const Own& y) {
    State all = State::Zero(y.size() + 1);
    std::copy_n(y.data(), y.size(), all.data());
    return all;
  }

  // A model whose state has no fixed size never looks past its own numbers.
  static std::conditional_t<(fixed > 0), Own, const State&> own(const State& y) {
    if constexpr (fixed > 0) {
      return y.head<fixed>();
    } else {
      return y;  // NOLINT(bugprone-return-const-ref-from-parameter)
    }
  }
  template <class Change>
  static void change(State& y, const Change& apply) {
    if constexpr (fixed > 0) {
      Own z = y.head<fixed>();
      apply(z);
      y.head<fixed>() = z;
    } else {
      apply(y);
    }
  }

  Experiment<Model> lab_;
};

}  // namespace detail

/// An experiment under its rig's drive, for `hooke::simulate` and hooke/dynamics.hpp. Its state is
/// that of the experiment's model, as seen from the hook, and then the work supplied.
class ShakenModel {
 public:
  using State = Vector<double>;

  template <class Model>
  explicit ShakenModel(const Experiment<Model>& lab)
      : phone_(std::make_shared<const detail::PhoneOf<Model>>(lab)),
        axis_(Vec3<>::from(Eigen::Vector3d::Unit(static_cast<Index>(lab.rig().drive_axis)))),
        amplitude_(lab.rig().drive_amplitude),
        omega_(2 * pi * lab.rig().drive_frequency),
        gravity_(lab.rig().gravity),
        supplied_{lab.rest().size()} {}

  /// The same with another amplitude (m) and frequency (Hz). \throws BadInput
  [[nodiscard]] ShakenModel with_drive(double amplitude, double frequency) const {
    validated(Rig{.drive_amplitude = amplitude, .drive_frequency = frequency});
    ShakenModel other = *this;
    other.amplitude_ = amplitude;
    other.omega_ = 2 * pi * frequency;
    return other;
  }

  /// The equilibrium with no drive.
  [[nodiscard]] const State& rest() const { return phone_->rest; }

  /// The start's velocity is that in the room: at t = 0 the hook has just been jerked into motion.
  /// \throws BadInput, or NoAnswer
  [[nodiscard]] State state_at(const Start& start) const {
    State y = phone_->state_at(start);
    for (const PhaseSpace::Part& part : phone_->space.parts) {
      // Each part begins with its position and its velocity.
      for (int i = 0; i < 3; ++i)
        y[part.numbers[3 + static_cast<std::size_t>(i)].index] -= hook_at(0).velocity[i];
    }
    return y;
  }

  /// The phone, as seen from the hook.
  [[nodiscard]] Motion<> motion(const State& y) const { return phone_->motion(y); }
  /// Where the hook is, m.
  [[nodiscard]] Vec3<> hook(double time) const { return amplitude_ * sin(omega_ * time) * axis_; }

  /// \name What the algorithms call
  /// \{
  [[nodiscard]] Index size() const { return supplied_.end(); }
  void derivative(const State& y, State& dy, double time) const {
    phone_->derivative(y, dy);
    supplied_.write(dy, amplitude_ > 0 ? phone_->shake(y, hook_at(time), 1, dy) : 0);
  }
  void drift(State& y, double h) const { phone_->drift(y, h); }
  void kick(State& y, double h) const { phone_->kick(y, h); }
  /// The drive acts with the damping, so that its work is done at the middle of a kick.
  void damp(const State& y, double h, State& out, double time) const {
    phone_->damp(y, h, out);
    supplied_.add(out, phone_->shake(y, hook_at(time), h, out));
  }
  void project(State& y) const { phone_->project(y); }
  [[nodiscard]] double energy(const State& y) const { return phone_->energy(y); }
  [[nodiscard]] double dissipated(const State& y) const { return phone_->dissipated(y); }
  [[nodiscard]] double supplied(const State& y) const { return supplied_(y); }
  [[nodiscard]] double energy_noise() const { return phone_->energy_noise; }
  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
    return phone_->outside_domain(y);
  }
  void path(const State& y, Vector<double>& out) const {
    out.resize(3);
    View<Vec3>{0}.write(out, motion(y).position);
  }
  [[nodiscard]] const PhaseSpace& phase_space() const { return phone_->space; }
  [[nodiscard]] Pace pace(const State& start) const {
    return detail::with_drive(phone_->pace(start), amplitude_, omega_);
  }
  /// \}

  /// \cond
  /// Moves a sample, as the experiment's own model reads it, from the hook into the room.
  void to_room(const State& y, const detail::Sensors<double>& sensors, Sample& sample) const {
    State rates = y;
    derivative(y, rates, sample.time);
    Vector<Dual<>> moving(y.size());
    for (Index i = 0; i < y.size(); ++i) moving[i] = {y[i], {rates[i]}};
    Motion<Dual<>> felt = phone_->motion(moving);
    felt.velocity += Dual<>::variable(0) * hook_at(sample.time).acceleration.as<Dual<>>();
    const detail::Sensed<double> read = sensors.read(felt);
    sample.acceleration = read.acceleration;
    sample.accelerometer = read.accelerometer;
    sample.linear_acceleration = read.linear_acceleration;
    sample.position += hook(sample.time);
    sample.eyebolt += hook(sample.time);
    sample.supplied = supplied(y);
  }
  /// \endcond

 private:
  [[nodiscard]] detail::Hook hook_at(double time) const {
    return {amplitude_ * omega_ * cos(omega_ * time) * axis_, -square(omega_) * hook(time),
            gravity_};
  }

  std::shared_ptr<const detail::AnyPhone> phone_;
  Vec3<> axis_;
  double amplitude_;
  double omega_;
  double gravity_;
  Entry supplied_;
};

/// A `Sampler` for the states of a `ShakenModel`. The experiment must outlive it.
template <class Model>
class ShakenSampler {
 public:
  ShakenSampler(const Experiment<Model>& lab, ShakenModel shaken)
      : shaken_(std::move(shaken)),
        sensors_(detail::sensors_of(lab.rig())),
        sampler_(lab),
        seen_(lab.rest()) {}

  /// The state of the experiment's own model, which is good until the next call of any member.
  const StateOf<Model>& from_hook(const ShakenModel::State& y) {
    std::copy_n(y.data(), seen_.size(), seen_.data());
    return seen_;
  }

  void follow(double time, const ShakenModel::State& y) { sampler_.follow(time, from_hook(y)); }

  Sample operator()(double time, const ShakenModel::State& y) {
    Sample sample = sampler_(time, from_hook(y));
    shaken_.to_room(y, sensors_, sample);
    return sample;
  }

 private:
  ShakenModel shaken_;
  detail::Sensors<double> sensors_;
  Sampler<Model> sampler_;
  StateOf<Model> seen_;
};

}  // namespace hooke::phone
