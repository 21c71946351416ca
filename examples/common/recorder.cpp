#include "common/recorder.hpp"

#include <iostream>
#include <numeric>

namespace common {

std::vector<Flag> recorder_flags() {
  return {{"json", "", "print the summary as one JSON object; rows go only to --output"},
          {"output", "FILE", "write the CSV to a file, once it is whole"},
          {"check", "", "measure the path's error by a finer run"},
          {"plot", "FILE.svg", "draw the run"},
          {"panels", "COLUMN,...", "draw only the panels that show these columns [all]"}};
}

Recorder::Recorder(const Arguments& arguments, std::vector<std::string> columns, std::string title,
                   const std::vector<Sketch>& sketches)
    : json_(arguments.has("json")),
      checks_(arguments.has("check")),
      writes_rows_(!json_ || writes_to_file(arguments)),
      out_(arguments),
      csv_(out_.result()),
      columns_(std::move(columns)),
      title_(std::move(title)) {
  columns_.insert(columns_.begin(), "t");
  bar_.emplace("simulating", "", json_ || writes_to_file(arguments) || !output_is_terminal());
  std::vector<std::string_view> names(sketches.size());
  std::ranges::transform(sketches, names.begin(), &Sketch::y);
  std::vector<std::size_t> chosen = chosen_panels(arguments, names);
  if (!out_.wants_plot()) return;
  if (chosen.empty()) {
    chosen.resize(sketches.size());
    std::iota(chosen.begin(), chosen.end(), 0);
  }
  for (const std::size_t i : chosen)
    curves_.push_back({sketches[i], place(sketches[i].x), place(sketches[i].y)});
  for (const auto& [key, value] : arguments.parameters)
    subtitle_.append(subtitle_.empty() ? "with " : ", ").append(key).append(" = ").append(value);
}

bool Recorder::add(double time, double duration, std::vector<double> row) {
  row.insert(row.begin(), time);
  if (writes_rows_) {
    if (last_.empty()) {
      out_.result() << format_;
      for (const std::string& column : columns_) csv_ << column;
      csv_.end_row();
    }
    for (const double value : row) csv_ << value;
    csv_.end_row();
  }
  for (Curve& curve : curves_) {
    curve.x == 0 ? curve.trace.add(time, row[curve.y])
                 : curve.track.add(row[curve.x], row[curve.y]);
  }
  if (bar_ && time > 0) bar_->update(time / duration);
  last_ = std::move(row);
  return out_.result().good();
}

void Recorder::finish(Report summary, const hooke::RunResult& result) {
  bar_.reset();
  summary.add_run(result);
  if (out_.wants_plot()) {
    Figure figure{.title = title_,
                  .subtitle = subtitle_,
                  .columns = curves_.empty() || curves_.front().x == 0 ? 1 : 2};
    for (const auto& [sketch, x, y, trace, track] : curves_) {
      const Series series =
          x == 0 ? Series{"", trace.points()} : Series{"", track.points(), track.style()};
      figure.panels.push_back({.title = sketch.title,
                               .x_label = sketch.x_label,
                               .y_label = sketch.y_label,
                               .series = {series},
                               .equal_scales = sketch.equal_scales});
    }
    if (arrange_) arrange_(figure);
    out_.draw(figure);
  }
  out_.commit();
  summary.write(json_ ? std::cout : std::cerr, json_);
}

std::size_t Recorder::place(std::string_view column) const {
  return static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
}

}  // namespace common
