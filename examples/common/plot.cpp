#include "common/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace common {
namespace {

using svg::Anchor;

/// Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. Their
/// yellow is too faint on white.
constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000"};
constexpr std::array band_palette{"#fcefcf", "#dceefa", "#dcf1e8"};

constexpr svg::Pen grid_pen{.colour = "#e2e2e2"};
constexpr svg::Pen axis_pen{.colour = "#555555", .width = 1.2};
constexpr svg::Pen mark_pen{.colour = "#444444", .width = 1.2, .dashed = true};

constexpr svg::Font title_font{.size = 19, .bold = true};
constexpr svg::Font label_font{.size = 17, .anchor = Anchor::middle};
constexpr svg::Font small_font{.size = 15};

constexpr double title_height = 28;
constexpr double row_height = 22;
constexpr double leader_height = 12;
constexpr double label_height = 30;
constexpr double swatch_width = 24;
constexpr double tick_length = 5;
constexpr double gap = 8;

std::string_view series_colour(const Panel& panel, std::size_t index) {
  const char* own = panel.series[index].colour;
  return own != nullptr ? own : palette[index % palette.size()];
}
std::string_view band_colour(std::size_t index) {
  return band_palette[index % band_palette.size()];
}

bool is_drawn(const Band& band) { return std::isfinite(band.from) && std::isfinite(band.to); }

double across(const svg::Box& area, Range range, double x) {
  return area.left + area.width * range.fraction(x);
}

double down(const svg::Box& area, Range range, double y) {
  return area.bottom() - area.height * range.fraction(y);
}

double widest_label(const std::vector<Tick>& ticks) {
  double width = 0;
  for (const Tick& tick : ticks) width = std::max(width, svg::text_width(tick.label, small_font));
  return width;
}

/// The more points there are, the finer they are drawn.
void draw_points(svg::Canvas& canvas, std::span<const Point> points, Style style,
                 std::string_view colour) {
  const double count = std::max(1.0, static_cast<double>(points.size()));
  if (style != Style::dots)
    canvas.line(points, {colour, std::clamp(60 / std::sqrt(count), 0.8, 2.2)});
  if (style != Style::line)
    canvas.dots(points, {colour, std::clamp(60 / std::sqrt(count), 2.0, 7.0)});
}

}  // namespace

Plot::Plot(const Panel& panel, double width, double height)
    : panel_(&panel), width_(width), height_(height) {
  fit_axes();
  lay_out_legend();
  lay_out_marks();
}

void Plot::fit_axes() {
  Range x;
  Range left;
  Range right;
  bool has_right = false;
  bool only_lines = panel_->marks.empty() && !panel_->equal_scales;
  for (const Series& series : panel_->series) {
    has_right = has_right || series.right_axis;
    only_lines = only_lines && series.style == Style::line;
    for (const Point point : series.points) {
      x.include(point.x);
      if (is_finite(point)) (series.right_axis ? right : left).include(point.y);
    }
  }
  for (const Mark& mark : panel_->marks) x.include(mark.x);
  for (const Band& band : panel_->bands) {
    x.include(band.from);
    x.include(band.to);
  }

  // A time series runs from edge to edge; dots and marks need room around them.
  x_.range = x.padded(only_lines ? 0 : 0.03);
  left_.range = left.padded(0.06);
  right_.range = right.padded(0.06);
  if (panel_->equal_scales && x.low <= x.high && left.low <= left.high) {
    // One of the two may be constant, so the longer sets the scale. Where neither has a length
    // that shows at their distance from zero, padding supplies one.
    const double size = std::max({-x.low, x.high, -left.low, left.high});
    const double radius = std::max(x.radius() / width_ * height_, left.radius());
    const Range wider = Range{size, size}.padded(0);
    const double scale =
        (radius > std::max(1e-11 * size, 1e-300) ? radius : wider.radius()) / height_ * 1.12;
    x_.range = x.with_radius(scale * width_);
    left_.range = left.with_radius(scale * height_);
  }

  constexpr double y_spacing = 38;
  left_.ticks = nice_ticks(left_.range, height_ / y_spacing);
  if (has_right) right_.ticks = nice_ticks(right_.range, height_ / y_spacing);
  x_.ticks = nice_ticks(x_.range, width_ / (panel_->equal_scales ? y_spacing : 56));
  for (auto intervals = static_cast<double>(x_.ticks.size()); x_.ticks.size() > 1;) {
    const double spacing =
        width_ * (x_.range.fraction(x_.ticks[1].value) - x_.range.fraction(x_.ticks[0].value));
    if (spacing >= widest_label(x_.ticks) + gap || intervals <= 3) break;
    x_.ticks = nice_ticks(x_.range, --intervals);
  }
}

