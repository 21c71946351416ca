#include "common/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "common/axis.hpp"
#include "common/chart.hpp"
#include "common/svg.hpp"
#include "common/text.hpp"

namespace common {
namespace {

using svg::Anchor;

constexpr std::int64_t most_panels = 12;
constexpr std::int64_t most_cells_alone = 200;  ///< Along a side
constexpr std::int64_t most_cells_in_panel = 60;
constexpr int shades = 50;  ///< The colour after the last is a failure's.

constexpr svg::Pen frame_pen{.colour = "#555555", .width = 1.2};
constexpr svg::Font caption_font{.size = 17, .anchor = Anchor::middle};

/// From navy through teal to pale yellow, ever lighter, so that it also reads in grey.
std::vector<std::string> heat_colours() {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{16, 20, 64}, {34, 82, 148}, {30, 150, 150}, {130, 204, 110}, {253, 244, 160}}};
  std::vector<std::string> colours;
  for (int shade = 0; shade < shades; ++shade) {
    const double place = (shade + 0.5) / shades * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(place);
    std::string& colour = colours.emplace_back("#");
    for (std::size_t i = 0; i < 3; ++i) {
      const auto byte =
          std::lround(std::lerp(stops[stop][i], stops[stop + 1][i], place - std::floor(place)));
      for (const auto digit : {byte / 16, byte % 16}) colour += "0123456789abcdef"[digit];
    }
  }
  colours.emplace_back("#e8402a");
  return colours;
}

double value_at(const GridAxis& axis, std::int64_t i) {
  if (axis.count == 1) return axis.from;
  return std::lerp(axis.from, axis.to,
                   static_cast<double>(i) / static_cast<double>(axis.count - 1));
}

/// Which of `cells` holds a point, counted from the lowest value.
std::int64_t cell_of(const GridAxis& axis, std::int64_t i, std::int64_t cells) {
  const std::int64_t from_low = axis.from > axis.to ? axis.count - 1 - i : i;
  return (2 * from_low + 1) * cells / (2 * axis.count);
}

/// What the cells cover: half a step past each end.
Range covered(const GridAxis& axis) {
  const auto steps = static_cast<double>(std::max<std::int64_t>(axis.count - 1, 1));
  return Range{std::min(axis.from, axis.to), std::max(axis.from, axis.to)}.padded(0.5 / steps);
}

void draw_frame(svg::Canvas& canvas, const svg::Box& box) {
  canvas.line(std::array<Point, 5>{{{box.left, box.top},
                                    {box.right(), box.top},
                                    {box.right(), box.bottom()},
                                    {box.left, box.bottom()},
                                    {box.left, box.top}}},
              frame_pen);
}

/// Draws ticks down an edge of `box`, and their label beyond. `side` is −1 for left, 1 for right.
void draw_upright_axis(svg::Canvas& canvas, const svg::Box& box, Range range,
                       const std::string& label, double side) {
  const double edge = side < 0 ? box.left : box.right();
  const svg::Font font{.anchor = side < 0 ? Anchor::end : Anchor::start};
  double widest = 0;
  for (const Tick& tick : nice_ticks(range, box.height / 45)) {
    const double y = box.bottom() - box.height * range.fraction(tick.value);
    const svg::Font fitted = svg::shrunk_to_fit(font, tick.label, 64);
    canvas.line({edge, y}, {edge + 5 * side, y}, frame_pen);
    canvas.text({edge + 9 * side, y + 5}, tick.label, fitted);
    widest = std::max(widest, svg::text_width(tick.label, fitted));
  }
  canvas.text({edge + side * (widest + 26) + 6, box.top + box.height / 2}, label,
              svg::shrunk_to_fit({.size = 17, .anchor = Anchor::middle, .upwards = true}, label,
                                 box.height));
}

void draw_level_axis(svg::Canvas& canvas, const svg::Box& box, Range range,
                     const std::string& label) {
  for (const Tick& tick : nice_ticks(range, box.width / 70)) {
    const double x = box.left + box.width * range.fraction(tick.value);
    canvas.line({x, box.bottom()}, {x, box.bottom() + 5}, frame_pen);
    canvas.text({x, box.bottom() + 22}, tick.label,
                svg::shrunk_to_fit({.anchor = Anchor::middle}, tick.label, 64));
  }
  canvas.text({box.left + box.width / 2, box.bottom() + 48}, label, caption_font);
}

void draw_colour_bar(svg::Canvas& canvas, const svg::Box& box,
                     const std::vector<std::string>& colours, const std::string& quantity,
                     Range range, bool any_failed) {
  std::vector<int> scale(shades);
  std::iota(scale.rbegin(), scale.rend(), 0);
  canvas.cells(box, 1, scale, colours);
  draw_frame(canvas, box);
  draw_upright_axis(canvas, box, range, quantity, 1);
  if (!any_failed) return;
  canvas.fill({box.left, box.bottom() + 28, box.width, box.width}, colours.back());
  canvas.text({box.right() + 9, box.bottom() + 44}, "failed", {});
}

}  // namespace

