#pragma once

#include <hooke/recording/curve.hpp>
#include <hooke/solve/detail/least_squares.hpp>
#include <numeric>

namespace hooke::recording {
namespace detail {

using namespace hooke::detail;

/// In rising order. \throws BadInput
inline std::vector<CurvePoint> points_of(const Curve& curve, std::size_t least) {
  std::vector<CurvePoint> points = curve.points;
  for (const CurvePoint& point : points) {
    const Measured phase = point.phase.value_or(Measured{});
    if (!(std::abs(point.at) + std::abs(point.value) + point.sigma + std::abs(phase.value) +
              phase.sigma <
          1e100))
      throw BadInput("curve", "a curve's numbers must be finite");
  }
  std::ranges::sort(points, {},
                    [](const CurvePoint& point) { return std::pair(point.at, point.value); });
  std::size_t distinct = points.empty() ? 0 : 1;
  for (std::size_t i = 1; i < points.size(); ++i)
    distinct += points[i].at > points[i - 1].at ? 1U : 0U;
  if (distinct < least) {
    throw BadInput("curve", text("there are ", distinct, " different ",
                                 curve.kind == CurveKind::load ? "loads" : "frequencies",
                                 ", but a result with its error needs ", least));
  }
  return points;
}

/// The standard errors of a least-squares fit, whose residuals have at least the variance `least`.
/// Each is the larger of what residuals of one size, and of their own sizes, would give.
inline Vector<double> sigmas_of(const Eigen::MatrixXd& jacobian, const Vector<double>& r,
                                double least) {
  const Eigen::MatrixXd weights =
      jacobian.lazyProduct(inverse_of(symmetric_product(jacobian, jacobian)));
  const auto spare = static_cast<double>(r.size() - jacobian.cols());
  const Vector<double> left =
      (1 - weights.cwiseProduct(jacobian).rowwise().sum().array()).max(0.05);
  const Vector<double> uneven =
      weights.cwiseAbs2().transpose().lazyProduct(r.cwiseAbs2().cwiseQuotient(left));
  const Vector<double> even =
      weights.colwise().squaredNorm().transpose() * std::max(least, r.squaredNorm() / spare);
  // A scatter that rests on few points is itself unsure, as Student's t allows for.
  return (1 + 1.3 / spare) * uneven.cwiseMax(even).cwiseSqrt();
}

/// One form of the response, fitted from the highest point. Points with no phase are taken to have
/// errors that go as their value to the power `growth`.
struct FormFit {
  ResonanceFit fit;
  Vector<double> r;
  double score = 0;  ///< −2 log likelihood

