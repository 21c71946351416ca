#pragma once

#include <hooke/assembly/detail/anchor_loads.hpp>
#include <hooke/assembly/detail/configuration.hpp>
#include <hooke/assembly/detail/phase_space.hpp>
#include <hooke/assembly/detail/rates.hpp>
#include <hooke/assembly/detail/release.hpp>
#include <hooke/assembly/detail/sections.hpp>
#include <hooke/assembly/detail/start.hpp>
#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

HOOKE_INLINE Model::Model(Assembly description) {
  const auto made = std::make_shared<Constants>(std::move(description));
  made->settle(detail::rest_of(made->stages[0], made->rig, made->coils));
  c_ = made;
}

HOOKE_INLINE const Assembly& Model::assembly() const { return c_->rig; }

HOOKE_INLINE Model::State Model::start() const {
  const Assembly& rig = assembly();
  const bool has_rest = c_->rest.trouble.empty() && rig.start == StartFrom::rest;
  std::optional<detail::Mechanism> weightless;  // What nothing holds up would fall on the way.
  if (!has_rest) {
    Assembly afloat = rig;
    afloat.gravity = {};
    weightless = detail::Builder(afloat, c_->coils, -1).build();
  }
  State y = detail::HeldStart(weightless ? *weightless : c_->stages[0], rig, c_->coils, c_->base,
                              !has_rest)
                .state();
  project(y, 0);
  detail::Tally::dissipated.write(y, 0);
  detail::Tally::supplied.add(y, -supplied(y));
  return y;
}

HOOKE_INLINE double Model::time_of(const State& y) { return detail::Tally::reached(y); }

HOOKE_INLINE std::optional<std::string> Model::why_no_rest() const {
  return c_->rest.trouble.empty() ? std::nullopt : std::optional(c_->rest.trouble);
}

HOOKE_INLINE Pose<> Model::pose(const State& y, const Attachment& at) const {
  const Assembly& rig = assembly();
  const std::size_t i = at.anchor
                            ? rig.checked(*at.anchor)
                            : rig.anchors.size() + rig.checked(at.body.value_or(Handle<Body>()));
  const detail::Mechanism& m = c_->checked(y);
  return detail::Frame<double>{m.pose(y, m.origins[i])}.at({0, at.point});
}

HOOKE_INLINE Vec3<> Model::turn(const State& y, Handle<Body> body,
                                const std::optional<Vec3<>>& near) const {
  const detail::Mechanism& m = c_->checked(y);
  const std::size_t i = assembly().anchors.size() + assembly().checked(body);
  const detail::Carrier& c = m.carriers[i];
  if (c.sole_axis) {  // Turns about parallel lines add up, however many there are.
    Vec3<> sum;
    for (const detail::Carrier* on = &c; on != nullptr; on = on->base.get()) {
      if (on->kind == detail::Carrier::Kind::hinge)
        sum += (y[on->first] - c_->base[on->first]) * *on->sole_axis;
    }
    return sum;
  }
  return detail::turn_from(c_->stages[0].pose(c_->base, c_->stages[0].origins[i]).attitude,
                           m.pose(y, m.origins[i]).attitude,
                           near.value_or(c.wound ? (*c.wound)(y) : Vec3<>{}));
}

HOOKE_INLINE std::vector<Node<>> Model::nodes(const State& y, Handle<CoilSpring> coil) const {
  const detail::CoilLink& link = c_->link(y, coil);
  std::vector<Node<>> all = c_->checked(y).nodes(y, link);
  if (!link.wire) return all;
  const auto first = all.begin() + link.wire->cut().first_seat;
  return {first, first + link.wire->cut().arcs + 1};
}

HOOKE_INLINE double Model::length(const State& y, Handle<CoilSpring> coil) const {
  return c_->checked(y).axis_length(y, c_->link(y, coil));
}

HOOKE_INLINE double Model::length(const State& y, Handle<Spring> spring) const {
  return c_->checked(y).length(y, c_->stage(y).lines[assembly().checked(spring)]);
}

HOOKE_INLINE std::vector<CoilSection> Model::sections(const State& y,
                                                      Handle<CoilSpring> coil) const {
  const detail::CoilLink& link = c_->link(y, coil);
  return detail::sections_of(link, c_->coils[coil.index].pieces, y, c_->stage(y).holders(y, link));
}

