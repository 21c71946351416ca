#pragma once

/// \file
/// An assembly as one constant model, whose states are read by part.

#include <hooke/analysis/run.hpp>
#include <hooke/assembly/detail/end_loads.hpp>
#include <hooke/assembly/detail/phase_space.hpp>
#include <hooke/assembly/detail/rates.hpp>
#include <hooke/assembly/detail/rest.hpp>
#include <hooke/assembly/detail/start.hpp>

namespace hooke::assembly {

/// One segment of a coil at a moment.
struct CoilSection {
  double turn = 0;    ///< At its middle, counted from the `from` end
  double gap = 0;     ///< m, between neighbouring turns; negative where they overlap
  double stress = 0;  ///< Pa, the largest shear stress in the wire, with Wahl's factor
};

/// How much of a mode's kinetic energy is in one body or coil.
struct PartShare {
  std::string name;
  double share = 0;
};

/// It is a `System`, `Splittable` and `Conservative`, so every algorithm takes it. Its state holds
/// the time. Its equilibrium and modes are those at t = 0, before any end is let go. Copies share
/// their constants.
class Model {
  using Tally = detail::Tally;

 public:
  using State = Vector<double>;

  /// \throws BadInput, whose key is `kind.name.key`, such as `coil.main.turns`
  Model(Assembly description) : c_(std::make_shared<const Constants>(std::move(description))) {}

  /// The description, with a name for every part.
  [[nodiscard]] const Assembly& assembly() const { return c_->rig; }

  /// Each body's `start`, from the equilibrium or, if there is none, from the drawing.
  /// \throws BadInput
  [[nodiscard]] State start() const {
    const Assembly& rig = assembly();
    const detail::Mechanism& m = c_->stages[0];
    State y = c_->rest.state;
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      detail::naming(rig.bodies[i], [&] {
        detail::start_body(m, m.origins[rig.anchors.size() + i], rig.bodies[i].start, y);
      });
    }
    for (std::size_t i = 0; i < rig.coils.size(); ++i)
      detail::naming(rig.coils[i],
                     [&] { detail::start_coil(m, m.coils[i], rig.coils[i], c_->rest.state, y); });
    project(y);
    Tally::dissipated.write(y, 0);
    Tally::supplied.add(y, -supplied(y));
    return y;
  }

  /// Why there is no equilibrium, if there is none.
  [[nodiscard]] std::optional<std::string> why_no_rest() const {
    return c_->rest.trouble.empty() ? std::nullopt : std::optional(c_->rest.trouble);
  }

  /// \name Reading a state
  /// \{

  /// Of a body, an anchor, or a point on one.
  [[nodiscard]] Pose<> pose(const State& y, const Attachment& at) const {
    const Assembly& rig = assembly();
    const std::size_t i = at.anchor
                              ? rig.checked(*at.anchor)
                              : rig.anchors.size() + rig.checked(at.body.value_or(Handle<Body>()));
    const detail::Mechanism& m = checked(y);
    return detail::Frame<double>{m.pose(y, m.origins[i])}.at({0, at.point});
  }

  /// From the `from` end to the `to` end. Each node's axis points back towards `from`.
  [[nodiscard]] std::vector<Node<>> nodes(const State& y, Handle<CoilSpring> coil) const {
    return checked(y).nodes(y, link(y, coil));
  }

  /// m, along its axis.
  [[nodiscard]] double length(const State& y, Handle<CoilSpring> coil) const {
    double sum = 0;
    for (const auto& strain : checked(y).strains(y, link(y, coil))) sum += strain.length;
    return sum;
  }
  [[nodiscard]] double length(const State& y, Handle<Spring> spring) const {
    return checked(y).length(y, stage(y).lines[assembly().checked(spring)]);
  }

  /// One for each segment. The stress is that of the wire's twist, and of the coil's bending.
  [[nodiscard]] std::vector<CoilSection> sections(const State& y, Handle<CoilSpring> coil) const {
    std::vector<CoilSection> found;
    for (const auto& strain : checked(y).strains(y, link(y, coil))) {
      const CoilPiece& piece = c_->coils[coil.index].pieces[found.size()];
      const SpringSegment<>& segment =
          link(y, coil).spring.segment(static_cast<int>(found.size()) + 1);
      const double stress =
          abs(piece.stress(segment.helix().wire_torque(strain.pitch, strain.twist))) +
          piece.coil.shear_stress(2 * segment.bending_moment(strain) / piece.coil.coil_diameter);
      found.push_back({piece.from + piece.coil.turns / 2,
                       (strain.length - piece.solid_length) / piece.coil.turns, stress});
    }
    return found;
  }

  /// What the coil does to the part at each end, with all of its own weight and inertia. It is 0 at
  /// a free end.
  [[nodiscard]] EndLoads<> end_loads(const State& y, Handle<CoilSpring> coil) const {
    return detail::end_loads(checked(y), assembly(), c_->coils[assembly().checked(coil)],
                             coil.index, y);
  }

