#pragma once

/// \file
/// What a run is asked to do, and how it ended.

#include <cstdint>
#include <hooke/core/model.hpp>
#include <hooke/core/parameter.hpp>
#include <vector>

namespace hooke {

/// The methods that can step a model. `automatic` chooses among the others.
enum class Integrator : unsigned char { rk4, verlet, euler, gauss, implicit, automatic };

/// How a run finds its `path_error`.
enum class PathCheck : unsigned char {
  estimate,  ///< As cheaply as it can
  measure,   ///< By a finer run beside it, at about three times the cost
  none,
};

/// How long to run, how often to sample, and how to step. Every job that makes runs embeds it.
struct RunOptions {
  double duration = 60;  ///< s. The last sample is at exactly this time.
  double rate = 60;      ///< Samples a second, from t = 0
  /// s, the longest. By default the library chooses, and halves its step if the energy drifts.
  std::optional<double> step{};
  std::optional<Integrator> integrator{};  ///< By default `automatic`, which with a `step` is RK4
  double tolerance = 1e-3;  ///< Of the energy audit, as a share of the start's energy
  /// The error allowed in the path over the whole run, as a share of the motion's size
  std::optional<double> accuracy{};
  PathCheck check = PathCheck::estimate;
  std::optional<Pace> pace{};  ///< The run's time scales, if they are known already
};

namespace names {
inline constexpr std::array<std::string_view, 6> integrator{"rk4",   "verlet",   "euler",
                                                            "gauss", "implicit", "auto"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<RunOptions> = std::to_array<Parameter<RunOptions>>({
    {"duration", member<&RunOptions::duration>, "s", {0, 1e9}, {1, 120}, "simulated time"},
    {"rate", member<&RunOptions::rate>, "Hz", {1e-6, 1e7}, {10, 500}, "samples a second"},
    {"step", member<&RunOptions::step>, "s", {1e-9, 1e3}, {1e-5, 1e-3}, "longest time step; by default, chosen for you"},
    {"integrator", member<&RunOptions::integrator>, names::integrator, "fourth order; symplectic of second or first order; adaptive, of order 16; the same for stiff models; or the cheapest that is accurate"},
    {"tolerance", member<&RunOptions::tolerance>, "", {1e-12, 1e3}, {1e-5, 1e-2}, "energy error, as a share of the start's, that stops the run"},
    {"accuracy", member<&RunOptions::accuracy>, "", {1e-14, 1}, {1e-10, 1e-2}, "error allowed in the path, as a share of the motion's size"},
});
// clang-format on

namespace detail {

/// The options' integrator. It is `automatic` only if the choice is the library's.
constexpr Integrator integrator_of(const RunOptions& options) {
  const Integrator named = options.integrator.value_or(Integrator::automatic);
  return named == Integrator::automatic && options.step ? Integrator::rk4 : named;
}

constexpr bool is_adaptive(Integrator integrator) {
  return integrator == Integrator::gauss || integrator == Integrator::implicit;
}

}  // namespace detail

/// How a run ended, if it has.
enum class Outcome : unsigned char {
  running,
  finished,      ///< It reached its duration.
  stopped,       ///< An observer ended it.
  not_finite,    ///< The state stopped being finite.
  left_domain,   ///< The motion went where the model's equations do not hold.
  energy_drift,  ///< The energy audit went past its tolerance.
  refused,       ///< In an ensemble: the run could not be set up.
};

/// How a run went.
struct RunResult {
  Outcome outcome = Outcome::running;
  double time = 0;         ///< s, of the last good state
  double step = 0;         ///< s, the last one used
  std::int64_t steps = 0;  ///< How many were taken
  /// The audit: the largest |energy + lost work − supplied work − start energy| seen, over the
  /// start's energy or, with a drive, the largest so far. It means nothing unless `audited`.
  double energy_error = 0;
  std::string message{};  ///< After a failure: when, why, and what to change
  bool audited = false;   ///< False if the model has no `energy`, or the run never had any
  /// The estimated error of the path so far, as a share of the motion's size; empty if it was not
  /// checked. From about 0.7, the path says nothing of the true one.
  std::optional<double> path_error{};
  /// s. If that error passed the accuracy, the last time before it did. With none given that is
  /// 1e-3, or 1% with a step or an integrator.
  std::optional<double> trusted_until{};
  std::vector<Warning> warnings{};          ///< Then `path_error` or `chaotic`, with what to do
  Integrator integrator = Integrator::rk4;  ///< The last one used; never `automatic`

  [[nodiscard]] bool failed() const { return outcome > Outcome::stopped; }
};

/// A run failed.
class RunError : public NoAnswer {
 public:
  explicit RunError(RunResult result) : NoAnswer(result.message), result_(std::move(result)) {}
  [[nodiscard]] const RunResult& result() const { return result_; }

 private:
  RunResult result_;
};

}  // namespace hooke
