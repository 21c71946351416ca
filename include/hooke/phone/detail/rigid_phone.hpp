#pragma once

/// \file
/// The members that the rigid and the light model share. Each is one rigid body at the front of
/// its state, and its coordinates are a shift and a turn in world axes.

#include <hooke/phone/load.hpp>

namespace hooke::phone::detail {

/// `Model` derives from it, and has `damped_`, `c_.phone`, `c_.rest_depth` and `placed`. Its own
/// numbers end at `End`, and the tallies follow them.
template <class Model, class T, Index End>
class RigidPhone {
 public:
  using State = Vector<T, Tallies(End).end()>;

  [[nodiscard]] bool is_damped() const { return model().damped_; }
  static void project(State& y) { body.project(y); }
  [[nodiscard]] T dissipated(const State& y) const { return tallies().dissipated(y); }
  static constexpr Tallies tallies() { return Tallies(End); }
  static void path(const State& y, Vector<double>& out) { centre_path(body.position, y, out); }

  /// The components of a turn or a spin have one scale. Its twist is often tiny, and an adaptive
  /// method would take short steps to give that as many digits as the rocking.
  static void share_weights(State& weights) {
    const auto share = [&](const auto& view) {
      T least = weights[view.first];
      for (Index i = view.first; i < view.end(); ++i) least = std::min(least, weights[i]);
      for (Index i = view.first; i < view.end(); ++i) weights[i] = least;
    };
    share(body.attitude);
    share(body.angular_velocity);
  }

  /// Adds to `out` what a shaken hook does in time `h`, as seen from that hook.
  HookPower shake(const State& y, const Hook& hook, double h, State& out) const {
    return model().c_.phone.shake(body, y, hook, h, out);
  }

  static Index coordinates() { return 6; }

  [[nodiscard]] State rest_guess() const {
    return model().placed({.position = {0, 0, -model().c_.rest_depth}, .attitude = rest_attitude});
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    BandMatrix matrix(6, 2);
    model().c_.phone.body().write_mass(body.attitude(y), 0, matrix);
    return matrix;
  }

  template <class S, int Size>
  [[nodiscard]] Motion<S> motion(const Vector<S, Size>& y) const {
    return model().c_.phone.motion(body, y);
  }

 private:
  friend Model;
  static constexpr BodyViews body{0};

  RigidPhone() = default;
  [[nodiscard]] const Model& model() const { return static_cast<const Model&>(*this); }
};

}  // namespace hooke::phone::detail