  FormFit(std::span<const CurvePoint> points, int power, bool phased, double growth) {
    const CurvePoint& top = *std::ranges::max_element(points, {}, &CurvePoint::value);
    const auto count = std::ssize(points);
    const auto at = [&](const Vector<double>& p) {
      return ResonanceFit{{top.at * std::exp(p[0])},
                          {std::exp(p[1])},
                          {top.value * std::exp(p[2])},
                          power,
                          phased ? p[3] : 0};
    };
    const auto error_of = [&](const CurvePoint& point) {
      // No rig is the same to a thousandth from one recording to the next.
      return phased ? std::hypot(point.sigma, 1e-3 * point.value)
                    : top.value * std::pow(std::max(point.value / top.value, 0.01), growth);
    };
    const auto residual = [&](const Vector<double>& p) {
      const ResonanceFit model = at(p);
      Vector<double> all(phased ? 2 * count : count);
      for (Index i = 0; const CurvePoint& point : points) {
        const std::complex<double> z = model(point.at);
        all[i] = (std::abs(z) - point.value) / error_of(point);
        if (phased)
          all[count + i] = std::remainder(std::arg(z) - point.phase->value, 2 * pi) /
                           std::hypot(point.phase->sigma, 1e-3);
        ++i;
      }
      return all;
    };
    const LeastSquares::Residuals each = [&](const Points& tried) {
      Points all(tried.size());
      std::ranges::transform(tried, all.begin(), residual);
      return all;
    };
    const Vector<double> high = Vector<double>::Constant(phased ? 4 : 3, 20);
    for (const double q : {2.0, 15.0, 100.0, 2000.0}) {
      Vector<double> start = Vector<double>::Zero(high.size());
      start[1] = std::log(q);
      if (phased) start[3] = top.phase->value + pi / 2;
      LeastSquares solver(-high, high, start, LeastSquares::Steps::straight);
      const auto slopes = [&](const Vector<double>& /*p*/, const Vector<double>& now) {
        return solver.jacobian(each, now);
      };
      const Vector<double> left = solver.minimise(residual, slopes, 100, 1e-10);
      if (r.size() > 0 && !(left.squaredNorm() < r.squaredNorm())) continue;
      r = left;
      fit = at(solver.point());
      const Vector<double> sigmas = sigmas_of(solver.jacobian(each, r), r, phased ? 1 : 0);
      for (Index j = 0; Measured * number : {&fit.frequency, &fit.q, &fit.peak})
        number->sigma = number->value * sigmas[j++];
    }
    const auto spare = static_cast<double>(r.size() - high.size());
    score = spare * std::log(r.squaredNorm() + (phased ? spare : 1e-30));
    for (const CurvePoint& point : points)
      score += 2 * spare / static_cast<double>(r.size()) * std::log(error_of(point));
  }
};

/// The best of the three forms. The others widen its errors as far as they are plausible.
inline ResonanceFit best_form(std::span<const CurvePoint> points, bool phased) {
  std::vector<FormFit> forms;
  for (int power = 0; power < 3; ++power) {
    for (int halves = 0; halves < (phased ? 1 : 3); ++halves)
      forms.emplace_back(points, power, phased, halves / 2.0);
  }
  const FormFit& best = *std::ranges::min_element(forms, {}, &FormFit::score);
  ResonanceFit found = best.fit;
  for (const FormFit& form : forms) {
    const double odds = std::exp((best.score - form.score) / 2);
    for (const auto number : {&ResonanceFit::frequency, &ResonanceFit::q, &ResonanceFit::peak}) {
      const double apart = (form.fit.*number).value - (found.*number).value;
      (found.*number).sigma =
          std::hypot((found.*number).sigma, std::sqrt(odds / (1 + odds)) * apart);
    }
  }
  return found;
}

/// RMS, as a share of the highest point.
inline double misfit_of(const ResonanceFit& fit, std::span<const CurvePoint> points) {
  double sum = 0;
  for (const CurvePoint& point : points) sum += square(std::abs(fit(point.at)) - point.value);
  return std::sqrt(sum / static_cast<double>(points.size())) /
         std::ranges::max(points, {}, &CurvePoint::value).value;
}

/// The points around the highest, as far as the valleys before any other peak.
inline std::span<const CurvePoint> chief_peak(std::span<const CurvePoint> points) {
  const auto top = std::ranges::max_element(points, {}, &CurvePoint::value);
  const auto valley = [&](auto from, const auto& end) {
    auto lowest = from;
    for (; from != end && from->value < lowest->value + 0.15 * top->value; ++from)
      lowest = from->value <= lowest->value ? from : lowest;
    return from == end ? end : std::next(lowest);
  };
  return {valley(std::reverse_iterator(top + 1), points.rend()).base(), valley(top, points.end())};
}

/// A polynomial through lengths against loads, about the mean load.
struct Regression {
  double centre = 0;
  double reach = 0;
  Vector<double> terms, sigmas, r;

