#pragma once

/// \file
/// From the readings of a window to a measurement: each law of damping is fitted, the best is kept,
/// and the others widen its errors as far as they are plausible (Bayesian model averaging).

#include <hooke/recording/detail/ringdown_fit.hpp>

// After scalar.hpp, which must be the first to read the intrinsics.
#include <Eigen/LU>

namespace hooke::recording::detail {

namespace result {
inline constexpr Index frequency = 0;
inline constexpr Index decay = 1;
inline constexpr Index amplitude = 2;
inline constexpr Index small_frequency = 3;
inline constexpr Index nome = 4;
inline constexpr Index nome_by_size = 5;  ///< The nome that a pendulum with these readings has
inline constexpr Index nome_excess = 6;   ///< The difference of the two
}  // namespace result

/// The fits of one ringdown under each law alone, and then under all three.
class LawContest {
 public:
  LawContest(const Ringdown& model, const Tracked& start, const Prospect& prospect, NomePrior prior,
             double noise) {
    const RingdownFit mixed(model, start.values, all_laws, prior, noise);
    for (std::size_t law = 0; law < 3; ++law) {
      Laws alone{};
      alone.at(law) = true;
      fits.emplace_back(model, with_one_law(mixed.values, place::viscous + static_cast<Index>(law)),
                        alone, prior, noise, 15);
    }
    single = static_cast<std::size_t>(std::ranges::min_element(fits, {}, &RingdownFit::cost) -
                                      fits.begin());
    fits.push_back(mixed);
    if (!std::isfinite(fits[single].cost()))
      throw NoAnswer("no damped oscillation fits the readings");

    const auto derive = [&](const Vector<double>& p) {
      return results(model, start.samples, prospect, p);
    };
    errors = fits[single].propagate(derive);
    const double count =
        std::max(10.0, static_cast<double>(model.times.size()) / errors.correlation);
    for (const RingdownFit& fit : fits)
      scores.push_back(count * std::log(fit.cost() / fits[single].cost()));
    scores.back() +=
        1.5 * std::log(count);  // Schwarz's price of its extra rates, which have one sign
    best = scores.back() < 0 ? 3 : single;
    if (best != single) errors = fits[best].propagate(derive);
    Vector<double> spread = Vector<double>::Zero(errors.values.size());
    double total = 0;
    for (std::size_t i = 0; i < fits.size(); ++i) {
      const double odds = std::exp((scores[best] - scores[i]) / 2);
      if (odds > 1e-6) spread += odds * (derive(fits[i].values) - errors.values).cwiseAbs2();
      total += odds;
    }
    errors.sigmas = (errors.sigmas.cwiseAbs2() + spread / total).cwiseSqrt();
  }

  std::vector<RingdownFit> fits;
  std::vector<double> scores;  ///< χ² above that of the best single law
  std::size_t single = 0;      ///< The best single law
  std::size_t best = 0;
  RingdownFit::Errors errors;

  Measured operator[](Index which) const { return {errors.values[which], errors.sigmas[which]}; }

