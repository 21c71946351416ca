#pragma once

#include <hooke/recording/detail/inspection.hpp>
#include <hooke/recording/measure.hpp>
#include <map>

namespace hooke::recording {
namespace detail {

/// What other traces, or a sensor's other axes, say of a motion.
enum class MotionKind : unsigned char { unknown, swing, bounce, one_of_several };

inline bool is_rotation(Quantity quantity) {
  return quantity == Quantity::angle || quantity == Quantity::angular_velocity;
}

/// A height or a tension shows a pendulum at twice its frequency, which would make g four times
/// too large. That tells it from the swing itself, if the pendulum's length is given.
inline bool is_twice_the_swing(double frequency, const MeasureOptions& options) {
  const double implied = options.length.value_or(0) * square(2 * pi * frequency) / usual_gravity;
  return !options.mass && implied > 2.8 && implied < 4.4;
}

/// How a quantity would follow a pendulum, and how large it would be.
inline Prospect prospect_of(const Trace& trace, const MeasureOptions& options, bool doubled) {
  // An angle has 0 derivatives and power 0. A position follows sin θ or cos θ, which has power 2,
  // and so does an accelerometer that turns with the bob.
  constexpr std::array<Waveform, 7> waveforms{
      {{0, 0}, {2, 0}, {0, 0}, {3, 1}, {2, 2}, {1, 1}, {2, 0}}};
  Prospect prospect{.waveform = waveforms.at(static_cast<std::size_t>(trace.quantity)),
                    .pendulum = options.length.has_value()};
  prospect.waveform.doubled = doubled;
  if (doubled) prospect.waveform.power = std::max(prospect.waveform.power, 2);
  const bool turning = is_rotation(trace.quantity);
  const bool of_force =
      trace.quantity == Quantity::force || trace.quantity == Quantity::acceleration;
  if (of_force && doubled) prospect.waveform.derivatives = 0;
  if (trace.unit.empty() || of_force || (turning && doubled)) return prospect;
  const int derivatives = prospect.waveform.derivatives;
  prospect.gain = (turning ? 1 : options.length.value_or(usual_gravity)) *
                  std::pow(doubled ? 2 : 1, derivatives);
  prospect.gain_power = turning || options.length ? derivatives : derivatives - 2;
  prospect.gain_error =
      turning ? 0.002 : std::hypot(0.005, options.length_sigma / options.length.value_or(1));
  return prospect;
}

/// Drops single readings that lie far from both of their neighbours, as a tracker's slips do.
inline void drop_spikes(Trace& trace) {
  const std::vector<double> y = trace.values;
  std::vector<double> steps;
  for (std::size_t i = 1; i < y.size(); ++i) steps.push_back(std::abs(y[i] - y[i - 1]));
  if (steps.size() < 50) return;
  // The largest ordinary step nearby, since a decaying motion takes its largest at the start.
  const auto usual = [&](std::size_t i) {
    const auto first = steps.begin() + static_cast<std::ptrdiff_t>(
                                           std::clamp<std::size_t>(i, 25, steps.size() - 25) - 25);
    std::vector<double> window(first, first + 50);
    std::ranges::nth_element(window, window.begin() + 40);
    return window[40];
  };
  const double least = 5 * median_of(steps);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const bool turns = i > 0 && i + 1 < y.size() && (y[i] - y[i - 1]) * (y[i] - y[i + 1]) > 0;
    const double jump = turns ? std::min(steps[i - 1], steps[i]) : 0;
    if (jump > least && least > 0 && jump > 6 * usual(i)) continue;
    trace.times[kept] = trace.times[i];
    trace.values[kept++] = y[i];
  }
  if (kept == y.size()) return;
  trace.warnings.push_back(
      {"outliers",
       text("readings that lie far from both neighbours are left out: ", y.size() - kept)});
  trace.times.resize(kept);
  trace.values.resize(kept);
}

inline void add_constants(Measurement& found, const Ringing& ringing, const MeasureOptions& options,
                          MotionKind kind) {
  const auto scaled = [](Measured frequency, double factor, double of_factor) {
    const double value = factor * square(2 * pi * frequency.value);
    return Measured{value,
                    value * std::hypot(2 * frequency.sigma / frequency.value, of_factor / factor)};
  };
  if (options.length && kind == MotionKind::bounce) {
    found.warnings.push_back(
        {"not_a_pendulum",
         "this motion is a bounce, so the length gives no gravity; give the mass for spring_k"});
  } else if (options.length) {
    found.gravity = scaled(found.small_frequency, *options.length, options.length_sigma);
    if (std::abs(found.gravity->value / usual_gravity - 1) > 0.1) {
      found.warnings.push_back({"gravity_unusual",
                                "gravity is more than 10% from the Earth's; check the length, the "
                                "unit of the times, and that this motion is the swing"});
    }
  }
  const bool turning = is_rotation(found.trace.quantity);
  if (options.mass && (kind == MotionKind::swing || turning)) {
    found.warnings.push_back({"not_a_spring",
                              "this motion is a swing or a turn, so the mass gives no spring_k; "
                              "give a pendulum's length for gravity"});
  } else if (options.mass) {
    // A spring is taken as linear, unless its frequency clearly changes as the motion decays.
    const double duration = found.window.to - found.window.from;
    const bool nonlinear = std::abs(ringing.nome.value) > 4 * ringing.nome.sigma &&
                           found.decay.value * duration > 0.5 && found.explained > 0.99;
    const double drag = found.damping_law == DampingLaw::dry ? 0 : found.decay.value / (2 * pi);
    found.spring_k =
        scaled(nonlinear ? found.small_frequency
                         : Measured{std::hypot(found.frequency.value, drag), found.frequency.sigma},
               *options.mass, options.mass_sigma);
  }
}

inline void add_doubts(Measurement& found, bool doubled) {
  const auto warn = [&](const char* code, const auto&... words) {
    found.warnings.push_back({code, text(words...)});
  };
  const double duration = found.window.to - found.window.from;
  const double periods = duration * found.frequency.value;
  if (doubled)
    warn("halved",
         "the readings rise and fall twice in each swing of a pendulum, so the frequency and decay "
         "given are the swing's, which are half of their own");
  if (found.explained < 0.8) {
    warn("not_one_sine", "one decaying oscillation explains only ",
         std::lround(100 * found.explained),
         "% of the readings; there is noise, or there are beats, other modes or handling");
  }
  if (found.decay.value * duration < -0.1 && found.decay.value < -3 * found.decay.sigma)
    found.warnings.push_back(growing());
  if (periods < 4)
    warn("short", "the window holds fewer than four periods, so the results are rough");
  if (median_interval(found.trace.times) * found.frequency.value > 0.25)
    warn("alias",
         "there are fewer than four readings to a period, so the frequency may be an alias of a "
         "faster motion");
}

/// Noise and a changing frequency can cut the search for a window short. So the window grows to the
/// ends of its stretch, if the model fits as well there.
inline Window widened(const Trace& trace, Window window, std::span<const Window> parts,
                      const Prospect& prospect) {
  const auto stretch =
      std::ranges::find_if(parts, [&](Window part) { return part.to >= window.to; });
  if (stretch == parts.end() || window.to - window.from > 0.97 * (stretch->to - stretch->from))
    return window;
  const auto noise_in = [&](Window part) {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(trace.times, part.from) -
                                                trace.times.begin());
    const auto end = static_cast<std::size_t>(std::ranges::upper_bound(trace.times, part.to) -
                                              trace.times.begin());
    if (end < first + 24) return std::numeric_limits<double>::quiet_NaN();
    const Tracked fit = first_fit({std::span(trace.times).subspan(first, end - first),
                                   std::span(trace.values).subspan(first, end - first)},
                                  prospect);
    if (fit.samples.times.back() < std::midpoint(window.from, window.to) && part.from < window.from)
      return std::numeric_limits<double>::quiet_NaN();
    const auto count = static_cast<double>(std::min<std::size_t>(fit.samples.times.size(), 1000));
    return fit.noise * fit.samples.size *
           std::sqrt(count / std::max(1.0, count - static_cast<double>(fit.values.size())));
  };
  const double allowed = 1.2 * noise_in(window);
  for (const Window wider :
       {*stretch, Window{window.from, stretch->to}, Window{stretch->from, window.to}}) {
    if (wider.to - wider.from > 1.03 * (window.to - window.from) && noise_in(wider) <= allowed)
      return wider;
  }
  return window;
}

