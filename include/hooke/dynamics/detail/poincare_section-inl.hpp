#pragma once

#include <hooke/dynamics/poincare_section.hpp>

namespace hooke::detail {

/// The event of rising through the surface.
struct Surface final : Watcher {
  const SectionOptions* options;
  std::vector<SectionPoint> points;
  double lowest = HUGE_VAL;  // of the function, once the motion has settled
  double highest = -HUGE_VAL;
  Vector<double> numbers;

  explicit Surface(const SectionOptions& given) : options(&given) {
    is_event = true;
    crossing = Crossing::rising;
  }
  double value(double time, const AnyState& y) override {
    y.get(numbers);
    const double height = options->surface(numbers);
    if (std::isnan(height) && all_finite(numbers))
      throw BadInput("surface", text("the surface is not a number at t = ", time, " s"));
    if (time >= options->settle) {
      lowest = std::min(lowest, height);
      highest = std::max(highest, height);
    }
    return height;
  }
  bool crossed(double time, const AnyState& y) override {
    if (time >= options->settle) y.get(points.emplace_back(SectionPoint{time}).state);
    return true;
  }
};

HOOKE_INLINE std::vector<SectionPoint> section_of(const Flow& flow, const Vector<double>& start,
                                                  const SectionOptions& options) {
  require("duration", options.duration, "s", positive_range);
  require("settle", options.settle, "s", {0, options.duration});
  if (options.step) require("step", *options.step, "s", positive_range);
  if (options.period.has_value() == static_cast<bool>(options.surface))
    throw BadInput("surface", "a section needs either a surface or the drive's period");
  if (options.period) require("period", *options.period, "s", positive_range);
  // A surface's run has samples only to report its progress.
  const double interval = options.period.value_or(options.duration / 100);
  const double duration = interval * std::floor(options.duration / interval * (1 + 1e-12));
  const double longest = options.period.value_or(options.duration) / 100;
  const double step = options.step ? *options.step : flow.step_from(start, longest);
  require("the number of steps", options.duration / step, "", {0, 1e15});

  const std::unique_ptr<RunLoop> run = flow.run_from(
      start, {.duration = duration, .rate = 1 / interval, .step = options.step}, step);
  Surface surface(options);
  const std::array<Watcher*, 1> watchers{&surface};
  if (!options.period) run->watchers = watchers;
  while (run->advance()) {
    if (options.period) surface.crossed(run->result.time, *run->state);
    report_progress(options.progress, run->result.time / duration);
  }
  result_of(*run);
  if (!surface.points.empty()) return std::move(surface.points);
  if (options.period) {
    throw NoAnswer(text("no period of ", interval, " s ends between ", options.settle, " and ",
                        options.duration, " s; use a longer duration"));
  }
  throw NoAnswer(text("the motion never rises through the surface, whose function stays between ",
                      surface.lowest, " and ", surface.highest,
                      "; move the surface, or use another start or a longer duration"));
}

}  // namespace hooke::detail
