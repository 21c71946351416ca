// hooke-assembly linearise

#include <hooke/assembly/linear.hpp>

#include "assembly/commands.hpp"
#include "common/destinations.hpp"
#include "common/section.hpp"
#include "common/steady_curves.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using common::text;

Input input_named(const Assembly& rig, const std::string& name) {
  if (const auto anchor = rig.find<Anchor>(name)) return *anchor;
  if (const auto force = rig.find<Force>(name)) return *force;
  std::string known;
  const auto list = [&](const auto& parts) {
    for (const auto& part : parts)
      known += known.size() < 200 ? text(known.empty() ? "" : ", ", part.name) : "";
  };
  list(rig.anchors);
  list(rig.forces);
  throw hooke::BadInput("from", text("from is '", name.substr(0, 60),
                                     "', but an input is the name of an anchor or a force",
                                     known.empty() ? "; add one" : ": ", known));
}

std::string_view unit_of(const Assembly& rig, const Input& input) {
  if (input.anchor) return rig[*input.anchor].turns ? "rad" : "m";
  return norm(rig[input.force.value_or(Handle<Force>())].force.vector) > 0 ? "N" : "N m";
}

nlohmann::ordered_json listed(const Eigen::MatrixXd& matrix) {
  auto rows = nlohmann::ordered_json::array();
  for (hooke::Index i = 0; i < matrix.rows(); ++i) {
    auto& row = rows.emplace_back(nlohmann::ordered_json::array());
    for (hooke::Index j = 0; j < matrix.cols(); ++j) row.push_back(matrix(i, j) + 0.0);
  }
  return rows;
}

void add_matrices(common::Report& report, const Model& model) {
  constexpr hooke::Index most = 2000;
  if (model.coordinates() > most) {
    throw hooke::BadInput("matrices", text("the rig has ", model.coordinates(),
                                           " coordinates, but matrices are written for up to ",
                                           most, "; use fewer segments"));
  }
  const Matrices whole = matrices(model);
  report.add_json("coordinates", whole.coordinates);
  report.add_json("mass", listed(whole.mass.dense()));
  report.add_json("damping", listed(whole.damping.dense()));
  report.add_json("stiffness", listed(whole.stiffness.dense()));
}

/// The gain and the phase of the first four pairs.
common::Figure bode_figure(const std::string& name, const hooke::StateSpace& small,
                           const std::vector<std::string_view>& from,
                           const std::vector<std::string_view>& to) {
  constexpr int points = 600;
  common::Figure figure{"A linear model of " + name,
                        text(small.states.size(), " states, up to ", small.cut_off, " Hz"),
                        {},
                        2};
  std::vector<std::pair<double, Eigen::MatrixXcd>> gains;
  for (int i = 0; i <= points; ++i) {
    const double frequency = small.cut_off * hooke::square(0.1 + 0.9 * i / points);
    try {
      gains.emplace_back(frequency, small.response(frequency));
    } catch (const hooke::NoAnswer&) {
      continue;  // It is on a mode that nothing damps.
    }
  }
  for (std::size_t k = 0; k < std::min<std::size_t>(from.size() * to.size(), 4); ++k) {
    const std::string title = small.inputs[k / to.size()] + " to " + small.outputs[k % to.size()];
    const std::string_view unit = to[k % to.size()].empty() ? "1" : to[k % to.size()];
    common::Panel gain{title,
                       "frequency (Hz)",
                       text("gain (dB of ", unit, " per ", from[k / to.size()], ")"),
                       "",
                       {{}}};
    common::Panel lag{title, "frequency (Hz)", "phase (°)", "", {{}}};
    double phase = 0;
    for (const auto& [frequency, all] : gains) {
      const std::complex<double> value = all(static_cast<hooke::Index>(k));
      phase += std::remainder(std::arg(value) - phase, 2 * hooke::pi);
      gain.series[0].points.push_back({frequency, 20 * std::log10(std::abs(value))});
      lag.series[0].points.push_back({frequency, phase / hooke::degrees(1)});
    }
    figure.panels.insert(figure.panels.end(), {gain, lag});
  }
  return figure;
}

}  // namespace

void linearise_command(const common::Arguments& arguments) {
  const AssemblyFile file = file_of(arguments);
  const Assembly& rig = file.assembly;
  LinearOptions options{.cut_off = arguments.quantity("cut_off", "Hz")};
  std::vector<std::string_view> input_units, output_units;
  for (const auto& [flag, name] : arguments.own) {
    if (flag == "from")
      input_units.push_back(unit_of(rig, options.from.emplace_back(input_named(rig, name))));
    if (flag != "to") continue;
    const Columns column(rig, std::array{name});
    output_units.push_back(column.list()[0].unit);
    options.to.push_back({name, [column](const Model& model, const Model::State& y) {
                            return column.read(model, y)[0];
                          }});
  }
  const bool has_ports = !options.from.empty() && !options.to.empty();
  if (!has_ports && (!arguments.has("matrices") || arguments.has("from") || arguments.has("to") ||
                     arguments.has("plot"))) {
    throw hooke::BadInput(options.from.empty() ? "from" : "to",
                          "name an input and an output, as in --from floor --to plate.z");
  }
  common::Destinations out(arguments);
  common::Report report;
  warn_of_file(report, file, arguments);
  const Model model = model_of(file);
  if (has_ports) {
    const hooke::StateSpace small = file.locating([&] { return state_space(model, options); });
    report.add_json("inputs", small.inputs);
    report.add_json("outputs", small.outputs);
    report.add_json("states", small.states);
    report.add_json("cut_off", small.cut_off);
    for (const auto& [key, matrix] :
         {std::pair("A", &small.a), {"B", &small.b}, {"C", &small.c}, {"D", &small.d}})
      report.add_json(key, listed(*matrix));
    report.add_json("input_units", input_units);
    report.add_json("output_units", output_units);
    if (out.wants_plot()) out.draw(bode_figure(file.name, small, input_units, output_units));
  }
  if (arguments.has("matrices")) add_matrices(report, model);
  add_cuts(report, model.assembly());
  report.write(out.result(), true);
  out.commit();
}

}  // namespace rigs