/// Measures the readings within a window. \throws NoAnswer
inline Measurement measure_window(Trace trace, Window window, const Prospect& prospect,
                                  const MeasureOptions& options, MotionKind kind) {
  const auto keep = [&](Window part) {
    const auto first = std::ranges::lower_bound(trace.times, part.from) - trace.times.begin();
    const auto end = std::ranges::upper_bound(trace.times, part.to) - trace.times.begin();
    for (std::vector<double>* column : {&trace.times, &trace.values}) {
      column->erase(column->begin() + end, column->end());
      column->erase(column->begin(), column->begin() + first);
    }
  };
  keep(window);
  Ringing ringing = estimate({trace.times, trace.values}, prospect);
  Measurement found = std::move(ringing.found);
  keep(found.window);
  found.warnings.insert(found.warnings.begin(), trace.warnings.begin(), trace.warnings.end());
  found.trace = std::move(trace);
  add_doubts(found, prospect.waveform.doubled);
  add_constants(found, ringing, options, kind);
  return found;
}

inline NoAnswer no_oscillation() {
  return NoAnswer{
      "no free oscillation was found; record four periods or more without touching it, or give "
      "both ends of a window with from and to"};
}

/// Where a trace oscillates freely, and roughly how fast.
struct Sighting {
  Window window;
  double frequency = 0;         ///< Hz
  bool clean = false;           ///< Each period there is much like the next.
  std::vector<Window> parts{};  ///< The stretches between pauses
};

