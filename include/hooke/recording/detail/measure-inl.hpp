#pragma once

#include <hooke/recording/detail/inspection.hpp>
#include <hooke/recording/measure.hpp>
#include <map>

namespace hooke::recording {
namespace detail {

/// \throws BadInput, or NoAnswer
inline std::vector<Measurement> measure_sensors(const Recording& recording,
                                                const MeasureOptions& options) {
  SensorAccount account = account_of(recording, options);
  if (account.modes.empty()) throw account.refusal.value_or(no_oscillation());
  return rows_of(std::move(account.modes), options, true);
}

/// Gives the main motion the numbers of its measurement. Returns whether its frequency changes too
/// much for its lines to be sharp.
inline bool take_numbers(MainMotion& motion, const Mode& mode) {
  const Measurement& found = mode.found;
  const double multiple = motion.doubled ? 2 : 1;
  Tone& tone = motion.tone;
  tone.sine.frequency = multiple * found.frequency.value;
  tone.sine.decay = multiple * found.decay.value;
  tone.sine.amplitude = found.amplitude.value * found.trace.source->assumed_scale.value_or(1);
  tone.explained = found.explained;
  if (mode.values.size() == 0 || found.explained < 0.9) return false;
  const Envelope envelope(mode.values);
  return multiple * std::abs(envelope(0.5).phase - envelope(1).phase / 2) > 0.5;  // rad
}

}  // namespace detail

HOOKE_INLINE std::string_view posture(const Vec3<>& up) {
  constexpr std::array<std::string_view, 6> words{"on its side, right edge up",
                                                  "on its side, left edge up",
                                                  "upright",
                                                  "upside down",
                                                  "flat, screen up",
                                                  "flat, screen down"};
  const int axis = detail::largest_axis(up);
  return words[2 * std::size_t(axis) + (up[axis] < 0 ? 1 : 0)];
}

HOOKE_INLINE Inspection inspect(const Recording& recording, const InspectOptions& options) {
  const Window span = detail::span_of(recording, options);
  const std::vector<Window> parts = detail::between_pauses(span, recording.pauses);
  detail::SensorAccount seen = detail::account_of(recording, {options.from, options.to});
  Inspection found{
      .window = seen.undisturbed.value_or(parts.empty() ? span : detail::longest_of(parts)),
      .motion = seen.motion,
      .warnings = recording.warnings,
      .stretches = seen.stretches,
      .oscillates = seen.undisturbed.has_value()};
  const bool drifts = found.motion && detail::take_numbers(*found.motion, seen.modes[0]);
  if (found.motion) {
    // The window ends where the motion has died away.
    const double end = seen.modes[0].found.window.to;
    if ((found.window.to - end) * found.motion->frequency() > 1) found.window.to = end;
  }

  found.sensor = found.motion ? found.motion->tone.sensor : recording.channels[0].sensor;
  for (const Channel& channel : recording.channels) {
    const Channel part = cut(channel, found.window);
    if (channel.sensor == found.sensor) {
      found.sampling = detail::sampling_of(channel);
      if (found.motion)
        found.lines = detail::lines_of(drifts ? detail::in_step(part, seen.modes[0].values) : part,
                                       found.motion->frequency());
    }
    if (channel.sensor == Sensor::accelerometer && !part.values.empty() &&
        channel.axes == std::array{true, true, true}) {
      const Vec3<> mean = detail::mean_of(part);
      if (norm(mean) > detail::usual_gravity / 2) found.up = normalised(mean);
    }
  }
  detail::add_warnings(found, span, parts.size() > 1);
  if (seen.refusal) found.warnings.push_back({"no_oscillation", seen.refusal->what()});
  if (drifts) {
    found.warnings.push_back(detail::drift_of(seen.modes[0].values, found.window));
    // The mean pull falls as the swing narrows, and that slow change is no mode.
    std::erase_if(found.lines, [&](const LabelledLine& line) {
      return line.frequency * (found.window.to - found.window.from) < 4 &&
             line.kind == LineKind::mode;
    });
  }
  found.pendulum = found.motion && detail::is_pendulum(found, recording, drifts);
  found.modes = detail::rows_of(std::move(seen.modes), {}, true);
  return found;
}

HOOKE_INLINE Measurement measure(const Trace& trace, const MeasureOptions& options) {
  return std::move(detail::measure_run({&trace}, validated(options))[0]);
}

HOOKE_INLINE Measurement measure(const Recording& recording, const MeasureOptions& options) {
  return std::move(detail::measure_sensors(recording, validated(options))[0]);
}

HOOKE_INLINE std::vector<Measurement> measure(const Dataset& dataset,
                                              const MeasureOptions& options) {
  static_cast<void>(validated(options));
  const auto is_drive = [&](const Trace& trace) { return detail::is_named_drive(trace, options); };
  if (!options.drive.empty() && std::ranges::none_of(dataset.traces, is_drive))
    throw BadInput("drive", "drive is " + detail::excerpt(options.drive) +
                                ", but no column has that in its heading");
  std::vector<Measurement> all;
  std::vector<Warning> skipped;
  std::exception_ptr refusal;
  const auto attempt = [&](const std::string& run, const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (!refusal) refusal = std::current_exception();
      skipped.push_back({"run_skipped", detail::text("'", run, "' is left out: ", error.what())});
    }
  };
  for (const Recording& recording : recordings_of(dataset))
    attempt(recording.run, [&] {
      std::ranges::move(detail::measure_sensors(recording, options), std::back_inserter(all));
    });

  std::map<std::string_view, std::vector<const Trace*>> runs;
  for (const Trace& trace : dataset.traces) {
    if (!trace.source) runs[trace.run].push_back(&trace);
  }
  for (const Trace& trace : dataset.traces) {
    if (trace.source || runs[trace.run].front() != &trace) continue;
    attempt(trace.run, [&] {
      std::ranges::move(detail::measure_run(runs[trace.run], options), std::back_inserter(all));
    });
  }
  if (all.empty() && refusal) std::rethrow_exception(refusal);
  if (all.empty()) throw BadInput("dataset", "the dataset holds no readings");
  std::ranges::move(skipped, std::back_inserter(all[0].warnings));
  return all;
}

}  // namespace hooke::recording
