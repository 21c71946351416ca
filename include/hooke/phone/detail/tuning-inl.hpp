#pragma once

#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/phone/tuning.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::phone {
namespace detail {

/// The knob's setting that comes nearest to a given frequency ratio.
struct Approach {
  Tuning nearest;
  std::string obstacle{};  // empty if it gets there
};

/// The knob's present value. A property of the wire that was not given is its material's.
inline double present_value(const Rig& rig, const Parameter<Rig>& knob) {
  if (const auto given = knob.value.get(rig)) return *given;
  const WireMaterial& alloy = wire_of(rig);
  if (knob.key == "young_modulus") return alloy.young_modulus;
  if (knob.key == "shear_modulus") return alloy.shear_modulus;
  if (knob.key == "density") return alloy.density;
  throw BadInput("knob", text(knob.key,
                              " can be the knob only for a given wire; give both "
                              "wire_diameter and turns"));
}

/// How much `miss` rises as the knob rises by `stride`, or as it comes from that far below.
template <class Miss>
double rise_over(const Miss& miss, Evaluation here, double stride) {
  try {
    return miss(here.x + stride) - here.value;
  } catch (const Error&) {
    return here.value - miss(here.x - stride);
  }
}

inline Approach approach(ModelKind model, double (*ratio_of)(const Rig&), const Rig& rig,
                         const Parameter<Rig>& row, double target) {
  if (const std::string why = why_unused(model, rig, row.key); !why.empty())
    throw BadInput("knob", text(row.key, " cannot be the knob, because ", why));
  const auto miss = [&](double value) {
    const Rig turned = with(rig, row, row.value.whole ? std::round(value) : value);
    return ratio_of(turned) - target;
  };
  // Any cord at all frees the elastic spring's end, so there the ratio is continuous only above 0.
  const bool needs_cord = has_helix(model) && row.key == "cord_length";
  const double lowest = row.valid.low + (needs_cord || row.valid.excludes_low ? 1e-6 : 0);
  const double first = std::max(present_value(rig, row), lowest);
  Evaluation here{first, miss(first)};

  const double from_zero = row.valid.low > 0 ? 0 : (row.suggested.high - row.suggested.low) / 25;
  double stride = row.value.whole ? 1 : std::max(0.1 * abs(first), from_zero);
  const double rise = rise_over(miss, here, stride);
  if (abs(rise) < 1e-9) {
    return {{first, here.value + target},
            text(row.key, " does not change the ratio, which is ", here.value + target)};
  }
  const bool up = (here.value < 0) == (rise > 0);
  const double end = up ? row.valid.high : lowest;
  const auto stopped = [&](std::string_view why) -> Approach {
    return {{here.x, here.value + target},
            text(row.key, " would have to go ", up ? "above " : "below ",
                 with_unit(here.x == lowest && needs_cord ? 0 : here.x, row.unit),
                 ", where the ratio is ", here.value + target, why)};
  };

  for (int refusals = 0; here.x != end;) {
    const double x = up ? std::min(here.x + stride, end) : std::max(here.x - stride, end);
    Evaluation next{x};
    try {
      next.value = miss(x);
    } catch (const Error& error) {
      if (++refusals > 12 || (row.value.whole && stride == 1))
        return stopped(text("; beyond that, ", error.what()));
      stride = row.value.whole ? 1 : abs(x - here.x) / 4;
      continue;
    }
    if (next.value * here.value <= 0) {
      const double tolerance = row.value.whole ? 0.5 : 1e-11 * std::max(abs(here.x), abs(next.x));
      const double root = bisect(miss, here, next, tolerance).x;
      return {{row.value.whole ? std::round(root) : root, miss(root) + target}};
    }
    here = next;
    stride *= 2;
  }
  return stopped("");
}

template <class Model>
Approach approach(const Rig& rig, const Parameter<Rig>& row, double target) {
  const auto ratio_of = [](const Rig& turned) { return Experiment<Model>(turned).modes().ratio(); };
  return approach(kind_of<Model>, ratio_of, rig, row, target);
}

}  // namespace detail