void Plot::lay_out_legend() {
  for (std::size_t i = 0; i < panel_->series.size(); ++i) {
    const Series& series = panel_->series[i];
    if (series.name.empty()) continue;
    legend_.push_back(
        {series.name + (series.right_axis ? " (right)" : ""), series_colour(*panel_, i), &series});
  }
  for (std::size_t i = 0; i < panel_->bands.size(); ++i) {
    const Band& band = panel_->bands[i];
    if (is_drawn(band) && !band.label.empty()) legend_.push_back({band.label, band_colour(i)});
  }

  Point cursor;
  for (Key& key : legend_) {
    const double width = swatch_width + gap + svg::text_width(key.text, small_font);
    if (cursor.x > 0 && cursor.x + width > width_) cursor = {0, cursor.y + row_height};
    key.offset = cursor;
    cursor.x += width + 2 * gap;
  }
}

void Plot::lay_out_marks() {
  for (const Mark& mark : panel_->marks) {
    if (std::isfinite(mark.x) && !mark.label.empty()) labelled_marks_.push_back(mark);
  }
  std::ranges::sort(labelled_marks_, {}, &Mark::x);
  for (const Mark& mark : labelled_marks_) {
    const double width = svg::text_width(mark.label, small_font) + 2 * gap;
    mark_places_.push_back({width_ * x_.range.fraction(mark.x), std::min(width, width_)});
  }
  mark_places_ = spread_labels(mark_places_, width_);
}

Margins Plot::margins() const {
  const auto side = [&](const Axis& axis) {
    const double beside = axis.ticks.empty() ? 0 : gap + widest_label(axis.ticks) + label_height;
    return std::max(beside, widest_label(x_.ticks) / 2);
  };
  double top = gap + (panel_->title.empty() ? 0 : title_height);
  if (!legend_.empty()) top += legend_.back().offset.y + row_height;
  if (!mark_places_.empty()) {
    top +=
        leader_height + row_height * (std::ranges::max(mark_places_, {}, &LabelPlace::row).row + 1);
  }
  return {side(left_), side(right_), top, row_height + label_height};
}

void Plot::draw(svg::Canvas& canvas, Point corner, double headroom) const {
  const svg::Box area{corner.x, corner.y, width_, height_};
  draw_background(canvas, area);
  draw_series(canvas, area);
  draw_marks(canvas, area);
  draw_axes(canvas, area);

  const std::string& title = panel_->title;
  const double top = area.top - headroom;
  canvas.text({area.left, top + title_font.size}, title,
              svg::shrunk_to_fit(title_font, title, width_));
  draw_legend(canvas, {area.left, top + (title.empty() ? 0 : title_height)});
}

void Plot::draw_background(svg::Canvas& canvas, const svg::Box& area) const {
  for (std::size_t i = 0; i < panel_->bands.size(); ++i) {
    const Band& band = panel_->bands[i];
    if (!is_drawn(band)) continue;
    const double from = across(area, x_.range, band.from);
    const double to = across(area, x_.range, band.to);
    const double width = std::max(std::abs(to - from), 3.0);
    canvas.fill({(from + to - width) / 2, area.top, width, area.height}, band_colour(i));
  }
  for (const Tick& tick : x_.ticks) {
    const double x = across(area, x_.range, tick.value);
    canvas.line({x, area.top}, {x, area.bottom()}, grid_pen);
  }
  for (const Tick& tick : left_.ticks) {
    const double y = down(area, left_.range, tick.value);
    canvas.line({area.left, y}, {area.right(), y}, grid_pen);
  }
}

void Plot::draw_series(svg::Canvas& canvas, const svg::Box& area) const {
  for (std::size_t i = 0; i < panel_->series.size(); ++i) {
    const Series& series = panel_->series[i];
    const Range y_range = series.right_axis ? right_.range : left_.range;
    std::vector<Point> pixels = series.points;
    for (Point& point : pixels) {
      point = {across(area, x_.range, point.x), down(area, y_range, point.y)};
    }
    draw_points(canvas, pixels, series.style, series_colour(*panel_, i));
  }
}

