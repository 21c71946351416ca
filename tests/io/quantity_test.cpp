#include <hooke/io/detail/read_number.hpp>
#include <hooke/io/settings.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

TEST_CASE("a number with a unit is the double that its SI spelling is", "[io]") {
  const auto [typed, unit, si] =
      GENERATE(table<std::string, std::string, double>({{"177g", "kg", 0.177},
                                                        {" +4 cm\t", "m", 0.04},
                                                        {"149.6mm", "m", 0.1496},
                                                        {"-.5", "m", -0.5},
                                                        {"\u22124\u00a0cm", "m", -0.04},
                                                        {"800 µm", "m", 8e-4},
                                                        {"2in", "m", 0.0508},
                                                        {"1e2", "", 100},
                                                        {"200 GPa", "Pa", 2e11},
                                                        {"7.85 g/cm^3", "kg/m^3", 7850},
                                                        {"7.85 g/cm³", "kg/m^3", 7850},
                                                        {"9.8 m s^-2", "m/s^2", 9.8},
                                                        {"9.8 N/kg", "m/s^2", 9.8},
                                                        {"0.2 N/cm", "N/m", 20},
                                                        {"2 mN·m·s", "N m s", 2e-3},
                                                        {"2 N.m.s", "N m s", 2},
                                                        {"3 N*s/m", "kg/s", 3},
                                                        {"0.01 Ns/m", "kg/s", 0.01},
                                                        {"2 Nm/rad", "N m/rad", 2},
                                                        {"5 Nmm", "N m", 5e-3},
                                                        {"1/16 in", "m", 0.0015875},
                                                        {"-1 1/2 in", "m", -0.0381},
                                                        {"1/4", "s", 0.25},
                                                        {"2 1/s", "Hz", 2},
                                                        {"2min", "s", 120},
                                                        {"10 sec", "s", 10},
                                                        {"5ms", "s", 5e-3},
                                                        {"1 kHz", "Hz", 1000},
                                                        {"50/s", "Hz", 50},
                                                        {"3000 rpm", "Hz", 50},
                                                        {"2deg", "rad", hooke::degrees(2)},
                                                        {"2°", "rad", hooke::degrees(2)},
                                                        {"2º", "rad", hooke::degrees(2)},
                                                        {"2 degrees", "rad", hooke::degrees(2)},
                                                        {"30rpm", "rad/s", hooke::pi}}));
  CAPTURE(typed);
  CHECK(hooke::parse_quantity("key", typed, unit) == si);
}

TEST_CASE("a bad quantity is refused with its key, its text and the rule", "[io]") {
  const auto check = [](std::string_view unit, const std::string& rule,
                        std::initializer_list<std::string> texts) {
    for (const std::string& typed : texts) {
      CHECK(support::refusal([&] { return hooke::parse_quantity("x", typed, unit); }) ==
            hooke::detail::text("[x] x is '", typed, "', but ", rule));
    }
  };
  check("m", "must be a finite number in m", {"", "cm", "nan", "-inf", "1e999", "+-1", "1e308km"});
  check("s", "must be a finite number in s", {"1e308h"});
  check("m", "its unit must be m or a multiple of it",
        {"4kg", "4 Mm", "4 m^2", "4cm/", "0x10", "4 5", "1.2.1m", "1/0 in", "1.5/2 in", "1 3/2 in",
         "1/2.5 in", "1/2/4 in", "2°"});
  check("rad/s", "its unit must be rad/s or deg/s", {"1Hz", "1deg"});
  check("m", "a number has no comma: write 1234.5", {"4,5", "1,000 mm"});
  check("", "must be a plain number, with no unit", {"3m"});
}

TEST_CASE("a formatted number is short, and reads back exactly", "[io]") {
  CHECK(hooke::format_number(0.1) == "0.1");
  CHECK(hooke::format_number(-0.0) == "0");
  support::Random random(7);
  for (int power = -1000; power <= 1000; power += 10) {
    const double value = std::ldexp(random.between(-1, 1), power);
    CHECK(hooke::parse_quantity("x", hooke::format_number(value), "") == value);
  }
}

#ifdef __cpp_lib_to_chars
TEST_CASE("the portable reader of numbers agrees with from_chars", "[io]") {
  const std::string text = GENERATE(
      as<std::string>(), "", "-", ".", "+1", " 1", "-0", "1.", "-.5", "0.177kg", "1,5", "1.2.3",
      "2e", "2e+", "2e+-3", "2E-3 m", "0x10", "1e400", "1e-400", "0e400", "1e99999999999999999999",
      "1.7976931348623157e308", "9007199254740993", "0.30000000000000004");
  CAPTURE(text);
  const char* const end = text.data() + text.size();
  double expected = 7;
  double value = 7;
  const auto standard = std::from_chars(text.data(), end, expected);
  const auto portable = hooke::detail::read_number_portably(text.data(), end, value);
  CHECK(portable.ec == standard.ec);
  CHECK(portable.ptr - text.data() == standard.ptr - text.data());
  CHECK(value == expected);
}
#endif

TEST_CASE("inches and pounds are units, and a pound is a force where one is wanted", "[io]") {
  const auto [typed, unit, si] =
      GENERATE(table<std::string, std::string, double>({{"2 ft", "m", 0.6096},
                                                        {"16 oz", "kg", 0.45359237},
                                                        {"1 lb", "kg", 0.45359237},
                                                        {"1 lb", "N", 4.448221615},
                                                        {"1 lbf/in", "N/m", 175.1268352},
                                                        {"1 lb/in", "N/m", 175.1268352},
                                                        {"1 lb/in^3", "kg/m^3", 27679.90471},
                                                        {"1 ksi", "Pa", 6894757.293},
                                                        {"1 Mpsi", "Pa", 6894757293}}));
  CAPTURE(typed);
  CHECK_THAT(hooke::parse_quantity("key", typed, unit), WithinRel(si, 1e-9));
  CHECK_THROWS_AS(hooke::parse_quantity("key", "1 lbf", "kg"), hooke::BadInput);
}
