#include <hooke/io/settings.hpp>

#include "support/bob.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("settings fill an aggregate, and come back in SI", "[io]") {
  support::Bob bob;
  CHECK(hooke::set(bob, {"mass", "250 g"}));
  CHECK(hooke::set(bob, {"line", " Soft-String"}));
  CHECK_FALSE(hooke::set(bob, {"colour", "red"}));
  CHECK(hooke::settings_of(bob) ==
        hooke::Settings{{"mass", "0.25"}, {"count", "2"}, {"line", "soft_string"}});
  CHECK_THROWS_AS(hooke::settings_of(support::Bob{.line = support::Bob::Line{7}}), hooke::BadInput);

  const auto refusal = [&](const hooke::Setting& setting) {
    return support::refusal([&] { return hooke::set(bob, setting); });
  };
  CHECK(refusal({"line", "1"}) == "[line] line is '1', but must be rod or soft_string");
  CHECK(refusal({"angle", "90deg"}) ==
        "[angle] angle is 1.5708 rad, but must be from -1 to 1 rad (-57.2958° to 57.2958°)");
  CHECK_THAT(refusal({"mass", "177"}), ContainsSubstring("a bare number is in kg"));
  for (const char* other : {"177kg", "0", "-1"})
    CHECK_THAT(refusal({"mass", other}), !ContainsSubstring("bare"));
}

TEST_CASE("the nearest word is offered only if it is near", "[io]") {
  constexpr auto known = std::to_array<std::string_view>(
      {"link", "hand", "phone_mass", "nut_mass", "spring_k", "stretch"});
  const auto [word, expected] = GENERATE(table<std::string, std::string>({{"strecth", "stretch"},
                                                                          {"SpringK", "spring_k"},
                                                                          {"k", "spring_k"},
                                                                          {"mass", "phone_mass"},
                                                                          {"phon", "phone_mass"},
                                                                          {"colour", ""},
                                                                          {"", ""}}));
  CHECK(hooke::nearest_name(word, known) == expected);
  CHECK(hooke::nearest_name(word, {}).empty());
}
