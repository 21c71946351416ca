#include <hooke/phone/setup.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("sources lie over the last preset, each over the one before", "[phone][settings]") {
  const auto setup = hooke::phone::setup_from(
      {{{"preset", "lab"}, {"spring_k", "20"}, {"case_mass", "1g"}, {"vx", "1"}},
       {{"spring_k", "30"}, {"preset", "case"}, {"model", "point"}, {"duration", "2min"}}});
  CHECK(setup.rig.phone_mass == 0.177);
  CHECK(setup.rig.nuts_per_side == 5);
  CHECK(setup.rig.case_mass == 0.001);
  CHECK(setup.rig.spring_k == 30);
  CHECK(setup.model == hooke::phone::ModelKind::point);
  CHECK(setup.run.duration == 120);
  CHECK(setup.start.vx == 1);
  CHECK(setup.start.stretch == 0.04);
}

TEST_CASE("a start preset zeroes what it leaves out, under the keys beside it",
          "[phone][settings]") {
  const auto start =
      hooke::phone::setup_from({{{"vx", "1"}, {"dz", "1cm"}}, {{"spin", "2"}, {"start", "swing"}}})
          .start;
  CHECK_FALSE(start.is_cartesian());
  CHECK((start.stretch == 0 && start.beta == 0 && start.vx == 0 && start.spin == 2));
  CHECK(start.alpha == hooke::degrees(10));
}

TEST_CASE("of two alternatives the later source's counts, and only it is written",
          "[phone][settings]") {
  const hooke::Settings first{{"alpha", "0.1"}, {"reference_load", "0.3"}};
  const hooke::Settings second{{"dy", "0.1"}, {"wire_diameter", "1mm"}, {"turns", "30"}};
  const bool second_last = GENERATE(false, true);
  const hooke::Settings written = to_settings(hooke::phone::setup_from(
      second_last ? std::vector{first, second} : std::vector{second, first}));
  for (const char* key :
       {"stretch", "alpha", "beta", "calibration", "reference_load", "reference_gravity"})
    CHECK((hooke::find_setting(written, key) == nullptr) == second_last);
  for (const char* key : {"dx", "dy", "dz", "wire_diameter", "turns"})
    CHECK((hooke::find_setting(written, key) != nullptr) == second_last);
}

TEST_CASE("a bad source is refused by name", "[phone][settings]") {
  const auto [source, message] = GENERATE(table<hooke::Settings, std::string>(
      {{{{"stretch", "0"}, {"dz", "0"}}, "[dz] stretch and dz contradict"},
       {{{"turns", "9"}, {"calibration", "loaded"}}, "[turns] calibration and turns contradict"},
       {{{"turns", "9"}, {"vx", "0"}}, "[wire_diameter] wire_diameter and turns go together"},
       {{{"vx", "1"}, {"vx", "1"}}, "[vx] vx is given twice"},
       {{{"sprng_k", "1"}, {"vx", "0"}}, "no key 'sprng_k'; did you mean spring_k?"},
       {{{"version", "2"}, {"new_key", "1"}}, "[version] version is 2"},
       {{{"preset", "big"}, {"vx", "0"}}, "must be bare, lab or case"},
       {{{"segments", "4097"}, {"vx", "0"}}, "from 2 to 4096"}}));
  const std::vector<hooke::Settings> sources{source};
  CHECK_THAT(support::refusal([&] { return hooke::phone::setup_from(sources); }),
             ContainsSubstring(message));
}
