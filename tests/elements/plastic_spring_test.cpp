#include <hooke/elements/plastic_spring.hpp>

#include "support/catch.hpp"
#include "support/scalars.hpp"

using namespace hooke;

TEST_CASE("a plastic spring's force is the slope of what it stores and loses", "[elements]") {
  const PlasticSpring<> spring{40, GENERATE(0.0, 0.1)};
  const double extension = GENERATE(-3.0, -0.11, -0.09, 0.0, 0.02, 0.1001, 0.5);
  const auto e = Dual<>::variable(extension);
  const Dual<> work = spring.energy(e) + spring.plastic_work(spring.slip(e));
  CHECK_THAT(spring.force(extension), WithinAbs(-work.slope[0], 1e-13));
}

TEMPLATE_LIST_TEST_CASE("a plastic spring slips at its yield force, over every scalar",
                        "[elements]", support::Scalars) {
  using support::value_of;
  const auto number = support::constant<TestType>;
  const PlasticSpring<TestType> plastic{number(8), number(0.25)};
  const PlasticSpring<TestType> elastic{number(8), number(0)};
  for (const double side : {-1.0, 1.0}) {
    const TestType near = number(side / 8);
    const TestType far = number(side);
    CHECK(value_of(plastic.force(near)) == -side);
    CHECK(value_of(plastic.slip(near)) == 0);
    CHECK(value_of(plastic.force(far)) == -2 * side);
    CHECK(value_of(plastic.energy(far)) == 0.25);
    CHECK(value_of(plastic.slip(far)) == 0.75 * side);
    CHECK(value_of(plastic.plastic_work(plastic.slip(far))) == 1.5);
    CHECK(value_of(elastic.force(far)) == -8 * side);
    CHECK(value_of(elastic.energy(far)) == 4);
    CHECK(value_of(elastic.slip(far)) == 0);
  }
}

TEST_CASE("one plastic spring serves lanes that yield and lanes that do not", "[elements]") {
  const std::array extensions{-1.0, -0.125, 0.25, 2.0};
  const PlasticSpring<> spring{8, 0.25};
  const Lanes<4> forces = spring.force(Lanes<4>::load(extensions.data()));
  CHECK(std::array{forces[0], forces[1], forces[2], forces[3]} == std::array{2.0, 1.0, -2.0, -2.0});
}

TEST_CASE("a plastic spring does not hide a NaN", "[elements]") {
  CHECK(std::isnan(PlasticSpring<>{8, 0.25}.force(std::nan(""))));
}
