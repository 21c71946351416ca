#pragma once

/// \file
/// Lyapunov exponents, λ = lim ln |δ(t)| / t for a small change δ of the start, by Benettin's
/// method: directions are carried along the run, and made orthonormal again as they go.

#include <hooke/dynamics/detail/tangent_space.hpp>

namespace hooke {

/// The length of the run, and the number of exponents.
struct LyapunovOptions {
  double duration = 0;           ///< s. Its first tenth lets the motion and the directions settle.
  Index count = 1;               ///< How many of the largest. More than the model has means all.
  std::optional<double> step{};  ///< s. By default the library chooses.
  Progress progress{};
};

/// What the largest exponent says of a motion, for as long as it was watched.
enum class Regularity : unsigned char {
  regular,    ///< Over at least 50 cycles, nearby motions parted no faster than steady drift does.
  chaotic,    ///< The exponent is positive by more than three times its uncertainty.
  undecided,  ///< A longer run is needed.
};

/// One exponent, 1/s.
struct Exponent {
  double value = 0;
  /// The standard error among 20 parts of the run, together with 3/duration, which is about what a
  /// regular motion shows in a finite time.
  double uncertainty = 0;
};

/// What `lyapunov` found.
struct LyapunovSpectrum {
  std::vector<Exponent> exponents{};  ///< The largest first
  Regularity regularity = Regularity::undecided;
};

namespace detail {

/// Gram–Schmidt. Returns the logarithm of each column's length across those before it.
inline Vector<double> orthonormalise(Eigen::MatrixXd& columns) {
  Vector<double> growth(columns.cols());
  for (Index j = 0; j < columns.cols(); ++j) {
    for (Index k = 0; k < j; ++k)
      columns.col(j) -= columns.col(k).dot(columns.col(j)) * columns.col(k);
    const double length = columns.col(j).norm();
    growth[j] = log(length);
    columns.col(j) /= length;
  }
  return growth;
}

/// Fixed initial directions that lie in no plane of symmetry.
inline Eigen::MatrixXd skew_directions(Index dimension, Index count) {
  Eigen::MatrixXd directions(dimension, count);
  for (Index i = 0; i < directions.size(); ++i)
    directions(i) = sin(square(static_cast<double>(i + 1)));
  orthonormalise(directions);
  return directions;
}

/// From the growth of each direction (a row) in each part of the run.
inline LyapunovSpectrum spectrum_of(const Eigen::MatrixXd& growth, double time, double rate) {
  const auto parts = static_cast<double>(growth.cols());
  LyapunovSpectrum found;
  for (Index i = 0; i < growth.rows(); ++i) {
    const double total = growth.row(i).sum();
    const double scatter = (growth.row(i).array() - total / parts).square().sum() / (parts - 1);
    found.exponents.push_back({total / time, sqrt(parts * scatter + 9) / time});
  }
  std::ranges::sort(found.exponents, std::greater(), &Exponent::value);
  const auto [value, uncertainty] = found.exponents[0];
  if (value * time < 5 && rate * time > 50 * 2 * pi) found.regularity = Regularity::regular;
  if (value > 3 * uncertainty) found.regularity = Regularity::chaotic;
  return found;
}

inline LyapunovSpectrum benettin(Flow& flow, Vector<double> y, const LyapunovOptions& options) {
  constexpr Index parts = 20;
  constexpr Index settling = 2;
  const double part_time = options.duration / (parts + settling);
  const double longest = options.step ? *options.step : flow.step_from(y, part_time / 10);
  require("the number of steps", options.duration / longest, "", {0, 1e15});
  const auto per_part = static_cast<Index>(std::ceil(part_time / longest));
  const double step = part_time / static_cast<double>(per_part);
  const Pace pace = flow.pace_from(y);
  Sizes sizes{pace.followed.value_or(pace.at_rest)};
  if (!(sizes.rate > 0)) sizes.rate = radians_a_step / step;

  flow.set_clock(y, 0);
  Vector<double> trial = y;
  sizes.include(trial);
  for (Index i = 0; !flow.knows_sizes && i < std::min<Index>(per_part, 2000); ++i) {
    flow.advance_checked(trial, {static_cast<double>(i) * step, step, 1});
    sizes.include(trial);
  }
  FlowAudit audit(flow, y);
  TangentSpace space(flow, y, sizes);
  Eigen::MatrixXd directions =
      skew_directions(space.dimension(), std::min(options.count, space.dimension()));
  Eigen::MatrixXd growth = Eigen::MatrixXd::Zero(directions.cols(), parts);
  Index stride =
      1;  // It adapts, so that no direction grows or shrinks much between two orthonormalisations.
  for (Index done = 0; done < per_part * (parts + settling);) {
    const Index part = done / per_part - settling;
    const Steps steps{static_cast<double>(done) * step, step,
                      std::min(stride, per_part - done % per_part)};
    flow.advance_checked(y, steps);
    // From rest, the first steps have too little energy to measure an error against.
    if (done >= std::min<Index>(per_part, 100)) audit.check(y, steps);
    if (part < 0) sizes.include(y);
    TangentSpace next(flow, y, sizes);
    directions = carried(flow, space, next, directions, steps, &y);
    space = std::move(next);
    const Vector<double> gain = orthonormalise(directions);
    if (!gain.allFinite()) {
      throw NoAnswer(text("at t = ", steps.time,
                          " s a small change vanishes outright, as when a part sticks or yields; "
                          "ask for fewer exponents"));
    }
    if (part >= 0) growth.col(part) += gain;
    const double most = gain.cwiseAbs().maxCoeff();
    if (most > 2) stride = std::max<Index>(1, stride / 2);
    if (most < 0.5) stride = std::min<Index>(256, 2 * stride);
    done += steps.count;
    report_progress(options.progress, steps.end() / options.duration);
  }
  return spectrum_of(growth, parts * part_time, sizes.rate);
}

}  // namespace detail

/// The exponents of the run from `start` at t = 0. Each costs about one more run. The energy is
/// audited. \throws BadInput, NoAnswer or Cancelled
template <System Model>
LyapunovSpectrum lyapunov(const Model& model, const StateOf<Model>& start,
                          const LyapunovOptions& options) {
  detail::require("duration", options.duration, "s", detail::positive_range);
  detail::require("count", static_cast<double>(options.count), "", {1, 1e19});
  if (options.step) detail::require("step", *options.step, "s", detail::positive_range);
  detail::ModelFlow<Model> flow(model, start);
  return detail::benettin(flow, start, options);
}

}  // namespace hooke
