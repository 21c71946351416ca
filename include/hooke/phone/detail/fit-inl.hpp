#pragma once

#include <hooke/phone/detail/predict.hpp>
#include <hooke/phone/fit.hpp>
#include <hooke/recording/measure.hpp>

namespace hooke::phone {
namespace detail {

// What a fit looks for, and how well each number is known beforehand.

/// The simplest model in which a number matters, or another condition for it.
enum class Needs : unsigned char { any, body, helix, yaw, linear, quadratic, force, gyroscope };

struct Usual {
  std::string_view key;
  double sigma;
  bool relative;
  Needs needs, also_needs = Needs::any;
};

inline constexpr auto usual_unknowns = std::to_array<Usual>({
    {"spring_k", 0.5, true, Needs::any},
    {"spring_mass", 0.8, true, Needs::any},
    {"spring_length", 0.7, true, Needs::any},
    {"coil_diameter", 0.3, true, Needs::helix},
    {"attachment_offset", 0.08, false, Needs::body},
    {"phone_length", 0.15, true, Needs::body},
    {"phone_width", 0.2, true, Needs::body},
    {"phone_thickness", 1, true, Needs::body},
    {"c_radial", 0.03, false, Needs::linear},
    {"c_transverse", 0.03, false, Needs::linear},
    {"c_rotation", 3e-4, false, Needs::linear, Needs::body},
    {"d_radial", 0.05, false, Needs::quadratic},
    {"d_transverse", 0.1, false, Needs::quadratic},
    {"d_rotation", 1e-4, false, Needs::quadratic, Needs::body},
    {"sensor_x", 0.03, false, Needs::force},
    {"sensor_y", 0.06, false, Needs::force},
    {"sensor_z", 0.01, false, Needs::force},
    {"mount_x", 0.1, false, Needs::any},
    {"mount_y", 0.1, false, Needs::any},
    {"mount_z", 0.1, false, Needs::any},
    {"bias_x", 0.2, false, Needs::force},
    {"bias_y", 0.2, false, Needs::force},
    {"bias_z", 0.2, false, Needs::force},
    {"gyro_bias_x", 0.03, false, Needs::gyroscope},
    {"gyro_bias_y", 0.03, false, Needs::gyroscope},
    {"gyro_bias_z", 0.03, false, Needs::gyroscope},
    {"dx", 0.08, false, Needs::any},
    {"dy", 0.08, false, Needs::any},
    {"dz", 0.1, false, Needs::any},
    {"vx", 0.3, false, Needs::any},
    {"vy", 0.3, false, Needs::any},
    {"vz", 0.7, false, Needs::any},
    {"tilt_x", 0.15, false, Needs::body},
    {"tilt_y", 0.15, false, Needs::body},
    {"yaw", 0.8, false, Needs::yaw},
    {"rock", 3, false, Needs::body},
    {"rock_y", 3, false, Needs::body},
    {"spin", 3, false, Needs::body},
});

inline bool is_met(Needs needs, const Setup& setup, std::span<const Sensor> sensors) {
  const Damping damping = setup.rig.damping;
  switch (needs) {
    case Needs::body:
      return setup.model != ModelKind::point;
    case Needs::helix:
      return has_helix(setup.model);
    case Needs::yaw:
      return has_helix(setup.model) && holds_yaw(setup.rig);
    case Needs::linear:
      return damping == Damping::linear || damping == Damping::both;
    case Needs::quadratic:
      return damping == Damping::quadratic || damping == Damping::both;
    case Needs::force:
      return sensors.front() != Sensor::gyroscope;
    case Needs::gyroscope:
      return sensors.back() == Sensor::gyroscope;
    case Needs::any:
      break;
  }
  return true;
}

inline const Uncertainty* find_uncertainty(std::span<const Uncertainty> all, std::string_view key) {
  const Uncertainty* last = nullptr;
  for (const Uncertainty& said : all) last = said.key == key ? &said : last;
  return last;
}

/// Whether the fit may replace the key's value with a first guess of its own.
inline bool is_open(std::span<const Uncertainty> all, std::string_view key) {
  const Uncertainty* said = find_uncertainty(all, key);
  return said == nullptr || !said->sigma;
}

/// The usual unknowns that matter here, changed by what the user says. \throws BadInput
inline std::vector<Unknown> unknowns_of(const Setup& setup, std::span<const Sensor> sensors,
                                        std::span<const Uncertainty> said) {
  std::vector<Unknown> all;
  const auto add = [&](std::string_view key, double sigma, bool relative) {
    const SetupField field(key);
    const std::optional<double> guess = field.get(setup);
    if (!guess) throw BadInput(key, text(key, " needs a value from which to begin"));
    relative = relative && *guess > 0;
    const Uncertainty* given = find_uncertainty(said, key);
    const bool measured = given != nullptr && given->sigma;
    if (measured) sigma = *given->sigma / (relative ? *guess : 1);
    if (sigma != 0)
      all.push_back({std::string(key), *guess, sigma, relative, field.valid(), measured});
  };
  const bool wound = wire_decides(setup.model, setup.rig);
  for (const Usual& usual : usual_unknowns) {
    if (is_met(usual.needs, setup, sensors) && is_met(usual.also_needs, setup, sensors) &&
        !(wound && (usual.key == "spring_k" || usual.key == "spring_mass"))) {
      add(usual.key, usual.key == "spring_mass" && setup.rig.spring_mass == 0 ? 0.01 : usual.sigma,
          usual.relative);
    }
  }
  for (const Uncertainty& given : said) {
    const std::string& key = given.key;
    if (std::ranges::count(polar_keys, key) > 0)
      throw BadInput(key, "a fit's start is Cartesian: name dx, dy or dz in place of " + key);
    if (given.sigma) require("sigma of " + key, *given.sigma, "", {0, 1e300});
    if (&given != find_uncertainty(said, key) || given.sigma == 0.0 ||
        std::ranges::count(all, key, &Unknown::key) > 0)
      continue;
    static_cast<void>(SetupField(key));
    const Parameter<Rig>* row = find_parameter<Rig>(key);
    const Range usual = row != nullptr ? row->suggested : find_parameter<Start>(key)->suggested;
    add(key, usual.high - usual.low, false);
  }
  return all;
}

// A recording as observations, and what their spectrum suggests of the rig and the start.

/// One kind of acceleration, and the gyroscope. A phone derives the other kind from those.
inline std::vector<Sensor> sensors_to_fit(const Recording& recording) {
  std::vector<Sensor> sensors;
  for (const Channel& channel : recording.channels) {
    if (sensors.empty() || channel.sensor == Sensor::gyroscope) sensors.push_back(channel.sensor);
  }
  return sensors;
}

/// Three columns for each sensor, at every time that any of them has. Samples that follow the one
/// before by less than `spacing` are left out.
inline Observations observations_of(const Recording& recording, std::span<const Sensor> sensors,
                                    recording::Window window, double spacing = 0) {
  std::vector<std::tuple<double, Index, const Channel*, std::size_t>> samples;
  for (Index first = 0; const Sensor sensor : sensors) {
    const Channel& channel = *std::ranges::find(recording.channels, sensor, &Channel::sensor);
    double next = window.from;
    for (std::size_t i = 0; i < channel.times.size() && channel.times[i] <= window.to; ++i) {
      if (channel.times[i] < next) continue;
      samples.emplace_back(channel.times[i], first, &channel, i);
      next = channel.times[i] + spacing;
    }
    first += 3;
  }
  std::ranges::sort(samples);
  Observations data{{},
                    Eigen::MatrixXd::Constant(std::ssize(samples), 3 * std::ssize(sensors), NAN)};
  for (const auto& [time, first, channel, i] : samples) {
    if (data.times.empty() || time > data.times.back()) data.times.push_back(time);
    for (int axis = 0; axis < 3; ++axis) {
      if (channel->axes.at(static_cast<std::size_t>(axis)))
        data.values(std::ssize(data.times) - 1, first + axis) = channel->values[i][axis];
    }
  }
  data.values.conservativeResize(std::ssize(data.times), Eigen::NoChange);
  return data;
}

/// The strongest oscillation of a column within a band, over the first `span` seconds. Its phase is
/// that at the first observation.
inline Oscillation oscillation_in(const Observations& data, Index column, double span, Range band) {
  std::vector<double> times;
  std::vector<double> values;
  for (Index i = 0; const double time : data.times) {
    const double value = data.values(i++, column);
    if (std::isnan(value) || time > data.times.front() + span) continue;
    times.push_back(time);
    values.push_back(value);
  }
  try {
    Oscillation found = strongest_oscillation(times, values, band);
    found.phase -= 2 * pi * found.frequency * (times.front() - data.times.front());
    return found;
  } catch (const Error&) {
    return {};  // The axis is missing or still.
  }
}

/// One orientation in which the phone may have hung.
struct Hanging {
  Setup setup;
  Vec3<> mount{};
  double period = 1;  // s, of the bounce
  double dz = 0, vz = 0;
  double spring_k = 0;
};

/// Gravity shows which way was up. Without it, the bounce shows only the line, so there are two.
inline std::vector<Hanging> hangings(const Setup& setup, const Observations& data, Sensor sensor) {
  const double mass = load_of(setup.rig).mass + setup.rig.spring_mass / 3;
  if (sensor == Sensor::gyroscope) {
    const double period = 2 * pi * sqrt(mass / setup.rig.spring_k);
    return {{setup, {}, period, 0, 0, setup.rig.spring_k}};
  }
  std::array<Oscillation, 3> lines;
  for (Index axis = 0; Oscillation & line : lines)
    line = oscillation_in(data, axis++, 8, {0.1, 10});
  const auto size = [&](const Oscillation& line) {
    return sensor == Sensor::accelerometer ? abs(line.offset) : line.amplitude * exp(-line.decay);
  };
  const auto axis = std::ranges::max_element(lines, {}, size) - lines.begin();
  const Oscillation bounce = lines.at(static_cast<std::size_t>(axis));
  if (bounce.frequency == 0) throw NoAnswer("there is no bounce in the window; choose another");
  const double omega = 2 * pi * bounce.frequency;
  std::vector<Hanging> all;
  for (const double sign : {1.0, -1.0}) {
    if (sensor == Sensor::accelerometer && sign * bounce.offset < 0) continue;
    const std::array<Vec3<>, 3> mounts{
        {{0, 0, sign * pi / 2}, {0, 0, sign > 0 ? 0 : pi}, {-sign * pi / 2, 0, 0}}};
    all.push_back({setup, mounts.at(static_cast<std::size_t>(axis)), 1 / bounce.frequency,
                   -sign * bounce.amplitude * cos(bounce.phase) / square(omega),
                   sign * bounce.amplitude * sin(bounce.phase) / omega, mass * square(omega)});
  }
  return all;
}

/// The setup, with the first guesses in place of the values of which nothing is known.
inline Setup guessed(const Hanging& hung, std::span<const Uncertainty> said) {
  Setup setup = hung.setup;
  const auto guess = [&](std::string_view key, double value) {
    const SetupField field(key);
    if (is_open(said, key))
      field.set(setup, std::clamp(value, field.valid().low, field.valid().high));
  };
  for (const std::string_view key :
       {"dx", "dy", "vx", "vy", "tilt_x", "tilt_y", "yaw", "rock", "rock_y", "spin"})
    guess(key, 0);
  guess("dz", hung.dz);
  guess("vz", hung.vz);
  guess("spring_k", hung.spring_k);
  guess("mount_x", hung.mount.x);
  guess("mount_z", hung.mount.z);
  // The model's length is along the line, whichever side of the phone that is.
  Rig& rig = setup.rig;
  if (abs(hung.mount.x) == pi / 2) std::swap(rig.phone_length, rig.phone_thickness);
  if (abs(hung.mount.z) == pi / 2) std::swap(rig.phone_length, rig.phone_width);
  // A spring that stores much energy needs much wire.
  if (find_uncertainty(said, "spring_mass") == nullptr) {
    const double load = std::max(load_of(rig).mass, rig.reference_load);
    rig.spring_mass = std::max(rig.spring_mass, 0.02 * square(load * rig.gravity) / rig.spring_k);
  }
  return setup;
}

/// Seeded draws of what the spectrum does not show: the rates of the swing, rock and twist, and
/// where in each the phone is.
inline std::vector<Vector<double>> starts_of(std::span<const Unknown> unknowns, const Hanging& hung,
                                             int count) {
  static constexpr auto spreads =
      std::to_array<std::pair<std::string_view, double>>({{"spring_length", 0.6},
                                                          {"coil_diameter", 1.2},
                                                          {"phone_length", 0.7},
                                                          {"phone_width", 1},
                                                          {"attachment_offset", 1},
                                                          {"sensor_x", 0.5},
                                                          {"sensor_y", 0.7},
                                                          {"dx", 0.2},
                                                          {"dy", 0.2},
                                                          {"yaw", 0.6},
                                                          {"spin", 0.4}});
  std::mt19937_64 random;
  std::vector<Vector<double>> starts(static_cast<std::size_t>(count),
                                     Vector<double>(unknowns.size()));
  for (Vector<double>& start : starts) {
    for (Index j = 0; const Unknown& u : unknowns) {
      // NOLINTNEXTLINE(readability-qualified-auto): an array's iterator need not be a pointer.
      const auto spread =
          std::ranges::find(spreads, u.key, [](const auto& row) { return row.first; });
      double off = spread != spreads.end() ? spread->second * u.sigma * bell(random) : 0;
      if (u.key == "spring_k")
        off = hung.dz == 0 ? u.sigma * bell(random) : log(hung.spring_k / u.guess);
      const double value = u.relative ? u.guess * exp(off) : u.guess + off;
      start[j++] = value < u.valid.low ? 2 * u.valid.low - value : value;
    }
  }
  return starts;
}

/// \throws NoAnswer if there are too few.
inline void limit_size(Observations& data, std::vector<Warning>& warnings) {
  constexpr Index most = 100'000;
  if (data.times.size() < 30)
    throw NoAnswer(text("the window holds ", data.times.size(), " samples, but a fit needs 30"));
  if (std::ssize(data.times) <= most) return;
  data.times.resize(most);
  data.values.conservativeResize(most, Eigen::NoChange);
  warnings.push_back({"shortened", text("a fit takes ", most, " samples at most, so it ends at ",
                                        data.times.back(), " s")});
}

/// A helix stiffens as it stretches, so a run says little of its stiffness under a very different
/// load.
inline void choose_reference_load(Setup& setup, double load, const RecordingFitOptions& options,
                                  std::vector<Warning>& warnings) {
  Rig& rig = setup.rig;
  const bool said = find_uncertainty(options.uncertainties, "reference_load") != nullptr;
  if (said || !has_helix(setup.model) || rig.turns || rig.calibration != Calibration::loaded ||
      (load < 2 * rig.reference_load && rig.reference_load < 2 * load))
    return;
  rig.reference_load = load;
  warnings.push_back(
      {"reference_load", text("spring_k is the stiffness under ", load,
                              " kg, since the usual reference_load is far from what hung")});
}

inline Estimate stiffness_per_mass(const RecordingFit& found) {
  const Rig& rig = found.setup.rig;
  const double moving = load_of(rig).mass + rig.spring_mass / 3;
  Vector<double> slope = Vector<double>::Zero(std::ssize(found.parameters));  // of its logarithm
  bool fitted = false;
  for (Index j = 0; const Estimate& estimate : found.parameters) {
    fitted = fitted || estimate.key == "spring_k";
    if (estimate.key == "spring_k") slope[j] = 1 / rig.spring_k;
    if (estimate.key.ends_with("_mass")) slope[j] = -1 / moving;
    if (estimate.key == "spring_mass") slope[j] /= 3;
    if (estimate.key == "nut_mass") slope[j] *= 2 * rig.nuts_per_side;
    ++j;
  }
  const double share = sqrt(std::max(0.0, slope.dot(found.covariance.lazyProduct(slope))));
  return {"stiffness_per_mass", rig.spring_k / moving, share * rig.spring_k / moving,
          fitted && share < 0.05};
}

/// The bounce gives only k/(M + m_s/3). What else the model says of the spring's mass is a faint
/// effect that any misfit can imitate. So unless that mass is measured, k rests on its
/// guess, and both take the guess's uncertainty along the line that keeps the bounce.
inline void allow_for_spring_mass(RecordingFit& found, std::span<const Unknown> unknowns) {
  const auto place = [&](std::string_view key) {
    return static_cast<std::size_t>(std::ranges::find(unknowns, key, &Unknown::key) -
                                    unknowns.begin());
  };
  const std::size_t k = place("spring_k");
  const std::size_t mass = place("spring_mass");
  if (std::max(k, mass) == unknowns.size() || unknowns[mass].measured) return;
  const Unknown& guess = unknowns[mass];
  const double sigma =
      guess.sigma * (guess.relative ? std::max(guess.guess, found.parameters[mass].value) : 1);
  const double extra = std::max(0.0, square(sigma) - square(found.parameters[mass].sigma));
  const auto line = std::to_array<std::pair<std::size_t, double>>(
      {{k, found.stiffness_per_mass.value / 3}, {mass, 1}});
  for (const auto& [i, down] : line) {
    const auto row = static_cast<Index>(i);
    for (const auto& [j, across] : line)
      found.covariance(row, static_cast<Index>(j)) += extra * down * across;
    Estimate& estimate = found.parameters[i];
    estimate.sigma = sqrt(found.covariance(row, row));
    if (std::exchange(estimate.determined, false)) {
      found.warnings.push_back({"undetermined", text("the data cannot determine ", estimate.key,
                                                     " alone; weigh the spring")});
    }
  }
}

/// One guess at which way up the phone hung, with the best values that the search found for it.
struct Lead {
  Setup setup;
  std::vector<Unknown> unknowns;
  Candidate best;
};

inline Predictor cheap_predictor(const SetupMap& setup_at, ModelKind model,
                                 const std::vector<Sensor>& sensors, double step) {
  const std::array makers{predictor<LightModel>, predictor<RigidModel>, predictor<PointModel>,
                          predictor<LightModel>};
  return makers.at(static_cast<std::size_t>(model))(setup_at, sensors, step);
}

inline std::vector<Lead> search(const Hanging& hung, const Recording& recording,
                                const RecordingFit& whole, const RecordingFitOptions& options,
                                int starts, const Progress& progress) {
  const double step = std::min(0.0105, hung.period / 40);
  const std::vector<double>& times = whole.observed.times;
  const Observations data =
      observations_of(recording, whole.sensors, {times.front(), times.back()}, 0.7 * step);
  const Setup setup = guessed(hung, options.uncertainties);
  const std::vector<Unknown> unknowns = unknowns_of(setup, whole.sensors, options.uncertainties);
  const FitOptions how{.first_window = 1.2 * hung.period,
                       .starts = starts_of(unknowns, hung, starts),
                       .threads = options.threads,
                       .progress = progress};
  check(unknowns, data, how);
  const SetupMap setup_at(setup, unknowns);
  const Predictor predict = cheap_predictor(setup_at, setup.model, whole.sensors, step);
  std::vector<Lead> leads;
  for (const Candidate& found : grow_window(predict, unknowns, data, how))
    leads.push_back({setup, unknowns, found});
  return leads;
}

inline Fit settle_best(std::span<const Lead> leads, const RecordingFit& whole, FitOptions how) {
  const Lead& lead = leads[0];
  std::vector<Candidate> field;
  field.reserve(leads.size());
  for (const Lead& each : leads) field.push_back(each.best);
  const SetupMap setup_at(lead.setup, lead.unknowns);
  const Modes modes = Experiment<RigidModel>(setup_at(lead.best.values).rig).modes();
  const double step = 0.025 / std::max(*modes.f_rock_y, 4 * modes.f_bounce);
  const Predictor cheap = cheap_predictor(setup_at, lead.setup.model, whole.sensors, step);
  if (lead.setup.model != ModelKind::elastic)
    return settle(cheap, lead.unknowns, whole.observed, lead.best.values, field, how);
  FitOptions first = how;
  first.progress = part_of(how.progress, 0, 0.2);
  const Vector<double> polished =
      polish(cheap, lead.unknowns, whole.observed, lead.best.values, first);
  how.progress = part_of(how.progress, 0.2, 1);
  const auto exact = [&](const Vector<double>& values) {
    return elastic_readings(setup_at(values), whole.sensors, whole.observed.times);
  };
  return refine(cheap, exact, lead.unknowns, whole.observed, polished, field, how);
}

}  // namespace detail

HOOKE_INLINE RecordingFit fit(const recording::Recording& recording, Setup setup,
                              const RecordingFitOptions& options) {
  detail::require("starts", options.starts, "", {2, 1e6});
  detail::require_still_hook(setup.rig, "a fit");
  const recording::Inspection seen = inspect(recording, {options.from, options.to});
  std::vector<Warning> warnings = seen.warnings;
  if (!seen.oscillates)
    throw NoAnswer(
        "nothing oscillates freely in this recording; see what inspect finds, and choose a window "
        "with from and to");
  if (seen.motion && seen.modes[0].driven &&
      std::ranges::count(warnings, "growing", &Warning::code) == 0) {
    throw NoAnswer(
        detail::text("a drive holds this motion up at ", seen.motion->frequency(),
                     " Hz, so it does not show the spring; record it after the drive stops"));
  }
  const recording::Channel& first = recording.channels[0];
  if (first.assumed_scale.value_or(1) != 1) {
    throw BadInput("reading_unit",
                   "a fit needs readings in a known unit; give reading_unit or scale");
  }
  if (seen.pendulum && detail::find_uncertainty(options.uncertainties, "spring_k") == nullptr) {
    throw NoAnswer(detail::text(
        "this recording shows a pendulum: one swing or turn at ", seen.motion->frequency(),
        " Hz and no bounce, so there is no spring to fit. Use `measure` for its period, decay, Q "
        "and g. If the phone did hang on a spring, record a bounce, or list spring_k in "
        "`uncertainties` to fit anyway"));
  }
  if ((seen.motion && seen.motion->swing) || first.sensor == recording::Sensor::gyroscope) {
    warnings.push_back({"no_bounce",
                        "the recording shows a swing or a turn, and little or no bounce; do not "
                        "trust what the fit says of the spring"});
  }
  detail::choose_reference_load(setup, load_of(setup.rig).mass, options, warnings);
  RecordingFit result;
  result.sensors = detail::sensors_to_fit(recording);
  result.observed = detail::observations_of(recording, result.sensors, seen.window);
  detail::limit_size(result.observed, warnings);
  if (detail::is_open(options.uncertainties, "damping")) setup.rig.damping = Damping::both;
  if (detail::is_open(options.uncertainties, "spring_start"))
    setup.start.spring_start = SpringStart::settled;
  for (std::optional<double>* offset : {&setup.start.dx, &setup.start.dy, &setup.start.dz})
    *offset = offset->value_or(0);

  const std::vector<detail::Hanging> ways =
      detail::hangings(setup, result.observed, result.sensors[0]);
  const auto count = static_cast<double>(ways.size());
  std::vector<detail::Lead> leads;
  const double searching = setup.model == ModelKind::elastic ? 0.5 : 0.8;  // of the whole work
  for (double done = 0; const detail::Hanging& hung : ways) {
    const auto progress = [&](double part) {
      return !options.progress || options.progress(searching * (done + part) / count);
    };
    std::ranges::move(detail::search(hung, recording, result, options,
                                     static_cast<int>(options.starts / count), progress),
                      std::back_inserter(leads));
    ++done;
  }
  std::ranges::sort(leads, {}, [](const detail::Lead& lead) { return lead.best.misfit; });
  if (leads.empty())
    throw NoAnswer("no start gave a motion that the model can follow; check the masses");
  const detail::Lead& lead = leads[0];
  static_cast<Fit&>(result) =
      detail::settle_best(leads, result,
                          {.first_window = 3 * ways[0].period,
                           .threads = options.threads,
                           .progress = detail::part_of(options.progress, searching, 1)});
  result.setup = detail::SetupMap(lead.setup, lead.unknowns)(detail::values_of(result));
  result.stiffness_per_mass = detail::stiffness_per_mass(result);
  detail::allow_for_spring_mass(result, lead.unknowns);
  const std::vector<double>& times = result.observed.times;
  result.setup.run.duration = times.back() - times.front();
  if (abs(ways[0].mount.x) == pi / 2 || abs(ways[0].mount.z) == pi / 2) {
    warnings.push_back({"sideways",
                        "the phone did not hang from a short edge; phone_length is here its size "
                        "along the line, and the mount turns the model's axes into the sensor's"});
  }
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace hooke::phone
