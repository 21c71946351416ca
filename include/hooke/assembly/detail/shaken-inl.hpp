#pragma once

#include <hooke/assembly/detail/small_response.hpp>
#include <hooke/assembly/detail/steady_path.hpp>
#include <hooke/assembly/shaken.hpp>

namespace hooke::assembly {

namespace detail {

/// With its drives at a frequency (Hz), and scaled by a factor.
HOOKE_COLD inline Model driven_at(const Model& model, double frequency, double strength) {
  require("frequency", frequency, "Hz", positive_range);
  const Assembly& given = model.assembly();
  Assembly rig = held_still(given);
  for (std::size_t i = 0; i < rig.anchors.size(); ++i) {
    if (!is_drive(given.anchors[i])) continue;
    Anchor& anchor = rig.anchors[i];
    anchor.frequency = frequency;
    anchor.amplitude = strength * given.anchors[i].amplitude;
    // A table is scaled about its first value, where the rig has its rest.
    for (const double value : given.anchors[i].table)
      anchor.table.push_back(strength * (value - given.anchors[i].table[0]));
  }
  for (std::size_t i = 0; i < rig.forces.size(); ++i) {
    const Force& own = given.forces[i];
    if (!is_drive(own)) continue;
    const auto force = [whole = strength * own.force.vector](double /*time*/) { return whole; };
    rig.forces[i] = {own.name,
                     own.on,
                     force,
                     strength * own.torque.vector,
                     frequency,
                     0,
                     strength * own.unbalance,
                     own.axis};
  }
  return with_same_rest(model, std::move(rig));
}

}  // namespace detail

struct Shaken::Solver {
  Model model;
  Model smooth = model.for_small_motions();
  detail::SmallMotion small{smooth, detail::held_still(smooth.assembly())};
  std::optional<detail::AboutRest> equations;  // if harmonic balance suits the rig
  std::optional<detail::Floquet> floquet;

  HOOKE_COLD explicit Solver(Model given) : model(std::move(given)) {
    if (!model.assembly().coils.empty() && detail::AboutRest::describes(model))
      floquet.emplace(equations.emplace(model, small.system()));
  }

  [[nodiscard]] detail::SmallResponse respond(double frequency, double strength) const {
    return {small, detail::driven_at(smooth, frequency, strength), frequency, strength};
  }

  /// A first guess for shooting, which a period of a wire has far too many steps for. `cause` is
  /// why harmonic balance failed, if it was tried. \throws NoAnswer
  [[nodiscard]] HOOKE_COLD Vector<double> aim(double frequency, const std::string& cause) const {
    if (has_wire()) {
      throw NoAnswer(detail::text(
          "no orbit: ",
          equations ? cause : "the rig has a loop, a joint that sticks or a particle on a ball",
          "; set each coil's model to averaged, so that it can be found by shooting"));
    }
    return respond(frequency, detail::faint_drive).state(1, 0);
  }

  [[nodiscard]] bool has_wire() const {
    return std::ranges::count(model.assembly().coils, CoilModel::wire, &CoilSpring::model) > 0;
  }

  /// Returns `use(path, first point)` by harmonic balance, or else sets the `cause` of its failure.
  template <class Use>
  auto balanced(double from, double to, std::string& cause, const Use& use)
      -> std::optional<std::invoke_result_t<Use, detail::SteadyPath&, detail::SteadyPath::Point&>> {
    if (!equations || !floquet) return std::nullopt;
    detail::SteadyPath path(*equations, *floquet, [&](double share) {
      const double frequency = std::lerp(from, to, share);
      return detail::Driven{detail::driven_at(model, frequency, 1), frequency};
    });
    // A table has harmonics of its own, and a guess that lacked them would crush a coil's end.
    const auto has_table = [](const Anchor& anchor) { return !anchor.table.empty(); };
    const bool is_rich = std::ranges::any_of(model.assembly().anchors, has_table);
    const detail::Balance balance(*equations, from, is_rich ? detail::Balance::most_harmonics : 1);
    const Vector<double> faint =
        balance.correction({detail::driven_at(model, from, detail::faint_drive), from},
                           Vector<double>::Zero(balance.size()));
    auto first =
        path.solve(path.guess_from(detail::times(1 / detail::faint_drive, faint)), nullptr);
    if (first) return use(path, *first);
    cause = path.trouble;
    return std::nullopt;
  }
};

HOOKE_INLINE Shaken::Shaken(const Model& model) {
  static_cast<void>(model.phase_space());
  if (model.coordinates() > 0) static_cast<void>(modes(model, {.count = 1}));
  solver_ = std::make_shared<Solver>(model);
}

HOOKE_INLINE Model Shaken::at(double frequency, double strength) const {
  return detail::driven_at(solver_->model, frequency, strength);
}

HOOKE_INLINE LinearResponse Shaken::linear(double frequency, const Reader& read) const {
  double strength = detail::faint_drive;
  detail::SmallResponse found = solver_->respond(frequency, strength);
  // A drive that is faint already is made stronger, or else a stiff coil's loads would be rounding.
  constexpr double least_size = 0.03;
  const detail::Constants& c = detail::Inside::of(solver_->model);
  double size = found.size();
  for (const Anchor& anchor : c.rig.anchors) {
    const double unit = anchor.turns ? 1 : detail::Configuration(c).length;
    size = std::max(size, is_drive(anchor) ? detail::Drive(anchor).peaks().travel / unit : 0);
  }
  if (size > 0 && size < least_size / 10)
    found = solver_->respond(frequency, strength *= least_size / size);
  const Model& faint = found.model();
  return detail::read_response(
      frequency, strength, found.state(1, 0), read(faint, faint.rest_guess()),
      [&](double time) { return read(faint, found.state(strength, time)); });
}

HOOKE_INLINE Orbit Shaken::orbit(double frequency) const {
  detail::require("frequency", frequency, "Hz", detail::positive_range);
  if (solver_->model.coordinates() == 0) {  // Only the anchors move.
    Orbit alone{1 / frequency, std::vector(128, at(frequency).rest_guess()), {0}, true};
    for (double i = 0; Vector<double> & y : alone.states)
      detail::Tally::reached.write(y, i++ / 128 / frequency);
    return alone;
  }
  std::string cause;
  std::optional<Orbit> found = solver_->balanced(
      frequency, frequency, cause, [](auto& path, auto& first) { return path.orbit_of(first); });
  if (found) return std::move(*found);
  return periodic_orbit(at(frequency), solver_->aim(frequency, cause), {.period = 1 / frequency});
}

HOOKE_INLINE Branch Shaken::follow(BranchOptions options) const {
  detail::require("count", options.count, "", {2, 10'000});
  detail::require("from", options.from, "Hz", detail::positive_range);
  detail::require("to", options.to, "Hz", detail::positive_range);
  if (options.from == options.to)
    throw BadInput("to", detail::text("from and to are both ", options.to, ", but must differ"));
  std::string cause;
  std::optional<Branch> found =
      solver_->balanced(options.from, options.to, cause,
                        [&](auto& path, auto& first) { return path.branch_from(first, options); });
  if (found && (!found->cut_short || solver_->has_wire())) return std::move(*found);
  options.period = [](double frequency) { return 1 / frequency; };
  return follow_orbit([&](double frequency) { return at(frequency); },
                      solver_->aim(options.from, cause), options);
}

}  // namespace hooke::assembly
