// The module of assemblies. src/assembly/types.ts gives the shapes of its replies.

#include "assembly/outline.cpp"
#include "assembly/playing.hpp"

namespace web {

/// Which modes to list, and which of them to play in place of the run.
struct Showing {
  int count = 8;
  std::optional<int> mode{};
};

}  // namespace web

// clang-format off
template <>
inline constexpr auto hooke::parameters<web::Showing> = std::to_array<hooke::Parameter<web::Showing>>({
    {"count", member<&web::Showing::count>, "", {1, 200}, {1, 40}, "how many of the lowest modes to list"},
    {"mode", member<&web::Showing::mode>, "", {1, 400}, {1, 40}, "the mode to play; the damped ones count on from the others"},
});
// clang-format on

namespace web {
namespace {

using namespace hooke;

/// \throws BadInput if finding its rest and its modes would hold up the page.
void require_small(const assembly::Assembly& rig) {
  constexpr std::size_t most = 200;
  std::size_t size =
      rig.anchors.size() + rig.bodies.size() + rig.springs.size() + rig.joints.size();
  for (const auto& coil : rig.coils) {
    const double turns = coil.profile.empty() ? coil.coil.turns : coil.profile.back().turn;
    const double chosen = coil.model == assembly::CoilModel::wire ? std::fmin(4 * turns, 4096) : 12;
    size += static_cast<std::size_t>(coil.segments > 0 ? coil.segments : std::fmax(chosen, 12));
  }
  if (size <= most) return;
  throw BadInput(
      "", common::text("this assembly has ", size, " parts and segments, but the page takes ", most,
                       " at most; hooke-assembly takes more"));
}

/// The undamped modes, and then the lowest damped ones if anything damps them. A rig that has no
/// stable rest has no modes, but can still be run.
std::vector<ShownMode> modes_of(const Rig& model, int count, std::vector<Warning>& warnings) {
  constexpr int most_damped = 12;  // More would hold up the page.
  std::vector<ShownMode> all;
  try {
    for (const Mode& mode : modes(model, {.count = count}))
      all.push_back({{{0, 2 * pi * mode.frequency()}, 0, mode.shape}, false});
    const std::vector<DampedMode> damped = damped_modes(model, std::min(count, most_damped));
    if (std::ranges::any_of(damped, [](const DampedMode& m) { return m.damping_ratio > 1e-9; })) {
      for (const DampedMode& mode : damped) all.push_back({mode, true});
    }
  } catch (const NoAnswer& error) {
    warnings.push_back({"no_modes", common::text("There are no ", all.empty() ? "" : "damped ",
                                                 "modes: ", error.what())});
  }
  return all;
}

Json mode_json(const Rig& model, const ShownMode& mode) {
  const auto part = [](const assembly::PartShare& one) {
    return Json::object({{"name", one.name}, {"share", one.share}});
  };
  return Json::object({{"frequency", mode.frequency()},
                       {"ratio", mode.is_damped ? Json(mode.damping_ratio) : Json()},
                       {"parts", array_of(model.parts_in({.shape = mode.shape.real()}), part)}});
}

/// Returns the speed at which to watch it.
double play_run(const rigs::AssemblyFile& file, const Rig& model, const Rig::State& start,
                const std::vector<ShownMode>& found) {
  const auto lowest =
      std::ranges::find_if(found, [](const ShownMode& m) { return m.frequency() > 0; });
  const double speed = speed_for(file, lowest != found.end() ? lowest->frequency() : 0);
  RunOptions options = file.run;
  options.rate = 240 / speed;
  options.accuracy.reset();  // Its trial runs would hold up the page.
  options.pace = pace(model, start);
  playing = std::make_unique<LiveAssembly>(
      model, start, options,
      LiveAssembly::Output{
          .row = RowWriter(model, model.why_no_rest() ? start : model.rest_guess()),
          .more = put_figure,
          .interval = 0.012 * speed});
  return speed;
}

/// The body is the assembly's file.
Json start_assembly(const Request& request) {
  rigs::AssemblyFile file = rigs::parse_assembly(request.body, request.text("file"));
  // The page can follow one wire as it plays, but not several.
  if (file.assembly.coils.size() > 1) file.assembly.max_wire_turns = 0;
  require_small(file.assembly);
  const Rig model = file.locating([&] { return Rig(file.assembly); });
  const Rig::State start = file.locating([&] { return model.start(); });
  auto showing = read<Showing>(request);
  std::vector<Warning> warnings = file.warnings;
  const std::vector<ShownMode> found = modes_of(model, showing.count, warnings);
  if (showing.mode > std::ssize(found)) showing.mode.reset();
  const Json listed =
      array_of(found, [&](const ShownMode& mode) { return mode_json(model, mode); });
  const Json figure = figure_of(model, start);
  double speed = 1;
  if (showing.mode) {
    auto swung =
        std::make_unique<LiveMode>(model, found[static_cast<std::size_t>(*showing.mode - 1)]);
    speed = swung->speed();
    playing = std::move(swung);
  } else {
    speed = play_run(file, model, start, found);
  }
  return started({{"figure", figure},
                  {"modes", listed},
                  {"speed", speed},
                  {"duration", file.run.duration},
                  {"warnings", array_of(warnings)}},
                 showing);
}

}  // namespace

Json answer(const Request& request) {
  if (request.command == "assembly.tables") return tables<Showing>();
  if (request.command == "assembly.start") return start_assembly(request);
  if (request.command == "worst") {
    auto* run = dynamic_cast<LiveAssembly*>(playing.get());
    return run != nullptr ? run->worst() : Json();
  }
  return answer_any(request);
}

}  // namespace web
