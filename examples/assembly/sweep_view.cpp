#include "assembly/sweep_view.hpp"

#include <iomanip>

#include "assembly/commands.hpp"
#include "common/chart.hpp"

namespace rigs {

SpanView::SpanView(const common::SweepJob& job, const std::vector<hooke::assembly::Column>& columns,
                   std::vector<std::size_t> chosen, std::string title, std::string subtitle)
    : job_(&job),
      is_chosen_(!chosen.empty()),
      title_(std::move(title)),
      subtitle_(std::move(subtitle)) {
  for (std::size_t i = 0; !is_chosen_ && i < columns.size() && chosen.size() < 100; ++i) {
    if (!columns[i].meaning.empty()) chosen.push_back(i);
  }
  if (chosen.empty()) chosen.push_back(0);
  for (const std::size_t i : chosen) curves_.push_back({columns[i], i, common::HeatMap(job.axes)});
}

void SpanView::add(const common::SweepResult& result) {
  const double x = job_->point(result.index)[0];
  for (Curve& curve : curves_) {
    const bool is_missing = 2 * curve.place >= result.numbers.size();
    const double least = is_missing ? std::nan("") : result.numbers[2 * curve.place];
    const double most = is_missing ? std::nan("") : result.numbers[2 * curve.place + 1];
    curve.ranges.add(most - least);
    curve.least.add(x, least);
    curve.most.add(x, most);
    if (most - least < curve.narrowest.range) curve.narrowest = {most - least, result.index};
    if (most - least > curve.widest.range) curve.widest = {most - least, result.index};
    curve.size = std::fmax(curve.size, std::max(std::abs(least), std::abs(most)));
  }
}

/// Up to six that move by a twentieth of the most among their like, and by more than rounding.
std::vector<const SpanView::Curve*> SpanView::lively() const {
  std::map<std::string_view, double> widest;
  std::map<std::string_view, double> size{{"turn", 1}};
  for (const Curve& curve : curves_) {
    const std::string_view like = curve.column.meaning;
    widest[like] = std::max(widest[like], curve.widest.range);
    size[like] = std::max(size[like], curve.size);
  }
  std::vector<const Curve*> kept;
  for (const Curve& curve : curves_) {
    const std::string_view like = curve.column.meaning;
    const double least = std::max(widest[like] / 20, 1e-9 * size[like]);
    if (is_chosen_ || (curve.widest.range > least && kept.size() < 6)) kept.push_back(&curve);
  }
  if (kept.empty()) kept.push_back(curves_.data());
  return kept;
}

void SpanView::draw(std::ostream& svg) const {
  const std::vector<const Curve*> shown = lively();
  if (job_->axes.size() > 1) {
    const hooke::assembly::Column& column = shown[0]->column;
    shown[0]->ranges.write_svg(svg, title_, subtitle_,
                               label_of("range of " + column.name, column.unit), std::nullopt);
    return;
  }
  common::Figure figure{title_, subtitle_, {}, shown.size() > 1 ? 2 : 1};
  const auto style = job_->size > 200 ? common::Style::line : common::Style::line_with_dots;
  for (const Curve* curve : shown) {
    const auto& [name, unit, meaning] = curve->column;
    figure.panels.push_back({.title = name,
                             .x_label = job_->axes[0].label(),
                             .y_label = label_of(meaning.empty() ? name : meaning, unit),
                             .series = {{"most", curve->most.points(), style},
                                        {"least", curve->least.points(), style}}});
  }
  write_svg(svg, figure);
}

void SpanView::remark(std::ostream& out, std::int64_t /*kept*/) const {
  const Curve& curve = *lively()[0];
  if (job_->size < 2 || !(curve.widest.range > curve.narrowest.range)) return;
  for (const auto& [word, extreme] :
       {std::pair("least", curve.narrowest), std::pair("most", curve.widest)}) {
    out << common::text(std::setprecision(4), curve.column.name, " moves ", word, ", over ",
                        extreme.range, curve.column.unit.empty() ? "" : " ", curve.column.unit,
                        ", at ", job_->named(extreme.index), "\n");
  }
}

}  // namespace rigs
