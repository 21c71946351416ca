#pragma once

#include <hooke/assembly/detail/steady_path.hpp>
#include <hooke/assembly/shaken.hpp>

namespace hooke::assembly {

struct Shaken::Solver {
  detail::AboutRest equations;
  detail::Floquet floquet{equations};

  explicit Solver(const Model& model) : equations(model) {}

  /// The series of the small oscillations, with one harmonic. \throws NoAnswer
  [[nodiscard]] HOOKE_COLD Vector<double> small(const detail::Driven& faint) const {
    const detail::Balance balance(equations, faint.frequency, 1, 0);
    const Index n = equations.size();
    Vector<double> x = detail::times(
        1 / detail::faint_drive,
        balance.correction(faint, Vector<double>::Zero(balance.size()), detail::drive_samples));
    std::fill_n(x.data(), n, 0.0);
    const BandMatrix& mass = equations.system().mass;
    std::array<Vector<double>, 2> moves{x.segment(n, n).cwiseProduct(equations.units()),
                                        x.tail(n).cwiseProduct(equations.units())};
    const auto size = [&] {
      return sqrt(detail::quadratic_form(mass, moves[0]) + detail::quadratic_form(mass, moves[1]));
    };
    const double first = size();
    for (Vector<double>& move : moves) move = mass * move;
    balance.first_stiffness().solve(moves[0].data(), moves[1].data());
    detail::require_bounded(faint.frequency, 2 * square(2 * pi * faint.frequency) * size(), first);
    return x;
  }

  /// The path from `from`, and its first point if there is one.
  HOOKE_COLD auto path(const Shaken& rig, double from, double to) {
    detail::SteadyPath found(equations, floquet, [&rig, from, to](double share) {
      const double frequency = std::lerp(from, to, share);
      return detail::Driven{rig.at(frequency), frequency};
    });
    // A table has harmonics of its own, and a guess that lacked them would crush a coil's end.
    const auto has_table = [](const Anchor& anchor) { return !anchor.table.empty(); };
    const bool is_rich = std::ranges::any_of(rig.model_.assembly().anchors, has_table);
    const detail::Balance balance(equations, from, is_rich ? detail::Balance::most_harmonics : 1,
                                  detail::SteadyPath::blur);
    const Vector<double> faint = balance.correction({rig.at(from, detail::faint_drive), from},
                                                    Vector<double>::Zero(balance.size()));
    auto first =
        found.solve(found.guess_from(detail::times(1 / detail::faint_drive, faint)), nullptr);
    return std::pair(std::move(found), std::move(first));
  }
};

namespace detail {

/// A period of a wire takes so many steps that shooting would take hours.
inline bool can_shoot(const Assembly& rig) {
  return std::ranges::none_of(rig.coils, [](const auto& c) { return c.model == CoilModel::wire; });
}

inline NoAnswer only_averaged(const std::string& cause) {
  // NOLINTNEXTLINE(modernize-return-braced-init-list): it is explicit
  return NoAnswer(text(
      "no orbit: ",
      cause.empty() ? "the rig has a loop, a joint that sticks or a particle on a ball" : cause,
      "; set each coil's model to averaged, so that it can be found by shooting"));
}

inline Vector<double> nothing(const Model& /*model*/, const Model::State& /*y*/) { return {}; }

}  // namespace detail

HOOKE_INLINE Shaken::Shaken(const Model& model) : model_(model) {
  static_cast<void>(model.phase_space());
  if (model.coordinates() > 0) static_cast<void>(modes(model, {.count = 1}));
  if (detail::AboutRest::describes(model)) solver_ = std::make_shared<Solver>(model);
}

HOOKE_INLINE Model Shaken::at(double frequency, double strength) const {
  detail::require("frequency", frequency, "Hz", detail::positive_range);
  const Assembly& given = model_.assembly();
  Assembly rig = detail::held_still(given);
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
    rig.forces[i] = {own.name,
                     own.on,
                     [whole = strength * own.force.vector](double /*time*/) { return whole; },
                     strength * own.torque.vector,
                     frequency,
                     0,
                     strength * own.unbalance,
                     own.axis};
  }
  return detail::with_same_rest(model_, std::move(rig));
}

HOOKE_INLINE LinearResponse Shaken::linear(double frequency, const Reader& read) const {
  const Vector<double> x =
      solver_ ? solver_->small({at(frequency, detail::faint_drive), frequency}) : Vector<double>();
  // A drive that is faint already is made stronger, or else a stiff coil's loads would be rounding.
  constexpr double least_size = 0.3;
  double size = detail::distance(x, detail::times(0, x));
  const double length = detail::Configuration(detail::Inside::of(model_)).length;
  for (const Anchor& anchor : model_.assembly().anchors)
    size = std::max(size, detail::Drive(anchor).peaks().travel / (anchor.turns ? 1 : length));
  const double weak = detail::faint_drive * (size > 0 ? std::max(least_size / size, 1.0) : 1);
  if (!solver_) {
    const auto driven = [&](double strength) { return at(frequency, strength); };
    return linear_response(driven, driven(0).rest_guess(), frequency, read, weak);
  }
  const Model faint = at(frequency, weak);
  const auto state = [&](double strength, double time) {
    const detail::AboutRest& equations = solver_->equations;
    return equations.state(faint,
                           detail::Balance::motion(equations, 1, detail::times(strength, x),
                                                   frequency, frequency * time),
                           time);
  };
  return detail::read_response(frequency, weak, state(1, 0), read(faint, faint.rest_guess()),
                               [&](double time) { return read(faint, state(weak, time)); });
}

HOOKE_INLINE Orbit Shaken::orbit(double frequency) const {
  std::string cause;
  if (solver_ && !model_.assembly().coils.empty()) {
    auto [path, first] = solver_->path(*this, frequency, frequency);
    if (first) return path.orbit_of(*first);
    cause = path.trouble;
  }
  if (!detail::can_shoot(model_.assembly())) throw detail::only_averaged(cause);
  return periodic_orbit(at(frequency), linear(frequency, detail::nothing).start,
                        {.period = 1 / frequency});
}

HOOKE_INLINE Branch Shaken::follow(BranchOptions options) const {
  detail::require("count", options.count, "", {2, 10'000});
  detail::require("to", options.to, "Hz", detail::positive_range);
  if (options.from == options.to)
    throw BadInput("to", detail::text("from and to are both ", options.to, ", but must differ"));
  const bool can_shoot = detail::can_shoot(model_.assembly());
  std::string cause;
  if (solver_ && !model_.assembly().coils.empty()) {
    auto [path, first] = solver_->path(*this, options.from, options.to);
    if (first) {
      Branch branch = path.branch_from(*first, options);
      if (!branch.cut_short || !can_shoot) return branch;
    }
    cause = path.trouble;
  }
  if (!can_shoot) throw detail::only_averaged(cause);
  options.period = [](double frequency) { return 1 / frequency; };
  return follow_orbit([&](double frequency) { return at(frequency); },
                      linear(options.from, detail::nothing).start, options);
}

}  // namespace hooke::assembly
