#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "validation/mobiles.hpp"

using namespace hooke;
using namespace hooke::mobile;

namespace {

bool is_hex_colour(const std::string& text) {
  return text.size() == 7 && text[0] == '#' &&
         text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
}

}  // namespace

TEST_CASE("catalogue: every object can be hung, and is between cork and brass in density") {
  for (const auto& [name, object] : typical_catalogue().objects) {
    CAPTURE(name);
    const Design design{validation::on_floss("piece", Piece{object})};
    CHECK(support::refusal([&] { return plan_of(design); }) == "accepted");
    const double cavity = object.shape == Shape::sphere ? pi / 6 * std::pow(object.hole, 3) : 0;
    const double density = object.mass / (volume(object) - cavity);
    CHECK(density > 150);
    CHECK(density < 9000);
    CHECK(is_hex_colour(object.colour));
  }
}

TEST_CASE("catalogue: there is an object of every shape") {
  std::array<int, mobile::names::shape.size()> counts{};
  for (const auto& [name, object] : typical_catalogue().objects)
    ++counts.at(static_cast<std::size_t>(object.shape));
  CHECK(std::ranges::count(counts, 0) == 0);
}

TEST_CASE("catalogue: every stock makes an arm, with a solid's speed of sound and strain") {
  CHECK(typical_catalogue().stocks.size() >= 7);
  const Piece light = validation::ball(2e-3, 0.02);
  for (const auto& [name, stock] : typical_catalogue().stocks) {
    CAPTURE(name);
    const Design design = validation::one_arm({.stock = stock, .length = 0.3}, light, light);
    CHECK(support::refusal([&] { return plan_of(design); }) == "accepted");
    const double sound = sqrt(stock.young_modulus / stock.density);
    CHECK(sound > 1000);
    CHECK(sound < 12'000);
    CHECK(stock.allowed_stress >= 1e-3 * stock.young_modulus);
    CHECK(stock.allowed_stress <= 2e-2 * stock.young_modulus);
    CHECK(is_hex_colour(stock.colour));
  }
}

TEST_CASE("catalogue: no cord is stronger than the best fibres, or stiffer than solid steel") {
  for (const auto& [name, cord] : typical_catalogue().cords) {
    CAPTURE(name);
    const CordStock line = cord;
    CHECK(support::refusal([&] { return validated(line); }) == "accepted");
    const double area = pi / 4 * square(cord.diameter);
    CHECK(cord.strength / area > 5e7);
    CHECK(cord.strength / area < 3.5e9);
    CHECK(cord.torsional_rigidity > 0);
    CHECK(cord.torsional_rigidity < 82e9 * area * square(cord.diameter) / 8);
    CHECK(is_hex_colour(cord.colour));
  }
}
