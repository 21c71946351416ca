#pragma once

/// \file
/// An assembly's equations, for as long as no end of a coil is let go.

#include <hooke/assembly/detail/applied.hpp>
#include <hooke/assembly/detail/closing.hpp>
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

/// The force of a row of the linkage, at rest.
struct Reaction {
  std::size_t joint = 0;
  int direction = 0;
  double force = 0;
};

/// Its coordinates are those of the linkage's tree, which know nothing of its loops; see `Chart`.
struct Mechanism {
  using State = Vector<double>;

  Vec3<> gravity;
  std::vector<Carrier> carriers;  ///< The anchors, the bodies, and then the coil ends that get free
  std::vector<Grip> origins;      ///< Of each carrier, as its description has it
  std::vector<CoilLink> coils;
  std::vector<LineLink> lines;
  std::vector<EnergyLink> energies;
  std::vector<AppliedLoad> applied;
  Linkage linkage;
  Index numbers = 0;           ///< In a state
  std::vector<Index> skyline;  ///< The first coordinate that each one meets, but through a coil
  std::vector<Index> unused;   ///< The numbers of a state that no carrier or coil steps
  bool has_dashpots = false;   ///< Or anything else that depends on the velocities
  State drawn;

  [[nodiscard]] Index size() const { return numbers; }
  [[nodiscard]] Index coordinates() const { return std::ssize(skyline); }

  template <class S>
  [[nodiscard]] HOOKE_NOINLINE Pose<S> pose(const Vector<S>& y, const Grip& grip) const {
    return carriers[grip.carrier].frame(y).at(grip);
  }

  /// Each end may be read from a state of its own.
  template <class Link, class S>
  [[nodiscard]] Ends<S> ends(const Link& link, const Vector<S>& y_from,
                             const Vector<S>& y_to) const {
    const Frame<S> a = carriers[link.from.carrier].frame(y_from, Tally::reached(y_from));
    const Frame<S> b = carriers[link.to.carrier].frame(y_to, Tally::reached(y_from));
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
    euler(y, base, h, out, time, Placed<S>(linkage, y, time));
  }
  template <class S>
  void euler(const Vector<S>& y, const Vector<S>& base, const S& h, Vector<S>& out, double time,
             const Placed<S>& work) const {
    const Pass<S> pass{y, time, h, out, work};
    for (const Index i : unused) out[i] = base[i];
    for (const Carrier& carrier : carriers) carrier.coast(y, base, h, out);
    for (const CoilLink& coil : coils) {
      const S touching =
          push_coil<Forces::all>(coil, pass, [&](const Node<S>& a, const Node<S>& b) {
            SpringResponse<S> response = coil.visit([&](const auto& chain) {
              return chain.template euler<Forces::all>(y, a, b, {}, base, h, out);
            });
            coil.add_viscous(y, a, b, h, out, response);
            return response;
          });
      Tally::clashed.add(out, h * touching);
    }
    push_others<Forces::all>(pass);
    if (work) work->accelerate(y, time, gravity, h, out);
  }

  /// Adds to `out` what the forces at `y` do in time `h`. With no damping, `out` may be `y`. A
  /// linkage's friction needs all of its forces at once, so they all go with the damping.
  template <Forces Which>
  void push(const State& y, double h, State& out, double time) const {
    const Placed<double> work(linkage, y, time);
    const double touching = push_all<Which>({y, time, h, out, work});
    if constexpr (Which == Forces::conservative) {
      Tally::touching.write(out, touching);
      Tally::clashed.add(out, h * touching);
    } else if (work) {
      push_all<Forces::conservative>({y, time, 0, out, work});
      work->accelerate(y, time, gravity, h, out);
    }
  }

  HOOKE_FLATTEN void drift(State& y, double h) const {
    for (const Carrier& carrier : carriers) carrier.drift(y, h);
    for (const CoilLink& coil : coils) coil.visit([&](const auto& chain) { chain.drift(y, h); });
  }

  /// Renormalises the attitudes, closes the joints, and lets the springs slip that have passed
  /// their yield. `step` has passed since the last call.
  void project(State& y, double step = 0) const {
    for (const Carrier& carrier : carriers) {
      if (carrier.tumbles()) carrier.views().project(y);
    }
    for (const CoilLink& coil : coils) coil.visit([&](const auto& chain) { chain.project(y); });
    if (linkage.most_rows > 0) stop_joints(y, step);
    for_yielding(y, [&](const auto& link, double position, double rate) {
      const PlasticSpring<>& spring = link.spring;
      const double extension = link.extension(y, position);
      const double slip = spring.slip_in(step, extension, rate);
      if (slip == 0) return;
      link.set.add(y, slip);
      Tally::dissipated.add(y, spring.plastic_work(spring.slip(extension)) +
                                   (spring.energy(extension) - spring.energy(extension - slip)));
    });
    follow_lines(y);
  }

