#include <hooke/core/parameter.hpp>

#include "support/bob.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("a parameter table sets members and refuses values by name", "[core]") {
  using support::Bob;
  STATIC_REQUIRE(hooke::Described<Bob> && !hooke::Described<int>);
  CHECK(hooke::find_parameter<Bob>("mas") == nullptr);
  Bob bob;
  const auto set = [&](std::string_view key, double value) {
    return support::refusal([&] { hooke::set(bob, *hooke::find_parameter<Bob>(key), value); });
  };
  for (const char* key : {"count", "angle", "line"}) CHECK(set(key, 1) == "accepted");
  CHECK(set("mass", 100) == "accepted");
  CHECK(set("mass", 0) == "[mass] mass is 0 kg, but must be above 0 and at most 100 kg");
  CHECK(set("count", 2.5) == "[count] count is 2.5, but must be a whole number from 1 to 9");
  for (const double bad : {-2.0, 1e300, double{NAN}, double{INFINITY}}) {
    for (const auto& row : hooke::parameters<Bob>) CHECK(set(row.key, bad) != "accepted");
  }
  CHECK(
      (bob.mass == 100 && bob.count == 1 && bob.angle == 1 && bob.line == Bob::Line::soft_string));

  CHECK(hooke::validated(Bob{.mass = 3}).mass == 3);
  CHECK_THAT(support::refusal([] { return hooke::validated(Bob{.angle = 2}); }),
             ContainsSubstring("[angle] angle is 2 rad"));
}