HeatMap::HeatMap(std::vector<GridAxis> axes) : axes_(std::move(axes)) {
  if (axes_.size() == 1) return;
  const std::int64_t count = axes_.size() == 3 ? axes_[0].count : 1;
  const std::int64_t panels = std::min(count, most_panels);
  for (std::int64_t i = 0; i < panels; ++i)
    slices_.push_back(i * (count - 1) / std::max<std::int64_t>(panels - 1, 1));
  const std::int64_t most = panels == 1 ? most_cells_alone : most_cells_in_panel;
  columns_ = std::min(across().count, most);
  rows_ = std::min(up().count, most);
  cells_.resize(static_cast<std::size_t>(panels * rows_ * columns_));
}

void HeatMap::add(double value) {
  const std::int64_t index = added_++;
  if (axes_.size() == 1) {
    line_.add(value_at(axes_[0], index), value);
    if (!std::isfinite(value)) failures_.add(value_at(axes_[0], index), 0);
    return;
  }
  const auto slice = std::ranges::find(slices_, index / up().count / across().count);
  if (slice == slices_.end()) return;
  const std::int64_t row = rows_ - 1 - cell_of(up(), index % up().count, rows_);
  const std::int64_t column = cell_of(across(), index / up().count % across().count, columns_);
  const std::int64_t place = ((slice - slices_.begin()) * rows_ + row) * columns_ + column;
  Cell& cell = cells_[static_cast<std::size_t>(place)];
  cell.sum += value;
  ++cell.count;
}

void HeatMap::write_svg(std::ostream& out, const std::string& title, const std::string& subtitle,
                        const std::string& quantity, std::optional<Range> scale) const {
  if (axes_.size() == 1) {
    Panel panel{.x_label = axes_[0].label(), .y_label = quantity};
    panel.series.push_back(
        {"", line_.points(), added_ > 200 ? Style::line : Style::line_with_dots});
    if (auto failed = failures_.points(); !failed.empty())
      panel.series.push_back({"failed", std::move(failed), Style::dots});
    common::write_svg(out, {title, subtitle, {panel}});
    return;
  }

  Range range = scale.value_or(Range{});
  if (!scale) {
    for (const Cell& cell : cells_) range.include(cell.sum / cell.count);
    range = range.padded(0);
  }
  std::vector<int> picture(cells_.size());
  std::ranges::transform(cells_, picture.begin(), [&](const Cell& cell) {
    const double mean = cell.sum / cell.count;
    return std::isfinite(mean)
               ? static_cast<int>(std::clamp(range.fraction(mean) * shades, 0.0, shades - 1.0))
               : shades;
  });

  const std::size_t panels = slices_.size();
  const std::size_t abreast = panels == 4 ? 2 : std::min<std::size_t>(panels, 3);
  const std::size_t area = picture.size() / panels;
  const Point size = panels == 1 ? Point{700, 480} : Point{340, 260};
  const bool thinned = axes_.size() == 3 && axes_[0].count > most_panels;
  constexpr svg::Font subtitle_font{.size = 17, .colour = "#555555"};
  constexpr double leading = 24;
  const std::vector<std::string> lines = svg::wrapped(
      thinned
          ? text(subtitle, "; ", panels, " of the ", axes_[0].count, " values of ", axes_[0].name)
          : subtitle,
      subtitle_font, static_cast<double>(abreast) * (size.x + 120) + 88);
  const double top = (axes_.size() == 3 ? 104 : 80) + leading * static_cast<double>(lines.size());
  const std::vector<std::string> colours = heat_colours();
  svg::Canvas canvas;
  Point end;
  for (std::size_t i = 0; i < panels; ++i) {
    const std::size_t row = i / abreast;
    const svg::Box box{116 + static_cast<double>(i % abreast) * (size.x + 120),
                       top + static_cast<double>(row) * (size.y + 108), size.x, size.y};
    canvas.cells(box, static_cast<std::size_t>(columns_),
                 std::span(picture).subspan(i * area, area), colours);
    draw_frame(canvas, box);
    draw_level_axis(canvas, box, covered(across()), across().label());
    draw_upright_axis(canvas, box, covered(up()), up().label(), -1);
    if (axes_.size() == 3) {
      const std::string heading =
          text(axes_[0].name, " = ", value_at(axes_[0], slices_[i]), " ", axes_[0].unit);
      canvas.text({box.left, box.top - 10}, heading,
                  svg::shrunk_to_fit({.size = 17, .bold = true}, heading, box.width));
    }
    end = {std::max(end.x, box.right()), box.bottom()};
  }
  draw_colour_bar(canvas, {end.x + 30, top, 22, size.y}, colours, quantity, range,
                  std::ranges::count(picture, shades) > 0);

  canvas.text({24, 50}, title, {.size = 26, .bold = true});
  for (std::size_t i = 0; i < lines.size(); ++i)
    canvas.text({24, 78 + leading * static_cast<double>(i)}, lines[i], subtitle_font);
  canvas.write(out, end.x + 140, end.y + 72, title);
}

}  // namespace common
