// Seeded mechanisms with loops and coils keep their joints closed, their energy and their momenta.

#include <hooke/analysis/gradient_check.hpp>
#include <hooke/assembly.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace linkage_property_test {
namespace {

using namespace hooke::assembly;
using hooke::Vec3;

/// A ring of five to seven bodies of about 1 m, with a tail. It is planar and redundant, or has
/// joints of every kind. Every other one is free in space, and the rest hang from a shaken anchor.
Assembly mechanism(std::uint64_t seed) {
  support::Random random(seed);
  const bool is_free = seed % 2 == 0;
  const bool is_planar = random.chance(0.4);
  const bool rubs = random.chance(0.4);
  const Vec3<> normal = normalised(random.vec3(1));
  const Vec3<> across = normalised(cross(normal, random.vec3(1)));
  const auto count = static_cast<std::size_t>(random.between(5, 8));
  const auto place = [&](double i) {
    const double angle = 2 * hooke::pi * i / static_cast<double>(count);
    return random.between(0.4, 0.6) * (cos(angle) * across + sin(angle) * cross(normal, across)) +
           random.between(-0.1, 0.1) * normal;
  };
  Assembly rig{.gravity = {0, 0, is_free ? 0 : -9.8}, .start = StartFrom::drawn};
  const auto join = [&](Joint::Kind kind, const Attachment& from, const Attachment& to,
                        const Vec3<>& at) {
    Joint joint{.kind = kind,
                .from = from,
                .to = to,
                .at = at,
                .axis = is_planar ? normal : random.vec3(1)};
    if (random.chance(0.5)) std::swap(joint.from, joint.to);
    if (kind == Joint::slider || (kind == Joint::hinge && random.chance(0.5)))
      joint.stiffness = random.between(2, 20);
    if (kind <= Joint::slider && rubs) {
      joint.damping = random.between(0, 0.02);
      joint.friction = random.between(0, 0.3);
      joint.limits = {-random.between(0.05, 1), random.between(0.05, 1)};
    }
    rig.add(joint);
  };
  for (std::size_t i = 0; i <= count; ++i) {
    rig.add(
        Body{.mass = hooke::solid_box(random.between(0.3, 2), {0.3, 0.2, random.between(0.1, 0.4)}),
             .position = (i == count ? 2 : 1) * place(static_cast<double>(i)),
             .attitude = hooke::rotation(random.vec3(2))});
  }
  for (std::size_t i = 0; i < count; ++i) {
    auto kind = random.chance(0.3) ? Joint::slider : Joint::hinge;
    if (i == 0 || i == 2 || i == 3) kind = Joint::ball;
    join(is_planar ? Joint::hinge : kind, Handle<Body>{i}, Handle<Body>{(i + 1) % count},
         place(static_cast<double>(i) + 0.5));
  }
  const Handle<Body> tail{count};
  join(random.chance(0.3) ? Joint::weld : Joint::ball, Handle<Body>{0}, tail, 1.5 * place(0));
  if (!is_planar && random.chance(0.5))
    rig.add(Joint{.kind = Joint::rod, .from = {Handle<Body>{2}, random.vec3(0.1)}, .to = tail});
  const double span = norm(rig.bodies[1].position - rig.bodies[4].position);
  rig.add(CoilSpring{.from = Handle<Body>{1},
                     .to = Handle<Body>{4},
                     .coil = {4e-3, 25, 0.1, random.between(0.9, 1) * span},
                     .segments = 3,
                     .from_end = End::swivel,
                     .to_end = End::swivel});
  if (!is_free)
    join(Joint::hinge, rig.add(Anchor{.axis = random.vec3(1), .amplitude = 0.01, .frequency = 2}),
         Handle<Body>{2}, place(2));
  if (is_free) rig.bodies[3].start = {.velocity = random.vec3(1), .spin = random.vec3(3)};
  return rig;
}

/// m, by the description alone.
double widest_gap(const Model& model, const Model::State& y) {
  const Assembly& rig = model.assembly();
  const auto drawn = [&](const Attachment& end) {
    return end.body ? Pose<>{rig[*end.body].position, rig[*end.body].attitude} : Pose<>{};
  };
  double widest = 0;
  for (const Joint& joint : rig.joints) {
    const auto on = [&](Attachment end, const Vec3<>& beside) {
      end.point = rotate(conjugate(drawn(end).attitude), joint.at + beside - drawn(end).position);
      return model.pose(y, end).position;
    };
    const auto gap = [&](const Vec3<>& beside) {
      return on(joint.to, beside) - on(joint.from, beside);
    };
    const auto end = [&](const Attachment& at) {
      return drawn(at).position + rotate(drawn(at).attitude, at.point);
    };
    const Vec3<> axis = on(joint.from, joint.axis) - on(joint.from, {});
    const double turn = norm(gap({1, 0, 0}) - gap({})) + norm(gap({0, 1, 0}) - gap({}));
    const double stretch =
        norm(model.pose(y, joint.to).position - model.pose(y, joint.from).position) -
        norm(end(joint.to) - end(joint.from));
    widest = std::max(
        widest, std::array{norm(gap({})) + norm(gap(joint.axis)), norm(cross(axis, gap({}))) + turn,
                           norm(gap({})), norm(gap({})) + turn, std::abs(stretch)}
                    .at(joint.kind));
  }
  return widest;
}

/// The momentum, and the angular momentum about the origin.
hooke::Wrench<> momenta(const Model& model, const Model::State& y) {
  hooke::Wrench<> sum;
  const auto add = [&](double mass, const Vec3<>& at, const Vec3<>& velocity, const Vec3<>& spin) {
    sum = {sum.force + mass * velocity, sum.torque + mass * cross(at, velocity) + spin};
  };
  for (std::size_t i = 0; const Body& body : model.assembly().bodies) {
    const Pose<> at = model.pose(y, Handle<Body>{i++});
    add(body.mass.mass, at.position, at.velocity,
        rotate(at.attitude,
               body.mass.momentum_at(rotate(conjugate(at.attitude), at.angular_velocity))));
  }
  for (std::size_t i = 0; const hooke::Node<>& node : model.nodes(y, {0})) {
    // Each node is a thin tube. Half of one is on each swivel, and turns with it about its axis
    // alone.
    const hooke::Coil& coil = model.assembly().coils[0].coil;
    const bool is_end = i++ % 3 == 0;
    const double mass = coil.mass() / (is_end ? 6 : 3);
    const double axial = hooke::square(coil.coil_diameter / 2);
    const double across = is_end ? 0 : axial / 2 + hooke::square(coil.free_length / 3) / 12;
    const Vec3<>& spin = node.angular_velocity;
    add(mass, node.position, node.velocity,
        mass * (across * spin + (axial - across) * dot(spin, node.axis) * node.axis));
  }
  return sum;
}

void check_slopes(const Model& model, const Model::State& y) {
  using Dual = hooke::Dual<>;
  const hooke::Vector<double> way =
      support::Random(1).move(y.size(), 1, 1).cwiseProduct(y - y.array().round().matrix());
  hooke::Vector<Dual> seeded(y.size()), slopes;
  for (hooke::Index i = 0; i < y.size(); ++i) seeded[i] = {y[i], {way[i]}};
  model.derivative(seeded, slopes, 0.1);
  Model::State above, below;
  model.derivative<double>(y + 1e-7 * way, above, 0.1);
  model.derivative<double>(y - 1e-7 * way, below, 0.1);
  const Model::State differences = (above - below) / 2e-7;
  double worst = 0;
  for (hooke::Index i = 0; i < y.size(); ++i)
    worst = std::max(worst, std::abs(slopes[i].slope[0] - differences[i]));
  CHECK(worst < 1e-6 * differences.lpNorm<Eigen::Infinity>());
  CHECK(hooke::check_gradient(model, y).error < 1e-10);
}

void check_mechanisms(std::uint64_t count) {
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    const Model model(mechanism(seed));
    Model::State last;
    double gap = 0;
    const hooke::RunResult run = hooke::simulate(
        model, model.start(),
        {.duration = 0.4, .rate = 20, .step = 2e-4, .check = hooke::PathCheck::none},
        [&](double, const auto& y) { gap = std::max(gap, widest_gap(model, last = y)); });
    CHECK(gap < 1e-9);
    CHECK(run.audited);  // It would have thrown if the audit had failed.
    if (seed % 2 == 0) {
      const hooke::Wrench<> before = momenta(model, model.start());
      CHECK(norm(momenta(model, last).force - before.force) < 1e-6);
      CHECK(norm(momenta(model, last).torque - before.torque) < 1e-6);
    }
    if (std::ranges::none_of(model.assembly().joints, &Joint::friction)) check_slopes(model, last);

    hooke::Rk4 rk4(model);
    hooke::Verlet verlet(model);
    const std::size_t before = support::allocations();
    rk4.advance(last, 1e-4, 20, Model::time_of(last));
    verlet.advance(last, 1e-4, 20, Model::time_of(last));
    CHECK(support::allocations() == before);
  }
}

}  // namespace

TEST_CASE("joints: seeded mechanisms stay closed, and keep their audit and their momenta") {
  check_mechanisms(4);
}

TEST_CASE("joints: two hundred do so", "[.][long]") { check_mechanisms(200); }

}  // namespace linkage_property_test
