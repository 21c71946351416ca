#pragma once

/// \file
/// Linear 2:1 tuning: the setting of a knob at which f_bounce = 2 f_swing for small oscillations.

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

/// What can be turned to reach 2:1.
enum class Knob : unsigned char { cord_length, nuts_per_side, spring_k };

namespace names {
inline constexpr std::array<std::string_view, 3> knob{"cord_length", "nuts_per_side", "spring_k"};
}

/// The knob's row of the rig's table.
constexpr const Parameter<Rig>& parameter_of(Knob knob) {
  return *find_parameter<Rig>(names::knob.at(static_cast<std::size_t>(knob)));
}

/// The rig with a knob turned. \throws BadInput
inline Rig with(Rig rig, Knob knob, double value) {
  set(rig, parameter_of(knob), value);
  return rig;
}

/// What `tune` found.
struct [[nodiscard]] Tuning {
  double value = 0;  ///< Of the knob. For nuts, the nearest whole number.
  double ratio = 0;  ///< f_bounce / 2 f_swing there
};

namespace detail {

/// As near to a ratio as a knob can come.
struct Approach {
  Tuning nearest;
  std::string obstacle{};  // empty if it gets there
};

template <class Model>
Approach approach(const Rig& rig, Knob knob, double target) {
  const Parameter<Rig>& row = parameter_of(knob);
  if (std::same_as<Model, ElasticModel> && knob == Knob::spring_k && rig.turns) {
    throw BadInput("knob",
                   "spring_k cannot be the knob when wire_diameter and turns fix the spring; "
                   "use cord_length or nuts_per_side");
  }
  const auto miss = [&](double value) {
    const Rig turned = with(rig, knob, row.value.whole ? std::round(value) : value);
    return Experiment<Model>(turned).modes().ratio() - target;
  };
  // Any cord at all frees the elastic spring's end, so there the ratio is continuous only above 0.
  const bool needs_cord = std::same_as<Model, ElasticModel> && knob == Knob::cord_length;
  const double lowest = needs_cord ? 1e-6 : row.valid.low;
  const double first = std::max(*row.value.get(rig), lowest);
  Evaluation here{first, miss(first)};
  // A longer cord or a stiffer spring raises the ratio, and nuts lower it.
  const bool up = (here.value < 0) != (knob == Knob::nuts_per_side);
  const double end = up ? row.valid.high : lowest;
  const auto stopped = [&](std::string_view why) -> Approach {
    return {{here.x, here.value + target},
            text(row.key, " would have to go ", up ? "above " : "below ",
                 with_unit(here.x == lowest && needs_cord ? 0 : here.x, row.unit),
                 ", where the ratio is ", here.value + target, why)};
  };

  double stride = row.value.whole ? 1 : std::max(0.1 * first, knob == Knob::cord_length ? 0.02 : 0);
  for (int refusals = 0; here.x != end;) {
    const double x = up ? std::min(here.x + stride, end) : std::max(here.x - stride, end);
    Evaluation next{x};
    try {
      next.value = miss(x);
    } catch (const NoAnswer& error) {
      if (++refusals > 12 || (row.value.whole && stride == 1))
        return stopped(text("; beyond that, ", error.what()));
      stride = row.value.whole ? 1 : abs(x - here.x) / 4;
      continue;
    }
    if (next.value * here.value <= 0) {
      const double tolerance = row.value.whole ? 0.5 : 1e-11 * std::max(here.x, next.x);
      const double root = bisect(miss, here, next, tolerance).x;
      return {{row.value.whole ? std::round(root) : root, miss(root) + target}};
    }
    here = next;
    stride *= 2;
  }
  return stopped("");
}

}  // namespace detail

/// \throws NoAnswer, which says which way the knob would have to go, if it cannot reach 2:1.
template <class Model>
Tuning tune(const Experiment<Model>& lab, Knob knob) {
  const detail::Approach found = detail::approach<Model>(lab.rig(), knob, 1);
  if (found.obstacle.empty()) return found.nearest;
  throw NoAnswer("this knob cannot reach 2:1: " + found.obstacle + "; try another knob");
}

}  // namespace hooke::phone
