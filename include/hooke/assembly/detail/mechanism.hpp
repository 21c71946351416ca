#pragma once

/// \file
/// An assembly's equations, for as long as no end of a coil is let go.

#include <hooke/assembly/detail/connectors.hpp>

namespace hooke::assembly::detail {

/// The two ends of a connector, each as its carrier's frame and the pose of its grip.
template <class S>
struct Ends {
  Frame<S> from_frame, to_frame;
  Pose<S> from, to;

  /// The loads, each about its carrier's origin.
  [[nodiscard]] EndLoads<S> on_carriers(const EndLoads<S>& loads) const {
    return {from_frame.moved(loads.from, from.position), to_frame.moved(loads.to, to.position)};
  }
};

/// It is `Conservative`.
struct Mechanism {
  using State = Vector<double>;

  Vec3<> gravity;
  std::vector<Carrier> carriers;  ///< The anchors, the bodies, and then the coil ends that get free
  std::vector<Grip> origins;      ///< Of each carrier, as its description has it
  std::vector<CoilLink> coils;
  std::vector<LineLink> lines;
  std::vector<EnergyLink> energies;
  std::vector<AppliedLoad> applied;
  Index numbers = 0;           ///< In a state
  std::vector<Index> skyline;  ///< The first coordinate that each one meets, but through a coil
  std::vector<Index> unused;   ///< The numbers of a state that no carrier or coil steps
  bool has_dashpots = false;   ///< Or anything else that depends on the velocities
  State drawn;

  [[nodiscard]] Index size() const { return numbers; }
  [[nodiscard]] Index coordinates() const { return std::ssize(skyline); }
  [[nodiscard]] const State& rest_guess() const { return drawn; }

  template <class S>
  [[nodiscard]] HOOKE_NOINLINE Pose<S> pose(const Vector<S>& y, const Grip& grip) const {
    return carriers[grip.carrier].frame(y).at(grip);
  }

  /// Each end may be read from a state of its own.
  template <class Link, class S>
  [[nodiscard]] Ends<S> ends(const Link& link, const Vector<S>& y_from,
                             const Vector<S>& y_to) const {
    return ends(link, y_from, y_to, Tally::reached(y_from));
  }
  template <class Link, class S, class Time>
  [[nodiscard]] Ends<S> ends(const Link& link, const Vector<S>& y_from, const Vector<S>& y_to,
                             const Time& time) const {
    const Frame<S> a = carriers[link.from.carrier].frame(y_from, time);
    const Frame<S> b = carriers[link.to.carrier].frame(y_to, time);
    return {a, b, a.at(link.from), b.at(link.to)};
  }

  /// Calls `visit(link)` for each line and energy.
  template <class Visit>
  void for_each_massless(const Visit& visit) const {
    for (const LineLink& link : lines) visit(link);
    for (const EnergyLink& link : energies) visit(link);
  }

  /// out = base + h f(y, t). `out` may be `base`, but not `y`.
  template <class S>
  void euler(const Vector<S>& y, const Vector<S>& base, const S& h, Vector<S>& out,
             double time) const {
    for (const Index i : unused) out[i] = base[i];
    for (const Carrier& carrier : carriers) carrier.coast(y, base, h, out);
    for (const CoilLink& coil : coils) {
      const S touching =
          push_coil<Forces::all>(coil, y, time, h, out, [&](const Node<S>& a, const Node<S>& b) {
            SpringResponse<S> response = coil.visit([&](const auto& chain) {
              return chain.template euler<Forces::all>(y, a, b, {}, base, h, out);
            });
            coil.add_viscous(y, a, b, h, out, response);
            return response;
          });
      Tally::clashed.add(out, h * touching);
    }
    push_others<Forces::all>(y, time, h, out);
  }