  /// N, with its dashpot's; negative when it pushes.
  [[nodiscard]] double tension(const State& y, Handle<Spring> spring) const {
    const detail::LineLink& line = checked(y).lines[assembly().checked(spring)];
    const auto at = stage(y).ends(line, y, y);
    double power = 0;
    return dot(line.loads<Forces::all>(y, at.from, at.to, power).to.force,
               normalised(at.from.position - at.to.position));
  }

  /// The bodies and coils, with those that move the most first. `displaced(rest, size *
  /// mode.shape)` is a state that shows the shape.
  [[nodiscard]] std::vector<PartShare> parts_in(const Mode& mode) const {
    const Assembly& rig = assembly();
    const detail::Mechanism& m = c_->stages[0];
    detail::require_size(mode.shape.size(), coordinates());
    const Vector<double> energies =
        mode.shape.cwiseProduct(m.mass_matrix(c_->rest.state) * Eigen::MatrixXd(mode.shape));
    const auto of = [&](std::size_t i) {
      return energies.segment(m.carriers[i].coordinate, m.carriers[i].coordinates()).sum();
    };
    std::vector<PartShare> parts;
    parts.reserve(rig.bodies.size() + rig.coils.size());
    for (const Body& body : rig.bodies)
      parts.push_back({body.name, of(rig.anchors.size() + parts.size())});
    for (std::size_t i = 0; i < rig.coils.size(); ++i) {
      const detail::CoilLink& coil = m.coils[i];
      parts.push_back(
          {rig.coils[i].name, energies.segment(coil.coordinate, coil.spring.coordinates()).sum() +
                                  (rig.coils[i].from ? 0 : of(coil.from.carrier)) +
                                  (rig.coils[i].to ? 0 : of(coil.to.carrier))});
    }
    std::ranges::sort(parts, std::greater(), &PartShare::share);
    return parts;
  }

  /// \}
  /// \name What the algorithms call
  /// \{

  [[nodiscard]] Index size() const { return c_->stages[0].size(); }

  /// The states may be of dual numbers too.
  template <class S>
  void derivative(const std::type_identity_t<Vector<S>>& y, Vector<S>& dy) const {
    dy.setZero(size());
    stage(y).euler(y, dy, S(1), dy);
  }
  void euler(const State& y, const State& base, double h, State& out) const {
    stage(y).euler(y, base, h, out);
  }
  void drift(State& y, double h) const { stage(y).drift(y, h); }
  void kick(State& y, double h) const { stage(y).push<Forces::conservative>(y, h, y); }
  [[nodiscard]] bool is_damped() const { return c_->stages[0].has_dashpots || !c_->coils.empty(); }
  void damp(const State& y, double h, State& out) const {
    stage(y).push<Forces::damping>(y, h, out);
  }

  /// An end is let go at the end of the step in which its time comes.
  void project(State& y) const {
    stage(y).project(y);
    for (std::size_t i = stage_index(y);
         i < c_->releases.size() && Tally::clock(y) >= c_->releases[i] * (1 - 1e-12); ++i)
      detail::hand_over(c_->stages[i], c_->stages[i + 1], assembly(), y);
  }

