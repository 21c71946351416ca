#pragma once

#include <hooke/coil/design.hpp>
#include <hooke/coil/detail/handbook.hpp>
#include <hooke/coil/detail/seated.hpp>
#include <hooke/io/settings.hpp>

namespace hooke {
namespace detail {

/// Works out a `DesignReport`, one check after another.
class DesignChecks {
 public:
  explicit DesignChecks(const SpringDesign& design)
      : design_(design),
        material_(design.material.value_or(wire_materials[0])),
        active_(active_shape(design)),
        whole_(with_ends(true, true)),
        curve_(active_, design.inactive_turns * active_.coil().wire_diameter) {}

  DesignReport report() && {
    add_strength();
    add_curve();
    add_surge();
    add_buckling();
    add_lengths();
    return std::move(report_);
  }

 private:
  /// Half of the inactive turns are at each end, as wide as the turn beside them.
  [[nodiscard]] CoilShape with_ends(bool first_end, bool second_end) const {
    const double half = design_.inactive_turns / 2;
    if (half == 0) return active_;
    Coil wire = active_.coil();
    wire.turns = wire.free_length = wire.coil_diameter = 0;
    Profile rows = active_.profile();
    const double pitch = wire.wire_diameter;
    if (first_end) {
      for (ProfileRow& row : rows) row.turn += half;
      const double diameter = rows.front().coil_diameter;
      rows.insert(rows.begin(), {{0, pitch, diameter}, {half, pitch, diameter}});
    }
    if (second_end) {
      const ProfileRow last = rows.back();
      rows.push_back({last.turn, pitch, last.coil_diameter});
      rows.push_back({last.turn + half, pitch, last.coil_diameter});
    }
    return {wire, rows};
  }

  template <class... Words>
  void warn(const char* code, const Words&... words) {
    report_.warnings.push_back({code, text(words...)});
  }

  [[nodiscard]] double travel() const { return report_.free_length - curve_.solid().length; }
  /// An extension spring, which cannot be pressed.
  [[nodiscard]] bool is_close_wound() const { return travel() < 1e-8 * report_.free_length; }

  /// A load that is just enough to show which turns are open.
  [[nodiscard]] double least_load() const {
    const double least = 1e-7 * handbook_rate(active_.coil()) * report_.free_length;
    return is_close_wound() ? -active_.coil().initial_tension - least : least;
  }

  /// The handbook's load at a length.
  [[nodiscard]] double linear_load(double length) const {
    return report_.handbook.rate * (whole_.coil().free_length - length) -
           active_.coil().initial_tension;
  }

  void add_strength() {
    const double wire = active_.coil().wire_diameter;
    report_.tensile_strength = design_.tensile_strength.value_or(material_.tensile_strength(wire));
    require("tensile_strength", report_.tensile_strength, "Pa", above(0, 1e12));
    require("allowed_share", material_.allowed_share, "", above(0, 1));
    report_.allowed_stress = material_.allowed_share * report_.tensile_strength;
    if (!design_.tensile_strength && !material_.diameters.contains(wire)) {
      warn("strength_unknown", "the strength of ", material_.name, " wire is known from ",
           1e3 * material_.diameters.low, " to ", 1e3 * material_.diameters.high,
           " mm, and is extrapolated here; give tensile_strength");
    }
    const double index =
        std::ranges::min(active_.profile(), {}, &ProfileRow::coil_diameter).coil_diameter / wire;
    if (index < 3)
      warn("tight_coil", "the coil is only ", index, " wires wide; below 3 the figures are rough");
    if (active_.turns() < 3)
      warn("few_turns",
           "with fewer than 3 active turns the ends matter, and the figures are rough");
  }

  void add_curve() {
    DesignFigures& model = report_.model;
    DesignFigures& handbook = report_.handbook;
    report_.free_length = curve_.under(0).length;
    model.rate = curve_.under(least_load()).rate;
    model.mass = whole_.piece(0, whole_.turns()).mass;
    model.solid_length = curve_.solid().length;
    model.solid_load = is_close_wound() ? 0 : curve_.solid().load;
    model.solid_stress = curve_.solid().stress();
    handbook.rate = handbook_rate(active_.coil());
    handbook.mass = handbook_mass(whole_);
    // Only a cone's turns nest, and its formula is the model's own.
    handbook.solid_length = model.solid_length;
    handbook.solid_load = is_close_wound() ? 0 : linear_load(model.solid_length);
    handbook.solid_stress = abs(handbook_stress(active_, linear_load(model.solid_length)));
    const int steps = is_close_wound() ? 0 : 60;
    for (int i = 0; i < steps; ++i)
      report_.curve.push_back(curve_.under(square(i / 60.0) * model.solid_load));
    report_.curve.push_back(curve_.under(model.solid_load));
    if (!is_close_wound() && model.solid_stress > report_.allowed_stress)
      warn("sets_at_solid",
           "pressed solid, the spring takes a permanent set; a stop would prevent that");
  }

