#include <string>

#include "support/catch.hpp"
#include "support/program.hpp"

using support::PhoneProgram;

TEST_CASE_METHOD(PhoneProgram, "a rig file, its flags and its link say the same", "[program]") {
  const std::string link = output("link --rig lab.toml");
  CHECK(link ==
        output("link --preset lab --case-mass 0.045 --attachment-offset 60mm --nuts-per-side 3 "
               "--cord-length '11 cm' --alpha 0.5deg --beta 0 --damping both"));
  CHECK(link == output("link --link https://example.org/?" + link));
  CHECK(link == json("link --rig lab.toml").at("link").get<std::string>() + "\n");
  CHECK(output("modes --rig lab.toml --json") == output("modes --json --link " + link));
}

TEST_CASE_METHOD(PhoneProgram, "flags lie over a file or a link, and those over a preset",
                 "[program]") {
  CHECK_THAT(output("link --preset case --rig lab.toml --cord-length 0.2 --dx -1cm"),
             ContainsSubstring("&nuts_per_side=3&") && ContainsSubstring("&cord_length=0.2&") &&
                 ContainsSubstring("&dx=-0.01&") && !ContainsSubstring("stretch"));
  CHECK(output("link --link springK=21&x0=0.02 --stretch 3cm") ==
        output("link --spring-k 21 --stretch 3cm"));
}

TEST_CASE_METHOD(PhoneProgram, "a rig file is read however an editor saved it", "[program]") {
  const std::string expected = output("link --alpha 3deg --spring-k 21");
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char c : std::string("alpha = '3\xB0'\r\nspring_k = 21\r\n")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& text : {little, big,
                                  std::string("\xEF\xBB\xBF"
                                              "alpha = '3°'\r\nspring_k = 21"),
                                  std::string("alpha = '3°'\rspring_k = 21.0\r")}) {
    files.write("rig.toml", text);
    CHECK(output("link --rig rig.toml") == expected);
  }
}
