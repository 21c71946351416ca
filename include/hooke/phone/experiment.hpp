#pragma once

/// \file
/// A rig hung up in one of the four models, with its equilibrium and its modes.

#include <hooke/analysis/modes.hpp>
#include <hooke/core/model.hpp>
#include <hooke/elements/coil.hpp>
#include <hooke/integrate/simulate.hpp>
#include <hooke/phone/elastic_model.hpp>
#include <hooke/phone/light_model.hpp>
#include <hooke/phone/point_model.hpp>
#include <hooke/phone/rigid_model.hpp>
#include <hooke/phone/sample.hpp>
#include <hooke/phone/setup.hpp>

namespace hooke::phone {

using hooke::schedule;
using hooke::simulate;

namespace detail {

/// Its spring is a wire, whose `coil()` is calibrated or given.
template <class Model>
concept Wound = requires(const Model& model) {
  { model.coil() } -> std::convertible_to<Coil>;
};

/// Its `spring()` has nodes of its own, and so waves.
template <class Model>
concept Segmented = Wound<Model> && requires(const Model& model) { model.spring(); };

/// Its phone can rock and spin.
template <class Model>
concept Rotates = !requires { requires Model::is_point; };

template <class Model>
inline constexpr ModelKind kind_of = [] {
  if (Wound<Model>) return Segmented<Model> ? ModelKind::elastic : ModelKind::light;
  return Rotates<Model> ? ModelKind::rigid : ModelKind::point;
}();

}  // namespace detail

/// Frequencies of small oscillations, Hz. Those that the model does not have are empty.
struct Modes {
  double f_bounce = 0;               ///< The lowest mode that is mostly vertical motion
  double f_swing = 0;                ///< The lowest in X
  double f_swing_y = 0;              ///< The lowest in Y
  std::optional<double> f_rock{};    ///< The second in X
  std::optional<double> f_rock_y{};  ///< The second in Y
  std::optional<double> f_twist{};   ///< The lowest that is mostly twist; free spin does not count
  std::optional<double> f_surge{};   ///< The second that is mostly vertical motion
  double f_max = 0;                  ///< The highest of all

  /// f_bounce / 2 f_swing: 1 at the linear resonance.
  [[nodiscard]] double ratio() const { return f_bounce / (2 * f_swing); }
  /// (f_swing / f_bounce)²: ¼ at the linear resonance.
  [[nodiscard]] double de_sousa_f() const { return square(f_swing / f_bounce); }
};

/// `Model` is `PointModel`, `RigidModel`, `LightModel` or `ElasticModel`. `simulate` takes an
/// experiment as it takes any model, and shakes the hook if the rig says so.
template <class Model = ElasticModel>
class Experiment {
 public:
  using State = StateOf<Model>;
  using Start = phone::Start;

  /// \throws BadInput, or NoAnswer if there is no such spring or it cannot carry the load.
  explicit Experiment(const Rig& rig);

  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const State& rest() const { return rest_; }
  [[nodiscard]] const Modes& modes() const { return modes_; }

  /// Of the centre of mass below the hook, m.
  [[nodiscard]] double rest_depth() const { return -at_rest_.position.z; }

  /// The load's weight and half the spring's, N.
  [[nodiscard]] double weight() const { return weight_; }

  /// The stiffness that the bounce feels, N/m.
  [[nodiscard]] double bounce_stiffness() const {
    return moving_mass_ * square(2 * pi * modes_.f_bounce);
  }

  /// A state is as seen from the hook, and the start's velocity is that in the room: at t = 0 a
  /// shaken hook has just been jerked into motion. \throws BadInput, or NoAnswer
  [[nodiscard]] State state_at(const Start& start = {}) const;

  /// \name What `simulate` calls
  /// \{
  [[nodiscard]] Pace pace(const State& start) const;
  [[nodiscard]] AnyStepper<State> stepper(const State& start, const RunOptions& options) const;
  [[nodiscard]] Sampler<Model> sampler() const { return Sampler<Model>(*this); }
  /// \}

  /// Of the distance from hook to eyebolt, m.
  [[nodiscard]] double stretch(const Motion<>& motion) const {
    return motion.reach - at_rest_.reach;
  }

  [[nodiscard]] Partition partition(const Motion<>& motion) const {
    const double per_distance = 1 / norm(motion.position);
    const Vec3<> e = per_distance * motion.position;
    const Vec3<> e_rate = per_distance * detail::across(e, motion.velocity);
    const double rise = squared_norm(e + Vec3<>{0, 0, 1}) / 2;  // 1 + e_Z, without its cancellation
    return {
        (moving_mass_ * square(motion.reach_rate) + bounce_stiffness() * square(stretch(motion))) /
            2,
        moving_mass_ * square(rest_depth()) * squared_norm(e_rate) / 2 +
            weight_ * rest_depth() * rise};
  }

  /// ½ ω·Iω of the load, without the spring's share; 0 for the point. J
  [[nodiscard]] double rotation_energy(const Motion<>& motion) const {
    if constexpr (!detail::Rotates<Model>) return 0;
    return dot(motion.angular_velocity, scaled(moments_, motion.angular_velocity)) / 2;
  }

 private:
  Rig rig_;
  Model model_;
  State rest_;
  Motion<> at_rest_;
  Modes modes_;
  double moving_mass_ = 0;
  double weight_ = 0;
  Vec3<> moments_;
};

template <class Model>
class ShakenModel;

namespace detail {

/// The state and the pace of a start, if the hook were still.
template <class Model>
StateOf<Model> still_state(const Experiment<Model>& lab, const Start& start);
template <class Model>
Pace still_pace(const Experiment<Model>& lab, const StateOf<Model>& start);

inline Pace with_drive(Pace pace, const Modes& modes, const Rig& rig) {
  pace.followed = 2 * pi * modes.f_bounce;
  if (rig.drive_amplitude == 0) return pace;
  const double omega = 2 * pi * rig.drive_frequency;
  pace.followed = std::max(2 * pi * modes.f_bounce, omega);
  pace.longest_step = std::min(laboratory_step, 0.03 / omega);
  return pace;
}

/// A start whose velocities are those in the room, as a hook that has just been jerked sees it.
template <class Model>
StateOf<Model> seen_from_hook(StateOf<Model> y, const Model& model, const Rig& rig) {
  if (rig.drive_amplitude == 0) return y;
  const Vec3<> velocity = Hook(rig, 0).velocity;
  for (const PhaseSpace::Part& part : model.phase_space().parts) {
    // Each part begins with its position and its velocity.
    for (int i = 0; i < 3; ++i)
      y[part.numbers[3 + static_cast<std::size_t>(i)].index] -= velocity[i];
  }
  return y;
}

}  // namespace detail
}  // namespace hooke::phone

/// \cond
/// Uses a macro for each of the four models.
#define HOOKE_FOR_EACH_PHONE(use, ...)        \
  use(__VA_ARGS__, hooke::phone::PointModel); \
  use(__VA_ARGS__, hooke::phone::RigidModel); \
  use(__VA_ARGS__, hooke::phone::LightModel); \
  use(__VA_ARGS__, hooke::phone::ElasticModel)
/// \endcond

#ifdef HOOKE_COMPILED
HOOKE_FOR_EACH_PHONE(HOOKE_STEPPERS, extern);
#else
#include <hooke/phone/detail/experiment-inl.hpp>
#endif