 private:
  static Vector<double> results(const Ringdown& model, const Samples& samples,
                                const Prospect& prospect, const Vector<double>& p) {
    const Envelope envelope(p);
    const auto [left, phase] = envelope(1);
    const double q = p[place::nome];
    const double omega = p[place::omega] / samples.duration();
    // The square root of the action decays at exactly the viscous rate, however wide the swing.
    const double kept =
        std::max(left, 1e-3) * std::sqrt(Swing(q * left * left).action / Swing(q).action);
    const double lean = std::hypot(1, envelope.quadrature(1, model.waveform.derivatives));
    const double size =
        samples.size * p.segment(model.chief(), 2).norm() * model.waveform.shrinking(q);
    const double gain = prospect.gain * std::pow(omega, prospect.gain_power);
    const double by_size = gain > 0 ? model.waveform.nome_for(size / gain) : 0;
    Vector<double> all(7);
    all << phase / (2 * pi * samples.duration()), -std::log(kept) / samples.duration(), size * lean,
        omega / (2 * pi), q, by_size, q - by_size;
    return all;
  }
};

inline void name_law(const LawContest& contest, Measurement& found) {
  const auto name = [](std::size_t law) { return names::damping_law.at(law); };
  std::size_t second = contest.single == 0 ? 1 : 0;
  for (std::size_t law = 0; law < 3; ++law) {
    if (law != contest.single && contest.scores[law] < contest.scores[second]) second = law;
  }
  const double margin = contest.scores[second];
  if (!found.q) return;
  if (margin >= 2) found.damping_law = static_cast<DampingLaw>(contest.single);
  if (contest.best != contest.single) {
    found.warnings.push_back(
        {"mixed_damping", text("no one law of damping fits as well as a mixture, from which the "
                               "numbers come; the nearest is ",
                               name(contest.single))});
  } else if (margin < 6) {
    found.warnings.push_back(
        {"law_uncertain",
         text(name(second), " damping fits almost as well as ", name(contest.single),
              "; record until the amplitude has halved to tell them apart")});
  }
}

/// The best of up to three first fits: from a few periods; as a very wide swing, whose sine hardly
/// shrinks at first; and, in case noise spoils those, from many periods.
inline Tracked first_fit(const Samples& samples, const Prospect& prospect) {
  Tracked best = track(samples, prospect, 5, 0);
  for (const auto& [periods, nome] : {std::pair(5.0, 0.04), std::pair(60.0, 0.0)}) {
    const bool whole = best.samples.times.size() > samples.times.size() / 2;
    if (whole && best.noise < 0.06) break;
    const Tracked other = track(samples, prospect, periods, nome);
    // A fit that ends early must be clearly the closer, since it has less to explain.
    const double longer = other.samples.duration() / best.samples.duration();
    double allowance = longer < 0.67 ? 0.7 : 0.98;
    if (longer > 1.5) allowance = 1.3;
    if (other.noise * other.samples.size < allowance * best.noise * best.samples.size) best = other;
  }
  return best;
}

/// Sets `fitted`, `explained` and `cycles`: the period and amplitude of each cycle, by complex
/// demodulation of what the fitted ringdown leaves.
inline void follow_cycles(const Samples& samples, const Ringdown& model, const Vector<double>& p,
                          Measurement& found) {
  const Envelope envelope(p);
  const Index chief = model.chief();
  const double multiple = model.waveform.doubled ? 2 : 1;
  // For each half period, the sums of the products of the chief harmonic, its quadrature, 1 and the
  // residual.
  const auto halves = static_cast<std::size_t>(
      std::min(envelope(1).phase / pi, static_cast<double>(samples.times.size())));
  std::vector<Eigen::Matrix4d> sums(halves + 1, Eigen::Matrix4d::Zero());
  double wave_squares = 0;
  double residual_squares = 0;
  found.fitted.resize(samples.times.size());
  Vector<double> terms = Vector<double>::Zero(p.size());
  for (std::size_t i = 0; i < samples.times.size(); ++i) {
    const double time = (samples.times[i] - samples.times[0]) / samples.duration();
    model.terms_at(model.moment(time, envelope), p[place::nome],
                   [&](Index j, double term) { terms[j] = term; });
    found.fitted[i] = samples.mean + samples.size * terms.dot(p);
    const Eigen::Vector4d row(p[chief] * terms[chief] + p[chief + 1] * terms[chief + 1],
                              p[chief + 1] * terms[chief] - p[chief] * terms[chief + 1], 1,
                              (samples.values[i] - found.fitted[i]) / samples.size);
    Eigen::Matrix4d& sum =
        sums[std::min(halves, static_cast<std::size_t>(envelope(time).phase / pi))];
    for (Index j = 0; j < 4; ++j) sum.col(j) += row[j] * row;
    wave_squares += square(terms.tail(2 * model.harmonics).dot(p.tail(2 * model.harmonics)));
    residual_squares += square(row[3]);
  }
  found.explained = wave_squares / (wave_squares + residual_squares + 1e-300);
  const double noise = std::sqrt(residual_squares / static_cast<double>(samples.times.size()));

  // The readings' chief harmonic over the model's, in the period around each half period's start.
  struct Correction {
    std::complex<double> factor;
    double sigma;
  };
  const auto around = [&](std::size_t half) -> std::optional<Correction> {
    const Eigen::Matrix4d sum =
        half > 0 ? Eigen::Matrix4d(sums[half - 1] + sums[half]) : sums[0] + sums[1];
    const double power = (sum(0, 0) + sum(1, 1)) / 2;
    const Eigen::Matrix3d normal = sum.topLeftCorner<3, 3>();
    if (sum(2, 2) < 4 || normal.determinant() <= 0.3 * power * power * sum(2, 2))
      return std::nullopt;
    const Eigen::Vector3d fit = normal.inverse() * sum.col(3).head<3>();
    return {{{1 + fit[0], fit[1]}, noise / std::sqrt(power)}};
  };
  double time = 0;
  const auto time_of = [&](std::size_t half) {
    for (int i = 0; i < 4; ++i) {
      const double phase = envelope(time).phase;
      const double rate =
          p[place::omega] * frequency_ratio(p[place::nome] * square(envelope(time).amplitude));
      time = std::clamp(time + (pi * static_cast<double>(half) - phase) / rate, 0.0, 1.0);
    }
    return time;
  };
  for (std::size_t half = 1; half + 2 < halves; half += 2) {
    const double from = time_of(half);
    const double middle = time_of(half + 1);
    const double period = (time_of(half + 2) - from) * samples.duration();
    const auto before = around(half);
    const auto here = around(half + 1);
    const auto after = around(half + 2);
    if (!before || !here || !after) continue;
    const double turn = 2 * pi * multiple;
    const double gained = std::arg(after->factor * std::conj(before->factor));
    model.terms_at(model.moment(middle, envelope), p[place::nome],
                   [&](Index j, double term) { terms[j] = term; });
    const double amplitude =
        samples.size * p.segment(chief, 2).norm() * terms.segment(chief, 2).norm();
    found.cycles.push_back(
        {samples.times[0] + middle * samples.duration(),
         {period / (1 + gained / turn), period * std::hypot(before->sigma, after->sigma) / turn},
         {amplitude * std::abs(here->factor), amplitude * here->sigma}});
  }
}

/// With a further, independent error.
inline Measured widened(Measured number, double error) {
  return {number.value, std::hypot(number.sigma, error)};
}

/// Allows for a further error in the decay and in ω, in 1/s.
inline void widen(Measurement& found, double error) {
  found.decay = widened(found.decay, error);
  for (Measured* frequency : {&found.frequency, &found.small_frequency})
    *frequency = widened(*frequency, error / (2 * pi));
}

inline void set_period_and_q(Measurement& found) {
  const auto [f, of_f] = found.frequency;
  const auto [decay, sigma] = found.decay;
  found.period = {1 / f, of_f / (f * f)};
  found.q.reset();
  if (decay > 2 * sigma && decay * (found.window.to - found.window.from) > 1e-6)
    found.q = {pi * f / decay, pi * f / decay * std::hypot(of_f / f, sigma / decay)};
}

/// A measurement, and the phase behind it.
struct Ringing {
  Measurement found;
  Vector<double> values;  ///< Of the ringdown; empty if it was fitted as one damped sine
  Measured nome;
};

/// Sets all but the trace, gravity and the spring constant. \throws NoAnswer
inline Ringing estimate(const Samples& window, const Prospect& prospect) {
  if (window.times.size() < 24) {
    throw NoAnswer(
        text("the window holds ", window.times.size(), " readings, but a measurement needs 24"));
  }
  Tracked start = first_fit(window, prospect);
  if (!std::isfinite(start.noise)) throw NoAnswer("no damped oscillation fits the readings");
  const Samples& samples = start.samples;
  const Ringdown model = samples.ringdown(prospect.waveform, start.harmonics, 20'000);
  LawContest contest(model, start, prospect, {}, start.noise);

  // A pendulum's amplitude says how far its period is lengthened, often better than its decay does.
  Measurement found;
  const Measured free = contest[result::nome];
  const Measured by_size = contest[result::nome_by_size];
  const double error = (prospect.waveform.doubled ? 1 : 2) * prospect.gain_error * by_size.value;
  const bool sized = prospect.gain > 0 && by_size.value < 0.3;
  const bool agrees = sized && std::abs(contest[result::nome_excess].value) <
                                   4 * std::hypot(contest[result::nome_excess].sigma, error);
  const bool softens = free.value > 4 * free.sigma;
  if (agrees && (prospect.pendulum || softens)) {
    start.values = contest.fits[contest.best].values;
    const double phase = Envelope(start.values)(1).phase;
    start.values[place::nome] = by_size.value;
    start.values[place::omega] *= phase / Envelope(start.values)(1).phase;
    contest =
        LawContest(model, start, prospect, {by_size.value, std::hypot(by_size.sigma, error, 1e-12)},
                   contest.fits[contest.best].noise() * std::sqrt(contest.errors.correlation));
  } else if (prospect.pendulum && prospect.gain > 0) {
    found.warnings.push_back(
        {"amplitude_mismatch",
         "the period does not change as that of a pendulum with this amplitude would, so "
         "small_frequency is extrapolated from the readings alone; check the unit and the length"});
  }
  const Measured nome = contest[result::nome];
  if ((prospect.pendulum || (agrees && softens)) && nome.value > 3 * nome.sigma) {
    const double angle = std::sqrt(Swing(nome.value).angle_squared);
    found.swing_angle = {angle, angle * nome.sigma / (2 * nome.value)};
  }

  const Vector<double>& p = contest.fits[contest.best].values;
  found.window = {samples.times.front(), samples.times.back()};
  found.frequency = contest[result::frequency];
  found.small_frequency = contest[result::small_frequency];
  found.decay = contest[result::decay];
  found.amplitude = contest[result::amplitude];
  follow_cycles(samples, model, p, found);
  // What the model misses does not average away, and bears on whatever is inferred from the shape.
  const double missed = contest.errors.correlation > 3 ? 2 * std::sqrt(1 - found.explained) : 0;
  found.decay.sigma = std::hypot(found.decay.sigma, missed * found.decay.value);
  found.small_frequency.sigma = std::hypot(
      found.small_frequency.sigma, missed * (found.small_frequency.value - found.frequency.value));
  // Averaging leaves out terms of higher order in the damping.
  const double damping = p.segment(place::viscous, 3).cwiseAbs().sum() / p[place::omega];
  const double neglected =
      damping * (square(damping) + (std::abs(nome.value) + damping) / p[place::omega]);
  for (Measured* frequency : {&found.frequency, &found.small_frequency})
    frequency->sigma = std::hypot(frequency->sigma, frequency->value * neglected);
  set_period_and_q(found);
  if (!contest.errors.sigmas.allFinite() || !contest.errors.values.allFinite())
    throw NoAnswer("no damped oscillation fits the readings");
  name_law(contest, found);
  return {std::move(found), p, nome};
}

}  // namespace hooke::recording::detail