  /// Calls `visit(link, position, rate)` for each line and joint whose spring can yield.
  template <class Visit>
  void for_yielding(const State& y, const Visit& visit) const {
    for (const LineLink& line : lines) {
      if (line.spring.yield_displacement == 0) continue;
      const Ends<double> at = ends(line, y, y);
      const Vec3<> chord = at.from.position - at.to.position;
      const double length = norm(chord);
      visit(line, length, length > 0 ? dot(chord, at.from.velocity - at.to.velocity) / length : 0);
    }
    for (const JointLink& joint : linkage.joints) {
      if (joint.spring.yield_displacement == 0) continue;
      const auto [position, rate] = linkage.reading(y, joint);
      visit(joint, position, rate);
    }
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
    if (const Placed<double> work(linkage, y); work) sum = work->kinetic_energy();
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
    S sum = -Tally::twisted(y);
    if (const Placed<S> work(linkage, y); work) sum += work->potential(y, gravity);
    for (const Carrier& carrier : carriers) sum += carrier.potential(y, gravity);
    for (const AppliedLoad& load : applied)
      sum -= dot(load.steady.force.template as<S>(), pose(y, load.on).position);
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

  /// It leaves the loops as open as the move makes them.
  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> moved = y.cast<S>();
    for (const Carrier& carrier : carriers)
      carrier.displace(moved, move.data() + carrier.coordinate);
    for (const CoilLink& coil : coils)
      coil.visit([&](const auto& chain) { chain.displace(moved, move); });
    for (const AppliedLoad& load : applied) {
      for (const Carrier* c = &carriers[load.on.carrier];; c = &linkage.members[c->parent]) {
        const Vector<double, 6> own = c->along_coordinates(c->frame(y), {{}, load.steady.torque});
        for (Index k = 0; k < c->coordinates(); ++k)
          Tally::twisted.add(moved, own[k] * move[c->coordinate + k]);
        if (!c->base || c->tumbles()) break;
      }
    }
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

  /// Calls `take(carrier, frame, load)` for each weight and steady load, but a linkage's weights.
  template <class S, class Take>
  void for_each_dead_load(const Vector<S>& y, const Take& take) const {
    const auto add = [&](const Carrier& carrier, const Vec3<>& point, const Wrench<>& load) {
      const Frame<S> f = carrier.frame(y);
      take(carrier, f,
           f.moved({load.force.template as<S>(), load.torque.template as<S>()},
                   f.at({0, point}).position));
    };
    for (const Carrier& carrier : carriers) {
      if (carrier.link == 0) add(carrier, carrier.centre, {carrier.mass * gravity});
    }
    for (const AppliedLoad& load : applied)
      add(carriers[load.on.carrier], load.on.point, load.steady);
  }

  /// The gradient, but for the linkage's part, whose loads it leaves on the links.
  template <class S>
  [[nodiscard]] HOOKE_NOINLINE Vector<S> gather(const Vector<S>& y, const Placed<S>& work) const {
    Vector<S> slopes = Vector<S>::Zero(coordinates());
    const auto add = [&](const Carrier& carrier, const Frame<S>& f, const Wrench<S>& load) {
      if (carrier.link > 0) return add_times(work->tree.links[carrier.link].load, 1, load);
      const Vector<S, 6> forces = carrier.along_coordinates(f, load);
      for (Index i = 0; i < carrier.coordinates(); ++i) slopes[carrier.coordinate + i] -= forces[i];
    };
    for_each_dead_load(y, add);
    const auto add_link = [&](const auto& link) {
      const Ends<S> at = ends(link, y, y);
      const EndLoads<S> loads = at.on_carriers(static_loads(link, y, at, slopes));
      add(carriers[link.from.carrier], at.from_frame, loads.from);
      add(carriers[link.to.carrier], at.to_frame, loads.to);
    };
    for (const CoilLink& coil : coils) add_link(coil);
    for_each_massless(add_link);
    if (work) work->add_conservative(y, gravity);
    return slopes;
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y,
                                   std::span<const Reaction> reactions = {}) const {
    const Placed<S> work(linkage, y);
    Vector<S> slopes = gather(y, work);
    for (const auto& [joint, direction, force] : reactions)
      work->apply(work->row(joint, work->pose(joint), direction), force);
    if (work) work->tree.generalise(-1, slopes);
    return slopes;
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

 private:
  /// One evaluation of the forces, which adds `h` times their effect to `out`.
  template <class S>
  struct Pass {
    const Vector<S>& y;
    double time;
    S h;
    Vector<S>& out;
    const Placed<S>& work;

    [[nodiscard]] Frame<S> frame(const Carrier& c) const {
      return c.link > 0 ? work->tree.links[c.link].frame : c.own_frame(y, time);
    }
    void push(const Carrier& c, const Frame<S>& f, const Wrench<S>& load) const {
      c.link > 0 ? add_times(work->tree.links[c.link].load, 1, load) : c.push(y, f, load, h, out);
    }
  };

  /// Pushes a connector's carriers with the loads that `find(from, to)` gives.
  template <class Link, class S, class Find>
  void push_ends(const Link& link, const Pass<S>& pass, const Find& find) const {
    const Carrier& from = carriers[link.from.carrier];
    const Carrier& to = carriers[link.to.carrier];
    const Frame<S> a = pass.frame(from);
    const Frame<S> b = pass.frame(to);
    const Ends<S> at{a, b, a.at(link.from), b.at(link.to)};
    const EndLoads<S> moved = at.on_carriers(find(at.from, at.to));
    pass.push(from, a, moved.from);
    pass.push(to, b, moved.to);
  }

  /// Returns how many coils have turns that touch.
  template <Forces Which>
  double push_all(const Pass<double>& pass) const {
    double touching = 0;
    if (Which == Forces::conservative || has_dashpots || Tally::touching(pass.y) > 0) {
      for (const CoilLink& coil : coils) {
        touching += push_coil<Which>(coil, pass, [&](const Node<>& a, const Node<>& b) {
          SpringResponse<double> response = coil.visit([&](const auto& chain) {
            return chain.template kick<Which>(pass.y, a, b, {}, pass.h, pass.out);
          });
          if constexpr (Which != Forces::conservative)
            coil.add_viscous(pass.y, a, b, pass.h, pass.out, response);
          return response;
        });
      }
    }
    push_others<Which>(pass);
    return touching;
  }

  /// `walk(top, end)` goes along the spring. Returns 1 if its turns touch.
  template <Forces Which, class S, class Walk>
  S push_coil(const CoilLink& coil, const Pass<S>& pass, const Walk& walk) const {
    if constexpr (std::same_as<S, double>) {
      return push_coil_inlined<Which>(coil, pass, walk);
    } else {
      return push_coil_plainly<Which>(coil, pass, walk);
    }
  }
  template <Forces Which, class... Arguments>
  HOOKE_NOINLINE HOOKE_FLATTEN double push_coil_inlined(Arguments&&... arguments) const {
    return push_coil_plainly<Which>(arguments...);
  }
  template <Forces Which, class S, class Walk>
  S push_coil_plainly(const CoilLink& coil, const Pass<S>& pass, const Walk& walk) const {
    S touching = 0;
    push_ends(coil, pass, [&](const Pose<S>& a, const Pose<S>& b) {
      SpringResponse<S> response = walk(CoilLink::node_at(a), CoilLink::node_at(b));
      coil.add_solid<Which>(pass.y, a, b, response);
      Tally::dissipated.add(pass.out, pass.h * response.power);
      touching = response.touching;
      return EndLoads<S>{response.on_top, response.on_end};
    });
    return touching;
  }

  /// Applied loads do work at the velocities of the middle of a kick, so they go with the damping.
  template <Forces Which, class S>
  void push_others(const Pass<S>& pass) const {
    if (Which == Forces::damping && !has_dashpots) return;
    for (const Carrier& carrier : carriers)
      carrier.push_alone<Which>(pass.y, pass.time, gravity, pass.h, pass.out);
    for_each_massless([&](const auto& link) {
      S power = 0;
      push_ends(link, pass, [&](const Pose<S>& a, const Pose<S>& b) {
        return link.template loads<Which>(pass.y, a, b, power);
      });
      Tally::dissipated.add(pass.out, pass.h * power);
    });
    for (const AppliedLoad& load : applied) {
      const Frame<S> f = pass.frame(carriers[load.on.carrier]);
      const Pose<S> at = f.at(load.on);
      const Wrench<> now = Which == Forces::conservative ? Wrench<>{} : load.at(pass.time);
      Wrench<S> wrench{now.force.template as<S>(), now.torque.template as<S>()};
      Tally::supplied.add(pass.out, pass.h * power_of(wrench, {at.velocity, at.angular_velocity}));
      if (Which != Forces::damping) wrench.force += load.steady.force.template as<S>();
      pass.push(carriers[load.on.carrier], f, f.moved(wrench, at.position));
    }
  }

  /// The energy that a jolt takes is dissipated. Any that it gave would be left for the audit to
  /// find.
  HOOKE_NOINLINE void stop_joints(State& y, double step) const {
    const bool is_jolted = Closing::is_jolted(linkage, y);
    const double before = is_jolted ? kinetic_energy(y) + potential(y) : 0;
    const double work = Closing(linkage, y).end_step(y, step);
    if (!is_jolted) return;
    Tally::supplied.add(y, work);
    Tally::dissipated.add(y, positive_part(before + work - kinetic_energy(y) - potential(y)));
  }
};

}  // namespace hooke::assembly::detail
