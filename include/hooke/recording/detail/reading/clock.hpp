#pragma once

/// \file
/// From the numbers in a column of times to rising seconds.

#include <hooke/recording/detail/reading/rows.hpp>

namespace hooke::recording::detail {

using Rows = std::vector<Readings::Row>;

/// The median rise of the times that do rise; zero if none does.
inline double usual_step(const Rows& rows) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].time > rows[i - 1].time) steps.push_back(rows[i].time - rows[i - 1].time);
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

/// Seconds in the times' unit. With none stated, only a sensor's usual rates pass for seconds.
inline double time_scale(const Readings& readings, const SensorColumns& columns,
                         const ReadOptions& options, std::vector<Warning>& warnings) {
  if (columns.rate) return 1 / *columns.rate;
  if (readings.by_clock) return 1;
  if (options.time_unit) return std::pow(1e-3, static_cast<int>(*options.time_unit));
  if (columns.time_scale) return *columns.time_scale;
  const double first = readings.rows[0].time;
  const double step = usual_step(readings.rows);
  for (const double seconds : {1e-9, 1e-6, 1e-3}) {
    if (first * seconds > 1e9 && first * seconds < 4e9 && step * seconds > 1e-4)
      return seconds;  // since 1970
  }
  if (step < 0.5 && (step > 1e-5 || step == 0)) return 1;  // `fill` refuses times that fall
  const auto assume = [&](double seconds, std::string_view unit) {
    warnings.push_back({"time_unit_assumed", text("The times have no unit and are taken as ", unit,
                                                  "; --time-unit says otherwise.")});
    return seconds;
  };
  if (step > 1e-9 && step <= 1e-5 && first > 1e4 * step && first < 1e5)
    return assume(86400, "a spreadsheet's days");
  const bool inertial =
      columns.measure == Measure::acceleration || columns.measure == Measure::rotation;
  if (options.any_unit && inertial && step >= 2 && step <= 250) return assume(1e-3, "milliseconds");
  throw BadInput("time_unit",
                 text("line ", readings.rows[0].line, ": the times have no unit, and rise by ",
                      step, " a row, unlike a sensor's seconds; give --time-unit ",
                      one_of(names::time_unit), ", or --sample-rate if they count frames"));
}

/// Where each run begins, and then where the last ends. A run begins when the clock starts again.
/// Times that keep going back are damaged, and count as one run, which `fill` refuses.
inline std::vector<std::size_t> run_starts(const Rows& rows, double seconds) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if ((rows[i - 1].time - rows[i].time) * seconds >= 0.1) starts.push_back(i);
  }
  if (starts.size() > 100 || 16 * starts.size() > rows.size()) starts.resize(1);
  starts.push_back(rows.size());
  return starts;
}

/// Leaves the run that was asked for, or else the longest.
inline void keep_one_stretch(Rows& rows, double seconds, std::optional<int> run,
                             std::vector<Warning>& warnings) {
  const std::vector<std::size_t> starts = run_starts(rows, seconds);
  const std::size_t count = starts.size() - 1;
  std::size_t kept = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (starts[i + 1] - starts[i] > starts[kept + 1] - starts[kept]) kept = i;
  }
  if (run) kept = static_cast<std::size_t>(*run - 1);
  if (kept >= count)
    throw BadInput("run", text("run is ", kept + 1, ", but the table holds only ", count));
  if (count == 1) return;
  warnings.push_back(
      {"clock_restarts",
       text("The clock starts again on line ", rows[starts[1]].line, ", so only lines ",
            rows[starts[kept]].line, " to ", rows[starts[kept + 1] - 1].line, " are read: run ",
            kept + 1, " of ", count, ". --run chooses another.")});
  rows.resize(starts[kept + 1]);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(starts[kept]));
}

/// A logger may write rows much faster than its sensor gives new readings.
inline void check_rate_of_readings(const Rows& rows, double seconds, std::string_view name,
                                   std::vector<Warning>& warnings) {
  Rows fresh;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].values != rows[i - 1].values) fresh.push_back(rows[i]);
    if (4 * fresh.size() > rows.size()) return;
  }
  const double interval = usual_step(fresh) * seconds;
  const double of_rows = usual_step(rows) * seconds;
  if (fresh.size() < 4 || interval < 0.15 || interval < 4 * of_rows) return;
  warnings.push_back(
      {"alias",
       text("The readings", name.empty() ? "" : " of " + excerpt(name), " change only every ",
            interval,
            " s, so their real rate is far below "
            "the ",
            1 / of_rows,
            " Hz of the rows. A frequency from them may be an alias of a faster motion.")});
}

/// Readings at one time are averaged. A rare small step back in time is jitter; more is refused.
inline void fill(Channel& channel, const Readings& readings, double seconds,
                 const std::array<double, 3>& scales, double largest,
                 std::vector<Warning>& warnings) {
  const bool dated = readings.by_clock || readings.start * seconds > 1e8 || seconds == 86400;
  const double origin = dated ? readings.start : 0;
  RowCount repeated;
  RowCount early;
  double sharing = 1;
  for (const auto& [line, typed, values, filled] : readings.rows) {
    const double time = (typed - origin) * seconds;
    const Vec3<> value{values[0] * scales[0], values[1] * scales[1], values[2] * scales[2]};
    const bool credible = norm(value) < largest && std::abs(time) < 1e9;
    if (!credible) {
      throw BadInput("file",
                     text("line ", line, ": a reading of ", norm(value), " at ", time,
                          " s is beyond any phone or logger. If a spreadsheet dropped the decimal "
                          "marks, use the app's own export; for raw counts, give --scale"));
    }
    if (channel.times.empty() || time > channel.times.back()) {
      channel.times.push_back(time);
      channel.values.push_back(value);
      sharing = 1;
    } else if (time == channel.times.back()) {
      repeated.add(line);
      channel.values.back() += (1 / ++sharing) * (value - channel.values.back());
    } else {
      early.add(line);
      if (channel.times.back() - time < 0.1 && 100 * early.count <= readings.rows.size()) continue;
      throw BadInput("file", text("line ", line, ": the time goes back from ", channel.times.back(),
                                  " s to ", time, " s; put the rows in order of time"));
    }
  }
  repeated.report(warnings, "repeated_times", "repeats a time and is averaged with the row before");
  early.report(warnings, "times_out_of_order", "steps back in time and is skipped");
}

}  // namespace hooke::recording::detail