/// Looks at a trace as at one axis of a sensor. \throws BadInput, or NoAnswer
inline Sighting sight(Trace& trace, const MeasureOptions& options) {
  Channel channel{Sensor::linear_acceleration, trace.times, {}, {true, false, false}};
  for (const double value : trace.values) channel.values.push_back({value, 0, 0});
  if (!std::ranges::all_of(trace.values, [](double value) { return std::abs(value) < 1e100; }))
    throw BadInput("values", "a trace's values must be finite");
  Recording recording{{std::move(channel)}, trace.pauses};
  const InspectOptions ends{options.from, options.to};
  const std::vector<Window> parts = stretches(span_of(recording, ends), trace.pauses);
  if (parts.empty()) throw no_oscillation();
  const Channel coarse = thinned(recording.channels[0]);
  Sighting seen{longest_of(parts)};
  const auto free = options.from && options.to ? std::nullopt : find_window(coarse, parts, ends, 0);
  if (free) seen = {{free->from, free->to}, free->frequency, true};
  const Channel part = cut(coarse, seen.window);
  if (!has_spectrum(part)) throw no_oscillation();
  if (!free) {
    const double lowest = 1.2 / (part.times.back() - part.times.front());
    seen.frequency =
        strongest_oscillation(part.times, component(part, 0), {lowest, all_frequencies.high})
            .frequency;
  }
  if (!(seen.frequency > 0)) throw no_oscillation();
  if (parts.size() > 1) trace.warnings.push_back(paused(seen.window));
  seen.parts = parts;
  return seen;
}

/// \throws BadInput, or NoAnswer
inline Measurement measure_trace(Trace trace, const MeasureOptions& options, MotionKind kind,
                                 bool roughly = false) {
  if (trace.times.size() == trace.values.size()) drop_spikes(trace);
  const Sighting seen = sight(trace, options);
  const bool doubled = kind == MotionKind::unknown && !is_rotation(trace.quantity) &&
                       is_twice_the_swing(seen.frequency, options);
  Prospect prospect = prospect_of(trace, options, doubled);
  prospect.frequency = seen.frequency;
  if (roughly) prospect.most = 1000;
  prospect.pendulum =
      kind == MotionKind::swing || (prospect.pendulum && kind != MotionKind::bounce);
  const Window window = widened(trace, seen.window, seen.parts, prospect);
  Measurement found = measure_window(std::move(trace), window, prospect, options, kind);
  // Drift and noise can pass for a rough sine, but only for a few periods.
  const double periods = (found.window.to - found.window.from) * found.frequency.value;
  const double needed =
      periods < (seen.clean ? 4.5 : 8) && !(options.from && options.to) ? 0.8 : 0.1;
  if (found.explained < needed || periods < 1.2 ||
      found.amplitude.value < 6 * found.amplitude.sigma)
    throw no_oscillation();
  return found;
}

// A logger saves a position with its velocity and acceleration, and a tracked bob rises twice for
// each swing. Such columns repeat one motion, so only the one that shows it best is kept.

/// Lower for the quantities that are measured directly, and higher for those derived from them.
inline int rank_of(const Trace& trace) {
  constexpr std::array ranks{4, 1, 2, 6, 7, 5, 3};
  return trace.quantity == Quantity::angle && !trace.unit.empty()
             ? 0
             : ranks.at(static_cast<std::size_t>(trace.quantity));
}

/// Whether `other` is at `multiple` times the frequency of `lead`.
inline bool keeps_step(const Measurement& other, const Measurement& lead, double multiple) {
  const double f = multiple * lead.frequency.value;
  const double drift =
      std::min(0.1, std::abs(lead.frequency.value / lead.small_frequency.value - 1));
  return std::abs(other.frequency.value - f) <
         (0.005 + drift / 2) * f + 3 * std::min(other.frequency.sigma, 0.01 * f);
}

