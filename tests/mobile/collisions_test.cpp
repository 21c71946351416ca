#include <hooke/mobile/checks.hpp>
#include <hooke/mobile/design.hpp>

#include "support/catch.hpp"

namespace collision_test {

using namespace hooke::mobile;

Part rod(const std::string& name, double length, const std::string& left,
         const std::string& right) {
  const Catalogue all = typical_catalogue();
  Stock stock = all.stocks.at("carbon_3mm");
  stock.young_modulus = 1e16;
  return {name, Arm{.stock = stock, .length = length, .left = left, .right = right},
          all.cords.at("floss"), 0.1};
}

/// Of 40 mm.
Part sphere(const std::string& name, double cord_length = 0.1) {
  const Catalogue all = typical_catalogue();
  return {name, Piece{all.objects.at("wooden_ball")}, all.cords.at("floss"), cord_length};
}

/// Two arms of 200 mm, each with two balls, on a top arm.
Design two_pairs(double top_length) {
  return {rod("top", top_length, "a", "b"),
          rod("a", 0.2, "a1", "a2"),
          rod("b", 0.2, "b1", "b2"),
          sphere("a1"),
          sphere("a2"),
          sphere("b1"),
          sphere("b2")};
}

TEST_CASE("balls on two arms can strike until the arm above is as long as their reach") {
  CHECK(collisions(plan_of(two_pairs(0.241))).empty());
  const std::vector<Collision> found = collisions(plan_of(two_pairs(0.23)));
  REQUIRE(found.size() == 4);
  for (const Collision& pair : found) {
    CHECK(pair.arm == 0);
    CHECK((pair.parts[0] >= 3 && pair.parts[1] >= 5 && !pair.cords[0] && !pair.cords[1]));
    CHECK_THAT(pair.overlap, WithinAbs(0.01, 1e-9));
  }
  CHECK(collisions(plan_of(two_pairs(0.23)), 3).size() == 3);
}

TEST_CASE("balls at different heights pass, unless one reaches the other's cord") {
  const auto found = [](double length) {
    return collisions(
        plan_of({rod("top", length, "high", "low"), sphere("high"), sphere("low", 0.2)}));
  };
  CHECK(found(0.03).empty());
  REQUIRE(found(0.015).size() == 1);
  CHECK(found(0.015)[0].cords == std::array{false, true});
}

TEST_CASE("a ball inside the circle of two others is struck by neither") {
  // The long arm passes above the inner ball, but its rod meets that ball's cord.
  const std::vector<Collision> found =
      collisions(plan_of({rod("top", 0.1, "wide", "inner"), rod("wide", 0.6, "w1", "w2"),
                          sphere("inner", 0.204), sphere("w1"), sphere("w2")}));
  REQUIRE(found.size() == 1);
  CHECK(found[0].parts == std::array<std::size_t, 2>{1, 2});
  CHECK(found[0].cords == std::array{false, true});
}

TEST_CASE("an arm that slants on a short cord can strike the rod that holds it") {
  Design design = two_pairs(0.6);
  std::get<Arm>(design[1].body).loop = 0.097;
  design[1].cord_length = 0.02;
  const std::vector<Collision> found = collisions(plan_of(design));
  REQUIRE(!found.empty());
  CHECK(found[0].parts == std::array<std::size_t, 2>{0, 1});
}

}  // namespace collision_test