HOOKE_INLINE EndLoads<> Model::end_loads(const State& y, Handle<CoilSpring> coil) const {
  const detail::DrawnCoil& drawn = c_->coils[assembly().checked(coil)];
  return detail::EndLoadReader(c_->checked(y), assembly(), y).of(coil.index, drawn);
}

HOOKE_INLINE std::vector<EndLoads<>> Model::end_loads(const State& y) const {
  detail::EndLoadReader reader(c_->checked(y), assembly(), y);
  std::vector<EndLoads<>> all;
  all.reserve(c_->coils.size());
  for (const detail::DrawnCoil& drawn : c_->coils) all.push_back(reader.of(all.size(), drawn));
  return all;
}

HOOKE_INLINE bool Model::is_solid(const State& y, Handle<CoilSpring> coil) const {
  const detail::CoilLink& link = c_->link(y, coil);
  return c_->stage(y).is_solid(y, link);
}

HOOKE_INLINE double Model::tension(const State& y, Handle<Spring> spring) const {
  const detail::LineLink& line = c_->checked(y).lines[assembly().checked(spring)];
  const auto at = c_->stage(y).ends(line, y, y);
  double power = 0;
  const Vec3<> force = line.loads<Forces::all>(y, at.from, at.to, power).to.force;
  return dot(force, at.from.position - at.to.position) < 0 ? -norm(force) : norm(force);
}

HOOKE_INLINE double Model::position(const State& y, Handle<Joint> joint) const {
  return c_->reading(y, joint)[0];
}

HOOKE_INLINE double Model::velocity(const State& y, Handle<Joint> joint) const {
  return c_->reading(y, joint)[1];
}

HOOKE_INLINE JointLoad Model::load(const State& y, Handle<Joint> joint) const {
  const std::size_t index = assembly().checked(joint);
  return joint_loads(y)[index];
}

HOOKE_INLINE std::vector<JointLoad> Model::joint_loads(const State& y) const {
  std::vector<JointLoad> all(assembly().joints.size());
  if (all.empty()) return all;
  const detail::JointLoadReader reader(c_->checked(y), y);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = reader.of(i);
  return all;
}

HOOKE_INLINE Wrench<> Model::load(const State& y, Handle<Anchor> anchor) const {
  const std::size_t index = assembly().checked(anchor);
  return anchor_loads(y)[index];
}

HOOKE_INLINE std::vector<Wrench<>> Model::anchor_loads(const State& y) const {
  return detail::anchor_loads(c_->checked(y), assembly(), c_->coils, y);
}

HOOKE_INLINE std::vector<PartShare> Model::parts_in(const Mode& mode) const {
  const Assembly& rig = assembly();
  const detail::Mechanism& m = c_->stages[0];
  const Vector<double> rates = c_->whole_move(c_->rest.state, mode.shape);
  const Vector<double> momenta = detail::mass_of(m, c_->rest.state) * rates;
  const auto energy_in = [&](Index first, Index count) {
    const double* shape = rates.data() + first;
    return std::inner_product(shape, shape + count, momenta.data() + first, 0.0);
  };
  const detail::Placed<double> work(m.linkage, c_->rest.state);
  if (work) work->tree.move_at(rates);
  const auto of = [&](std::size_t i) {
    const detail::Carrier& c = m.carriers[i];
    if (c.link == 0) return energy_in(c.coordinate, c.coordinates());
    const detail::Link<double>& link = work->tree.links[c.link];
    return detail::power_of(link.momentum(c, link.change), link.change);
  };
  std::vector<PartShare> parts;
  parts.reserve(rig.bodies.size() + rig.coils.size());
  for (const Body& body : rig.bodies)
    parts.push_back({body.name, of(rig.anchors.size() + parts.size())});
  for (std::size_t i = 0; i < rig.coils.size(); ++i) {
    const detail::CoilLink& coil = m.coils[i];
    parts.push_back({rig.coils[i].name, energy_in(coil.coordinate, coil.coordinates()) +
                                            (rig.coils[i].from ? 0 : of(coil.from.carrier)) +
                                            (rig.coils[i].to ? 0 : of(coil.to.carrier))});
  }
  std::ranges::sort(parts, std::greater(), &PartShare::share);
  return parts;
}

HOOKE_INLINE Index Model::size() const { return c_->stages[0].size(); }

