#pragma once

#include <hooke/dynamics/detail/tangent_space.hpp>
#include <hooke/dynamics/lyapunov.hpp>

namespace hooke::detail {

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

template <class>
LyapunovSpectrum benettin(const Flow& flow, Vector<double> y, const LyapunovOptions& options) {
  require("duration", options.duration, "s", positive_range);
  require("count", static_cast<double>(options.count), "", {1, 1e19});
  if (options.step) require("step", *options.step, "s", positive_range);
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

  sizes.include(y);
  if (Vector<double> trial = y; !flow.knows_sizes) {
    const Index count = std::min<Index>(per_part, 2000);
    flow.trace(trial, {0, step, count}, count, [&](const auto& moved) { sizes.include(moved); });
  }
  TangentSpace space(flow, y, sizes);
  // The first directions lie in no plane of symmetry.
  Eigen::MatrixXd directions(space.dimension(), std::min(options.count, space.dimension()));
  for (Index i = 0; i < directions.size(); ++i)
    directions(i) = sin(square(static_cast<double>(i + 1)));
  orthonormalise(directions);
  Eigen::MatrixXd growth = Eigen::MatrixXd::Zero(directions.cols(), parts);

  const std::unique_ptr<RunLoop> run = flow.run_from(
      y, {.duration = options.duration, .rate = 1 / part_time, .step = options.step}, longest);
  // It adapts, so that no direction grows or shrinks much between two orthonormalisations.
  Index stride = 1;
  for (Index part = -settling; run->result.outcome == Outcome::running;) {
    const Steps steps = run->begin_block(stride);
    if (!run->end_block(flow.model->take(steps, steps.end(), *run->state, *run->saved))) continue;
    run->state->get(y);
    if (part < 0) sizes.include(y);
    TangentSpace next(flow, y, sizes, steps.end());
    directions = carried(flow, space, next, directions, steps, &y);
    space = std::move(next);
    const Vector<double> gain = orthonormalise(directions).array().abs().log();
    if (!gain.allFinite()) {
      throw NoAnswer(text("at t = ", steps.time,
                          " s a small change vanishes outright, as when a part sticks or yields; "
                          "ask for fewer exponents"));
    }
    if (part >= 0) growth.col(part) += gain;
    const double most = gain.cwiseAbs().maxCoeff();
    if (most > 2) stride = std::max<Index>(1, stride / 2);
    if (most < 0.5) stride = std::min<Index>(256, 2 * stride);
    if (run->at_sample) ++part;
    report_progress(options.progress, steps.end() / options.duration);
  }
  result_of(*run);
  return spectrum_of(growth, parts * part_time, sizes.rate);
}

}  // namespace hooke::detail
