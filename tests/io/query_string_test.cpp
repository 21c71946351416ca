#include <hooke/io/settings.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("any bytes survive a query string", "[io]") {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  const hooke::Settings settings{{bytes, bytes}, {"empty", ""}};
  CHECK(hooke::parse_query_string(hooke::to_query_string(settings)) == settings);
  CHECK(hooke::to_query_string({{"a", "2e+11"}, {"b", "4 cm"}}) == "a=2e%2B11&b=4%20cm");
}

TEST_CASE("a query is found wherever a pasted link has it", "[io]") {
  for (const char* link :
       {"a=2e+11&b=4+cm", " ?a=2e%2b11&&b=4%20cm&\n",
        "https://example.org/sim/?a=2e+11&amp;b=4+cm#top", "https://example.org/#a=2e+11&b=4+cm",
        "https://example.org/#/sim?a=2e+11&b=4+cm"}) {
    CAPTURE(link);
    CHECK(hooke::parse_query_string(link) == hooke::Settings{{"a", "2e+11"}, {"b", "4 cm"}});
  }
  CHECK(hooke::parse_query_string("https://example.org/").empty());
}

TEST_CASE("a damaged link is refused", "[io]") {
  const auto refusal = [](const std::string& link) {
    return support::refusal([&] { return hooke::parse_query_string(link); });
  };
  for (const char* cut : {"a=%", "a=%2", "a=%zz"})
    CHECK_THAT(refusal(cut), ContainsSubstring("broken escape"));
  CHECK_THAT(refusal("a=1&b"), ContainsSubstring("'b' where key=value"));
  CHECK_THAT(refusal("?a=1#b=2"), ContainsSubstring("before and after"));
  CHECK_THAT(refusal("a=" + std::string(65535, '1')), ContainsSubstring("limit of 65536"));
}
