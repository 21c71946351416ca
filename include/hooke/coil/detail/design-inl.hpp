#pragma once

#include <hooke/coil/design.hpp>
#include <hooke/coil/detail/fatigue.hpp>
#include <hooke/coil/detail/handbook.hpp>
#include <hooke/coil/detail/seated.hpp>
#include <hooke/coil/detail/seated_wire.hpp>
#include <tuple>

namespace hooke {
namespace detail {

/// Works out a `DesignReport`, one check after another.
class DesignChecks {
 public:
  explicit DesignChecks(const SpringDesign& design)
      : design_(completed(design)),
        material_(design.material.value_or(wire_materials[0])),
        active_(active_shape(design_)),
        end_length_(end_length(design_)),
        curve_(active_, end_length_) {}

  DesignReport report() && {
    add_strength();
    add_unloaded();
    if (has_hooks()) {
      add_extension();
    } else {
      add_solid();
      add_buckling();
      check_solid();
    }
    add_stroke();
    return std::move(report_);
  }

 private:
  /// One end of the stroke, by the model and by the handbook.
  struct Stop {
    std::string_view key;  ///< By which it was given
    LoadPoint model;
    double load = 0;    ///< N, the handbook's
    double length = 0;  ///< m, likewise
  };

  /// Above this many turns the side force is under 0.5% of the load, and the turns are averaged.
  /// The average's surge and buckling are good from half as many.
  static constexpr double most_wire_turns = 40;

