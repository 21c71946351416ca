#include "common/chart.hpp"

#include <algorithm>
#include <cmath>

#include "common/plot.hpp"
#include "common/svg.hpp"

namespace common {
namespace {

constexpr double page_margin = 24;
constexpr double column_gap = 28;
constexpr double row_gap = 22;
constexpr double plot_height = 290;

/// Draws a paragraph downwards from `top`, and returns where it ends.
double draw_paragraph(svg::Canvas& canvas, const std::string& text, const svg::Font& font,
                      double top, double width) {
  for (const std::string& line : svg::wrapped(text, font, width)) {
    canvas.text({page_margin, top + font.size}, line, svg::shrunk_to_fit(font, line, width));
    top += 1.4 * font.size;
  }
  return top;
}

}  // namespace

void write_svg(std::ostream& out, const Figure& figure) {
  const std::size_t count = figure.panels.size();
  const std::size_t columns = std::clamp<std::size_t>(
      static_cast<std::size_t>(std::max(figure.columns, 1)), 1, std::max<std::size_t>(count, 1));
  const double plot_width = columns == 1 ? 820 : 580;

  // Every data area has the same size, and the page grows to fit the text around them.
  std::vector<Plot> plots;
  std::vector<Margins> column_margins(columns);
  std::vector<Margins> row_margins((count + columns - 1) / columns);
  for (std::size_t i = 0; i < count; ++i) {
    const Margins needed = plots.emplace_back(figure.panels[i], plot_width, plot_height).margins();
    for (Margins* shared : {&column_margins[i % columns], &row_margins[i / columns]}) {
      *shared = {std::max(shared->left, needed.left), std::max(shared->right, needed.right),
                 std::max(shared->top, needed.top), std::max(shared->bottom, needed.bottom)};
    }
  }

  std::vector<double> lefts;
  double x = page_margin;
  for (const Margins& margins : column_margins) {
    lefts.push_back(std::round(x + margins.left));
    x = lefts.back() + plot_width + margins.right + column_gap;
  }
  const double page_width = std::ceil(x - column_gap + page_margin);

  svg::Canvas canvas;
  const double text_width = page_width - 2 * page_margin;
  double y =
      draw_paragraph(canvas, figure.title, {.size = 26, .bold = true}, page_margin, text_width);
  y = draw_paragraph(canvas, figure.subtitle, {.size = 17, .colour = "#555555"}, y, text_width);
  if (y == page_margin) y -= row_gap;

  for (std::size_t row = 0; row < row_margins.size(); ++row) {
    const Margins& margins = row_margins[row];
    y = std::round(y + row_gap + margins.top);
    for (std::size_t i = row * columns; i < std::min(count, (row + 1) * columns); ++i) {
      plots[i].draw(canvas, {lefts[i % columns], y}, margins.top);
    }
    y += plot_height + margins.bottom;
  }
  canvas.write(out, page_width, std::ceil(y + page_margin), figure.title);
}

}  // namespace common
