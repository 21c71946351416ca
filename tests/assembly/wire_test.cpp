// A coil as its wire: the laws that it keeps, its contact and damping, and the choice of its cut.

#include <hooke/analysis/fit.hpp>
#include <hooke/analysis/gradient_check.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/integrate/visit_times.hpp>

#include "support/catch.hpp"
#include "support/coil_rigs.hpp"
#include "support/refusal.hpp"
#include "validation/wire_springs.hpp"

namespace wire_test {
namespace {

using namespace hooke::assembly;
using hooke::Integrator;
using hooke::Vec3;
using validation::pressed_wire;
using validation::valve_wire;

constexpr Handle<Body> box{0};
constexpr hooke::Coil soft{2e-3, 4.3, 0.05, 0.06};

Assembly cut_into(Assembly rig, int arcs) {
  rig.coils[0].model = CoilModel::wire;
  rig.coils[0].segments = arcs;
  return rig;
}

hooke::Wrench<> seat_load(const Model& model) {
  return model.end_loads(model.rest_guess(), {0}).from;
}

Model::State after(const Model& model, double duration, Integrator integrator = Integrator::rk4) {
  Model::State last;
  const hooke::RunResult run =
      hooke::simulate(model, model.start(), {.duration = duration, .integrator = integrator},
                      [&](double /*t*/, const auto& y) { last = y; });
  CHECK(run.audited);
  return last;
}

/// Two boxes on a wire in empty space, with the whole turned.
Assembly thrown(const hooke::Quat<>& turn) {
  Assembly rig{.gravity = {}};
  const auto add = [&](const Vec3<>& at, const Vec3<>& velocity, const Vec3<>& spin) {
    return rig.add(Body{.mass = hooke::solid_box(0.05, {0.03, 0.04, 0.05}),
                        .position = rotate(turn, at),
                        .attitude = turn,
                        .start = {.velocity = rotate(turn, velocity), .spin = rotate(turn, spin)}});
  };
  const auto first = add({}, {0.3, 0, 0.2}, {5, 0, 8});
  rig.add(CoilSpring{.from = first,
                     .to = add({0, 0, 0.06}, {0, 0.4, -0.5}, {0, -7, 2}),
                     .coil = soft,
                     .damping = 0.05,
                     .clocking = 1,
                     .damping_ratio = 0.001});
  return cut_into(rig, 18);
}

void check_default_cuts(unsigned first, unsigned count, double most_turns) {
  for (unsigned seed = first; seed < first + count; ++seed) {
    const Assembly rig = support::ordinary_rig(seed);
    const double turns = hooke::CoilShape(rig.coils[0].coil, rig.coils[0].profile).turns();
    if (turns > most_turns) continue;
    const Model model(rig);
    const CoilSpring& chosen = model.assembly().coils[0];
    const double arcs = chosen.model == CoilModel::wire ? 2.5 * chosen.segments : 6 * turns;
    const support::CoilErrors errors(model, cut_into(rig, static_cast<int>(arcs)));
    CAPTURE(seed, turns, chosen.segments);
    // The finer wire has a sixth of the error itself.
    CHECK(errors.modes < 0.005 * 5 / 6);
    CHECK(errors.loads < 0.02 * 5 / 6);
    CHECK(errors.stress < 0.02 * 5 / 6);
  }
}

}  // namespace

TEST_CASE("wire: the error of its modes falls as the square of its arcs, and of its loads faster") {
  const auto cut = [](int arcs) { return Model(cut_into(pressed_wire(valve_wire, 0.25), arcs)); };
  const auto mode = [&](int arcs) { return hooke::modes(cut(arcs), {.count = 1})[0].frequency(); };
  CHECK_THAT((mode(80) - mode(40)) / (mode(160) - mode(80)), WithinRel(4, 0.1));
  const auto load = [&](int arcs) { return seat_load(cut(arcs)).torque.z; };
  CHECK(std::abs((load(40) - load(20)) / (load(80) - load(40))) > 10);
}

TEST_CASE("wire: the other hand is its mirror image, and clocking turns it") {
  Assembly rig = pressed_wire(soft, 0.3);
  const hooke::Wrench<> right = seat_load(rig);
  REQUIRE(std::abs(right.force.y) > 0.01 * std::abs(right.force.z));
  rig.coils[0].clocking = 0.7;
  CHECK(norm(seat_load(rig).force - rotate(hooke::rotation<double>({0, 0, 0.7}), right.force)) <
        1e-9 * norm(right.force));
  rig.coils[0].clocking = 0;
  rig.coils[0].coil.hand = hooke::Hand::left;
  CHECK(norm(seat_load(rig).force - scaled({1, -1, 1}, right.force)) < 1e-9 * norm(right.force));
  CHECK_THAT(seat_load(rig).torque.z, WithinRel(-right.torque.z, 1e-8));
}

TEST_CASE("wire: turning the whole rig turns its motion, with every integrator") {
  const hooke::Quat<> turn = hooke::rotation<double>({0.4, -2, 1});
  const Model plain(thrown({}));
  const Model turned(thrown(turn));
  const Vec3<> end = plain.pose(after(plain, 0.004), box).position;
  CHECK(norm(turned.pose(after(turned, 0.004), box).position - rotate(turn, end)) <
        1e-9 * norm(end));
  for (const Integrator other : {Integrator::verlet, Integrator::euler, Integrator::gauss})
    CHECK(norm(plain.pose(after(plain, 0.004, other), box).position - end) < 1e-3 * norm(end));
}

TEST_CASE("wire: a thrown coil keeps its momenta, though it is damped") {
  Assembly rig = thrown({});
  rig.coils[0].to_end = GENERATE(End::clamped, End::hinged, End::swivel);
  const Model model(rig);
  // A momentum is the slope of the kinetic energy along a rigid motion, here of the whole state.
  const auto momenta = [&](const Model::State& y) {
    Model::State rates;
    model.derivative<double>(y, rates, 0);
    const hooke::Index n = model.coordinates();
    // Each part has a shift and a turn, whose rates follow from how they move its numbers.
    hooke::Vector<double> speeds(n);
    std::vector<Vec3<>> centres(static_cast<std::size_t>(n / 6));
    for (hooke::Index i = 0; i < n; ++i) {
      hooke::Vector<hooke::Dual<>> move = hooke::Vector<hooke::Dual<>>::Zero(n);
      move[i] = hooke::Dual<>::variable(0);
      const auto moved = model.displaced(y, move);
      double along = 0, size = 0, place = 0;
      for (hooke::Index k = 0; k < y.size(); ++k) {
        along += moved[k].slope[0] * rates[k];
        size += hooke::square(moved[k].slope[0]);
        place += moved[k].slope[0] * y[k];
      }
      speeds[i] = along / size;
      if (i % 6 < 3) {
        centres[static_cast<std::size_t>(i / 6)] +=
            place * Vec3<>::from(Eigen::Vector3d::Unit(i % 6));
      }
    }
    const hooke::Vector<double> p = model.mass_matrix(y) * speeds;
    hooke::Wrench<> sum;
    for (hooke::Index i = 0; const Vec3<>& centre : centres) {
      sum.force += hooke::View<Vec3>{i}(p);
      sum.torque += hooke::View<Vec3>{i + 3}(p) + cross(centre, hooke::View<Vec3>{i}(p));
      i += 6;
    }
    return sum;
  };
  const hooke::Wrench<> before = momenta(model.start());
  const Model::State y = after(model, 0.02, Integrator::verlet);
  CHECK(Model::dissipated(y) > 1e-3 * model.energy(y));
  CHECK(norm(momenta(y).force - before.force) < 1e-11 * norm(before.force));
  CHECK(norm(momenta(y).torque - before.torque) < 1e-9 * norm(before.torque));
}

TEST_CASE("wire: a long one that is stretched along its axis is Love's helix") {
  const hooke::Coil coil{1e-3, 30, 0.04, 0.24};
  const auto love = hooke::LoveHelix<>(coil).load(2 * coil.free_length, 0.0);
  Assembly rig = cut_into(pressed_wire(coil, -1), 360);
  rig.coils[0].from_end = rig.coils[0].to_end = End::hinged;
  CHECK_THAT(seat_load(rig).force.z, WithinRel(love.force, 1e-3));
  CHECK_THAT(seat_load(rig).torque.z, WithinRel(love.couple, 0.01));
}

TEST_CASE("wire: a hinged end passes no bending moment, and a swivel no couple") {
  Assembly rig = pressed_wire(soft, -0.5);
  rig.coils[0].from_end = End::hinged;
  const hooke::Wrench<> hinged = seat_load(rig);
  const double lever = hinged.force.z * soft.coil_diameter / 2;
  CHECK(std::hypot(hinged.torque.x, hinged.torque.y) < 0.1 * std::abs(hinged.torque.z));
  CHECK(std::abs(hinged.torque.z) > 0.005 * lever);
  rig.coils[0].from_end = End::swivel;
  CHECK(norm(seat_load(rig).torque) < 1e-9 * lever);
}

TEST_CASE("wire: end turns that close raise its rate, and their contact has a true gradient") {
  const auto pressed = [](double by) {
    Assembly rig = pressed_wire({.wire_diameter = 2e-3, .free_length = 0.046}, by / 0.046);
    rig.coils[0].coil.free_length = 0;
    rig.coils[0].profile = {{0, 3e-3, 0.03}, {2, 3e-3, 0.03}, {2, 0.01, 0.03}, {6, 0.01, 0.03}};
    return Model(cut_into(rig, 24));
  };
  const auto rate = [&](double by) {
    return (seat_load(pressed(by)).force.z - seat_load(pressed(by + 1e-3)).force.z) / 1e-3;
  };
  // Of the six turns, four or a little more stay open.
  const double rise = rate(0.016) / rate(0);
  CHECK((rise > 1.25 && rise < 1.55));
  const Model model = pressed(0.016);
  const double gap =
      std::ranges::min(model.sections(model.rest_guess(), {0}), {}, &CoilSection::gap).gap;
  CHECK((gap < 0 && gap > -0.05 * 2e-3));
  support::Random random(1);
  const Model::State y =
      model.displaced(model.rest_guess(), random.move(model.coordinates(), 1e-5, 1e-4));
  CHECK(hooke::check_gradient(model, y).error < 1e-10);
  const hooke::Vector<double> way = random.move(model.coordinates(), 1e-9, 0);
  const hooke::Vector<double> change = model.gradient(model.displaced(y, way)) - model.gradient(y);
  CHECK_THAT(way.dot(model.stiffness_matrix(y) * way), WithinRel(way.dot(change), 1e-5));
}

TEST_CASE("wire: turns are nearest on the inside of a bend, and touch there") {
  // It sticks out of a wall, and its own weight bends it.
  Assembly rig{.anchors = {{}}};
  rig.add(CoilSpring{
      .from = Handle<Anchor>{0}, .coil = {1e-3, 16, 0.03, 0.0176}, .direction = Vec3<>{1, 0, 0}});
  const auto gaps = [&](double gravity, int segments) {
    rig.gravity.z = -gravity;
    rig.coils[0].segments = segments;
    const Model model(rig);
    const auto sections = model.sections(model.rest_guess(), {0});
    return std::pair(std::ranges::min(sections, {}, &CoilSection::gap).gap,
                     std::ranges::max(sections, {}, &CoilSection::gap).gap);
  };
  CHECK_THAT(1e-4 - gaps(2, 32).first, WithinRel(1e-4 - gaps(2, 0).first, 0.25));
  const auto [inside, outside] = gaps(60, 0);
  CHECK((inside < 0 && inside > -5e-5 && outside > 3e-4));
}

TEST_CASE("wire: a close-wound one holds its initial tension") {
  const hooke::Coil coil{1e-3, 10, 0.012, 0.01, 200e9, 79.3e9, 7850, 3};
  const auto stretch = [&](double mass) {
    Assembly rig{.gravity = {0, 0, -1e3}};
    rig.add(Body{.mass = mass, .position = {0, 0, -0.01}, .mount = Mount::slider});
    rig.add(CoilSpring{.from = rig.add(Anchor{}), .to = box, .coil = coil});
    const Model model(rig);
    REQUIRE(model.assembly().coils[0].model == CoilModel::wire);
    return -model.pose(model.rest_guess(), box).position.z - 0.01;
  };
  const double rate = 79.3e9 * 1e-12 / (8 * 10 * std::pow(0.012, 3));
  CHECK_THAT(stretch(1e-4), WithinAbs(0, 0.03 * 3 / rate));
  CHECK_THAT(stretch(8e-3), WithinRel((5 + 1e3 * coil.mass() / 2) / rate, 0.03));
}

TEST_CASE("coil: damping_ratio is that of its lowest mode, and grows with the frequency") {
  Assembly rig = pressed_wire(soft, 0);
  rig.coils[0].segments = GENERATE(0, 8);
  rig.coils[0].damping_ratio = 0.02;
  const Model model(rig);
  const std::vector<hooke::Mode> found = hooke::modes(model, {.count = 5});
  for (const hooke::Mode& mode : found) {
    // Displaced along a mode, the nodes accelerate along it, which gives its velocities.
    const double omega = std::sqrt(mode.omega_squared);
    Model::State moving = model.rest_guess();
    Model::State rates;
    for (const double way : {1.0, -1.0}) {
      const hooke::Vector<double> move = way * 1e-8 * mode.shape;
      model.derivative<double>(model.displaced(model.rest_guess(), move), rates, 0);
      moving += way / omega * rates;
    }
    model.derivative<double>(moving, rates, 0);
    const double ratio = Model::dissipated(rates) / (4 * omega * model.kinetic_energy(moving));
    CHECK_THAT(ratio, WithinRel(0.02 * mode.frequency() / found[0].frequency(), 0.02));
  }
}

TEST_CASE("wire: its dashpots have their strength on a slow stretch and a slow twist") {
  const bool twists = GENERATE(false, true);
  Assembly rig{.gravity = {}};
  const auto seat = rig.add(Anchor{});
  rig.add(
      Body{.mass = hooke::solid_box(20, {0.1, 0.1, 0.1}),
           .position = {0, 0, 0.06},
           .mount = twists ? Mount::hinge : Mount::slider,
           .on = seat,
           .start = {.velocity = {0, 0, twists ? 0 : 0.01}, .spin = {0, 0, twists ? 0.01 : 0}}});
  rig.add(CoilSpring{.from = seat, .to = box, .coil = soft});
  (twists ? rig.coils[0].twist_damping : rig.coils[0].damping) = twists ? 1e-4 : 0.3;
  const Model model(rig);
  CHECK_THAT(Model::dissipated(after(model, 0.02, Integrator::verlet)),
             WithinRel((twists ? 1e-4 : 0.3) * 1e-4 * 0.02, 0.1));
}

TEST_CASE("wire: a sweep takes it like any model") {
  const auto model_of = [](double clocking) {
    Assembly rig = thrown({});
    rig.coils[0].clocking = clocking;
    return Model(rig);
  };
  struct Last {
    Model::State y{};
    void operator()(double /*t*/, const Model::State& now) { y = now; }
  };
  const auto make = [&](const std::vector<double>& at) {
    const Model model = model_of(at[0]);
    return hooke::Run{model, model.start(), {.duration = 0.002}, Last{}};
  };
  hooke::sweep(
      hooke::Grid({{"clocking", 0, 2, 3}}), make, {}, [&](const auto& at, const auto& run) {
        const Model model = model_of(at[0]);
        const Vec3<> alone = model.pose(after(model, 0.002), box).position;
        CHECK(norm(model.pose(run.observer->y, box).position - alone) < 1e-6 * norm(alone));
      });
}

TEST_CASE("wire: a fit finds its shear modulus again from a noisy run") {
  const auto heights = [](const hooke::Vector<double>& modulus, std::span<const double> times) {
    Assembly rig = thrown({});
    rig.coils[0].coil.shear_modulus = modulus[0];
    const Model model(rig);
    Eigen::MatrixXd z(times.size(), 1);
    hooke::visit_times(
        hooke::Rk4(model), model.start(), times, 1e-5,
        [&](hooke::Index i, const Model::State& y) { z(i, 0) = model.pose(y, box).position.z; });
    return z;
  };
  hooke::Observations record;
  for (int i = 0; i < 12; ++i) record.times.push_back(2e-4 * i);
  record.values = heights(hooke::Vector<double>::Constant(1, 72e9), record.times);
  for (int i = 0; i < 12; ++i) record.values(i, 0) += 1e-9 * sin(i * i);
  const hooke::Fit found =
      hooke::fit(heights, {{.key = "G", .guess = 79e9, .sigma = 0.2, .relative = true}}, record,
                 {.starts = {hooke::Vector<double>::Constant(1, 79e9)}, .threads = 1});
  CHECK_THAT(found.parameters[0].value, WithinRel(72e9, 1e-3));
}

TEST_CASE("coil: the library chooses its model and its cut, unless it is told") {
  const auto chosen = [](const Assembly& rig) { return Model(rig).assembly().coils[0]; };
  Assembly rig = pressed_wire(valve_wire, 0.1);
  const CoilSpring plain = chosen(rig);
  CHECK(plain.model == CoilModel::wire);
  rig.resolved_modes = 30;
  CHECK(chosen(rig).segments > 3 * plain.segments);
  rig.max_wire_turns = 4;
  CHECK(chosen(rig).model == CoilModel::averaged);
  rig = pressed_wire({1e-3, 100, 0.02, 0.3}, -0.01);
  CHECK(chosen(rig).model == CoilModel::averaged);
  rig = pressed_wire(valve_wire, 0.1);
  rig.coils[0].segments = 10;
  CHECK((chosen(rig).model == CoilModel::averaged && chosen(rig).segments == 10));
  CHECK_THAT(
      support::refusal([&] { return Model(cut_into(rig, 10)); }),
      ContainsSubstring("[coil.coil1.segments] in coil 'coil1', segments is 10, but a wire"));
  rig.coils[0].segments = 1;
  CHECK_THAT(support::refusal([&] { return Model(rig); }), ContainsSubstring("from 2 to 4096"));
}

TEST_CASE("coil: the default cut of a few ordinary rigs is near a fine one") {
  check_default_cuts(0, 24, 10);
}

TEST_CASE("coil: the default cut of 100 ordinary rigs is near a fine one", "[.][long]") {
  check_default_cuts(0, 100, 150);
}

TEST_CASE("coil: a cut for 60 modes has the last as right as the first", "[.][long]") {
  for (const hooke::Coil& coil : {valve_wire, hooke::Coil{1e-3, 30, 0.012, 0.09}}) {
    Assembly rig = pressed_wire(coil, 0.05);
    rig.resolved_modes = 60;
    const Model model(rig);
    const Model fine(cut_into(rig, 3 * model.assembly().coils[0].segments));
    CHECK(support::CoilErrors(model, fine, 60).modes < 0.005 * 8 / 9);
  }
}

}  // namespace wire_test
