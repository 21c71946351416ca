#include <hooke/io/csv.hpp>
#include <sstream>

#include "support/catch.hpp"

TEST_CASE("CSV keeps every digit in any locale, and quotes only what needs it", "[io]") {
  struct DecimalComma : std::numpunct<char> {
   protected:
    char do_decimal_point() const override { return ','; }
  };
  std::ostringstream out;
  out.imbue(std::locale(out.getloc(), new DecimalComma));
  hooke::CsvWriter csv(out);
  (csv << 1.0 / 3 << -0.0 << -2.5e-300).end_row();
  (csv << "ok" << "a,b" << "say \"hi\"" << "two\nlines" << "").end_row();
  CHECK(out.str() ==
        "0.3333333333333333,0,-2.5e-300\nok,\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",\n");
}

TEST_CASE("text that a spreadsheet would run as a formula stays text") {
  std::ostringstream out;
  hooke::CsvWriter csv(out);
  csv << "=1+1" << "@a" << "-a" << " +A1,B1" << "-1.5" << -2.0 << "a=b";
  csv.end_row();
  CHECK(out.str() == "'=1+1,'@a,'-a,\"' +A1,B1\",-1.5,-2,a=b\n");
}