/// A harmonic is small beside its fundamental, or dies away as its square.
inline bool is_harmonic(const Measurement& other, const Measurement& lead) {
  const bool weaker = other.trace.quantity != lead.trace.quantity ||
                      other.amplitude.value < 0.6 * lead.amplitude.value;
  const bool as_square = std::abs(other.decay.value - 2 * lead.decay.value) <
                         0.5 * std::abs(lead.decay.value) + 3 * other.decay.sigma;
  return lead.explained > 0.5 && (keeps_step(other, lead, 2) || keeps_step(other, lead, 3)) &&
         (weaker || as_square);
}

/// The distinct oscillations among the traces of one run or object, the clearest first.
inline std::vector<Measurement> distinct_motions(std::vector<const Trace*> traces,
                                                 const MeasureOptions& options,
                                                 std::optional<NoAnswer>& refusal) {
  std::ranges::sort(traces, {},
                    [](const Trace* trace) { return std::pair(rank_of(*trace), trace); });
  std::vector<std::pair<Measurement, const Trace*>> all;
  const MeasureOptions plain =
      traces.size() == 1 ? options : MeasureOptions{options.from, options.to};
  for (const Trace* trace : traces) {
    // Columns that were derived, or are of no known kind, count only if the others show nothing.
    if (!all.empty() && rank_of(*trace) > 3 && rank_of(*trace) > rank_of(all[0].first.trace)) break;
    try {
      all.emplace_back(measure_trace(*trace, plain, MotionKind::unknown, traces.size() > 1), trace);
    } catch (const NoAnswer& error) {
      if (!refusal) refusal = error;
    }
  }
  std::ranges::sort(all, {}, [](const auto& each) {
    const Measurement& m = each.first;
    return std::tuple(m.explained < 0.8, rank_of(m.trace),
                      -m.amplitude.value * std::sqrt(m.explained * (m.window.to - m.window.from)),
                      each.second);
  });

  std::vector<Measurement> kept;
  for (const auto& each : all) {
    const Measurement& found = each.first;
    const auto any = [&](const auto& holds) {
      return std::ranges::any_of(
          all, [&](const auto& sibling) { return &sibling != &each && holds(sibling.first); });
    };
    const bool repeats = std::ranges::any_of(kept, [&](const Measurement& lead) {
      const bool faint = found.trace.quantity == lead.trace.quantity &&
                         found.amplitude.value < 0.05 * lead.amplitude.value;
      return keeps_step(found, lead, 1) || faint || found.explained < 0.8;
    });
    if (repeats || any([&](const Measurement& sibling) { return is_harmonic(found, sibling); }))
      continue;
    const bool swing =
        found.trace.quantity == Quantity::position && any([&](const Measurement& sibling) {
          return sibling.trace.quantity == Quantity::position && is_harmonic(sibling, found) &&
                 keeps_step(sibling, found, 2);
        });
    MotionKind kind = all.size() > 1 ? MotionKind::one_of_several : MotionKind::unknown;
    if (swing) kind = MotionKind::swing;
    kept.push_back(traces.size() > 1 ? measure_trace(*each.second, options, kind) : found);
  }
  for (Measurement& found : kept) {
    if (kept.size() > 1 && (found.gravity || found.spring_k))
      found.warnings.push_back({"several_motions",
                                "the file shows several motions; gravity holds only for a swing, "
                                "and spring_k only for a bounce, so choose one with `column`"});
  }
  return kept;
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
  const std::vector<Window> parts = detail::stretches(span, recording.pauses);
  const detail::Search seen = detail::search_motion(recording, parts, options);
  Inspection found{.window = seen.window, .motion = seen.motion, .warnings = recording.warnings};

  found.sensor = found.motion ? found.motion->tone.sensor : recording.channels[0].sensor;
  for (const Channel& channel : recording.channels) {
    const Channel part = cut(channel, found.window);
    if (channel.sensor == found.sensor) {
      found.sampling = detail::sampling_of(channel);
      if (found.motion)
        found.lines = detail::lines_of(seen.drift ? detail::in_step(part, *seen.drift) : part,
                                       found.motion->frequency());
    }
    if (channel.sensor == Sensor::accelerometer && !part.values.empty() &&
        channel.axes == std::array{true, true, true}) {
      const Vec3<> mean = detail::mean_of(part);
      if (norm(mean) > detail::usual_gravity / 2) found.up = normalised(mean);
    }
  }
  detail::add_warnings(found, span, parts.size() > 1);
  if (seen.drift) {
    found.warnings.push_back(detail::drift_of(*seen.drift, found.window));
    // The mean pull falls as the swing narrows, and that slow change is no mode.
    std::erase_if(found.lines, [&](const LabelledLine& line) {
      return line.frequency * (found.window.to - found.window.from) < 4 &&
             line.kind == LineKind::mode;
    });
  }
  found.pendulum = found.motion && detail::is_pendulum(found, recording, seen.drift.has_value());
  return found;
}

