#pragma once

#include <optional>
#include <sstream>

#include "common/chart.hpp"
#include "common/output.hpp"
#include "common/program.hpp"

namespace common {

/// The file of `--plot`, or an empty path. Throws hooke::BadInput if it will not do.
inline std::filesystem::path plot_path(const Arguments& arguments) {
  if (!arguments.has("plot")) return {};
  std::filesystem::path plot = arguments.text("plot");
  if (plot.extension() != ".svg" && plot.extension() != ".SVG") {
    throw hooke::BadInput("plot",
                          "plot is " + plot.string() + ", but must be a file that ends in .svg");
  }
  if (arguments.has("output") &&
      weakly_canonical(absolute(plot)) ==
          weakly_canonical(std::filesystem::absolute(arguments.text("output")))) {
    throw hooke::BadInput("plot", "plot and output must be different files");
  }
  return plot;
}

/// Which of `names` the list in `--panels` chooses, in its order; empty without the flag.
/// Throws hooke::BadInput.
inline std::vector<std::size_t> chosen_panels(const Arguments& arguments,
                                              std::span<const std::string_view> names) {
  if (arguments.has("panels") && !arguments.has("plot"))
    throw hooke::BadInput("panels", "panels needs --plot FILE.svg");
  std::vector<std::size_t> chosen;
  std::istringstream list(arguments.text("panels"));
  for (std::string name; std::getline(list, name, ',');) {
    const std::size_t place = hooke::parse_choice("panels", name, names);
    if (std::ranges::count(chosen, place) == 0) chosen.push_back(place);
  }
  return chosen;
}

inline bool writes_to_file(const Arguments& arguments) {
  return arguments.has("output") && arguments.text("output") != "-";
}

/// The files of `--output` and `--plot`. Both are opened before the work, and replaced only after
/// it.
class Destinations {
 public:
  explicit Destinations(const Arguments& arguments) : result_(arguments.text("output")) {
    if (arguments.has("plot")) plot_.emplace(plot_path(arguments));
  }

  std::ostream& result() { return result_.stream(); }
  [[nodiscard]] bool wants_plot() const { return plot_.has_value(); }
  std::ostream& plot() { return plot_->stream(); }
  void draw(const Figure& figure) { write_svg(plot(), figure); }

  void commit() {
    result_.commit();
    if (plot_) plot_->commit();
  }

 private:
  Output result_;
  std::optional<Output> plot_;
};

}  // namespace common
