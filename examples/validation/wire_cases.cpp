// A coil as its wire, with the library's own choice of cut, against finite elements.

#include <hooke/assembly/statics.hpp>
#include <hooke/coil.hpp>

#include "validation/cases.hpp"
#include "validation/wire_springs.hpp"
#include "valve_spring.hpp"

namespace validation {
namespace {

constexpr const char* by_chrono =
    "Project Chrono 10's cubic rod, with 48 elements a turn. Half as many change its values by "
    "0.03%.";

hooke::Wrench<> on_lower_seat(const hooke::assembly::Model& model) {
  return model.end_loads(model.rest_guess(), {0}).from;
}

double largest(const hooke::assembly::Model& model, double hooke::assembly::CoilSection::* figure) {
  return std::ranges::max(model.sections(model.rest_guess(), {0}), {}, figure).*figure;
}

/// The principal values of a stiffness in x and y, for shifts or for turns.
std::array<double, 2> principal_rates(const hooke::assembly::Matrix6& k, hooke::Index x) {
  const double mean = (k(x, x) + k(x + 1, x + 1)) / 2;
  const double split = std::hypot(k(x, x) - k(x + 1, x + 1), k(x, x + 1) + k(x + 1, x)) / 2;
  return {mean - split, mean + split};
}

void add_modes(Case& result, const std::string& name, const hooke::assembly::Model& model,
               const std::vector<double>& expected) {
  const auto found = hooke::modes(model, {.count = std::ssize(expected)});
  for (std::size_t i = 0; i < expected.size(); ++i) {
    result.rows.push_back({name + ", mode " + std::to_string(i + 1) + ", Hz", expected[i],
                           found.at(i).frequency(), percent(0.5)});
  }
}

}  // namespace

Case pressed_wires() {
  using hooke::assembly::CoilSection;
  Case result{
      "Pressed wires",
      "Each steel wire is right-handed about +z, begins on +x, and is clamped to two seats. The "
      "upper one goes straight down. The valve spring has 5 turns of 3.8 mm wire on a coil of "
      "26 mm, and is 42 mm long. The car's has 5.5 turns of 12 mm wire on a coil of 130 mm, and is "
      "320 mm long; the short one has 4.25 turns. The force F and the moment M act on the lower "
      "seat, about its centre. Their errors are the lengths of the differences of the vectors, "
      "over the axial force, or that times the radius R. The library chooses the cut, here and in "
      "the cases below.",
      std::string(by_chrono) +
          " The stresses are those of CalculiX's solid bricks, away from the clamps."};
  const auto add = [&](const std::string& name, const hooke::Coil& coil, double share,
                       const hooke::Wrench<>& expected, double torque) {
    const hooke::assembly::Model model(pressed_wire(coil, share));
    const auto [force, moment] = on_lower_seat(model);
    const double lever = -force.z * coil.coil_diameter / 2;
    result.rows.insert(
        result.rows.end(),
        {{name + ", axial force, N", -expected.force.z, -force.z, percent(0.5)},
         {name + ", side force, N", std::hypot(expected.force.x, expected.force.y),
          std::hypot(force.x, force.y), within(std::floor(-0.5 * expected.force.z) / 100)},
         {name + ", error of F", 0, norm(force - expected.force) / -force.z, within(0.005)},
         {name + ", error of M", 0, norm(moment - expected.torque) / lever, within(0.005)},
         {name + ", largest torque over F R", torque, largest(model, &CoilSection::torque) / lever,
          percent(0.5)}});
  };
  add("Valve at 10%", valve_wire, 0.1, {{0, 8.828, -97.98}, {-0.1669, -0.0009, 0.0382}}, 1.088);
  add("Valve at 25%", valve_wire, 0.25, {{0, 23.30, -243.94}, {-0.3670, -0.0078, 0.1131}}, 1.082);
  add("Valve at 40%", valve_wire, 0.4, {{0, 39.29, -388.67}, {-0.4950, -0.0211, 0.2089}}, 1.074);
  add("Car at 25%", car_wire, 0.25, {{1.08, 0, -1338.3}, {-3.272, 0.130, 4.326}}, 1.072);
  add("Short car at 25%", short_car_wire, 0.25, {{-80.86, 80.86, -1724.6}, {-12.11, -7.293, 7.263}},
      1.081);
  const auto stress = [](const hooke::Coil& coil, double share) {
    return largest(pressed_wire(coil, share), &CoilSection::stress) / 1e6;
  };
  const hooke::DesignFigures report =
      hooke::design_report({.coil = valve_wire, .length = 0.75 * valve_wire.free_length}).model;
  result.rows.insert(
      result.rows.end(),
      {{"Valve at 25%, stress, MPa", 396, stress(valve_wire, 0.25), percent(4)},
       {"Short car at 10%, stress, MPa", 170, stress(short_car_wire, 0.1), percent(4)},
       {"Valve's design report at 25%, load, N", 243.94, report.load.value_or(0), percent(0.5)},
       {"Its side force, N", 23.30, report.side_force.value_or(0), percent(0.5)},
       {"Its lateral rate, N/m", 21088, report.lateral_rate.value_or(0), percent(0.5)},
       {"Its stress, MPa", 396, report.stress.value_or(0) / 1e6, percent(4)},
       {"Its surge, unloaded, Hz", 389.22, report.surge, percent(0.5)}});
  return result;
}

Case loaded_wire_modes() {
  Case result{"The modes and rates of pressed wires",
              "These are the springs above. The rates are the principal ones of the upper seat, "
              "for a shift across the axis and for a tilt about its centre.",
              by_chrono};
  const auto add = [&](const std::string& name, const hooke::Coil& coil, double share,
                       const std::vector<double>& frequencies, const std::array<double, 4>& rates) {
    const hooke::assembly::Model model(pressed_wire(coil, share));
    add_modes(result, name, model, frequencies);
    const auto at_seat = stiffness(model, model.assembly().coils[0].to);
    const auto [soft, stiff] = principal_rates(at_seat, 0);
    const auto [easy, hard] = principal_rates(at_seat, 3);
    result.rows.insert(result.rows.end(),
                       {{name + ", lesser lateral rate, N/m", rates[0], soft, percent(0.5)},
                        {name + ", greater lateral rate, N/m", rates[1], stiff, percent(0.5)},
                        {name + ", lesser rocking rate, N m", rates[2], easy, percent(0.5)},
                        {name + ", greater rocking rate, N m", rates[3], hard, percent(0.5)}});
  };
  add("Free valve", valve_wire, 0, {389.22, 439.95, 493.42, 506.58, 750.77, 819.75, 827.34, 869.49},
      {19730, 19956, 13.087, 13.248});
  add("Valve at 25%", valve_wire, 0.25,
      {386.71, 440.28, 510.29, 525.25, 742.95, 764.45, 777.16, 854.83},
      {21088, 21503, 10.764, 10.974});
  add("Car at 25%", car_wire, 0.25,
      {44.516, 47.783, 50.350, 53.101, 85.326, 89.142, 94.783, 101.72},
      {5963.7, 5993.6, 211.50, 214.15});
  add("Short car at 25%", short_car_wire, 0.25,
      {55.572, 60.927, 64.039, 68.128, 105.35, 112.00, 115.89, 123.53},
      {7575.4, 7902.6, 272.46, 276.60});
  return result;
}

Case bowing_wire() {
  using namespace hooke::assembly;
  Case result{"A wire that bows",
              "6 turns of 2 mm wire on a coil of 20 mm are 120 mm long, and are pressed between "
              "clamps by a share of that. They bow gradually, with no bifurcation. The bow is the "
              "farthest that the centre of a turn is from the line between the seats.",
              by_chrono};
  for (const auto& [share, load] :
       {std::pair(20, 74.57), {36, 129.64}, {40, 140.47}, {44, 145.34}}) {
    result.rows.push_back({"Load at " + std::to_string(share) + "%, N", load,
                           -on_lower_seat(pressed_wire(slender_wire, share / 100.0)).force.z,
                           percent(1)});
  }
  const auto past_one_wire = [](double share) {
    const Model model(pressed_wire(slender_wire, share));
    double bow = 0;
    const std::vector<hooke::Node<>> nodes = model.nodes(model.rest_guess(), {0});
    const std::size_t a_turn = nodes.size() / 6;
    for (std::size_t first = 0; first + a_turn <= nodes.size(); ++first) {
      hooke::Vec3<> sum;
      for (std::size_t i = first; i < first + a_turn; ++i) sum += nodes[i].position;
      bow = std::max(bow, std::hypot(sum.x, sum.y) / static_cast<double>(a_turn));
    }
    return bow - slender_wire.wire_diameter;
  };
  const double before = past_one_wire(0.34);
  const double halved = hooke::design_report({.coil = slender_wire})
                            .model.buckling_deflection(hooke::Seating::clamped)
                            .value_or(0);
  result.rows.insert(result.rows.end(),
                     {{"Share at which it has bowed by one wire", 0.347,
                       0.34 + 0.01 * before / (before - past_one_wire(0.35)), percent(1)},
                      {"Share at which its rate has halved, by the design report", 0.403,
                       halved / slender_wire.free_length, percent(1)}});
  return result;
}

Case plate_on_four_wires() {
  using namespace hooke::assembly;
  Case result{"A plate on four wires",
              "This is the plate of `examples/assembly/plate.toml`, with no dashpots. At first "
              "every wire begins on +x, and the floor is shaken for 0.3 s. Then the two at y > 0 "
              "are clocked by 180°.",
              by_chrono};
  constexpr Handle<Body> plate{0};
  const auto add = [&](const std::string& name, const Model& model, double y, double z,
                       const std::vector<double>& frequencies) {
    const hooke::Vec3<> rest = 1e3 * model.pose(model.rest_guess(), plate).position;
    result.rows.push_back({name + ", y at rest, mm", y, rest.y, within(0.004)});
    result.rows.push_back({name + ", z at rest, mm", z, rest.z, within(0.004)});
    add_modes(result, name, model, frequencies);
  };
  const Model alike(plate_on_wires(0));
  add("Alike", alike, -0.8115, 55.062, {4.3392, 4.6360, 5.0501, 6.8807, 7.5365, 8.0074});
  hooke::Vec3<> last;
  simulate(alike, alike.start(), {.duration = 0.3, .integrator = hooke::Integrator::verlet},
           [&](double /*t*/, const auto& y) { last = 1e3 * alike.pose(y, plate).position; });
  result.rows.push_back({"Alike, y after 0.3 s, mm", -0.7463, last.y, within(0.005)});
  result.rows.push_back({"Alike, z after 0.3 s, mm", 55.0452, last.z, within(0.005)});
  add("Clocked", plate_on_wires(hooke::pi), 0, 55.126,
      {4.1993, 4.6389, 5.0202, 6.9580, 7.4663, 8.2821});
  return result;
}

Case wire_on_cam() {
  using namespace hooke::assembly;
  Assembly rig = valve_spring(2400);
  rig.anchors[1].position.z = 0.032;
  rig.coils[0].coil = valve_wire;
  rig.coils[0].damping = 0;
  const Model model(rig);
  double least = HUGE_VAL, most = 0, side = 0;
  simulate(model, model.start(), {.duration = 0.075, .rate = 2e4},
           [&](double /*t*/, const auto& y) {
             const hooke::Vec3<> force = model.end_loads(y, {0}).from.force;
             least = std::min(least, -force.z);
             most = std::max(most, -force.z);
             side = std::max(side, std::hypot(force.x, force.y));
           });
  return {"A wire on a cam",
          "The valve spring of the pressed wires is installed at 32 mm, on the cam of "
          "`examples/assembly/valve_spring.toml`. It runs for 75 ms at 2400 rpm, "
          "with no damping. These are the extremes of the force on its seat.",
          "Project Chrono 10's rod. Each is good to several newtons.",
          {{"Least axial force, N", 208, least, within(5)},
           {"Most axial force, N", 492, most, within(5)},
           {"Most side force, N", 52, side, within(5)}}};
}

}  // namespace validation
