#pragma once

/// \file
/// A rig hung up in one of the four models, with its equilibrium and its modes.

#include <hooke/phone/detail/model_kinds.hpp>
#include <hooke/phone/detail/settled_spring.hpp>
#include <hooke/phone/elastic_model.hpp>
#include <hooke/phone/light_model.hpp>
#include <hooke/phone/modes.hpp>
#include <hooke/phone/point_model.hpp>
#include <hooke/phone/rigid_model.hpp>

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

/// `Model` is `PointModel`, `RigidModel`, `LightModel` or `ElasticModel`.
template <class Model = ElasticModel>
class Experiment {
  static_assert(detail::PhoneModel<Model>);

 public:
  using State = StateOf<Model>;

  /// \throws BadInput, or NoAnswer if there is no such spring or it cannot carry the load.
  explicit Experiment(const Rig& rig)
      : rig_(rig),
        model_(rig),
        rest_(equilibrium(model_)),
        at_rest_(model_.motion(rest_)),
        modes_(detail::labelled_modes(linearise(model_, rest_))) {
    double spring_mass = rig.spring_mass;
    if constexpr (detail::Wound<Model>) spring_mass = model_.coil().mass();
    const MassProperties load = load_of(rig);
    moving_mass_ = load.mass + spring_mass / 3;
    weight_ = (load.mass + spring_mass / 2) * rig.gravity;
    moments_ = {load.inertia(0, 0), load.inertia(1, 1), load.inertia(2, 2)};
  }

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

  /// \throws BadInput, or NoAnswer
  [[nodiscard]] State state_at(const Start& start) const {
    State y = model_.placed(detail::released(start, rest_depth()));
    if constexpr (detail::Segmented<Model>) {
      if (start.spring_start == SpringStart::straight) return y;
      // The slower of a string's wave and a surge
      const double rate = std::min(weight_ / at_rest_.reach, bounce_stiffness());
      const double wave = sqrt(rate / model_.coil().mass()) / 2;
      return detail::with_settled_spring(model_, y, wave, modes_.f_max);
    }
    return y;
  }

  /// Of the distance from hook to eyebolt, m.
  [[nodiscard]] double stretch(const Motion<>& motion) const {
    return motion.reach - at_rest_.reach;
  }

  [[nodiscard]] Partition partition(const Motion<>& motion) const {
    const double distance = norm(motion.position);
    const Vec3<> e = motion.position / distance;
    const Vec3<> e_rate = detail::across(e, motion.velocity) / distance;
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

}  // namespace hooke::phone
