#pragma once

/// \file
/// Any of the phone's models on a hook that moves by s = amplitude · sin(2π frequency t).
///
/// The motion is taken from the hook, where the model's own equations hold with the gravity g − s″,
/// and the still air moves by −s′. So its energy is that seen from the hook, and `supplied` is the
/// work that those two do there.

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

/// An experiment under its rig's drive, as a model for hooke/dynamics.hpp. Its states are those of
/// the experiment, as seen from the hook.
template <class Model>
class ShakenModel {
 public:
  using State = StateOf<Model>;
  using Start = phone::Start;

  explicit ShakenModel(Experiment<Model> lab) : lab_(std::move(lab)), rig_(lab_.rig()) {}

  /// The same with another amplitude (m) and frequency (Hz). \throws BadInput
  [[nodiscard]] ShakenModel with_drive(double amplitude, double frequency) const {
    ShakenModel other = *this;
    other.rig_.drive_amplitude = amplitude;
    other.rig_.drive_frequency = frequency;
    validated(other.rig_);
    return other;
  }

  /// The equilibrium with no drive.
  [[nodiscard]] const State& rest() const { return lab_.rest(); }

  /// The start's velocity is that in the room. \throws BadInput, or NoAnswer
  [[nodiscard]] State state_at(const Start& start = {}) const {
    return detail::seen_from_hook(detail::still_state(lab_, start), model(), rig_);
  }

  /// The phone, as seen from the hook.
  [[nodiscard]] Motion<> motion(const State& y) const { return model().motion(y); }
  /// Where the hook is, m.
  [[nodiscard]] Vec3<> hook(double time) const { return detail::Hook(rig_, time).position; }

  /// \name What the algorithms call
  /// Those that step are kept out of line, so that each is compiled once for all the steppers.
  /// \{
  [[nodiscard]] Index size() const { return rest().size(); }
  HOOKE_NOINLINE void derivative(const State& y, State& dy, double time) const {
    model().derivative(y, dy);
    shake(y, 1, dy, time);
  }
  HOOKE_NOINLINE void drift(State& y, double h) const { model().drift(y, h); }
  HOOKE_NOINLINE void kick(State& y, double h) const { model().kick(y, h); }
  /// The drive acts with the damping, so that its work is done at the middle of a kick.
  HOOKE_NOINLINE void damp(const State& y, double h, State& out, double time) const {
    if (model().is_damped()) model().damp(y, h, out);
    shake(y, h, out, time);
  }
  void project([[maybe_unused]] State& y) const {
    if constexpr (Projected<Model>) model().project(y);
  }
  [[nodiscard]] double energy(const State& y) const { return model().energy(y); }
  [[nodiscard]] double dissipated(const State& y) const { return model().dissipated(y); }
  [[nodiscard]] double supplied(const State& y) const { return model().tallies().supplied(y); }
  [[nodiscard]] double energy_noise() const { return model().energy_noise(); }
  [[nodiscard]] std::optional<std::string> outside_domain([[maybe_unused]] const State& y) const {
    if constexpr (requires { model().outside_domain(y); }) return model().outside_domain(y);
    return std::nullopt;
  }
  void path(const State& y, Vector<double>& out) const { model().path(y, out); }
  [[nodiscard]] PhaseSpace phase_space() const { return model().phase_space(); }
  [[nodiscard]] Pace pace(const State& start) const {
    return detail::with_drive(detail::still_pace(lab_, start), lab_.modes(), rig_);
  }
  /// \}

 private:
  [[nodiscard]] const Model& model() const { return lab_.model(); }

  /// Adds what the hook's motion does in time `h`.
  HOOKE_NOINLINE void shake(const State& y, double h, State& out, double time) const {
    if (rig_.drive_amplitude == 0) return;
    const detail::HookPower power = model().shake(y, detail::Hook(rig_, time), h, out);
    model().tallies().dissipated.add(out, h * power.dissipated);
    model().tallies().supplied.add(out, h * power.supplied);
  }

  Experiment<Model> lab_;
  Rig rig_;  // with the present drive
};

}  // namespace hooke::phone

/// \cond
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HOOKE_SHAKEN_PHONE(linkage, ...)                                        \
  HOOKE_STEPPERS(linkage, hooke::phone::ShakenModel<__VA_ARGS__>);              \
  linkage template std::shared_ptr<hooke::detail::Flow> hooke::detail::flow_of( \
      const hooke::phone::ShakenModel<__VA_ARGS__>&, const hooke::Vector<double>&)
// NOLINTEND(bugprone-macro-parentheses)
/// \endcond

#ifdef HOOKE_COMPILED
#include <hooke/dynamics/detail/flow.hpp>
HOOKE_FOR_EACH_PHONE(HOOKE_SHAKEN_PHONE, extern);
#endif
