#pragma once

#include <hooke/assembly/sweep.hpp>

namespace hooke::assembly {
namespace detail {

/// Notes the spans of a run's columns.
class SpanMeter {
 public:
  SpanMeter(Model model, const SweepOptions& options)
      : model_(std::move(model)),
        columns_(model_.assembly(), options.columns),
        after_(options.after) {
    for (const Column& column : columns_.list()) spans_.push_back({column});
    missed_.resize(spans_.size());
  }

  void operator()(double time, const Model::State& y) {
    const std::vector<Vec3<>>& turns = count_turns_(model_, y);
    if (time < after_) return;
    std::vector<double> now = columns_.read(model_, y, turns);
    for (std::size_t i = 0; i < now.size(); ++i) {
      Span& span = spans_[i];
      // A parabola's top is within an eighth of its second difference of the highest sample.
      if (!earlier_.empty()) {
        const double bend = abs(earlier_[i] - 2 * last_[i] + now[i]) / 8;
        if (last_[i] == span.least) missed_[i][0] = now[i] < last_[i] ? 0 : bend;
        if (last_[i] == span.most) missed_[i][1] = now[i] > last_[i] ? 0 : bend;
        span.missed = std::max(missed_[i][0], missed_[i][1]);
      }
      is_finite_ = is_finite_ && std::isfinite(now[i]);
      span.least = std::min(span.least, now[i]);
      span.most = std::max(span.most, now[i]);
    }
    earlier_ = std::exchange(last_, std::move(now));
  }

  [[nodiscard]] bool is_finite() const { return is_finite_; }
  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
  [[nodiscard]] const Model& model() const { return model_; }

 private:
  Model model_;
  Columns columns_;
  TurnCounter count_turns_;
  double after_;
  std::vector<Span> spans_;
  std::vector<std::array<double, 2>> missed_;  // at the least, and at the most
  std::vector<double> earlier_, last_;
  bool is_finite_ = true;
};

HOOKE_INLINE void sweep_rows(const Variants& variants, const Grid& grid,
                             const SweepOptions& options,
                             const std::function<bool(const SweepRow&)>& report) {
  static_cast<void>(schedule(Pace{}, {.duration = options.run.duration, .rate = options.run.rate}));
  hooke::detail::require("after", options.after, "s", {0, options.run.duration});
  const auto make = [&](const std::vector<double>& point) {
    const Model model(variants(point));
    return Run<Model, SpanMeter>{model, model.start(), options.run, {model, options}};
  };
  const auto take = [&](const std::vector<double>& point, const Finished<SpanMeter>& finished) {
    const auto& [index, result, seen] = finished;
    if (result.failed() || !seen) return report({index, point, result});
    if (!seen->is_finite())
      return report(
          {index, point, {.outcome = Outcome::not_finite, .message = "a column is not finite"}});
    SweepRow row{index, point, result, seen->spans()};
    const auto why = seen->model().why_no_rest();
    if (why && seen->model().assembly().start == StartFrom::rest)
      row.result.warnings.push_back({"no_rest", *why + ". The run starts from the drawing"});
    return report(row);
  };
  hooke::sweep(grid, make,
               {.threads = options.threads, .share = options.share, .progress = options.progress},
               take);
}

}  // namespace detail

HOOKE_INLINE const Span& SweepRow::operator[](std::string_view column) const {
  if (result.failed()) throw RunError(result);
  for (const Span& span : spans) {
    if (span.column.name == column) return span;
  }
  throw BadInput("column", hooke::detail::text("the sweep has no column '", column, "'"));
}

}  // namespace hooke::assembly