  /// Adds to `out` what the forces at `y` do in time `h`. With no damping, `out` may be `y`.
  template <Forces Which>
  void push(const State& y, double h, State& out, double time) const {
    double touching = 0;
    if (Which == Forces::conservative || has_dashpots || Tally::touching(y) > 0) {
      for (const CoilLink& coil : coils) {
        touching += push_coil<Which>(coil, y, time, h, out, [&](const Node<>& a, const Node<>& b) {
          SpringResponse<double> response = coil.visit(
              [&](const auto& chain) { return chain.template kick<Which>(y, a, b, {}, h, out); });
          if constexpr (Which != Forces::conservative) coil.add_viscous(y, a, b, h, out, response);
          return response;
        });
      }
    }
    if constexpr (Which == Forces::conservative) {
      Tally::touching.write(out, touching);
      Tally::clashed.add(out, h * touching);
    }
    push_others<Which>(y, time, h, out);
  }

  HOOKE_FLATTEN void drift(State& y, double h) const {
    for (const Carrier& carrier : carriers) carrier.drift(y, h);
    for (const CoilLink& coil : coils) coil.visit([&](const auto& chain) { chain.drift(y, h); });
  }

  /// Renormalises the attitudes, and lets the lines slip that have passed their yield.
  void project(State& y) const {
    for (const Carrier& carrier : carriers) {
      if (carrier.tumbles()) carrier.views().project(y);
    }
    for (const CoilLink& coil : coils) coil.visit([&](const auto& chain) { chain.project(y); });
    for (const LineLink& line : lines) {
      if (line.spring.yield_displacement == 0) continue;
      const double slip = line.spring.slip(line.extension(y, length(y, line)));
      line.set.add(y, slip);
      Tally::dissipated.add(y, line.spring.plastic_work(slip));
    }
    follow_lines(y);
  }

  HOOKE_FLATTEN void follow_lines(State& y) const {
    for (const LineLink& line : lines) {
      if (!line.keeps_ends_apart()) continue;
      const Ends<double> at = ends(line, y, y);
      line.follow(y, at.from.position - at.to.position);
    }
  }

  /// From the `to` end to the `from` end.
  template <class Link>
  [[nodiscard]] Vec3<> chord(const State& y, const Link& link) const {
    return pose(y, link.from).position - pose(y, link.to).position;
  }
  template <class Link>
  [[nodiscard]] double length(const State& y, const Link& link) const {
    return norm(chord(y, link));
  }

  [[nodiscard]] bool is_solid(const State& y, const CoilLink& coil) const {
    return coil.solid && coil.is_solid(y, pose(y, coil.from).position, pose(y, coil.to).position);
  }

  /// From the `from` end to the `to` end.
  [[nodiscard]] HOOKE_NOINLINE std::vector<Node<>> nodes(const State& y,
                                                         const CoilLink& coil) const {
    std::vector<Node<>> all{CoilLink::node_at(pose(y, coil.from))};
    for (int i = 1; i < coil.links(); ++i) all.push_back(coil.node(y, i));
    all.push_back(CoilLink::node_at(pose(y, coil.to)));
    return all;
  }

  /// What a coil is passed as its two ends.
  [[nodiscard]] HOOKE_NOINLINE std::array<Node<>, 2> holders(const State& y,
                                                             const CoilLink& coil) const {
    return {CoilLink::node_at(pose(y, coil.from)), CoilLink::node_at(pose(y, coil.to))};
  }

  /// m, along a coil's axis. A wire's is taken turn by turn, since its nodes wind about that.
  [[nodiscard]] double axis_length(const State& y, const CoilLink& coil) const {
    double sum = 0;
    if (!coil.wire) {
      for (const auto& strain : strains(y, coil)) sum += strain.length;
      return sum;
    }
    const std::vector<Node<>> all = nodes(y, coil);
    const auto turn = static_cast<std::size_t>(coil.wire->cut().stride);
    for (std::size_t i = 0, next = 0; i + 1 < all.size(); i = next) {
      next = i + 2 * turn < all.size() ? i + turn : all.size() - 1;
      sum += norm(all[next].position - all[i].position);
    }
    return sum;
  }

  /// Of an averaged coil.
  [[nodiscard]] std::vector<SegmentStrain<double>> strains(const State& y,
                                                           const CoilLink& coil) const {
    const std::vector<Node<>> all = nodes(y, coil);
    std::vector<SegmentStrain<double>> found;
    for (std::size_t i = 1; i < all.size(); ++i)
      found.push_back(coil.spring->strain(static_cast<int>(i), all[i - 1], all[i]));
    return found;
  }

