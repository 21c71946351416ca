// The plot of hooke-spring report.

#include "spring/commands.hpp"

namespace springs {
namespace {

/// The report's curve, drawn on into tension as far as the spring is used.
std::vector<hooke::LoadPoint> whole_curve(const hooke::SpringDesign& design,
                                          const hooke::DesignReport& report) {
  std::vector<hooke::LoadPoint> curve = report.curve;
  if (!report.extension) std::ranges::reverse(curve);
  const double from = curve.back().load;
  const double to = std::min(report.model.load.value_or(0), report.model.working_load.value_or(0));
  if (to >= from) return curve;
  const hooke::LoadCurve pulled(active_shape(design), end_length(design));
  const double excess = report.extension ? 1 : report.model.solid_stress / pulled.solid().stress();
  for (int i = 1; i <= 40; ++i) {
    curve.push_back(pulled.under(std::lerp(from, to, i / 40.0)));
    for (double& stress : curve.back().stresses) stress *= excess;
  }
  return curve;
}

}  // namespace

common::Figure figure_of(const SpringFile& file, const hooke::DesignReport& report) {
  const Units& units = file.units;
  const auto& extension = report.extension;
  const hooke::DesignFigures& model = report.model;
  const hooke::DesignFigures& handbook = report.handbook;
  const auto label = [](const char* what, const ShownUnit& unit) {
    return common::text(what, " (", unit.name, ")");
  };
  common::Panel load{
      .title = "Load",
      .x_label = label(extension ? "length inside the hooks" : "length", units.length),
      .y_label = label(extension ? "pull" : "load", units.force),
      .series = {{"model"}, {"handbook"}}};
  common::Panel stress{
      .title = extension ? "Largest shear stress in the body" : "Largest shear stress",
      .x_label = load.x_label,
      .y_label = label("stress", units.stress),
      .series = {{"model"}, {"allowed"}}};
  const auto x = [&](double length) { return length / units.length.size; };
  const double per_newton = (extension ? -1 : 1) / units.force.size;
  // The handbook's line goes through the solid spring, or through the closed one.
  const double closed_length = extension ? report.free_length : handbook.solid_length;
  const double closed_load = extension ? -file.design.coil.initial_tension : handbook.solid_load;
  if (extension) load.series[0].points.push_back({x(report.free_length), 0});
  for (const hooke::LoadPoint& point : whole_curve(file.design, report)) {
    const double linear = closed_load - handbook.rate * (point.length - closed_length);
    load.series[0].points.push_back({x(point.length), per_newton * point.load});
    load.series[1].points.push_back({x(point.length), per_newton * linear});
    stress.series[0].points.push_back({x(point.length), point.stress() / units.stress.size});
    stress.series[1].points.push_back({x(point.length), report.allowed_stress / units.stress.size});
  }
  load.marks = {{x(closed_length), extension ? "free" : "solid"}};
  if (model.length) load.marks.push_back({x(*model.length), "installed"});
  if (model.working_length) load.marks.push_back({x(*model.working_length), "working"});
  if (report.buckling_limit)
    load.bands = {{x(closed_length), x(report.free_length - *report.buckling_limit), "buckles"}};
  if (const double end = load.series[0].points.back().x;
      extension && end > x(report.curve.back().length) &&
      report.curve.back().load <= -extension->allowed_load)
    load.bands = {{x(report.curve.back().length), end, "takes a set"}};
  stress.marks = load.marks;
  return {.title = "The spring against its length",
          .subtitle = file.name,
          .panels = {load, stress},
          .columns = 2};
}

}  // namespace springs
