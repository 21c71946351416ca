#include "common/chart.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "common/axis.hpp"
#include "common/svg.hpp"
#include "support/catch.hpp"

namespace {

std::string as_svg(const common::Panel& panel, const std::locale& locale = std::locale::classic()) {
  std::ostringstream out;
  out.imbue(locale);
  common::write_svg(out, {.panels = {panel}});
  return out.str();
}

/// What a drawing holds of one series: its extent in pixels and its number of separate strokes.
struct DrawnCurve {
  common::Range x;
  common::Range y;
  int strokes = 0;
};

constexpr std::string_view first_colour = "#0072b2";
constexpr std::string_view second_colour = "#d55e00";

DrawnCurve drawn_curve(const std::string& svg, std::string_view colour = first_colour) {
  const std::size_t path = svg.find("stroke=\"" + std::string(colour));
  REQUIRE(path != std::string::npos);
  std::istringstream commands(svg.substr(svg.find(" d=\"", path) + 4));
  DrawnCurve curve;
  char command = 0;
  for (double x = 0, y = 0; commands >> command >> x >> y;) {
    curve.strokes += command == 'M' ? 1 : 0;
    curve.x.include(x);
    curve.y.include(y);
  }
  return curve;
}

double attribute_of(const std::string& svg, const std::string& name, std::size_t from = 0) {
  return std::stod(svg.substr(svg.find(' ' + name + "=\"", from) + name.size() + 3));
}

struct DecimalComma : std::numpunct<char> {
 protected:
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\1"; }
};

}  // namespace

TEST_CASE("Chart text is valid XML whatever it is given", "[chart]") {
  CHECK_THAT(as_svg({.title = "a<b & c>d"}), ContainsSubstring(">a&lt;b &amp; c&gt;d<"));
  CHECK(common::svg::escaped("η 2° ⁻ 𝜃") == "η 2° ⁻ 𝜃");
  CHECK(common::svg::escaped("\x01 \xff \xc3") == "\uFFFD \uFFFD \uFFFD");
}

TEST_CASE("A chart is the same in every locale", "[chart]") {
  const common::Panel panel{.series = {{.points = {{0.5, 1234.5}, {1.5, 2345.25}}}}};
  CHECK(as_svg(panel, std::locale(std::locale::classic(), new DecimalComma)) == as_svg(panel));
}

TEST_CASE("A non-finite point breaks a line", "[chart]") {
  const double bad = GENERATE(std::nan(""), HUGE_VAL);
  const auto svg = as_svg({.series = {{.points = {{0, 0}, {1, 1}, {2, bad}, {3, 1}, {4, 0}}}}});
  CHECK(drawn_curve(svg).strokes == 2);
}

TEST_CASE("Data of any size is drawn on the page", "[chart]") {
  const double size = GENERATE(0.0, 1e-320, 1e-17, 1.0, 1.7e308);
  const double ratio = GENERATE(-1.0, 1 - 1e-15, 1.0);
  const bool equal_scales = GENERATE(false, true);
  CAPTURE(size, ratio, equal_scales);
  const auto svg = as_svg({.series = {{.points = {{size, size}, {size * ratio, size * ratio}}}},
                           .equal_scales = equal_scales});
  CHECK_THAT(svg, !ContainsSubstring("nan") && !ContainsSubstring("inf"));
  const DrawnCurve curve = drawn_curve(svg);
  CHECK(curve.strokes == 1);
  CHECK(curve.x.low > 0);
  CHECK(curve.y.low > 0);
  CHECK(curve.x.high < attribute_of(svg, "width"));
  CHECK(curve.y.high < attribute_of(svg, "height"));
}

TEST_CASE("A figure with nothing to draw is still a document", "[chart]") {
  std::ostringstream out;
  common::write_svg(out, {.columns = 0});
  CHECK(out.str().ends_with("</svg>\n"));
  CHECK(attribute_of(out.str(), "height") > 0);
  CHECK_THAT(as_svg({.series = {{.name = "none"}}, .equal_scales = true}),
             !ContainsSubstring("nan"));
}

TEST_CASE("Equal scales keep a shape's proportions", "[chart]") {
  const double aspect = GENERATE(0.25, 1.0, 8.0);
  const auto curve =
      drawn_curve(as_svg({.series = {{.points = {{0, 5}, {aspect, 6}}}}, .equal_scales = true}));
  CHECK_THAT(curve.x.radius() / curve.y.radius(), WithinRel(aspect, 1e-3));
}

TEST_CASE("A series on the right axis has its own scale", "[chart]") {
  const auto svg = as_svg({.series = {{.points = {{0, 0}, {1, 1000}}},
                                      {.points = {{0, 0}, {1, 0.001}}, .right_axis = true}}});
  CHECK_THAT(drawn_curve(svg, second_colour).y.radius(),
             WithinRel(drawn_curve(svg).y.radius(), 1e-3));
}

TEST_CASE("The legend and the labels of marks lie above the data", "[chart]") {
  const auto svg = as_svg({.series = {{.name = "scan", .points = {{0, 1}, {1, 0}, {2, 1}}}},
                           .marks = {{1, "peak"}},
                           .bands = {{0.5, 1.5, "plateau"}}});
  const std::string label = GENERATE(">scan<", ">peak<", ">plateau<");
  REQUIRE_THAT(svg, ContainsSubstring(label));
  CHECK(attribute_of(svg, "y", svg.rfind("<text", svg.find(label))) < drawn_curve(svg).y.low - 10);
}
