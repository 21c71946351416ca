#pragma once

#include <hooke/dynamics/detail/shooting-inl.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/detail/tuning-inl.hpp>
#include <hooke/phone/stability.hpp>

namespace hooke::phone {
namespace detail {

/// The axes of a phone's directions, which come in threes: two of shifts and then two of turns.
enum class Plane : unsigned char { x, y, vertical };

/// Columns that pick the directions of these planes, one plane after the other.
inline Eigen::MatrixXd directions_in(const PhaseSpace& space, std::initializer_list<Plane> planes) {
  Index n = 0;
  for (const PhaseSpace::Part& part : space.parts) n += part.dimension();
  Eigen::MatrixXd picked = Eigen::MatrixXd::Zero(n, n / 3 * std::ssize(planes));
  Index column = 0;
  for (const Plane plane : planes) {
    const auto shift = static_cast<Index>(plane);
    const Index turn = plane == Plane::vertical ? 2 : 1 - shift;
    for (Index i = 0; i < n; i += 3) picked(i + (i % 12 < 6 ? shift : turn), column++) = 1;
  }
  return picked;
}

/// What one bounce does to a small swing in X, and then in Y.
struct SwingMap {
  Eigen::MatrixXd monodromy;
  double period = 0;

  /// (1 + μ₁)(1 + μ₂) of the swing's two multipliers, in the worse plane. It is negative inside the
  /// tongue, and smooth at its edges.
  [[nodiscard]] double margin() const {
    const Index n = monodromy.rows() / 2;
    return std::min(margin_of(monodromy.topLeftCorner(n, n)),
                    margin_of(monodromy.bottomRightCorner(n, n)));
  }

  /// The phone's rocking has tongues of its own. The swing's multipliers are those in which the
  /// phone's shift takes the most part, which is the residue of (z − M)⁻¹ there.
  static double margin_of(const Eigen::MatrixXd& plane) {
    const Index shift = std::max<Index>(0, plane.rows() - 4);
    const Complex beside(0, 1e-10);
    std::vector<std::pair<double, Complex>> parts;
    for (const Complex value : eigenvalues_of(plane)) {
      Eigen::MatrixXcd shifted = -plane.cast<Complex>();
      shifted.diagonal().array() += value + beside;
      const Eigen::MatrixXcd resolvent = complex_inverse(shifted);
      const Complex residue = beside * (resolvent(shift, shift) + resolvent(shift + 1, shift + 1));
      parts.emplace_back(residue.real(), value);
    }
    std::ranges::sort(parts, std::greater(), &std::pair<double, Complex>::first);
    return ((1.0 + parts[0].second) * (1.0 + parts[1].second)).real();
  }
};

/// That of a mass on a linear spring. If the line can go slack, it flies freely above the sag.
template <class Model>
double bounce_period(const Experiment<Model>& lab, double stretch) {
  const double linear = 1 / lab.modes().f_bounce;
  const double sags = stretch * lab.bounce_stiffness() / lab.weight();
  const bool slackens = !Wound<Model> || lab.rig().cord_length > 0;
  if (!slackens || sags <= 1) return linear;
  return linear * (1 + (sqrt(square(sags) - 1) - std::acos(1 / sags)) / pi);
}

/// s, after which a bounce is at its lowest again. \throws NoAnswer
template <class Model>
double time_of_return(const Model& model, const Flow& flow, const Vector<double>& start,
                      double guess, double step) {
  const auto count = static_cast<Index>(std::ceil(1.3 * guess / step));
  const auto rising = [&](double time) {
    Vector<double> y = start;
    flow.advance(y, {0, time / static_cast<double>(count), count});
    return model.motion(y).velocity.z;
  };
  const Root found = bisect(rising, 0.7 * guess, 1.3 * guess, 1e-7 * guess);
  if (found.status == Status::converged) return found.x;
  throw NoAnswer("so large a bounce does not repeat itself; use a smaller stretch");
}

template <class Model>
SwingMap swing_map(const Experiment<Model>& lab, double stretch) {
  require("stretch", stretch, "m", above(0, 100));
  Rig undamped = lab.rig();
  undamped.damping = Damping::none;
  Rig held = lab.rig();
  held.c_radial = held.d_radial = held.c_twist = 0;
  const Vector<double> start = still_state(lab, {.stretch = stretch, .alpha = 0, .beta = 0});
  const double period = bounce_period(lab, stretch);
  const double fastest = std::max(2 * pi * lab.modes().f_max, 5 * decay_rate(lab, 0));
  const double step = std::min(period / 127, (Segmented<Model> ? 1 : 0.2) / fastest);

  const bool damped = held.damping != Damping::none;
  std::shared_ptr<Flow> flow = flow_of(damped ? Model(undamped) : lab.model(), start);
  flow->subspace = directions_in(flow->space, {Plane::vertical});
  OrbitFamily family{.flow_at = [&](double /*parameter*/) { return flow; },
                     .period_at = {},
                     .free = true,
                     .step = step,
                     .tolerance = 2e-6};
  Shooter<> shooter(family);
  Shot bounce;
  try {
    bounce = shooter.close({start, period});
  } catch (const NoAnswer&) {
    // Where a harmonic of the bounce meets the twist or a wave of the spring, no orbit nearby
    // closes. The swing hardly feels those, so the bounce is taken as it is let go.
    family.tolerance = HUGE_VAL;
    shooter = Shooter<>(family);
    bounce = shooter.close({start, time_of_return(lab.model(), *flow, start, period, step)});
  }

  if (damped) {
    bounce.flow = flow = flow_of(Model(held), start);
    flow->advance(bounce.end = bounce.state, bounce.steps);
  }
  flow->subspace = directions_in(flow->space, {Plane::x, Plane::y});
  const TangentSpace space = shooter.space_at(bounce);
  const Index n = space.dimension();
  return {carried(*flow, space, space, Eigen::MatrixXd::Identity(n, n), bounce.steps, &bounce.end),
          bounce.period};
}

/// Looks for one edge of the tongue, at one stretch after another.
struct EdgeFinder {
  double limit = 0;  ///< Of the knob
  double width = 0;  ///< From the centre to the last edge