  /// J, above the equilibrium or, if there is none, above the drawing.
  [[nodiscard]] double energy(const State& y) const {
    return kinetic_energy(y) + (stage(y).potential(y) - c_->rest_potential);
  }
  [[nodiscard]] double kinetic_energy(const State& y) const { return checked(y).kinetic_energy(y); }
  /// J, taken by dashpots, clashes and yielding.
  [[nodiscard]] static double dissipated(const State& y) { return Tally::dissipated(y); }
  /// J, the work of the anchors and the applied forces.
  [[nodiscard]] double supplied(const State& y) const { return checked(y).supplied(y); }
  [[nodiscard]] double energy_noise() const { return c_->noise; }

  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
    return detail::outside_domain(checked(y), assembly(), y);
  }

  /// Three points of each body, a radius of gyration apart, and each coil's ends and middle.
  void path(const State& y, Vector<double>& out) const {
    const Assembly& rig = assembly();
    out.resize(9 * (std::ssize(rig.bodies) + std::ssize(rig.coils)));
    Index at = 0;
    const auto add = [&](const Vec3<>& point) {
      View<Vec3>{std::exchange(at, at + 3)}.write(out, point);
    };
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      const Mass& mass = rig.bodies[i].mass;
      const double radius = mass.mass > 0 ? sqrt(mass.inertia.trace() / (3 * mass.mass)) : 0;
      for (const Vec3<>& arm : {Vec3<>{}, Vec3<>{radius, 0, 0}, Vec3<>{0, radius, 0}})
        add(pose(y, {Handle<Body>{i}, mass.centre + arm}).position);
    }
    for (const detail::CoilLink& coil : checked(y).coils) {
      const int n = coil.spring.segments();
      add(stage(y).pose(y, coil.from).position);
      add(stage(y).pose(y, coil.to).position);
      add((coil.spring.node(y, n / 2).position + coil.spring.node(y, (n + 1) / 2).position) / 2);
    }
  }

  [[nodiscard]] Pace pace(const State& start) const {
    if (const auto cause = outside_domain(start)) {
      throw RunError(
          {.outcome = Outcome::left_domain,
           .message = "at t = 0 s " + *cause + ", where the model ends; use a gentler start"});
    }
    const Linearisation at_rest = linearise(c_->stages[0], c_->rest.state);
    const Linearisation at_start = linearise(stage(start), start);
    if (!at_start.stiffness.is_finite())
      throw BadInput("start", "the forces are not finite at the start; use a gentler one");
    const auto highest = [](const Linearisation& l) {
      return sqrt(highest_eigenvalue(l.stiffness, l.mass, 1e-3));
    };
    Pace found{.at_rest = highest(at_rest), .in_reach = highest(at_start)};
    found.followed = detail::lowest_rate(at_rest, found.at_rest);
    detail::add_rates(c_->stages[0], assembly(), c_->coils, c_->rest.state, found);
    detail::add_rates(stage(start), assembly(), c_->coils, start, found);
    // A coil's stiffness keeps the step short. Without one, trial steps find what else is fast.
    return c_->coils.empty() ? detail::with_trial(found, *this, start) : found;
  }

  /// \throws NoAnswer if an end is let go, which changes what can move.
  [[nodiscard]] PhaseSpace phase_space() const {
    if (!c_->releases.empty())
      throw NoAnswer("a rig that lets go of a coil has no steady motion; remove the release");
    return detail::phase_space(c_->stages[0], c_->rest.state);
  }

  [[nodiscard]] Index coordinates() const { return c_->stages[0].coordinates(); }
  /// The equilibrium. \throws NoAnswer if there is none.
  [[nodiscard]] const State& rest_guess() const {
    if (!c_->rest.trouble.empty()) throw NoAnswer(c_->rest.trouble);
    return c_->rest.state;
  }
  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    detail::require_size(move.size(), coordinates());
    return first_stage(y).displaced(y, move);
  }
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    return checked(y).potential(y);
  }
  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    return first_stage(y).gradient(y);
  }
  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    return first_stage(y).mass_matrix(y);
  }
  [[nodiscard]] BandMatrix stiffness_matrix(const State& y) const {
    return first_stage(y).stiffness_matrix(y);
  }

  /// Names the compressed coil that moves the most, or else the part that does.
  [[nodiscard]] std::string instability(const Vector<double>& shape) const {
    const std::vector<PartShare> parts = parts_in({.shape = shape});
    for (const PartShare& part : parts) {
      const auto coil = assembly().find<CoilSpring>(part.name);
      if (coil && part.share > 1e-9 &&
          detail::is_compressed(c_->stages[0], c_->stages[0].coils[coil->index], c_->rest.state))
        return "the equilibrium is unstable: " + detail::buckling_of(assembly()[*coil]);
    }
    return "the equilibrium is unstable: '" + parts[0].name +
           "' topples from where it is drawn; hold it, or draw it where it would hang";
  }

  /// \}

 private:
  struct Constants {
    Assembly rig;
    std::vector<double> releases;
    std::vector<detail::DrawnCoil> coils;
    std::vector<detail::Mechanism> stages;  // before the first release, and after each
    detail::Rest rest;
    double rest_potential;
    double noise;

    explicit Constants(Assembly description)
        : rig(std::move(description)),
          releases(detail::Checker(rig).check()),
          coils(drawn_coils()),
          stages(built_stages()),
          rest(stages[0], rig),
          rest_potential(stages[0].potential(rest.state)),
          noise(detail::energy_noise(stages[0], coils, rest.state)) {}

    [[nodiscard]] std::vector<detail::DrawnCoil> drawn_coils() const {
      std::vector<detail::DrawnCoil> all;
      all.reserve(rig.coils.size());
      for (const CoilSpring& coil : rig.coils)
        all.push_back(detail::naming(coil, [&] { return detail::DrawnCoil(rig, coil); }));
      return all;
    }
    [[nodiscard]] std::vector<detail::Mechanism> built_stages() const {
      std::vector<detail::Mechanism> all;
      for (std::size_t i = 0; i <= releases.size(); ++i)
        all.push_back(detail::Builder(rig, coils, i == 0 ? -1 : releases[i - 1]).build());
      return all;
    }
  };

  template <class S>
  [[nodiscard]] std::size_t stage_index(const Vector<S>& y) const {
    const double count = detail::value_of(Tally::stage(y));
    return count > 0.5 && count < static_cast<double>(c_->stages.size()) - 0.5
               ? static_cast<std::size_t>(std::lround(count))
               : 0;
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& stage(const Vector<S>& y) const {
    return c_->stages[stage_index(y)];
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& checked(const Vector<S>& y) const {
    detail::require_size(y.size(), size());
    return stage(y);
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& first_stage(const Vector<S>& y) const {
    if (&checked(y) == c_->stages.data()) return stage(y);
    throw BadInput(
        "state",
        "an end has been let go in this state, so the model's coordinates no longer describe it");
  }
  [[nodiscard]] const detail::CoilLink& link(const State& y, Handle<CoilSpring> coil) const {
    return checked(y).coils[assembly().checked(coil)];
  }

  std::shared_ptr<const Constants> c_;
};

}  // namespace hooke::assembly