template <class S>
void Model::derivative(const std::type_identity_t<Vector<S>>& y, Vector<S>& dy, double time) const {
  dy.setZero(size());
  c_->stage(y).euler(y, dy, S(1), dy, time);
  detail::Tally::clashed.write(dy,
                               S(0));  // Its rate jumps, which would trouble an adaptive method.
}

HOOKE_INLINE void Model::euler(const State& y, const State& base, double h, State& out,
                               double time) const {
  c_->stage(y).euler(y, base, h, out, time);
}

HOOKE_INLINE void Model::drift(State& y, double h) const { c_->stage(y).drift(y, h); }

HOOKE_INLINE void Model::kick(State& y, double h, double time) const {
  c_->stage(y).push<Forces::conservative>(y, h, y, time);
}

HOOKE_INLINE bool Model::is_damped() const {
  return c_->stages[0].has_dashpots || !c_->coils.empty();
}

HOOKE_INLINE bool Model::has_dashpots() const {
  return c_->stages[0].has_dashpots || !assembly().joints.empty();
}

HOOKE_INLINE void Model::damp(const State& y, double h, State& out, double time) const {
  c_->stage(y).push<Forces::damping>(y, h, out, time);
}

HOOKE_INLINE void Model::project(State& y, double time) const {
  const double step = positive_part(time - time_of(y));
  detail::Tally::reached.write(y, time);
  c_->stage(y).project(y, step);
  for (std::size_t i = c_->stage_index(y);
       i < c_->releases.size() && time >= c_->releases[i] * (1 - 1e-12); ++i)
    detail::hand_over(c_->stages[i], c_->stages[i + 1], assembly(), y);
}

HOOKE_INLINE double Model::clashed(const State& y) { return detail::Tally::clashed(y); }

HOOKE_INLINE std::span<const double> Model::switch_times() const { return c_->switches; }

HOOKE_INLINE double Model::margin(const State& y) const {
  const detail::Linkage& linkage = c_->stage(y).linkage;
  double least = HUGE_VAL;
  for (const detail::JointLink& joint : linkage.joints) {
    if (!joint.catches() || (joint.friction > 0 && joint.sliding(y) == 0)) continue;
    const auto [position, rate] = linkage.reading(y, joint);
    least = std::min({least, position - joint.limits[0], joint.limits[1] - position});
    if (joint.friction > 0) least = std::min(least, joint.sliding(y) * rate);
  }
  c_->stage(y).for_yielding(y, [&](const auto& link, double position, double /*rate*/) {
    least = std::min(least, link.spring.yield_displacement - abs(link.extension(y, position)));
  });
  return least;
}

HOOKE_INLINE double Model::energy(const State& y) const {
  return kinetic_energy(y) + (c_->stage(y).potential(y) - c_->rest_potential);
}

HOOKE_INLINE double Model::kinetic_energy(const State& y) const {
  return c_->checked(y).kinetic_energy(y);
}

HOOKE_INLINE double Model::dissipated(const State& y) { return detail::Tally::dissipated(y); }

HOOKE_INLINE double Model::supplied(const State& y) const { return c_->checked(y).supplied(y); }

HOOKE_INLINE double Model::energy_noise() const { return c_->noise; }

HOOKE_INLINE double Model::least_size(Index number) const { return c_->least_sizes[number]; }

HOOKE_INLINE std::optional<std::string> Model::outside_domain(const State& y) const {
  return detail::outside_domain(c_->checked(y), assembly(), y);
}

HOOKE_INLINE void Model::path(const State& y, Vector<double>& out) const {
  const Assembly& rig = assembly();
  out.resize(9 * (std::ssize(rig.bodies) + std::ssize(rig.coils)));
  Index at = 0;
  const auto add = [&](const Vec3<>& point) {
    View<Vec3>{std::exchange(at, at + 3)}.write(out, point);
  };
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    const Mass& mass = rig.bodies[i].mass;
    const double radius =
        mass.mass > 0
            ? sqrt((mass.inertia(0, 0) + mass.inertia(1, 1) + mass.inertia(2, 2)) / (3 * mass.mass))
            : 0;
    for (const Vec3<>& arm : {Vec3<>{}, Vec3<>{radius, 0, 0}, Vec3<>{0, radius, 0}})
      add(pose(y, {Handle<Body>{i}, mass.centre + arm}).position);
  }
  for (const detail::CoilLink& coil : c_->checked(y).coils) {
    const int n = coil.links();
    add(c_->stage(y).pose(y, coil.from).position);
    add(c_->stage(y).pose(y, coil.to).position);
    add((coil.node(y, n / 2).position + coil.node(y, (n + 1) / 2).position) / 2);
  }
}

