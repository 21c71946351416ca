// Shaped coils by themselves: their segments, their load curve and their wire.

#include <hooke/analysis/gradient_check.hpp>
#include <hooke/coil.hpp>
#include <hooke/coil/detail/seated.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "validation/clamped_spring.hpp"

namespace {

constexpr hooke::Coil plain_coil{
    .wire_diameter = 2e-3, .turns = 8, .coil_diameter = 0.02, .free_length = 0.048};
constexpr hooke::Coil bare_wire{.wire_diameter = 2e-3};

hooke::CoilShape equal_rows() {
  return {bare_wire, {{0, 6e-3, 0.02}, {2.7, 6e-3, 0.02}, {8, 6e-3, 0.02}}};
}

/// It has a jump in its pitch.
hooke::Profile random_profile(support::Random& random) {
  hooke::Profile rows;
  for (const double turn : {0.0, 3.0, 3.0, 7.0, 10.0})
    rows.push_back({turn, random.between(2.5e-3, 7e-3), random.between(0.015, 0.035)});
  rows[2].coil_diameter = rows[1].coil_diameter;
  return rows;
}

}  // namespace

TEST_CASE("coil: a profile of equal rows is the uniform coil, to rounding") {
  const auto uniform = hooke::modes(validation::ClampedSpring(plain_coil, 12, 0.048), {.count = 8});
  const auto shaped = hooke::modes(hooke::detail::SeatedCoil(equal_rows(), 12), {.count = 8});
  const auto wire = hooke::wire_frequencies(plain_coil, 8);
  const auto shaped_wire = hooke::wire_frequencies(equal_rows(), 8);
  for (std::size_t i = 0; i < 8; ++i) {
    CHECK_THAT(shaped[i].frequency(), WithinRel(uniform[i].frequency(), 1e-11));
    CHECK_THAT(shaped_wire[i], WithinRel(wire[i], 1e-8));
  }
  CHECK_THAT(hooke::LoadCurve(equal_rows()).at(0.03).load,
             WithinRel(-hooke::LoveHelix<>(plain_coil).load(0.03, 0.0).force, 1e-12));
}

TEST_CASE("coil: equal rows move as the uniform kernel does") {
  const hooke::SpringOptions options{.segments = 7,
                                     .bottom = hooke::End::free,
                                     .axial_damping = {0.3, 0.1},
                                     .twist_damping = 1e-5,
                                     .gravity_vector = {0, 0, -9.8}};
  const auto stepped = [](const auto& spring) {
    hooke::Vector<double> y = spring.hang(5).nodes;
    spring.displace(y, support::Random(1).move(spring.coordinates(), 1e-4, 1e-2));
    for (int i = 0; i < 200; ++i) {
      const hooke::Vector<double> before = y;
      spring.template kick<hooke::Forces::all>(before, spring.node(y, 7), {}, 1e-5, y);
      spring.drift(y, 1e-5);
    }
    return y;
  };
  CHECK(stepped(shaped_spring(equal_rows(), options))
            .isApprox(stepped(hooke::HelicalSpring<>(plain_coil, options)), 1e-11));
}

TEST_CASE("coil: gradients of shaped coils equal those of dual numbers, open or closed") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    support::Random random(seed);
    using enum hooke::End;
    const hooke::detail::SeatedCoil coil(
        {bare_wire, random_profile(random)}, 3 + static_cast<int>(seed % 11),
        seed % 2 == 0 ? clamped : hinged, seed % 3 == 0 ? free : clamped);
    const auto y = coil.displaced(coil.rest_guess(), random.move(coil.coordinates(), 2e-3, 0.05));
    CHECK(hooke::check_gradient(coil, y).error < 1e-10);
  }
}