  void add_surge() {
    report_.model.surge = SeatedCoil(active_, 80).surge(least_load());
    report_.handbook.surge = sqrt(report_.handbook.rate / handbook_mass(active_)) / 2;
  }

  void add_buckling() {
    if (is_close_wound()) return;
    constexpr std::array factors{0.5, 0.7, 1.0, 2.0};
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const auto [first, second] = ends_of(static_cast<Seating>(i));
      // An end turn that lies on a clamp cannot bend. Any other lengthens the column.
      const CoilShape column = with_ends(first != End::clamped, second != End::clamped);
      report_.model.buckling_deflections.at(i) =
          SeatedCoil(column, 40, first, second).buckling(report_.model.solid_load);
      const auto formula = haringx_deflection(active_.coil(), report_.free_length, factors.at(i));
      if (formula && *formula < travel()) report_.handbook.buckling_deflections.at(i) = formula;
    }
  }

  LoadPoint checked_at(double length, std::string_view key) {
    LoadPoint point = curve_.at(length, key);
    if (point.stress() > report_.allowed_stress) {
      warn("overstressed", "at its ", key, " the stress is ", std::round(point.stress() / 1e6),
           " MPa, and above ", std::round(report_.allowed_stress / 1e6),
           " MPa the wire takes a permanent set; use a stronger wire or more turns");
    }
    const auto critical = report_.model.buckling_deflection(design_.seating);
    if (critical && report_.free_length - length > *critical) {
      warn("buckles", "the spring buckles before its ", key,
           "; guide it on a rod or in a bore, or make it shorter or wider");
    }
    return point;
  }

  void add_lengths() {
    if (!design_.length) {
      if (!design_.working_length) return;
      throw BadInput("length", "working_length needs length, the other end of the stroke");
    }
    DesignFigures& model = report_.model;
    DesignFigures& handbook = report_.handbook;
    const LoadPoint installed = checked_at(*design_.length, "length");
    const double load = linear_load(installed.length);
    model.load = installed.load;
    model.stress = installed.stress();
    handbook.load = load;
    handbook.stress = abs(handbook_stress(active_, load));
    if (!design_.working_length) return;
    const LoadPoint working = checked_at(*design_.working_length, "working_length");
    const double working_load = linear_load(working.length);
    model.working_load = working.load;
    model.working_stress = working.stress();
    handbook.working_load = working_load;
    handbook.working_stress = abs(handbook_stress(active_, working_load));
    add_fatigue(installed, working);
  }

  /// The piece with the highest stress may close early, and another fail first.
  void add_fatigue(const LoadPoint& installed, const LoadPoint& working) {
    if (installed.length == working.length)
      throw BadInput("working_length",
                     "working_length equals length, but a stroke needs two lengths");
    const GoodmanLine line(report_.tensile_strength, design_.surface == WireSurface::peened);
    if (!line.holds()) {
      warn("fatigue_unknown",
           "there is no fatigue_safety: the wire is too weak for the limits of spring steel");
      return;
    }
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < installed.stresses.size(); ++i)
      least = std::min(least, line.safety(installed.stresses[i], working.stresses[i]));
    report_.model.fatigue_safety = least;
    report_.handbook.fatigue_safety =
        line.safety(handbook_stress(active_, linear_load(installed.length)),
                    handbook_stress(active_, linear_load(working.length)));
    if (least < 1)
      warn("fatigue",
           "the stroke is above the fatigue limit, so the spring's life is finite; shorten the "
           "stroke, or add turns");
    if (material_.name == "stainless" || active_.coil().wire_diameter > 0.01)
      warn("fatigue_rough",
           "the fatigue limit is that of carbon and alloy steels of up to 10 mm, so it may be too "
           "high for this wire");
  }

  SpringDesign design_;
  WireMaterial material_;
  CoilShape active_;
  CoilShape whole_;
  LoadCurve curve_;
  DesignReport report_;
};

}  // namespace detail

HOOKE_INLINE WireMaterial wire_material(std::string_view name) {
  std::array<std::string_view, wire_materials.size()> known;
  std::ranges::transform(wire_materials, known.begin(), &WireMaterial::name);
  return wire_materials.at(parse_choice("material", name, known));
}

HOOKE_INLINE CoilShape active_shape(const SpringDesign& design) {
  Coil coil = design.material ? design.material->wound_as(design.coil) : design.coil;
  const double ends = validated(design).inactive_turns * coil.wire_diameter;
  if (design.profile.empty() && ends > 0) {
    const double solid = validated(coil).solid_length() + ends;
    if (coil.free_length < (1 - 1e-10) * solid) {
      throw BadInput("free_length",
                     detail::text("the turns overlap: free_length is ", coil.free_length,
                                  " m, but with its inactive_turns the spring is solid at ", solid,
                                  " m; use a longer free_length, fewer turns or thinner wire"));
    }
    coil.free_length -= ends;
  }
  return {coil, design.profile};
}

HOOKE_INLINE DesignReport design_report(const SpringDesign& design) {
  return detail::DesignChecks(design).report();
}

}  // namespace hooke
