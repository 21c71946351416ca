#pragma once

/// \file
/// A Poincaré section: the states at which a run passes through a surface, or at each period of
/// its drive. A periodic motion leaves a few points, a regular one a curve, and chaos a cloud.

#include <hooke/dynamics/detail/flow.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke {

/// Where to cut the motion. Give either `period` or `surface`.
struct SectionOptions {
  double duration = 0;             ///< s, of the run
  double settle = 0;               ///< s, at its beginning, from which no point is kept
  std::optional<double> period{};  ///< s, of the drive
  /// A point is where this function of the state rises through 0.
  std::function<double(const Vector<double>& state)> surface{};
  std::optional<double> step{};  ///< s. By default the library chooses.
  Progress progress{};
};

/// One point of a section.
struct SectionPoint {
  double time = 0;  ///< s
  Vector<double> state{};
};

namespace detail {

inline void require_section(const SectionOptions& options) {
  require("duration", options.duration, "s", positive_range);
  require("settle", options.settle, "s", {0, options.duration});
  if (options.step) require("step", *options.step, "s", positive_range);
  if (options.period.has_value() == static_cast<bool>(options.surface))
    throw BadInput("surface", "a section needs either a surface or the drive's period");
  if (options.period) require("period", *options.period, "s", positive_range);
}

inline std::vector<SectionPoint> strobed(Flow& flow, Vector<double> y, double step,
                                         const SectionOptions& options) {
  const double period = options.period.value_or(0);
  const double count = std::ceil(period / step);
  std::vector<SectionPoint> points;
  FlowAudit audit(flow, y);
  for (Index i = 0; static_cast<double>(i + 1) * period <= options.duration * (1 + 1e-12); ++i) {
    const Steps steps{static_cast<double>(i) * period, period / count, static_cast<Index>(count)};
    flow.advance_checked(y, steps);
    audit.check(y, steps);
    if (steps.end() >= options.settle) points.push_back({steps.end(), y});
    report_progress(options.progress, steps.end() / options.duration);
  }
  if (!points.empty()) return points;
  throw NoAnswer(text("no period of ", period, " s ends between ", options.settle, " and ",
                      options.duration, " s; use a longer duration"));
}

inline std::vector<SectionPoint> crossings(Flow& flow, Vector<double> y, double step,
                                           const SectionOptions& options) {
  std::vector<SectionPoint> points;
  FlowAudit audit(flow, y);
  double height = options.surface(y);
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  Vector<double> before = y;
  Steps steps{0, step, 1};
  for (Index i = 0; steps.end() <= options.duration; steps.time = static_cast<double>(++i) * step) {
    before = y;
    flow.advance_checked(y, steps);
    const double was = std::exchange(height, options.surface(y));
    if (std::isnan(height))
      throw BadInput("surface", text("the surface is not a number at t = ", steps.end(), " s"));
    if (i % 1024 == 1023) {
      audit.check(y, steps);
      report_progress(options.progress, steps.time / options.duration);
    }
    if (steps.time < options.settle) continue;
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
    if (was >= 0 || height < 0) continue;
    const auto state_after = [&](double part) {
      Vector<double> there = before;
      flow.advance(there, {steps.time, part, 1});
      return there;
    };
    const double part = bisect([&](double h) { return options.surface(state_after(h)); }, {0, was},
                               {step, height}, 1e-12 * step)
                            .x;
    points.push_back({steps.time + part, state_after(part)});
  }
  if (!points.empty()) return points;
  throw NoAnswer(text("the motion never rises through the surface, whose function stays between ",
                      lowest, " and ", highest,
                      "; move the surface, or use another start or a longer duration"));
}

}  // namespace detail

/// The section of the run from `start` at t = 0. Its energy is audited.
/// \throws BadInput, Cancelled, or NoAnswer, also if it has no point.
template <System Model>
std::vector<SectionPoint> poincare_section(const Model& model, const StateOf<Model>& start,
                                           const SectionOptions& options) {
  detail::require_section(options);
  detail::ModelFlow<Model> flow(model, start);
  const double longest = options.period.value_or(options.duration) / 100;
  const double step = options.step ? *options.step : flow.step_from(start, longest);
  detail::require("the number of steps", options.duration / step, "", {0, 1e15});
  return options.period ? detail::strobed(flow, start, step, options)
                        : detail::crossings(flow, start, step, options);
}

}  // namespace hooke