HOOKE_INLINE Pace Model::pace(const State& start) const {
  if (const auto cause = outside_domain(start)) {
    throw RunError(
        {.outcome = Outcome::left_domain,
         .message = "at t = 0 s " + *cause + ", where the model ends; use a gentler start"});
  }
  const Linearisation at_rest =
      detail::Chart(c_->stages[0], c_->rest.state, detail::Chart::Rows::loops).linear();
  const Linearisation at_start =
      detail::Chart(c_->stage(start), start, detail::Chart::Rows::loops).linear();
  if (!at_start.stiffness.is_finite())
    throw BadInput("start", "the forces are not finite at the start; use a gentler one");
  const auto highest = [](const Linearisation& l) {
    return sqrt(detail::highest_eigenvalue(l.stiffness, l.mass, 1e-3));
  };
  Pace found{.at_rest = highest(at_rest), .in_reach = highest(at_start)};
  found.followed = detail::lowest_rate(at_rest, found.at_rest);
  detail::add_rates(c_->stages[0], assembly(), c_->coils, c_->rest.state, found);
  detail::add_rates(c_->stage(start), assembly(), c_->coils, start, found);
  // A coil's stiffness keeps the step short. Without one, trial steps find what else is fast.
  return c_->coils.empty() ? detail::with_trial(found, *this, start) : found;
}

HOOKE_INLINE PhaseSpace Model::phase_space() const {
  if (!c_->releases.empty())
    throw NoAnswer("a rig that lets go of a coil has no steady motion; remove the release");
  const auto varies = [](const auto& part) { return !part.record.times.empty(); };
  if (std::ranges::any_of(assembly().anchors, varies) ||
      std::ranges::any_of(assembly().forces, varies))
    throw NoAnswer("a rig that follows a record has no steady motion; give it a frequency instead");
  return detail::phase_space(c_->stages[0], c_->rest.state);
}

HOOKE_INLINE Model Model::for_small_motions() const {
  return why_no_rest() ? *this : detail::with_same_rest(*this, detail::smoothed(*this));
}

HOOKE_INLINE Index Model::coordinates() const { return std::ssize(c_->independent); }

HOOKE_INLINE const Model::State& Model::rest_guess() const {
  if (!c_->rest.trouble.empty()) throw NoAnswer(c_->rest.trouble);
  return c_->rest.state;
}

template <class S>
Vector<S> Model::displaced(const State& y, const Vector<S>& move) const {
  Vector<S> moved = c_->stages[0].displaced(y, c_->whole_move(y, move));
  if constexpr (std::same_as<S, double>) detail::close_joints(c_->stages[0], moved);
  return moved;
}

template <class S>
S Model::potential(const Vector<S>& y) const {
  return c_->checked(y).potential(y);
}

template <class S>
Vector<S> Model::gradient(const Vector<S>& y) const {
  State values(y.size());
  for (Index i = 0; i < y.size(); ++i) values[i] = detail::value_of(y[i]);
  const auto [chart, kept] = c_->chart(values);
  const Vector<S> whole = chart.felt(c_->stages[0].gradient(y, chart.reactions()));
  Vector<S> slopes(coordinates());
  for (Index k = 0; const Index i : kept) slopes[k++] = whole[i];
  return slopes;
}

HOOKE_INLINE BandMatrix Model::mass_matrix(const State& y) const {
  const auto [chart, kept] = c_->chart(y);
  return c_->stages[0].linkage.most_rows > 0 ? chart.mass().restricted(kept) : chart.mass();
}

HOOKE_INLINE BandMatrix Model::stiffness_matrix(const State& y) const {
  const auto [chart, kept] = c_->chart(y);
  return c_->stages[0].linkage.most_rows > 0 ? chart.stiffness().restricted(kept)
                                             : chart.stiffness();
}

HOOKE_INLINE std::string Model::instability(const Vector<double>& shape) const {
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

}  // namespace hooke::assembly