  /// Where `margin` first turns positive, in growing strides from the centre.
  template <class Margin>
  std::optional<double> operator()(const Margin& margin, Evaluation inside) {
    const double centre = inside.x;
    for (double stride = width; inside.x != limit; stride = 0.2 * abs(inside.x - centre)) {
      const double x = inside.x + std::copysign(stride, limit - inside.x);
      Evaluation next{stride < abs(limit - inside.x) ? x : limit};
      next.value = margin(next.x);
      if (next.value >= 0) {
        const double edge = bisect(margin, inside, next, 1e-4 * abs(next.x - centre)).x;
        width = std::max(abs(edge - centre), 0.1 * width);
        return edge;
      }
      inside = next;
    }
    width = abs(limit - centre) / 2;
    return std::nullopt;
  }
};

}  // namespace detail

template <class Model>
double growth_rate(const Experiment<Model>& lab, double stretch) {
  const detail::SwingMap map = detail::swing_map(lab, stretch);
  const double growth = log(std::abs(detail::eigenvalues_of(map.monodromy)[0]));
  // Without damping, what is nearly 0 is the error of the steps.
  return lab.rig().damping == Damping::none && growth < 1e-4 ? 0 : growth / map.period;
}

template <class Model>
std::optional<double> least_stretch(const Experiment<Model>& lab, double most,
                                    const Progress& progress) {
  constexpr int strides = 12;
  const auto margin = [&](double stretch) { return detail::swing_map(lab, stretch).margin(); };
  detail::require("most", most, "m", above(0, 100));
  Evaluation calm{1e-4 * most, margin(1e-4 * most)};
  if (calm.value < 0) return 0;
  for (int i = 1; i <= strides; ++i) {
    detail::report_progress(progress, (i - 1.0) / strides);
    const Evaluation next{most * i / strides, margin(most * i / strides)};
    if (next.value < 0) return bisect(margin, calm, next, 1e-7 * most).x;
    calm = next;
  }
  return std::nullopt;
}

template <class Model>
std::vector<UnstableBand> tongue(const Experiment<Model>& lab, const Parameter<Rig>& knob,
                                 std::span<const double> stretches, const Progress& progress) {
  if (knob.value.whole) {
    throw BadInput("knob", detail::text(knob.key,
                                        " is a whole number, so the edges fall between its values; "
                                        "use a knob such as extra_mass or spring_k"));
  }
  const detail::Approach tuned = detail::approach<Model>(lab.rig(), knob, 1);
  const double centre = tuned.nearest.value;
  const double reach = std::max(abs(centre), (knob.suggested.high - knob.suggested.low) / 2);
  const double least =
      knob.valid.contains(0) ? knob.valid.low : std::max(knob.valid.low, centre / 10);
  detail::EdgeFinder lower{std::max(least, centre - reach), 0.02 * reach};
  detail::EdgeFinder upper{std::min(knob.valid.high, centre + reach), 0.02 * reach};
  std::vector<UnstableBand> bands;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    detail::report_progress(progress,
                            static_cast<double>(i) / static_cast<double>(stretches.size()));
    const auto margin = [&](double value) {
      return detail::swing_map(Experiment<Model>(with(lab.rig(), knob, value)), stretches[i])
          .margin();
    };
    const Evaluation inside{centre, margin(centre)};
    if (!(inside.value < 0)) continue;
    bands.push_back({stretches[i], lower(margin, inside), upper(margin, inside)});
  }
  if (bands.empty() && !tuned.obstacle.empty())
    throw NoAnswer("this knob cannot reach the tongue: " + tuned.obstacle + "; try another knob");
  return bands;
}

}  // namespace hooke::phone