  Regression(std::span<const CurvePoint> points, Index degree)
      : centre(std::midpoint(points.front().at, points.back().at)),
        reach(points.back().at - centre) {
    Eigen::MatrixXd powers(points.size(), degree + 1);
    Vector<double> lengths(points.size());
    for (Index i = 0; const CurvePoint& point : points) {
      for (Index j = 0; j <= degree; ++j) powers(i, j) = std::pow((point.at - centre) / reach, j);
      lengths[i++] = point.value;
    }
    terms = solved(factors_of(symmetric_product(powers, powers)),
                   powers.transpose().lazyProduct(lengths));
    r = lengths - powers.lazyProduct(terms);
    sigmas = sigmas_of(powers, r, square(1e-9 * terms[1]));
  }
};

}  // namespace detail

HOOKE_INLINE Curve response_curve(std::span<const Measurement> responses) {
  Curve curve;
  for (const Measurement& found : responses) {
    if (!found.gain) continue;
    curve.points.push_back(
        {found.frequency.value, found.gain->value, found.gain->sigma, found.phase});
    curve.name = found.trace.name;
  }
  return curve;
}

HOOKE_INLINE ResonanceFit fit_resonance(const Curve& curve) {
  const bool phased = std::ranges::all_of(
      curve.points, [](const CurvePoint& point) { return point.phase && point.value > 0; });
  const std::size_t least = phased ? 3 : 5;
  const std::vector<CurvePoint> all = detail::points_of(curve, least);
  if (all[0].at < 0 || std::ranges::min(all, {}, &CurvePoint::value).value < 0)
    throw BadInput("curve", "a resonance's frequencies and amplitudes cannot be negative");
  const std::span<const CurvePoint> points = detail::chief_peak(all);
  const CurvePoint& top = *std::ranges::max_element(points, {}, &CurvePoint::value);
  const auto no_peak = [&] {
    return NoAnswer(detail::text(
        "the points from ", all.front().at, " to ", all.back().at,
        " Hz do not show one resonance; measure more of them, on both sides of its peak"));
  };
  if (points.size() < least || top.at == all.front().at || top.at == all.back().at) throw no_peak();
  ResonanceFit found = detail::best_form(points, phased);
  const double misfit = detail::misfit_of(found, points);
  const bool fits = misfit < 0.15 && found.q.sigma < found.q.value / 2;
  if (!fits || !Range{points.front().at, points.back().at}.contains(found.frequency.value))
    throw no_peak();
  found.warnings = curve.warnings;
  if (points.size() < all.size()) {
    found.warnings.push_back(
        {"several_peaks", detail::text("there are other peaks, so only ", points.front().at, " to ",
                                       points.back().at, " Hz is fitted")});
  }
  if (misfit > 0.04) {
    found.warnings.push_back({"poor_fit",
                              "one linear mode misses the points by more than 4% of the peak; the "
                              "motion may not have settled, or the spring may not be linear"});
  }
  return found;
}

HOOKE_INLINE SpringFit fit_spring(const Curve& curve) {
  const std::vector<CurvePoint> all = detail::points_of(curve, 3);
  SpringFit found{.warnings = curve.warnings};
  // An extension spring stays shut until the load passes its initial tension.
  std::span<const CurvePoint> points = all;
  for (std::size_t first = 1;
       first <= all.size() / 2 && first + 4 <= all.size() && all[first].at < all.back().at;
       ++first) {
    const detail::Regression rest({std::span(all).subspan(first)}, 1);
    const CurvePoint& last = all[first - 1];
    const double x = (last.at - rest.centre) / rest.reach;
    const double beyond = (last.value - rest.terms[0] - rest.terms[1] * x) / rest.terms[1];
    const double scatter =
        rest.sigmas[0] * std::sqrt(static_cast<double>(rest.r.size())) / std::abs(rest.terms[1]);
    const bool shut =
        std::abs(last.value - all[0].value) < (0.02 + 2 * scatter) * std::abs(rest.terms[1]);
    if (!shut || first > 20) break;
    if (beyond > 0.01 + 4 * scatter) points = std::span(all).subspan(first);
  }
  if (points.size() < all.size()) {
    found.warnings.push_back(
        {"initial_tension", detail::text("the spring hardly gives below ", points[0].at,
                                         " N, so smaller loads are left out")});
  }
  const detail::Regression line(points, 1);
  double sigma = line.sigmas[1];
  if (!(std::abs(line.terms[1]) > 4 * sigma))
    throw NoAnswer(
        "the length does not follow the load, so there is no spring_k; check the columns");
  if (points.size() >= 5) {
    if (const detail::Regression bent(points, 2);
        std::abs(bent.terms[2]) > 4 * bent.sigmas[2] + 0.005 * std::abs(line.terms[1])) {
      sigma = std::hypot(sigma, bent.terms[2]);
      found.warnings.push_back(
          {"not_linear", detail::text("the stiffness changes by ",
                                      std::lround(400 * std::abs(bent.terms[2] / line.terms[1])),
                                      "% over these loads; spring_k is its mean")});
    }
  }
  found.slope = line.terms[1] / line.reach;
  found.spring_k = {1 / std::abs(found.slope), sigma / std::abs(line.terms[1] * found.slope)};
  found.length = {line.terms[0] - found.slope * line.centre,
                  std::hypot(line.sigmas[0], sigma * line.centre / line.reach)};
  return found;
}

}  // namespace hooke::recording
