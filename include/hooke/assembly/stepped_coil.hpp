#pragma once

/// \file
/// A coil for another simulator's loop: it is told where its ends have gone, and gives its loads.

#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

namespace detail {
class CoilFollower;
}

/// The part that holds one end of a coil, at the point where it does so. All is in world axes.
struct CoilEnd {
  Vec3<> position{};  ///< m
  Quat<> attitude{};  ///< From the part's axes to the world's
  /// m/s. Without it, the last three positions give one, which needs shorter steps.
  std::optional<Vec3<>> velocity{};
  std::optional<Vec3<>> angular_velocity{};  ///< rad/s, likewise
};

/// What a `SteppedCoil` is built for.
struct SteppedCoilOptions {
  Vec3<> gravity{0, 0, -9.80665};  ///< m/s²
  /// m, by which its length may change. It sets the cut, and how stiffly the turns meet. By
  /// default, the way to solid, but no more than a third of its length.
  std::optional<double> travel{};
  int resolved_modes = 4;      ///< As an `Assembly` has it
  double max_wire_turns = 20;  ///< Likewise
  /// s, the longest. One below the library's choice follows the wire's ringing after a clash
  /// better.
  std::optional<double> substep{};
};

/// The coil of an assembly, with its own state and its own substeps. Within a step, each end
/// follows the cubic that joins its poses and its velocities. A copy goes on by itself.
class SteppedCoil {
 public:
  /// All that it remembers, as plain numbers.
  using State = Vector<double>;

  /// It is drawn straight between the ends, square to their line, and begins in equilibrium there,
  /// moving as they do. `coil.from` and `coil.to` are left out. \throws BadInput, or NoAnswer if it
  /// has no equilibrium there.
  SteppedCoil(CoilSpring coil, const CoilEnd& from, const CoilEnd& to,
              const SteppedCoilOptions& options = {});
  SteppedCoil(const SteppedCoil& other);
  SteppedCoil(SteppedCoil&& other) noexcept;
  SteppedCoil& operator=(const SteppedCoil& other);
  SteppedCoil& operator=(SteppedCoil&& other) noexcept;
  ~SteppedCoil();

  /// Moves on by `time_step` seconds, at whose end the ends are as given, and returns `loads()`.
  /// It allocates nothing. \throws BadInput, or RunError if the coil cannot follow; it is then as
  /// it was before the call.
  EndLoads<> step(double time_step, const CoilEnd& from, const CoilEnd& to);

  /// What it does now to the part at each end, about that end, with its own weight and inertia.
  [[nodiscard]] EndLoads<> loads() const;

  /// One for each segment or arc.
  [[nodiscard]] std::vector<CoilSection> sections() const;
  /// Pa, the largest in its wire now.
  [[nodiscard]] double stress() const;
  /// m, the least between its turns now; negative where they overlap.
  [[nodiscard]] double gap() const;

  /// s, the sum of its steps.
  [[nodiscard]] double time() const;
  /// s, the longest of its substeps.
  [[nodiscard]] double substep() const;
  /// The description, with the `model` and the `segments` that it has.
  [[nodiscard]] const CoilSpring& coil() const;

  [[nodiscard]] const State& state() const { return y_; }
  /// Takes the state of a coil that was built as this was. \throws BadInput
  void restore(const State& saved);

 private:
  struct Constants;
  std::shared_ptr<const Constants> c_;
  State y_;
  std::unique_ptr<detail::CoilFollower> follower_;
};

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/stepped_coil-inl.hpp>
#endif
