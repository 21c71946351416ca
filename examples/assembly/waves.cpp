#include "assembly/waves.hpp"

#include <iomanip>

#include "common/heat_map.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

using hooke::assembly::CoilSpring;

std::filesystem::path waves_path(const common::Arguments& arguments) {
  const std::filesystem::path path = arguments.text("waves");
  if (path.extension() != ".svg" && path.extension() != ".SVG")
    throw hooke::BadInput("waves",
                          "waves is " + path.string() + ", but must be a file that ends in .svg");
  for (const std::string other : {"output", "plot"}) {
    if (arguments.has(other) &&
        weakly_canonical(absolute(path)) ==
            weakly_canonical(std::filesystem::absolute(arguments.text(other))))
      throw hooke::BadInput("waves", "waves and " + other + " must be different files");
  }
  return path;
}

hooke::assembly::Handle<CoilSpring> chosen_coil(const common::Arguments& arguments,
                                                const hooke::assembly::Assembly& rig) {
  if (rig.coils.empty())
    throw hooke::BadInput("waves", "waves needs a coil, and this assembly has none");
  if (!arguments.has("coil")) return {0};
  if (const auto coil = rig.find<CoilSpring>(arguments.text("coil"))) return *coil;
  throw hooke::BadInput("coil", common::text("coil is '", arguments.text("coil").substr(0, 60),
                                             "', but must name one of the file's coils, such as ",
                                             rig.coils[0].name));
}

}  // namespace

Waves::Waves(const common::Arguments& arguments, const hooke::assembly::Model& model,
             const hooke::RunOptions& run)
    : model_(model),
      coil_(chosen_coil(arguments, model.assembly())),
      duration_(run.duration),
      file_(waves_path(arguments)) {
  const double samples = std::floor(run.duration * run.rate);
  if (samples < 2)
    throw hooke::BadInput("waves",
                          "waves needs at least three samples; raise the rate or the duration");
  gaps_.resize(static_cast<std::size_t>(std::min(samples + 1, 200.0)));
}

void Waves::add(double time, const hooke::assembly::Model::State& y) {
  const auto sections = model_.sections(y, coil_);
  std::vector<double>& column = gaps_.at(static_cast<std::size_t>(
      std::lround(time / duration_ * static_cast<double>(gaps_.size() - 1))));
  column.resize(sections.size(), HUGE_VAL);
  turns_.resize(sections.size());
  for (std::size_t i = 0; i < sections.size(); ++i) {
    column[i] = std::min(column[i], sections[i].gap);
    turns_[i] = sections[i].turn;
  }
}

void Waves::finish() {
  double widest = 1e-12;
  for (const std::vector<double>& column : gaps_) {
    for (const double gap : column) widest = std::max(widest, gap);
  }
  common::HeatMap map({{"time", "s", 0, duration_, std::ssize(gaps_)},
                       {"turn", "", turns_.front(), turns_.back(), std::ssize(turns_)}});
  for (const std::vector<double>& column : gaps_) {
    for (std::size_t i = 0; i < turns_.size(); ++i) map.add(std::max(column.at(i), 0.0) / widest);
  }
  map.write_svg(file_.stream(), "Waves along " + model_.assembly()[coil_].name,
                common::text("Turns touch at 0, and the widest gap is ", std::setprecision(3),
                             1e3 * widest, " mm"),
                "gap between turns, over the widest");
  file_.commit();
}

}  // namespace rigs