TEST_CASE("coil: turns close one by one, and the rate is the slope of the load") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    support::Random random(seed);
    const hooke::CoilShape shape(bare_wire, random_profile(random));
    const hooke::LoadCurve curve(shape);
    hooke::LoadPoint last = curve.under(0);
    CHECK_THAT(last.length, WithinRel(shape.coil().free_length, 1e-12));
    for (const double share : {0.3, 0.6, 0.9, 0.99}) {
      const hooke::LoadPoint point =
          curve.at(std::lerp(shape.coil().free_length, curve.solid().length, share));
      CHECK((point.load > last.load && point.closed_turns >= last.closed_turns));
      CHECK_THAT(curve.under(point.load).length, WithinRel(point.length, 1e-10));
      CHECK_THAT(1e-4 / (point.length - curve.under(point.load + 1e-4).length),
                 WithinRel(point.rate, 1e-4));
      last = point;
    }
    CHECK((last.closed_turns > 5 && last.closed_turns < 10));
    CHECK(curve.under(0.999 * curve.solid().load).length > curve.solid().length);
  }
}

TEST_CASE("coil: a cone's turns touch sooner than they nest") {
  const auto solid = [](double step) {
    return hooke::LoadCurve({bare_wire, {{0, 5e-3, 0.02}, {5, 5e-3, 0.02 + 10 * step}}})
        .solid()
        .length;
  };
  CHECK_THAT(solid(1.2e-3), WithinRel(5 * 1.6e-3, 1e-12));
  CHECK(solid(2.1e-3) == 0);
}

TEST_CASE("coil: the wire's modes do not depend on which end is first") {
  const auto forth = hooke::wire_frequencies(
      {bare_wire, {{0, 9e-3, 0.03}, {2.3, 7e-3, 0.03}, {2.3, 4e-3, 0.03}, {6, 5e-3, 0.02}}});
  const auto back = hooke::wire_frequencies(
      {bare_wire, {{0, 5e-3, 0.02}, {3.7, 4e-3, 0.03}, {3.7, 7e-3, 0.03}, {6, 9e-3, 0.03}}});
  for (std::size_t i = 0; i < forth.size(); ++i) CHECK_THAT(forth[i], WithinRel(back[i], 1e-6));
}

TEST_CASE("coil: with many turns, the segment model has the wire's modes") {
  const hooke::Coil coil{
      .wire_diameter = 1e-3, .turns = 60, .coil_diameter = 0.03, .free_length = 0.12};
  const auto wire = hooke::wire_frequencies(coil, 2);
  const auto segments = hooke::modes(hooke::detail::SeatedCoil(coil, 64), {.count = 2});
  for (std::size_t i = 0; i < 2; ++i) CHECK_THAT(segments[i].frequency(), WithinRel(wire[i], 2e-3));
}

TEST_CASE("coil: what cannot be wound is refused by name") {
  const auto refusal = [](const hooke::Profile& rows) {
    return support::refusal([&] { return hooke::CoilShape(bare_wire, rows); });
  };
  CHECK_THAT(refusal({{0, 5e-3, 0.02}, {4, 1e-3, 0.02}}),
             ContainsSubstring("[profile] in row 2 of the profile, the turns overlap"));
  CHECK_THAT(refusal({{0, 5e-3, 0.02}, {4, 5e-3, 2e-3}}),
             ContainsSubstring("must be below coil_diameter"));
  CHECK_THAT(refusal({{0, 5e-3, 0.02}, {4, 5e-3, 0.02}, {3, 5e-3, 0.02}}),
             ContainsSubstring("runs backwards"));
  CHECK_THAT(refusal({{0, 5e-3, 0.02}}), ContainsSubstring("two different turns"));
  CHECK_THAT(support::refusal([] { return hooke::LoadCurve(plain_coil).at(0.015); }),
             ContainsSubstring(
                 "[length] length is 0.015 m, but must be at least the solid length, 0.016 m"));
  CHECK_THAT(support::refusal([] { return hooke::wire_frequencies(plain_coil, 41); }),
             ContainsSubstring("[count]"));
}
