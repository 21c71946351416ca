#pragma once

#include <hooke/phone/detail/modes.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/detail/sample-inl.hpp>
#include <hooke/phone/experiment.hpp>
#include <hooke/phone/shaken_model.hpp>

namespace hooke::phone {

namespace detail {

/// The elastic spring in the shape that the phone's motion gives it, with no waves of its own. A
/// short undamped run, forwards and backwards, shows how the spring strays from a straight one. The
/// slow part of that is kept, as in a weather model's digital filter initialisation.
/// `wave` is the frequency of the spring's slowest wave and `highest` that of its fastest, Hz.
template <Segmented Model>
Vector<double> with_settled_spring(const Model& model, const Vector<double>& straight, double wave,
                                   double highest) {
  const Index nodes = model.spring().size();
  const int steps = static_cast<int>(std::min(8 * pi * highest / wave, 1e6));
  const double h = 1 / (2 * pi * highest);
  Vector<double> start = straight;
  for (int pass = 0; pass < 2; ++pass) {
    Vector<double> slow = (start - straight).head(nodes);
    double total = 1;
    for (const double step : {h, -h}) {
      Vector<double> y = start;
      for (int i = 1; i < steps; ++i) {
        model.drift(y, step / 2);
        model.kick(y, step);
        model.drift(y, step / 2);
        model.project(y);
        const double phase = 2 * pi * 0.65 * wave * i * h;
        const double weight = sin(phase) / phase * square(cos(pi / 2 * i / steps));
        slow += weight * (y - model.placed(model.motion(y))).head(nodes);
        total += weight;
      }
    }
    start.head(nodes) = straight.head(nodes) + slow / total;
    model.project(start);
  }
  if (start.allFinite()) return start;
  throw NoAnswer("the spring does not settle in so violent a start; use spring_start straight");
}

template <class Model>
StateOf<Model> still_state(const Experiment<Model>& lab, const Start& start) {
  const Model& model = lab.model();
  StateOf<Model> y = model.placed(released(start, lab.rest_depth()));
  if constexpr (Segmented<Model>) {
    if (start.spring_start == SpringStart::straight) return y;
    // The slower of a string's wave and a surge
    const double rate =
        std::min(lab.weight() / model.motion(lab.rest()).reach, lab.bounce_stiffness());
    return with_settled_spring(model, y, sqrt(rate / model.coil().mass()) / 2, lab.modes().f_max);
  }
  return y;
}

}  // namespace detail

template <class Model>
Experiment<Model>::Experiment(const Rig& rig)
    : rig_(rig),
      model_(rig),
      rest_(equilibrium(model_)),
      at_rest_(model_.motion(rest_)),
      modes_(detail::labelled_modes(linearise(model_, rest_))) {
  double spring_mass = 0;
  if constexpr (detail::Wound<Model>) {
    spring_mass = model_.coil().mass();
  } else {
    spring_mass = model_.ideal_spring().mass;
  }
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