template <class Model>
Tuning tune(const Experiment<Model>& lab, const Parameter<Rig>& knob) {
  const detail::Approach found = detail::approach<Model>(lab.rig(), knob, 1);
  const bool in_tune = abs(lab.modes().ratio() - 1) <= 0.005;
  if (found.obstacle.empty()) return {found.nearest.value, found.nearest.ratio, in_tune};
  if (in_tune) return {detail::present_value(lab.rig(), knob), lab.modes().ratio(), true};
  throw NoAnswer("this knob cannot reach 2:1: " + found.obstacle + "; try another knob");
}

HOOKE_INLINE const Parameter<Rig>& knob_named(std::string_view key) {
  std::string name(key.substr(0, 60));
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c == '-' ? '_' : detail::lower(c); });
  std::vector<std::string_view> numbers;
  for (const Parameter<Rig>& row : parameters<Rig>) {
    if (!row.choices.empty()) continue;
    if (row.key == name) return row;
    numbers.push_back(row.key);
  }
  const std::string_view nearest = nearest_name(name, numbers);
  throw BadInput(
      "knob", detail::text("knob is '", name,
                           "', but must be a number of the rig, such as extra_mass, "
                           "cord_length, nuts_per_side or spring_k",
                           nearest.empty() ? "" : detail::text("; did you mean ", nearest, "?")));
}

template <class Model>
Frequencies frequencies(const Experiment<Model>& given, const Start& start,
                        const Progress& progress) {
  Rig rig = given.rig();
  rig.damping = Damping::none;
  rig.drive_amplitude = 0;
  const Experiment<Model> lab(rig);
  const double whole = 20 / lab.modes().f_bounce + 20 / lab.modes().f_swing;  // s, of both runs
  double done = 0;
  const auto timed = [&](const Start& part, double amplitude, double linear, const auto& signal) {
    const double before = std::exchange(done, done + 20 / linear);
    if (amplitude < 1e-9 * lab.rest_depth()) return linear;
    ZeroCrossings crossings;
    simulate(lab, part, {.duration = 20 / linear, .rate = 400 * linear},
             [&](double time, const StateOf<Model>& y) {
               crossings.add(time, signal(lab.model().motion(y)));
               detail::report_progress(progress, (before + time) / whole);
             });
    if (const auto frequency = crossings.frequency()) return *frequency;
    throw NoAnswer("the phone does not oscillate from this start; use a gentler one");
  };

  const Motion<> motion = detail::released(start, lab.rest_depth());
  const Vec3<> line = normalised(motion.position);
  const double stretch = norm(motion.position) - lab.rest_depth();
  const double falling = dot(line, motion.velocity);
  const Start bounce{.stretch = stretch, .alpha = 0, .beta = 0, .vz = -falling};

  const Vec3<> at = lab.rest_depth() * line;
  const Vec3<> sideways = motion.velocity - falling * line;
  const Start swing{.dx = at.x,
                    .dy = at.y,
                    .dz = at.z + lab.rest_depth(),
                    .vx = sideways.x,
                    .vy = sideways.y,
                    .vz = sideways.z};
  // The swing is timed along the larger of its offset and the way that its velocity takes it.
  const Vec3<> offset{at.x, at.y, 0};
  const Vec3<> carried = Vec3<>{sideways.x, sideways.y, 0} / (2 * pi * lab.modes().f_swing);
  const Vec3<> along = norm(offset) > norm(carried) ? offset : carried;

  return {timed(bounce, abs(stretch) + abs(falling), lab.modes().f_bounce,
                [&](const Motion<>& now) { return lab.stretch(now); }),
          timed(swing, norm(along), lab.modes().f_swing,
                [&](const Motion<>& now) { return dot(now.position, along); })};
}

}  // namespace hooke::phone