  [[nodiscard]] double kinetic_energy(const State& y) const {
    double sum = 0;
    for (const Carrier& carrier : carriers) sum += carrier.kinetic_energy(y);
    for (const CoilLink& coil : coils)
      sum += coil.visit([&](const auto& chain) { return chain.kinetic_energy(y); });
    return sum;
  }

  [[nodiscard]] double supplied(const State& y) const {
    double sum = Tally::supplied(y);
    for (const Carrier& carrier : carriers) sum += carrier.carried_work(y);
    return sum;
  }

  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    S sum = 0;
    for (const Carrier& carrier : carriers) sum += carrier.potential(y, gravity);
    for (const CoilLink& coil : coils) {
      const Pose<S> a = pose(y, coil.from);
      const Pose<S> b = pose(y, coil.to);
      sum += coil.visit([&](const auto& chain) {
        const auto parts = chain.potential(y, CoilLink::node_at(a), CoilLink::node_at(b));
        return parts.strain + parts.gravity;
      });
      if (coil.solid && coil.is_solid(y, a.position, b.position))
        sum += coil.solid->stop.potential(y, a, b);
    }
    for_each_massless(
        [&](const auto& link) { sum += link.potential(y, pose(y, link.from), pose(y, link.to)); });
    return sum;
  }

  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> moved = y.cast<S>();
    for (const Carrier& carrier : carriers)
      carrier.displace(moved, move.data() + carrier.coordinate);
    for (const CoilLink& coil : coils)
      coil.visit([&](const auto& chain) { chain.displace(moved, move); });
    return moved;
  }

  /// Gives it these rates of its coordinates.
  void launch(State& y, const Vector<double>& rates) const {
    for (const Carrier& carrier : carriers) carrier.launch(y, rates.data() + carrier.coordinate);
    for (const CoilLink& coil : coils)
      coil.visit([&](const auto& chain) { chain.launch(y, rates); });
  }

  /// A connector's conservative loads. A coil also writes its nodes' part of the gradient.
  template <class S>
  static EndLoads<S> static_loads(const CoilLink& coil, const Vector<S>& y, const Ends<S>& at,
                                  Vector<S>& slopes) {
    const Node<S> a = CoilLink::node_at(at.from);
    const Node<S> b = CoilLink::node_at(at.to);
    SpringResponse<S> response =
        coil.visit([&](const auto& chain) { return chain.gradient(y, a, b, Vec3<S>{}, slopes); });
    coil.add_solid<Forces::conservative>(y, at.from, at.to, response);
    return {response.on_top, response.on_end};
  }
  template <class Link, class S>
  static EndLoads<S> static_loads(const Link& link, const Vector<S>& y, const Ends<S>& at,
                                  Vector<S>& /*slopes*/) {
    S no_power = 0;
    return link.template loads<Forces::conservative>(y, at.from, at.to, no_power);
  }

  /// The generalised forces of a carrier's weight.
  template <class S>
  [[nodiscard]] Vector<S, 6> weight_on(const Carrier& carrier, const Vector<S>& y) const {
    const Frame<S> f = carrier.frame(y);
    return carrier.along_coordinates(f, f.moved({(carrier.mass * gravity).template as<S>()},
                                                f.at({0, carrier.centre}).position));
  }

  template <class S>
  [[nodiscard]] HOOKE_NOINLINE Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> slopes = Vector<S>::Zero(coordinates());
    const auto add = [&](const Carrier& carrier, const Vector<S, 6>& forces) {
      for (Index i = 0; i < carrier.coordinates(); ++i) slopes[carrier.coordinate + i] -= forces[i];
    };
    for (const Carrier& carrier : carriers) add(carrier, weight_on(carrier, y));
    const auto add_link = [&](const auto& link) {
      const Ends<S> at = ends(link, y, y);
      const EndLoads<S> loads = at.on_carriers(static_loads(link, y, at, slopes));
      const Carrier& from = carriers[link.from.carrier];
      const Carrier& to = carriers[link.to.carrier];
      add(from, from.along_coordinates(at.from_frame, loads.from));
      add(to, to.along_coordinates(at.to_frame, loads.to));
    };
    for (const CoilLink& coil : coils) add_link(coil);
    for_each_massless(add_link);
    return slopes;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    BandMatrix matrix(coordinates(), ShapedSpring::mass_bandwidth);
    for (const Carrier& carrier : carriers) carrier.write_mass(y, matrix);
    for (const CoilLink& coil : coils)
      coil.visit([&](const auto& chain) { chain.write_mass(y, matrix); });
    return matrix;
  }

  /// Widens a skyline, so that a carrier meets `count` coordinates from `first`.
  static void couple(std::vector<Index>& rows, const Carrier& carrier, Index first, Index count) {
    if (carrier.coordinates() == 0 || count == 0) return;
    const auto reach = [&](Index row, Index height, Index column) {
      for (Index& start : std::span(rows.data() + row, static_cast<std::size_t>(height)))
        start = std::min(start, column);
    };
    reach(carrier.coordinate, carrier.coordinates(), first);
    reach(first, count, carrier.coordinate);
  }

  /// In stiffness.hpp.
  [[nodiscard]] BandMatrix stiffness_matrix(const State& y) const;

 private:
  template <class Link, class S>
  void push_ends(const Link& link, const Vector<S>& y, const Ends<S>& at, const EndLoads<S>& loads,
                 const S& h, Vector<S>& out) const {
    const EndLoads<S> moved = at.on_carriers(loads);
    carriers[link.from.carrier].push(y, at.from_frame, moved.from, h, out);
    carriers[link.to.carrier].push(y, at.to_frame, moved.to, h, out);
  }

  /// `pass(top, end)` makes the pass along the spring. Returns 1 if its turns touch.
  template <Forces Which, class S, class Pass>
  S push_coil(const CoilLink& coil, const Vector<S>& y, double time, const S& h, Vector<S>& out,
              const Pass& pass) const {
    if constexpr (std::same_as<S, double>) {
      return push_coil_inlined<Which>(coil, y, time, h, out, pass);
    } else {
      return push_coil_plainly<Which>(coil, y, time, h, out, pass);
    }
  }
  template <Forces Which, class... Arguments>
  HOOKE_NOINLINE HOOKE_FLATTEN double push_coil_inlined(Arguments&&... arguments) const {
    return push_coil_plainly<Which>(arguments...);
  }
  template <Forces Which, class S, class Pass>
  S push_coil_plainly(const CoilLink& coil, const Vector<S>& y, double time, const S& h,
                      Vector<S>& out, const Pass& pass) const {
    const Ends<S> at = ends(coil, y, y, time);
    SpringResponse<S> response = pass(CoilLink::node_at(at.from), CoilLink::node_at(at.to));
    coil.add_solid<Which>(y, at.from, at.to, response);
    push_ends(coil, y, at, {response.on_top, response.on_end}, h, out);
    Tally::dissipated.add(out, h * response.power);
    return response.touching;
  }

  /// Applied loads do work at the velocities of the middle of a kick, so they go with the damping.
  template <Forces Which, class S>
  void push_others(const Vector<S>& y, double time, const S& h, Vector<S>& out) const {
    if (Which == Forces::damping && !has_dashpots) return;
    for (const Carrier& carrier : carriers) carrier.push_alone<Which>(y, time, gravity, h, out);
    for_each_massless([&](const auto& link) {
      const Ends<S> at = ends(link, y, y, time);
      S power = 0;
      push_ends(link, y, at, link.template loads<Which>(y, at.from, at.to, power), h, out);
      Tally::dissipated.add(out, h * power);
    });
    if constexpr (Which != Forces::conservative) {
      for (const AppliedLoad& load : applied) {
        const Wrench<S> wrench{(load.force ? load.force(time) : Vec3<>{}).template as<S>(),
                               (load.torque ? load.torque(time) : Vec3<>{}).template as<S>()};
        const Frame<S> f = carriers[load.on.carrier].frame(y, time);
        const Pose<S> at = f.at(load.on);
        carriers[load.on.carrier].push(y, f, f.moved(wrench, at.position), h, out);
        Tally::supplied.add(
            out, h * (dot(wrench.force, at.velocity) + dot(wrench.torque, at.angular_velocity)));
      }
    }
  }
};

}  // namespace hooke::assembly::detail
