#pragma once

#include <hooke/phone/detail/modes.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/detail/sample-inl.hpp>
#include <hooke/phone/detail/settled_spring.hpp>
#include <hooke/phone/shaken_model.hpp>

namespace hooke::phone {

template <class Model>
Experiment<Model>::Experiment(const Rig& rig)
    : rig_(rig),
      model_(rig),
      rest_(equilibrium(model_)),
      at_rest_(model_.motion(rest_)),
      modes_(detail::labelled_modes(linearise(model_, rest_))) {
  static_assert(detail::PhoneModel<Model>);
  double spring_mass = rig.spring_mass;
  if constexpr (detail::Wound<Model>) spring_mass = model_.coil().mass();
  const MassProperties load = load_of(rig);
  moving_mass_ = load.mass + spring_mass / 3;
  weight_ = (load.mass + spring_mass / 2) * rig.gravity;
  moments_ = {load.inertia(0, 0), load.inertia(1, 1), load.inertia(2, 2)};
}

template <class Model>
StateOf<Model> Experiment<Model>::state_at(const Start& start) const {
  return detail::seen_from_hook(detail::still_state(*this, start), model_, rig_);
}

template <class Model>
Pace Experiment<Model>::pace(const State& start) const {
  const Pace still = detail::still_pace(*this, start);
  return rig_.drive_amplitude > 0 ? detail::with_drive(still, modes_, rig_) : still;
}

template <class Model>
AnyStepper<StateOf<Model>> Experiment<Model>::stepper(const State& /*start*/,
                                                      const RunOptions& options) const {
  if (rig_.drive_amplitude > 0) return {ShakenModel<Model>(*this), options.integrator};
  return {model_, options.integrator};
}

}  // namespace hooke::phone
