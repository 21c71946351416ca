// hooke-spring report

#include "common/destinations.hpp"
#include "common/report.hpp"
#include "spring/commands.hpp"

namespace springs {
namespace {

using hooke::DesignFigures;

std::string cell(std::optional<double> value, const ShownUnit& unit, int digits = 4) {
  return common::text(std::left, std::setw(13), value ? unit(*value, digits) : "never", " ");
}

/// 10,000,000
std::string grouped(double count) {
  std::string digits = std::to_string(std::llround(count));
  for (std::size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

nlohmann::ordered_json or_null(std::optional<double> value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

/// Writes a report's figures into its table and its JSON.
class ReportWriter {
 public:
  ReportWriter(common::Report& table, const SpringFile& file, const hooke::DesignReport& report)
      : table_(&table), design_(completed(file.design)), report_(&report), units_(file.units) {
    // People give an extension spring's pull as a positive number.
    if (report.extension) units_.force.size *= -1;
  }

  void write() {
    table_->add_row("", "model         handbook", "");
    add_both("rate", &DesignFigures::rate, units_.rate,
             "unloaded, with the ends kept from turning");
    add_stroke();
    add_fatigue();
    add_solid();
    add_both("mass", &DesignFigures::mass, units_.mass, "");
    add_both("surge", &DesignFigures::surge, hertz, "unloaded, with both ends held");
    add_buckling();
    table_->add_json("handbook", handbook_);
    add_sizes();
    add_wire();
    const bool cut = report_->arcs > 0;
    table_->add_json(
        "model", cut ? "wire" : "averaged", cut ? "wire" : "averaged",
        cut ? common::text("in ", report_->arcs, " arcs, with the active turns clamped")
            : "the loads and the stresses are those of the average turn");
    table_->add_json("arcs", report_->arcs);
    add_curve();
  }

 private:
  /// A figure of the model beside the handbook's. One that is not `shown` is in the JSON alone.
  template <class Figure>
  void add_both(const std::string& key, const Figure& figure, const ShownUnit& unit,
                const std::string& meaning, int digits = 4, bool shown = true) {
    const std::optional<double> model = std::invoke(figure, report_->model);
    const std::optional<double> formula = std::invoke(figure, report_->handbook);
    table_->add_json(key, or_null(model),
                     shown ? cell(model, unit, digits) + cell(formula, unit, digits) : "", meaning);
    handbook_[key] = or_null(formula);
  }

  void add_null(const std::string& key) {
    table_->add_json(key, nullptr);
    handbook_[key] = nullptr;
  }

  void add(const std::string& key, double value, const ShownUnit& unit,
           const std::string& meaning) {
    table_->add_json(key, value, unit(value), meaning);
  }

  /// A figure that the handbook lacks, and the average too.
  void add_of_wire(const std::string& key, std::optional<double> value, const ShownUnit& unit,
                   const std::string& meaning) {
    table_->add_json(key, or_null(value), value ? cell(value, unit, 3) : "", meaning);
  }

  void add_stroke() {
    using Figure = std::optional<double> DesignFigures::*;
    const auto add_stop = [&](const std::string& prefix, Figure length, Figure load, Figure stress,
                              bool by_load) {
      const DesignFigures& model = report_->model;
      if (!(model.*length)) return;
      const std::string sense = report_->extension ? "a pull" : "positive in compression";
      add_both(prefix + "length", length, units_.length, "under its " + prefix + "load", 4,
               by_load);
      add_both(prefix + "load", load, units_.force,
               (by_load ? "as given" : "at " + units_.length(*(model.*length))) + "; " + sense);
      add_both(prefix + "stress", stress, units_.stress, "shear, with Wahl's factor");
    };
    add_stop("", &DesignFigures::length, &DesignFigures::load, &DesignFigures::stress,
             design_.load.has_value());
    if (report_->model.length) {
      add_of_wire("side_force", report_->model.side_force, units_.force,
                  "on the seats, at that length");
      add_of_wire("lateral_rate", report_->model.lateral_rate, units_.rate,
                  "the least, with the seats kept parallel");
    }
    add_stop("working_", &DesignFigures::working_length, &DesignFigures::working_load,
             &DesignFigures::working_stress, design_.working_load.has_value());
    if (!report_->model.hook_bending) return;
    add_both("hook_bending", &DesignFigures::hook_bending, units_.stress,
             "in the loop, under the largest load");
    add_both("hook_torsion", &DesignFigures::hook_torsion, units_.stress,
             "in the bend from the body to the loop");
  }

  void add_fatigue() {
    if (!report_->model.working_length) return;
    if (!report_->model.fatigue_safety) {
      add_null("fatigue_safety");
      return;
    }
    add_both("fatigue_safety", &DesignFigures::fatigue_safety, {},
             common::text("above 1 for a life of ", grouped(design_.fatigue_cycles), " cycles"), 3);
    table_->add_json("fatigue_cycles", design_.fatigue_cycles);
    if (!report_->extension) return;
    add_both("body_fatigue_safety", &DesignFigures::body_fatigue_safety, {}, "of the turns alone",
             3);
    add_both("hook_fatigue_safety", &DesignFigures::hook_fatigue_safety, {},
             "in bending or in torsion, whichever is less", 3);
  }

  void add_solid() {
    if (report_->extension) {
      for (const char* key : {"solid_length", "solid_load", "solid_stress"}) add_null(key);
      return;
    }
    add_both("solid_length", &DesignFigures::solid_length, units_.length, "with its ends");
    add_both("solid_load", &DesignFigures::solid_load, units_.force,
             "at which the last turn closes");
    add_both("solid_stress", &DesignFigures::solid_stress, units_.stress, "");
  }

  void add_buckling() {
    const bool pressed = !report_->extension;
    const auto own = static_cast<std::size_t>(design_.seating);
    const std::string meaning =
        common::text("from the free length, if ", hooke::names::seating.at(own));
    add_both(
        "buckling_deflection",
        [&](const DesignFigures& figures) { return figures.buckling_deflection(design_.seating); },
        units_.length, meaning, 3, pressed);
    nlohmann::ordered_json buckling;
    for (std::size_t i = 0; i < hooke::names::seating.size(); ++i) {
      const std::string seating(hooke::names::seating.at(i));
      const std::optional<double> model = report_->model.buckling_deflections.at(i);
      const std::optional<double> formula = report_->handbook.buckling_deflections.at(i);
      buckling[seating] = or_null(model);
      handbook_["buckling"][seating] = or_null(formula);
      if (pressed && i != own)
        table_->add_row("  if " + seating,
                        cell(model, units_.length, 3) + cell(formula, units_.length, 3), "");
    }
    table_->add_json("buckling", buckling);
    table_->add_json("buckling_limit", or_null(report_->buckling_limit),
                     pressed ? cell(report_->buckling_limit, units_.length, 3) : "",
                     common::text("the earlier of the two, if ", hooke::names::seating.at(own)));
  }

  void add_sizes() {
    add("free_length", report_->free_length, units_.length,
        report_->extension ? "inside the hooks" : "overall");
    const std::string ends(hooke::names::end_form.at(
        static_cast<std::size_t>(design_.ends.value_or(hooke::EndForm::closed_ground))));
    const double turns = active_shape(design_).turns();
    table_->add_json("ends", ends, ends,
                     common::text(design_.ends ? "" : "assumed; ", turns, " active and ",
                                  *design_.inactive_turns, " inactive turns"));
    table_->add_json("turns", turns);
    table_->add_json("inactive_turns", *design_.inactive_turns);
    if (design_.profile.empty())
      add("coil_diameter", design_.coil.coil_diameter, units_.length, "the mean");
    if (!report_->extension) return;
    add("hook_radius", *design_.hook_radius, units_.length, "the loop's mean radius");
    add("hook_bend_radius", *design_.hook_bend_radius, units_.length, "that of the bend into it");
  }

  void add_wire() {
    const std::string material(design_.material.value_or(hooke::wire_materials[0]).name);
    table_->add_json("material", material);
    add("tensile_strength", report_->tensile_strength, units_.stress,
        design_.tensile_strength ? "as given" : "typical of " + material + " wire of this size");
    add("allowed_stress", report_->allowed_stress, units_.stress, "that leaves no permanent set");
    if (!report_->extension) return;
    const hooke::ExtensionFigures& figures = *report_->extension;
    add("allowed_hook_bending", figures.allowed_hook_bending, units_.stress, "likewise");
    add("allowed_hook_torsion", figures.allowed_hook_torsion, units_.stress, "likewise");
    table_->add_json("allowed_load", figures.allowed_load, units_.force(-figures.allowed_load),
                     "the pull at which the body or a hook takes a set");
    add("initial_stress", figures.initial_stress, units_.stress,
        "of an initial tension of " + units_.force(-design_.coil.initial_tension));
  }

  void add_curve() {
    nlohmann::ordered_json curve;
    std::string rows = common::text("length        ", report_->extension ? "pull" : "load",
                                    "          stress        closed turns\n");
    for (std::size_t i = 0; i < report_->curve.size(); ++i) {
      const hooke::LoadPoint& point = report_->curve[i];
      curve.push_back({{"length", point.length},
                       {"load", point.load},
                       {"stress", point.stress()},
                       {"closed_turns", point.closed_turns}});
      if (i % 6 != 0 || i == 6) continue;
      rows += common::text(cell(point.length, units_.length), cell(point.load, units_.force),
                           cell(point.stress(), units_.stress), std::fixed, std::setprecision(1),
                           point.closed_turns, "\n");
    }
    table_->add_json("curve", curve);
    table_->add_note(rows);
  }

  common::Report* table_;
  hooke::SpringDesign design_;
  const hooke::DesignReport* report_;
  Units units_;
  nlohmann::ordered_json handbook_;
};

}  // namespace

void report_command(const common::Arguments& arguments) {
  const SpringFile file(arguments);
  common::Destinations out(arguments);
  common::Report table;
  table.add_warnings(file.warnings);
  const hooke::DesignReport report = file.with_design(hooke::design_report);
  table.add_warnings(report.warnings);
  ReportWriter(table, file, report).write();
  table.add_note(
      "Not covered: friction on the seats, side loads, residual stress and presetting,\n"
      "relaxation, heat, corrosion, and the stress that surge adds. Strengths are typical ones.");
  if (out.wants_plot()) out.draw(figure_of(file, report));
  table.write(out.result(), arguments.has("json"));
  out.commit();
}

}  // namespace springs