  /// Half of the inactive turns are at each end, as wide as the turn beside them.
  [[nodiscard]] CoilShape with_ends(bool first_end, bool second_end) const {
    const double half = *design_.inactive_turns / 2;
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

  [[nodiscard]] bool has_hooks() const { return design_.ends == EndForm::hooks; }
  [[nodiscard]] double tension() const { return active_.coil().initial_tension; }
  /// m, overall, as it was given.
  [[nodiscard]] double wound_length() const {
    return design_.profile.empty() ? design_.coil.free_length
                                   : active_.coil().free_length + end_length_;
  }

  [[nodiscard]] HookStress hook_stress() const {
    return {active_.coil().wire_diameter, end_diameter(active_), *design_.hook_radius,
            *design_.hook_bend_radius};
  }

  /// The handbook's load at a length.
  [[nodiscard]] double linear_load(double length) const {
    return report_.handbook.rate * (wound_length() - length) - tension();
  }

  /// The handbook's stress. Closed turns keep that of their initial tension.
  [[nodiscard]] double linear_stress(double load) const {
    return handbook_stress(active_, has_hooks() ? std::min(load, -tension()) : load);
  }

  void add_strength() {
    const double wire = active_.coil().wire_diameter;
    report_.tensile_strength = design_.tensile_strength.value_or(material_.tensile_strength(wire));
    require("tensile_strength", report_.tensile_strength, "Pa", above(0, 1e12));
    require("allowed_share", material_.allowed_share, "", above(0, 1));
    report_.allowed_stress = material_.allowed_share * report_.tensile_strength;
    if (const double most = report_.allowed_stress / handbook_stress(active_, 1);
        tension() > most) {
      throw BadInput(
          "initial_tension",
          text("initial_tension is ", tension(), " N, but this wire takes a set above ", most,
               " N, and coiling usually leaves at most ", usual_initial_tension(active_.coil()),
               " N; lower it, or use thicker wire"));
    }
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

  void add_unloaded() {
    DesignFigures& model = report_.model;
    DesignFigures& handbook = report_.handbook;
    report_.free_length = wound_length();
    if (tension() > 0 && !has_hooks()) {
      report_.free_length = curve_.under(0).length;
      warn(
          "open_tension",
          "only turns that touch can hold an initial_tension, so here it shortens the spring below "
          "its free_length; leave it out, or for an extension spring set ends to hooks");
    }
    handbook.rate = handbook_rate(active_.coil());
    // Just enough to show which turns are open.
    const double least = 1e-7 * handbook.rate * report_.free_length;
    const double load = has_hooks() ? -tension() - least : least;
    model.rate = curve_.under(load).rate;
    model.surge = SeatedCoil(active_, 80).surge(load);
    handbook.surge = sqrt(handbook.rate / handbook_mass(active_)) / 2;
    const CoilShape whole = with_ends(true, true);
    model.mass = whole.piece(0, whole.turns()).mass + hook_mass();
    handbook.mass = handbook_mass(whole) + hook_mass();
  }

  [[nodiscard]] double travel() const { return report_.free_length - curve_.solid().length; }

  /// Where the wire has no answer, the average's figures stand, and the report says so.
  template <class Action>
  void if_solved(const Action& action) {
    try {
      action();
    } catch (const NoAnswer&) {
      warn("wire_unsolved",
           "the wire found no steady shape at one length, so the figures there are those of the "
           "average turn, with no side force");
    }
  }

  /// Cuts the wire, where it matters. Between clamped seats the load is off the axis, and a light
  /// press shows by how much that raises the stress.
  void add_wire() {
    if (active_.turns() > most_wire_turns || tension() > 0) return;
    std::optional<double>& buckles = report_.model.buckling_deflections[0];
    SeatedWire& wire = unloaded_.emplace(active_, 4, buckles.value_or(travel()), false);
    static_cast<void>(wire.response());  // for its copies
    // A wire bows gradually, and sooner than the average, but not if it is far too stubby.
    const bool few_turns = active_.turns() <= most_wire_turns / 2;
    if (few_turns && haringx_deflection(active_.coil(), 1.2 * active_.coil().free_length, 0.5)) {
      if (const auto sooner = SeatedWire(wire).buckling(buckles.value_or(travel())))
        buckles = sooner;
    }
    if (few_turns) report_.model.surge = wire.surge(1.1 * report_.model.surge);
    if (design_.seating != Seating::clamped) return;
    report_.arcs = wire.arcs();
    SeatedWire pressed = wire;
    const LoadPoint point = curve_.under(1e-3 * report_.model.rate * travel());
    if (point.closed_turns > 0) return;
    pressed.press_to(point.length - end_length_);
    excess_ = read(pressed).stress() / point.stress();
  }

  /// The wire's load, and its largest stress within each piece of the curve.
  [[nodiscard]] LoadPoint read(const SeatedWire& wire) const {
    LoadPoint point{wire.length() + end_length_, -wire.force().z};
    const std::vector<ArcReading> arcs = wire.readings();
    const double a_turn = wire.arcs() / active_.turns();
    for (const CoilPiece& piece : curve_.pieces()) {
      double stress = 0;
      for (auto i = static_cast<std::size_t>(a_turn * piece.from);
           i < arcs.size() && static_cast<double>(i) < a_turn * (piece.from + piece.coil.turns);
           ++i)
        stress = std::max(stress, arcs[i].stress);
      point.stresses.push_back(std::copysign(stress, point.load));
    }
    return point;
  }

  [[nodiscard]] LoadPoint with_excess(LoadPoint point) const {
    for (double& stress : point.stresses) stress *= excess_;
    return point;
  }

  /// Puts the wire's figures in place of the average's. Once turns have closed, or past buckling,
  /// the average gives the load of the spring as a guide would hold it.
  void use_wire(Stop& stop, bool installed) {
    stop.model = with_excess(stop.model);
    const double deflection = report_.free_length - stop.model.length;
    if (report_.arcs == 0 || deflection > report_.buckling_limit.value_or(HUGE_VAL)) return;
    const bool closes = stop.model.closed_turns > 0;
    if (closes && !installed) return;
    SeatedWire wire = closes || -deflection > travel()
                          ? SeatedWire(active_, 4, abs(deflection), closes)
                          : *unloaded_;
    wire.press_to(stop.model.length - end_length_);
    for (int i = 0; i < 20 && !closes && stop.key.ends_with("load"); ++i) {
      const double way = (-wire.force().z - stop.model.load) / wire.response().rate;
      if (wire.response().rate <= 0 || abs(way) <= 1e-12 * wire.length()) break;
      wire.press_to(wire.length() + way);
    }
    if (!closes) {
      const LoadPoint given = std::exchange(stop.model, read(wire));
      if (stop.key.ends_with("load")) {
        stop.model.load = given.load;
      } else {
        stop.model.length = given.length;
      }
    }
    if (deflection > 0 && wire.response().rate < report_.model.rate / 2)
      report_.buckling_limit = 0.999 * (report_.free_length - stop.model.length);
    if (!installed) return;
    report_.model.side_force = std::hypot(wire.force().x, wire.force().y);
    if (wire.response().rate > 0) report_.model.lateral_rate = wire.response().lateral_rate;
  }

  /// The length beyond the body is two round loops, and straight wire if they do not fill it. kg
  [[nodiscard]] double hook_mass() const {
    if (!has_hooks()) return 0;
    const double wire = active_.coil().wire_diameter;
    const double room = positive_part(end_length_ - *design_.inactive_turns * wire);
    const double loops = std::min(room, 4 * *design_.hook_radius);
    return active_.coil().density * pi / 4 * square(wire) * (pi * loops + room - loops);
  }

  /// The points crowd towards the first load, where a progressive coil bends most.
  void add_curve(double first, double last) {
    constexpr int steps = 60;
    for (int i = 0; i <= steps; ++i) {
      const double share = square(i / double{steps});
      report_.curve.push_back(curve_.under(std::lerp(first, last, share)));
    }
    report_.curve.front().length = report_.free_length;
  }

  void add_solid() {
    DesignFigures& model = report_.model;
    DesignFigures& handbook = report_.handbook;
    // Only a cone's turns nest, and its formula is the model's own.
    model.solid_length = handbook.solid_length = curve_.solid().length;
    model.solid_load = curve_.solid().load;
    model.solid_stress = curve_.solid().stress();
    if (!(model.solid_load > 0)) {
      throw BadInput(
          "initial_tension",
          text("initial_tension is ", tension(),
               " N, which pulls these open turns shut; leave it out, or set ends to hooks"));
    }
    handbook.solid_load = linear_load(model.solid_length);
    handbook.solid_stress = abs(linear_stress(handbook.solid_load));
    add_curve(0, model.solid_load);
  }

  void check_solid() {
    for (LoadPoint& point : report_.curve) point = with_excess(point);
    report_.model.solid_stress *= excess_;
    if (report_.model.solid_stress > report_.allowed_stress)
      warn("sets_at_solid",
           "pressed solid, the spring takes a permanent set; a stop would prevent that");
  }

  void add_extension() {
    ExtensionFigures& figures = report_.extension.emplace();
    figures.initial_stress = handbook_stress(active_, tension());
    figures.allowed_hook_bending = material_.hook_bending_share * report_.tensile_strength;
    figures.allowed_hook_torsion = material_.hook_torsion_share * report_.tensile_strength;
    figures.allowed_load = std::min({report_.allowed_stress / handbook_stress(active_, 1),
                                     figures.allowed_hook_bending / hook_stress().bending,
                                     figures.allowed_hook_torsion / hook_stress().torsion});
    if (const double usual = usual_initial_tension(active_.coil()); tension() > usual) {
      warn("high_tension", "initial_tension is ", std::ceil(100 * tension() / usual),
           "% of the most that coiling usually leaves in such a spring; ask its maker");
    }
    // A very wide coil would be nearly straight before it took a set.
    const double far = report_.handbook.rate * active_.coil().wire_length() / 3;
    add_curve(-tension(), -std::clamp(figures.allowed_load, tension(), tension() + far));
  }

  void add_buckling() {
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
    if_solved([&] { add_wire(); });
    // Near the stubbiest spring that can buckle at all, a small difference decides whether it does.
    for (const DesignFigures* figures : {&report_.model, &report_.handbook}) {
      if (const auto deflection = figures->buckling_deflection(design_.seating))
        report_.buckling_limit = std::min(*deflection, report_.buckling_limit.value_or(HUGE_VAL));
    }
  }

  [[nodiscard]] Stop at_length(std::string_view key, double length) const {
    if (has_hooks() && length < (1 - 1e-9) * report_.free_length) {
      throw BadInput(key,
                     text(key, " is ", length,
                          " m, but an extension spring is never shorter than its free_length, ",
                          report_.free_length, " m"));
    }
    // Closed turns bear any load up to their tension, and none is the worst for the hooks' fatigue.
    if (has_hooks() && length < (1 + 1e-9) * report_.free_length) return under_load(key, 0);
    const LoadPoint point = curve_.at(length, key);
    return {key, point, linear_load(point.length), point.length};
  }

  [[nodiscard]] Stop under_load(std::string_view key, double given) const {
    const double load = has_hooks() ? 0 - abs(given) : given;
    // The handbook's load at solid is a little above the model's, and a catalogue may quote it.
    const double most = std::max(report_.model.solid_load, report_.handbook.solid_load);
    if (load > (1 + 1e-9) * most) {
      throw BadInput(key,
                     text(key, " is ", given, " N, but the spring is solid under ",
                          report_.model.solid_load, " N; use a smaller load or a stiffer spring"));
    }
    if (const double pull = load < 0 ? -curve_.at(curve_.longest()).load : 0; -load > pull) {
      throw BadInput(key, text(key, " is ", given, " N, but a pull of ", pull,
                               " N draws the wire half way to straight; use a smaller load"));
    }
    const double length = wound_length() - (load + tension()) / report_.handbook.rate;
    return {key, curve_.under(load), load, std::max(length, curve_.solid().length)};
  }

  void check(const Stop& stop) {
    if (const double share = stop.model.stress() / report_.allowed_stress; share > 1) {
      warn("overstressed", "at its ", stop.key, " the stress is ", std::ceil(100 * share),
           "% of that at which the wire takes a permanent set; use a stronger wire or more turns");
    }
    if (report_.free_length - stop.model.length > report_.buckling_limit.value_or(HUGE_VAL)) {
      warn("buckles", "the spring buckles before its ", stop.key,
           "; guide it on a rod or in a bore, or make it shorter or wider");
    }
  }

  void add_stroke() {
    DesignFigures& model = report_.model;
    DesignFigures& handbook = report_.handbook;
    const auto by_model = [](const Stop& at) {
      return std::tuple(at.model.length, at.model.load, at.model.stress());
    };
    const auto by_handbook = [&](const Stop& at) {
      return std::tuple(at.length, at.load, abs(linear_stress(at.load)));
    };
    const bool works = design_.working_length || design_.working_load;
    if (!design_.length && !design_.load) {
      if (!works) return;
      throw BadInput("length",
                     design_.working_load
                         ? "working_load needs load or length, the other end of the stroke"
                         : "working_length needs length or load, the other end of the stroke");
    }
    Stop first =
        design_.load ? under_load("load", *design_.load) : at_length("length", *design_.length);
    if_solved([&] { use_wire(first, true); });
    check(first);
    std::tie(model.length, model.load, model.stress) = by_model(first);
    std::tie(handbook.length, handbook.load, handbook.stress) = by_handbook(first);
    if (!works) {
      add_hooks(first);
      return;
    }
    Stop second = design_.working_load ? under_load("working_load", *design_.working_load)
                                       : at_length("working_length", *design_.working_length);
    if_solved([&] { use_wire(second, false); });
    check(second);
    std::tie(model.working_length, model.working_load, model.working_stress) = by_model(second);
    std::tie(handbook.working_length, handbook.working_load, handbook.working_stress) =
        by_handbook(second);
    add_hooks(first.model.load < second.model.load ? first : second);
    add_fatigue(first, second);
  }

  void add_hooks(const Stop& longest) {
    if (!has_hooks()) return;
    const HookStress per_newton = hook_stress();
    DesignFigures& model = report_.model;
    model.hook_bending = per_newton.bending * abs(longest.model.load);
    model.hook_torsion = per_newton.torsion * abs(longest.model.load);
    report_.handbook.hook_bending = per_newton.bending * abs(longest.load);
    report_.handbook.hook_torsion = per_newton.torsion * abs(longest.load);
    const double bending = *model.hook_bending / report_.extension->allowed_hook_bending;
    const double torsion = *model.hook_torsion / report_.extension->allowed_hook_torsion;
    if (std::max(bending, torsion) <= 1) return;
    warn("hook_overstressed", "at its ", longest.key, " the hooks' ",
         bending > torsion ? "bending" : "torsion", " is ",
         std::ceil(100 * std::max(bending, torsion)),
         "% of that at which they take a permanent set; use a smaller load or thicker wire");
  }

  /// Shot cannot reach between turns that are less than a tenth of their wire apart.
  [[nodiscard]] bool is_peened(const CoilPiece& piece) const {
    const Coil& coil = piece.coil;
    return design_.surface == WireSurface::peened &&
           coil.free_length - piece.solid_length >= 0.1 * coil.solid_length();
  }

  void add_fatigue(const Stop& first, const Stop& second) {
    if (first.model.length == second.model.length) {
      throw BadInput(second.key, text("the spring is as long at its ", second.key, " as at its ",
                                      first.key, ", but a stroke needs two lengths"));
    }
    const Fatigue fatigue(material_, report_.tensile_strength, design_.fatigue_cycles);
    if (!fatigue.is_known()) {
      warn("fatigue_unknown",
           "there is no fatigue_safety: the wire is too weak for the limits of spring steel");
      return;
    }
    // The piece with the highest stress may close early, and another fail first.
    double body = HUGE_VAL;
    bool all_peened = true;
    for (std::size_t i = 0; i < curve_.pieces().size(); ++i) {
      const bool peened = is_peened(curve_.pieces()[i]);
      body = std::min(body,
                      fatigue.in_body(first.model.stresses[i], second.model.stresses[i], peened));
      all_peened = all_peened && peened;
    }
    const auto set = [&](DesignFigures& figures, double in_body) {
      figures.fatigue_safety = in_body;
      if (!has_hooks()) return;
      const auto [bending, torsion] = hook_stress();
      const double a = *figures.load;
      const double b = *figures.working_load;
      figures.body_fatigue_safety = in_body;
      figures.hook_fatigue_safety = std::min(fatigue.in_hook_bending(bending * a, bending * b),
                                             fatigue.in_hook_torsion(torsion * a, torsion * b));
      figures.fatigue_safety = std::min(in_body, *figures.hook_fatigue_safety);
    };
    set(report_.model, body);
    set(report_.handbook,
        fatigue.in_body(linear_stress(first.load), linear_stress(second.load), all_peened));
    if (*report_.model.fatigue_safety < 1) {
      warn("fatigue", *report_.model.fatigue_safety < body ? "the hooks" : "the spring",
           " may break before ", design_.fatigue_cycles,
           " cycles; shorten the stroke, or add turns");
    }
    if (design_.surface == WireSurface::peened && !all_peened)
      warn("not_peened",
           "shot cannot reach between closed turns, so they get no credit for peening");
    if (!material_.suits_fatigue) {
      warn("fatigue_wire",
           "hard-drawn wire is no wire for fatigue, whatever its fatigue_safety; "
           "for a spring that cycles, choose a material such as music or chrome_silicon");
    }
    if (active_.coil().wire_diameter > 0.01)
      warn("fatigue_rough",
           "the fatigue limits are those of wire of up to 10 mm, so they may be too high");
  }

  SpringDesign design_;
  WireMaterial material_;
  CoilShape active_;
  double end_length_;
  LoadCurve curve_;
  std::optional<SeatedWire> unloaded_;
  double excess_ = 1;  // The wire's largest stress over the average's
  DesignReport report_;
};

}  // namespace detail

HOOKE_INLINE DesignReport design_report(const SpringDesign& design) {
  return detail::DesignChecks(design).report();
}

}  // namespace hooke
