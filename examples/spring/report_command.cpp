// hooke-spring report

#include <iomanip>

#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/text.hpp"
#include "spring/commands.hpp"

namespace springs {

std::string rounded(double value, std::string_view unit, double size, int digits) {
  value /= size;
  if (std::abs(value) < 1e-9) value = 0;
  const int whole =
      value == 0 ? digits : 1 + static_cast<int>(std::floor(std::log10(std::abs(value))));
  return common::text(std::fixed, std::setprecision(std::max(digits - whole, 0)), value,
                      unit.empty() ? "" : " ", unit);
}

namespace {

using hooke::DesignFigures;
using hooke::DesignReport;
using hooke::LoadPoint;
using hooke::SpringDesign;

struct ShownUnit {
  std::string_view name;
  double size = 1;
  int digits = 4;
};
constexpr ShownUnit millimetres{"mm", 1e-3};
constexpr ShownUnit rough_millimetres{"mm", 1e-3, 3};
constexpr ShownUnit megapascals{"MPa", 1e6};

std::string cell(std::optional<double> value, const ShownUnit& unit) {
  return common::text(std::left, std::setw(14),
                      value ? rounded(*value, unit.name, unit.size, unit.digits) : "never");
}

nlohmann::ordered_json or_null(std::optional<double> value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

/// Each figure of the model, beside the handbook's.
void add_figures(common::Report& table, const SpringDesign& design, const DesignReport& report) {
  nlohmann::ordered_json handbook;
  const auto add = [&](const std::string& key, const auto& figure, const ShownUnit& unit,
                       const std::string& meaning) {
    const std::optional<double> model = std::invoke(figure, report.model);
    const std::optional<double> formula = std::invoke(figure, report.handbook);
    table.add_json(key, or_null(model), cell(model, unit) + cell(formula, unit), meaning);
    handbook[key] = or_null(formula);
  };
  table.add_row("", "model         handbook", "");
  add("rate", &DesignFigures::rate, {"N/mm", 1e3}, "unloaded, with the ends kept from turning");
  if (design.length) {
    add("load", &DesignFigures::load, {"N"},
        "at " + rounded(*design.length, "mm", 1e-3) + "; positive in compression");
    add("stress", &DesignFigures::stress, megapascals, "shear, with Wahl's factor");
  }
  if (design.working_length) {
    add("working_load", &DesignFigures::working_load, {"N"},
        "at " + rounded(*design.working_length, "mm", 1e-3));
    add("working_stress", &DesignFigures::working_stress, megapascals, "");
  }
  if (report.model.fatigue_safety) {
    add("fatigue_safety", &DesignFigures::fatigue_safety, {"", 1, 3},
        "by Goodman's line; above 1 for unlimited life");
  } else if (design.working_length) {
    table.add_json("fatigue_safety", nullptr);
  }
  add("solid_length", &DesignFigures::solid_length, millimetres,
      common::text("with ", design.inactive_turns, " inactive turns"));
  add("solid_load", &DesignFigures::solid_load, {"N"}, "at which the last turn closes");
  add("solid_stress", &DesignFigures::solid_stress, megapascals, "");
  add("mass", &DesignFigures::mass, {"g", 1e-3}, "");
  add("surge", &DesignFigures::surge, {"Hz"}, "unloaded, with both ends held");
  add(
      "buckling_deflection",
      [&](const DesignFigures& figures) { return figures.buckling_deflection(design.seating); },
      rough_millimetres,
      common::text("from the free length, if ",
                   hooke::names::seating.at(static_cast<std::size_t>(design.seating))));

  nlohmann::ordered_json buckling;
  for (std::size_t i = 0; i < hooke::names::seating.size(); ++i) {
    const std::string seating(hooke::names::seating.at(i));
    const std::optional<double> model = report.model.buckling_deflections.at(i);
    const std::optional<double> formula = report.handbook.buckling_deflections.at(i);
    buckling[seating] = or_null(model);
    handbook["buckling"][seating] = or_null(formula);
    if (i != static_cast<std::size_t>(design.seating))
      table.add_row("  if " + seating,
                    cell(model, rough_millimetres) + cell(formula, rough_millimetres), "");
  }
  table.add_json("buckling", buckling);
  table.add_json("handbook", handbook);
}

void add_wire(common::Report& table, const SpringDesign& design, const DesignReport& report) {
  const std::string material(design.material.value_or(hooke::wire_materials[0]).name);
  table.add_json("free_length", report.free_length, cell(report.free_length, millimetres),
                 "overall");
  table.add_json("material", material);
  table.add_json(
      "tensile_strength", report.tensile_strength, cell(report.tensile_strength, megapascals),
      design.tensile_strength ? "as given" : "typical of " + material + " wire of this size");
  table.add_json("allowed_stress", report.allowed_stress, cell(report.allowed_stress, megapascals),
                 "that leaves no permanent set");
}

void add_curve(common::Report& table, const DesignReport& report) {
  nlohmann::ordered_json curve;
  std::string rows = "length        load          stress        closed turns\n";
  for (std::size_t i = 0; i < report.curve.size(); ++i) {
    const LoadPoint& point = report.curve[i];
    curve.push_back({{"length", point.length},
                     {"load", point.load},
                     {"stress", point.stress()},
                     {"closed_turns", point.closed_turns}});
    if (i % 6 != 0 || i == 6) continue;
    rows += common::text(cell(point.length, millimetres), cell(point.load, {"N"}),
                         cell(point.stress(), megapascals), std::fixed, std::setprecision(1),
                         point.closed_turns, "\n");
  }
  table.add_json("curve", curve);
  table.add_note(rows);
}

common::Figure figure_of(const SpringFile& file, const DesignReport& report) {
  const SpringDesign& design = file.design;
  std::vector<LoadPoint> curve = report.curve;
  // The curve goes on into tension as far as the spring is used, or allowed to go if it only pulls.
  double longest = std::max(design.length.value_or(0), design.working_length.value_or(0));
  if (curve.size() == 1 && longest <= report.free_length) longest = 1.5 * report.free_length;
  if (longest > report.free_length) {
    const hooke::LoadCurve pulled(hooke::active_shape(design),
                                  design.inactive_turns * design.coil.wire_diameter);
    const double load = pulled.at(longest).load;
    for (int i = 1; i <= 40; ++i) curve.insert(curve.begin(), pulled.under(load * i / 40));
  }

  common::Panel load{.title = "Load",
                     .x_label = "length (mm)",
                     .y_label = "load (N)",
                     .series = {{"model"}, {"handbook"}}};
  common::Panel stress{.title = "Largest shear stress",
                       .x_label = "length (mm)",
                       .y_label = "stress (MPa)",
                       .series = {{"model"}, {"allowed"}}};
  const DesignFigures& handbook = report.handbook;
  for (const LoadPoint& point : curve) {
    const double x = 1e3 * point.length;
    load.series[0].points.push_back({x, point.load});
    load.series[1].points.push_back(
        {x, handbook.solid_load - handbook.rate * (point.length - handbook.solid_length) -
                (report.curve.size() == 1 ? design.coil.initial_tension : 0)});
    stress.series[0].points.push_back({x, point.stress() / 1e6});
    stress.series[1].points.push_back({x, report.allowed_stress / 1e6});
  }
  load.marks = {{1e3 * report.model.solid_length, "solid"}};
  if (design.length) load.marks.push_back({1e3 * *design.length, "installed"});
  if (design.working_length) load.marks.push_back({1e3 * *design.working_length, "working"});
  if (const auto deflection = report.model.buckling_deflection(design.seating))
    load.bands = {
        {1e3 * report.model.solid_length, 1e3 * (report.free_length - *deflection), "buckles"}};
  stress.marks = load.marks;
  return {.title = "The spring against its length",
          .subtitle = file.name,
          .panels = {load, stress},
          .columns = 2};
}

}  // namespace

void report_command(const common::Arguments& arguments) {
  const SpringFile file(arguments);
  common::Destinations out(arguments);
  common::Report table;
  table.add_warnings(file.warnings);
  const DesignReport report = file.with_design(hooke::design_report);
  table.add_warnings(report.warnings);
  add_figures(table, file.design, report);
  add_wire(table, file.design, report);
  add_curve(table, report);
  table.add_note(
      "Not covered: hooks, friction on the seats, side loads, residual stress and presetting,\n"
      "relaxation, heat, corrosion, and the stress that surge adds. Strengths are typical ones.");
  if (out.wants_plot()) out.draw(figure_of(file, report));
  table.write(out.result(), arguments.has("json"));
  out.commit();
}

}  // namespace springs
