#pragma once

#include <hooke/phone/detail/first_guess.hpp>
#include <hooke/phone/fit.hpp>

namespace hooke::phone {
namespace detail {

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