HOOKE_INLINE Measurement measure(const Trace& trace, const MeasureOptions& options) {
  return detail::measure_trace(trace, validated(options), detail::MotionKind::unknown);
}

HOOKE_INLINE Measurement measure(const Recording& recording, const MeasureOptions& options) {
  using detail::MotionKind;
  Recording coarse{{}, recording.pauses};
  const InspectOptions ends{validated(options).from, options.to};
  const std::vector<Window> parts =
      detail::stretches(detail::span_of(recording, ends), recording.pauses);
  for (const Channel& channel : recording.channels)
    coarse.channels.push_back(detail::thinned(channel));
  const detail::Search seen = detail::search_motion(coarse, parts, ends);
  if (!seen.motion) throw detail::no_oscillation();
  const Tone& tone = seen.motion->tone;
  const Channel& channel = *std::ranges::find(recording.channels, tone.sensor, &Channel::sensor);
  const bool gyroscope = tone.sensor == Sensor::gyroscope;

  Trace trace = trace_of(recording, channel, tone.axis);
  if (parts.size() > 1) trace.warnings.push_back(detail::paused(seen.window));
  if (const std::size_t clipped = detail::sampling_of(cut(channel, seen.window))
                                      .clipped.at(static_cast<std::size_t>(tone.axis)))
    trace.warnings.push_back(detail::clipping(clipped, static_cast<std::size_t>(tone.axis)));

  // Above 1 m/s², the mean has told a bounce from a pendulum's pull. Below that, the length does.
  const bool bounce = !seen.motion->swing && tone.sensor == Sensor::accelerometer &&
                      !channel.assumed_scale && tone.size > 1;
  const bool doubled =
      seen.motion->doubled ||
      (!bounce && !gyroscope && detail::is_twice_the_swing(tone.sine.frequency, options));
  detail::Prospect prospect = detail::prospect_of(trace, options, doubled);
  prospect.frequency = tone.sine.frequency;
  prospect.pendulum = !bounce && (prospect.pendulum || seen.motion->swing);
  if (gyroscope) {
    prospect.gain_error = 0.01;
  } else {
    // A sensor turns with the bob. Along the line it reads 3g cos θ, or 2g cos θ without gravity.
    // Across it, it reads g sin θ without gravity, and with gravity a share that is not known.
    const double with_gravity = tone.sensor == Sensor::accelerometer ? 1 : 0;
    const double in_g = doubled ? 2 + with_gravity : 1 - with_gravity;
    prospect.gain = channel.assumed_scale || bounce ? 0 : in_g * detail::usual_gravity;
    prospect.gain_error = 0.05;
  }
  const MotionKind otherwise = seen.motion->swing ? MotionKind::swing : MotionKind::unknown;
  const Window window = detail::widened(trace, seen.window, parts, prospect);
  return detail::measure_window(std::move(trace), window, prospect, options,
                                bounce ? MotionKind::bounce : otherwise);
}

HOOKE_INLINE std::vector<Measurement> measure(const Dataset& dataset,
                                              const MeasureOptions& options) {
  static_cast<void>(validated(options));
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
    attempt(recording.run, [&] { all.push_back(measure(recording, options)); });

  std::map<std::string_view, std::vector<const Trace*>> runs;
  for (const Trace& trace : dataset.traces) {
    if (!trace.source) runs[trace.run].push_back(&trace);
  }
  for (const Trace& trace : dataset.traces) {
    if (trace.source || runs[trace.run].front() != &trace) continue;
    attempt(trace.run, [&] {
      std::optional<NoAnswer> why;
      std::vector<Measurement> found = detail::distinct_motions(runs[trace.run], options, why);
      if (found.empty()) throw why.value_or(detail::no_oscillation());
      std::ranges::move(found, std::back_inserter(all));
    });
  }
  if (all.empty() && refusal) std::rethrow_exception(refusal);
  if (all.empty()) throw BadInput("dataset", "the dataset holds no readings");
  std::ranges::move(skipped, std::back_inserter(all[0].warnings));
  return all;
}

}  // namespace hooke::recording