void Plot::draw_marks(svg::Canvas& canvas, const svg::Box& area) const {
  for (const Mark& mark : panel_->marks) {
    if (!std::isfinite(mark.x)) continue;
    const double x = across(area, x_.range, mark.x);
    canvas.line({x, area.top}, {x, area.bottom()}, mark_pen);
  }

  const auto foot = [&](const LabelPlace& place) {
    return Point{area.left + place.centre, area.top - leader_height - row_height * place.row};
  };
  for (std::size_t i = 0; i < mark_places_.size(); ++i) {
    canvas.line({across(area, x_.range, labelled_marks_[i].x), area.top}, foot(mark_places_[i]),
                {.colour = mark_pen.colour});
  }
  // Each label is blanked first, because leaders to higher rows pass behind it.
  for (std::size_t i = 0; i < mark_places_.size(); ++i) {
    const Point at = foot(mark_places_[i]);
    const double width = mark_places_[i].width - gap;
    const std::string& label = labelled_marks_[i].label;
    svg::Font font = svg::shrunk_to_fit(small_font, label, width);
    font.anchor = Anchor::middle;
    canvas.fill({at.x - width / 2, at.y - 19, width, 18}, "#ffffff");
    canvas.text({at.x, at.y - 5}, label, font);
  }
}

void Plot::draw_axes(svg::Canvas& canvas, const svg::Box& area) const {
  svg::Font font = small_font;
  font.anchor = Anchor::middle;
  canvas.line({area.left, area.bottom()}, {area.right(), area.bottom()}, axis_pen);
  for (const Tick& tick : x_.ticks) {
    const double x = across(area, x_.range, tick.value);
    canvas.line({x, area.bottom()}, {x, area.bottom() + tick_length}, axis_pen);
    canvas.text({x, area.bottom() + row_height}, tick.label, font);
  }
  canvas.text({area.left + width_ / 2, area.bottom() + 2 * row_height + 2}, panel_->x_label,
              svg::shrunk_to_fit(label_font, panel_->x_label, width_));

  // `outwards` is -1 for the left axis and +1 for the right one.
  const auto draw_side = [&](const Axis& axis, const std::string& label, double x, double outwards,
                             std::string_view colour) {
    const svg::Font tick_font{small_font.size, colour, outwards < 0 ? Anchor::end : Anchor::start};
    canvas.line({x, area.top}, {x, area.bottom()}, axis_pen);
    for (const Tick& tick : axis.ticks) {
      const double y = down(area, axis.range, tick.value);
      canvas.line({x, y}, {x + outwards * tick_length, y}, axis_pen);
      canvas.text({x + outwards * gap, y + tick_font.size / 3}, tick.label, tick_font);
    }
    svg::Font turned = svg::shrunk_to_fit(label_font, label, height_ + 2 * row_height);
    turned.colour = colour;
    turned.upwards = true;
    const double middle = x + outwards * (gap + widest_label(axis.ticks) + label_height / 2);
    canvas.text({middle + turned.size / 3, area.top + height_ / 2}, label, turned);
  };
  draw_side(left_, panel_->y_label, area.left, -1, small_font.colour);

  // A right axis that serves one series takes its colour.
  const auto& all = panel_->series;
  const auto users = std::ranges::count_if(all, &Series::right_axis);
  if (users == 0) return;
  const auto first = std::ranges::find_if(all, &Series::right_axis) - all.begin();
  draw_side(
      right_, panel_->right_label, area.right(), 1,
      users == 1 ? series_colour(*panel_, static_cast<std::size_t>(first)) : small_font.colour);
}

void Plot::draw_legend(svg::Canvas& canvas, Point corner) const {
  for (const Key& key : legend_) {
    const double x = corner.x + key.offset.x;
    const double y = corner.y + key.offset.y + row_height / 2;
    if (key.series == nullptr) {
      canvas.fill({x, y - 7, swatch_width, 14}, key.colour);
    } else {
      const Style style = key.series->style;
      if (style != Style::dots) canvas.line({x, y}, {x + swatch_width, y}, {key.colour, 3});
      if (style != Style::line) {
        canvas.dots(std::array{Point{x + swatch_width / 2, y}}, {key.colour, 9});
      }
    }
    canvas.text({x + swatch_width + gap, y + small_font.size / 3}, key.text,
                svg::shrunk_to_fit(small_font, key.text, width_ - swatch_width - gap));
  }
}

}  // namespace common
