#pragma once

/// \file
/// A coil as its wire: a chain of `WireArc`s, with the members of a `HelicalSpring`.
///
/// Node 0 and the last node are the holders, which are passed in. The state has each other node's
/// centre of mass, the attitude of its principal axes, its velocity, and its angular velocity in
/// those axes. Neighbouring nodes are in neighbouring lanes, and the lanes left over hold zeros.

#include <hooke/coil/detail/pair_stiffness.hpp>
#include <hooke/coil/detail/wire_dashpots.hpp>

namespace hooke::detail {

class Wire {
  template <class U>
  using Ends = std::array<const Node<U>*, 2>;

 public:
  /// `retardation` is the Kelvin–Voigt time of its material, s. \throws BadInput
  HOOKE_COLD Wire(const CoilShape& shape, const SpringOptions& options, const Clash& clash,
                  std::array<bool, 2> jointed, double retardation = 0)
      : cut_(shape, options, clash, jointed),
        gravity_(options.gravity_vector),
        retardation_(retardation),
        first_(options.first),
        first_coordinate_(options.first_coordinate) {
    for (WireContact& c : cut_.contacts) {
      c.at_a = views(std::max(c.a, 1)).position.first;
      c.at_b = views(c.b).position.first;
    }
    const bool has_dashpots = options.axial_damping.linear + options.twist_damping > 0;
    for (std::span left(cut_.contacts); has_dashpots && !left.empty();) {
      const std::size_t count = std::min(segment_lanes, left.size());
      dashpots_.emplace_back(left.first(count), cut_.links);
      left = left.subspan(count);
    }
    WireLink<double> padding{};
    padding.body = cut_.links.back().body;
    for (std::size_t i = 0; i < cut_.links.size(); i += segment_lanes) {
      std::array<const WireLink<double>*, segment_lanes> lanes{};
      for (std::size_t k = 0; k < segment_lanes; ++k)
        lanes[k] = i + k < cut_.links.size() ? &cut_.links[i + k] : &padding;
      packed_.push_back(gather<Packed<double>>(std::span<const WireLink<double>* const>(lanes)));
    }
  }

  /// Makes its coordinates the only ones of a model.
  void stand_alone(const Vec3<>& gravity) {
    first_coordinate_ = 0;
    gravity_ = gravity;
  }

  [[nodiscard]] const WireCut& cut() const { return cut_; }
  /// Its arcs and its joints.
  [[nodiscard]] int segments() const { return static_cast<int>(cut_.links.size()); }
  [[nodiscard]] int moving_nodes() const { return segments() - 1; }
  [[nodiscard]] Index size() const { return std::ssize(packed_) * group_size; }
  [[nodiscard]] Index coordinates() const { return Index{6} * moving_nodes(); }

  [[nodiscard]] NodeViews views(int i) const {
    return NodeViews(first_ + (i - 1) / NodeViews::stride * group_size +
                     (i - 1) % NodeViews::stride);
  }

  /// The point on the coil's axis that a moving node carries, with the coil's axes there.
  [[nodiscard]] HOOKE_NOINLINE Node<> node(const Vector<double>& y, int i) const {
    const Node<> own = single(y, {}, i);
    const Vec3<> arm = rotate(own.attitude, link(i).centre);
    return {own.position - arm, own.attitude, own.attitude.z_axis(),
            own.velocity - cross(own.angular_velocity, arm), own.angular_velocity};
  }

  /// The inverse of `node`, at rest.
  HOOKE_COLD void place(Vector<double>& y, int i, const Vec3<>& position,
                        const Quat<>& attitude) const {
    const NodeViews at = views(i);
    at.position.write(y, position + rotate(attitude, link(i).centre));
    at.attitude.write(y, attitude * link(i).to_principal);
    at.velocity.write(y, Vec3<>{});
    at.spin.write(y, Vec3<>{});
  }

  HOOKE_NOINLINE HOOKE_FLATTEN void drift(Vector<double>& y, double h) const {
    using S = Packed<double>;
    for (std::size_t g = 0; g < packed_.size(); ++g) {
      const NodeViews at = views_of<S>(g);
      Quat<S> attitude = at.attitude.read<S>(y);
      Vec3<S> spin = at.spin.read<S>(y);
      packed_[g].body.tumble(attitude, spin, h);
      at.attitude.write(y, attitude);
      at.spin.write(y, spin);
      at.position.add(y, S(h) * at.velocity.read<S>(y));
    }
  }

  /// Writes out = base + h f(y). `out` may be `base`, but not `y`.
  template <Forces Which, class U>
  SpringResponse<U> euler(const Vector<U>& y, const Node<U>& top, const Node<U>& end,
                          const Vec3<U>& pull, const Vector<U>& base, const U& h,
                          Vector<U>& out) const {
    coast(y, base, h, out);
    return kick<Which>(y, top, end, pull, h, out);
  }

  /// Adds to the velocities in `out` what the forces at `y` give in time `h`.
  template <Forces Which, class U>
  SpringResponse<U> kick(const Vector<U>& y, const Node<U>& top, const Node<U>& end,
                         const Vec3<U>& /*pull*/, const std::type_identity_t<U>& h,
                         Vector<U>& out) const {
    return loads(Pass<U>{y, {&top, &end}, Which, h, out, false});
  }

  /// The same for the elastic loads of its arcs alone, and its weight. `out` may be `y`.
  void kick_arcs(const Vector<double>& y, const Node<>& top, const Node<>& end, double h,
                 Vector<double>& out) const {
    SpringResponse<double> response{{}, 0, 0};
    arc_loads(Pass<double>{y, {&top, &end}, Forces::conservative, h, out, false}, 0, response);
  }

  /// Writes the nodes' entries of the potential's gradient.
  template <class U>
  SpringResponse<U> gradient(const Vector<U>& y, const Node<U>& top, const Node<U>& end,
                             const Vec3<U>& /*pull*/, Vector<U>& out) const {
    std::fill_n(out.data() + first_coordinate_, coordinates(), U(0));
    return loads(Pass<U>{y, {&top, &end}, Forces::conservative, 0, out, true});
  }

  HOOKE_NOINLINE void project(Vector<double>& y) const {
    using S = Packed<double>;
    for (std::size_t g = 0; g < packed_.size(); ++g) {
      const View<Quat> attitude = views_of<S>(g).attitude;
      attitude.write(y, renormalised(attitude.read<S>(y)));
    }
  }

  [[nodiscard]] double kinetic_energy(const Vector<double>& y) const {
    double twice = 0;
    for (int i = 1; i < segments(); ++i) {
      const Vec3<> spin = views(i).spin(y);
      twice += link(i).mass * squared_norm(views(i).velocity(y)) +
               dot(spin, scaled(link(i).body.moments(), spin));
    }
    return twice / 2;
  }

  template <class U>
  struct Potential {
    U strain, gravity;
  };

  template <class U>
  [[nodiscard]] HOOKE_NOINLINE Potential<U> potential(const Vector<U>& y, const Node<U>& top,
                                                      const Node<U>& end) const {
    const Ends<U> ends{&top, &end};
    Potential<U> sum{0, 0};
    Node<U> before = top;
    for (int i = 1; i <= segments(); ++i) {
      const Node<U> node = single(y, ends, i);
      sum.strain += link(i).arc.energy(link(i).arc.strain(before, node));
      sum.gravity -= link(i).mass * dot(gravity_.as<U>(), node.position);
      before = node;
    }
    for (const WireContact& c : cut_.contacts)
      sum.strain += c.pair.stiffness / 2 * square(overlap(y, ends, c));
    return sum;
  }

  /// Each node moves along a screw, so that a large turn of many nodes together strains nothing.
  template <class U>
  HOOKE_NOINLINE void displace(Vector<U>& y, const Vector<U>& move) const {
    for (int i = 1; i < segments(); ++i) {
      const NodeViews at = views(i);
      const Vec3<U> shift = View<Vec3>{coordinate_of(i)}(move);
      const Vec3<U> half = U(0.5) * View<Vec3>{coordinate_of(i) + 3}(move);
      const U squared = squared_norm(half);
      const auto [c, sinc] = cos_sinc(squared);
      const U curl = squared > U(1e-8) ? (1 - sinc * c) / squared : U(2.0 / 3);
      const Vec3<U> aside = cross(half, shift);
      at.position.add(y, shift + square(sinc) * aside + curl * cross(half, aside));
      at.attitude.write(y,
                        Quat<U>{c, sinc * half.x, sinc * half.y, sinc * half.z} * at.attitude(y));
    }
  }

  /// Gives the nodes these rates of their coordinates.
  void launch(Vector<double>& y, const Vector<double>& rates) const {
    for (int i = 1; i < segments(); ++i) {
      const NodeViews at = views(i);
      at.velocity.write(y, View<Vec3>{coordinate_of(i)}(rates));
      at.spin.write(y, rotate(conjugate(at.attitude(y)), View<Vec3>{coordinate_of(i) + 3}(rates)));
    }
  }

  void write_mass(const Vector<double>& y, BandMatrix& matrix) const {
    for (int i = 1; i < segments(); ++i)
      link(i).body.write_mass(views(i).attitude(y), coordinate_of(i), matrix);
  }

  /// How many nodes apart two may be whose forces depend on each other: a turn's, if any touch.
  [[nodiscard]] int reach(const Vector<double>& y, const Node<>& top, const Node<>& end) const {
    for (const WireContact& c : cut_.contacts) {
      if (overlap(y, {&top, &end}, c) > 0) return std::min(cut_.stride, moving_nodes());
    }
    return 1;
  }

  /// Adds the stiffness among its own nodes, pair by pair.
  HOOKE_NOINLINE void add_stiffness(const Vector<double>& y, const Node<>& top, const Node<>& end,
                                    BandMatrix& matrix) const {
    using D = PairStiffness::Scalar;
    const Ends<double> ends{&top, &end};
    const auto first = [&](int i) { return i == 0 || i == segments() ? -1 : coordinate_of(i); };
    const auto add = [&](int i, int j, const WireArc<>* arc, const TurnPair<>* turns) {
      PairStiffness(single(y, ends, i, false), single(y, ends, j, false),
                    [&](const Node<D>& a, const Node<D>& b) { return pair_load(a, b, arc, turns); })
          .add_to(matrix, {first(i), first(j)});
    };
    for (int i = 1; i <= segments(); ++i) add(i - 1, i, &link(i).arc, nullptr);
    for (const WireContact& c : cut_.contacts) {
      if (overlap(y, ends, c) > 0) add(c.a, c.b, nullptr, &c.pair);
    }
  }

  [[nodiscard]] HOOKE_COLD std::optional<std::string> outside_domain(const Vector<double>& y,
                                                                     const Node<>& top,
                                                                     const Node<>& end) const {
    Quat<> before = top.attitude;
    for (int i = 1; i <= segments(); ++i) {
      const Quat<> now = single(y, {&top, &end}, i).attitude;
      const bool is_arc = i > cut_.first_seat && i <= cut_.first_seat + cut_.arcs;
      if (is_arc && dot(before, now) < std::cos(degrees(30)))
        return "one arc of the spring's wire is bent or twisted by 60°";
      if (!is_arc && link(i).arc.stiffness.lower_right.z.z > 0 &&
          dot(before.z_axis(), now.z_axis()) < std::cos(degrees(170)))
        return "the spring folds back on itself (a 180° kink)";
      before = now;
    }
    return std::nullopt;
  }

  [[nodiscard]] HOOKE_FLATTEN std::vector<ArcReading> readings(const Vector<double>& y,
                                                               const Node<>& top,
                                                               const Node<>& end) const {
    std::vector<Node<>> nodes;
    nodes.reserve(cut_.links.size() + 1);
    for (int i = 0; i <= segments(); ++i) nodes.push_back(single(y, {&top, &end}, i, false));
    const Node<>* node = nodes.data();
    std::vector<ArcReading> all(static_cast<std::size_t>(cut_.arcs));
    for (int k = 0; ArcReading & reading : all) {
      const int i = cut_.first_seat + 1 + k;
      const WireArc<>& arc = link(i).arc;
      reading = reading_of(cut_.stations[static_cast<std::size_t>(k)],
                           arc.carried(arc.strain(node[i - 1], node[i])), cut_.wire_diameter);
      // Each arc takes the pair that is centred on it, or else the nearest that spans a whole turn.
      const WireContact& c = cut_.contacts[static_cast<std::size_t>(
          std::clamp(k++ + cut_.stride / 2, cut_.stride - 1, cut_.arcs - 1))];
      reading.gap = (c.pair.spacing(node[c.a], node[c.b]).distance - c.solid) / c.span;
    }
    return all;
  }

  /// Adds the rates of its dashpots, and of its contacts.
  HOOKE_COLD void add_rates(const Vector<double>& y, const Node<>& top, const Node<>& end,
                            Pace& pace) const {
    for (const WireContact& c : cut_.contacts) {
      const double between = (c.seat != 0 ? 2 : 4) * c.inverse_mass;
      pace.decay = std::max(pace.decay,
                            between * c.pair.damping + 4 * c.inverse_moment * c.pair.twist_damping);
      const double rate =
          std::max(4 * sqrt(c.pair.stiffness * c.inverse_mass), between * c.pair.clash_damping);
      pace.clash = std::max(pace.clash, rate);
      if (overlap(y, {&top, &end}, c) > 0) pace.possible = std::max(pace.possible, rate);
    }
  }

 private:
  static constexpr Index group_size = NodeViews(0).spin.end();

  /// One pass for the loads, which go to the velocities in `out` or, as a gradient, to its slopes.
  template <class U>
  struct Pass {
    const Vector<U>& y;
    Ends<U> ends;
    Forces which;
    U h;
    Vector<U>& out;
    bool is_gradient;
  };

  /// The link that ends at node `i`.
  [[nodiscard]] const WireLink<double>& link(int i) const {
    return cut_.links[static_cast<std::size_t>(i - 1)];
  }
  [[nodiscard]] Index coordinate_of(int i) const { return first_coordinate_ + Index{6} * (i - 1); }

  template <class S>
  [[nodiscard]] const auto& groups() const {
    if constexpr (std::same_as<S, Packed<double>>) {
      return packed_;
    } else {
      return cut_.links;
    }
  }
  template <class S>
  [[nodiscard]] NodeViews views_of(std::size_t group) const {
    return std::same_as<S, Packed<double>>
               ? NodeViews(first_ + static_cast<Index>(group) * group_size)
               : views(static_cast<int>(group) + 1);
  }

  /// At the centre of mass, with the coil's axes. Its `axis` is not filled in.
  template <class S, class U, class T>
  static Node<S> read(const Vector<U>& y, const NodeViews& at, const WireLink<T>& constants,
                      bool moving) {
    const Quat<S> principal = at.attitude.read<S>(y);
    Node<S> node{
        at.position.read<S>(y), principal * conjugate(constants.to_principal).template as<S>(), {}};
    if (moving) {
      node.velocity = at.velocity.read<S>(y);
      node.angular_velocity = rotate(principal, at.spin.read<S>(y));
    }
    return node;
  }

  template <class U>
  [[nodiscard]] HOOKE_NOINLINE HOOKE_FLATTEN Node<U> single(const Vector<U>& y, const Ends<U>& ends,
                                                            int i, bool moving = true) const {
    if (i == 0 || i == segments()) return *ends[i == 0 ? 0 : 1];
    return read<U>(y, views(i), link(i), moving);
  }

  template <class U>
  [[nodiscard]] bool is_near(const Vector<U>& y, const Ends<U>& ends, const WireContact& c) const {
    const Vec3<U> wire = NodeViews(c.seat < 0 ? c.at_a : c.at_b).position(y);
    if (c.seat == 0) return squared_norm(wire - NodeViews(c.at_a).position(y)) < U(square(c.reach));
    const int i = c.seat > 0 ? c.a : c.b;
    const auto height = [&](const Vec3<U>& origin, const Vec3<U>& axis) {
      return c.seat * dot(origin - wire, axis) < U(c.reach);
    };
    if (i == 0 || i == segments())
      return height(ends[i == 0 ? 0 : 1]->position, ends[i == 0 ? 0 : 1]->axis);
    const Node<U> seat = single(y, ends, i, false);
    return height(seat.position, seat.attitude.z_axis());
  }

  template <class U>
  [[nodiscard]] HOOKE_NOINLINE U overlap(const Vector<U>& y, const Ends<U>& ends,
                                         const WireContact& c) const {
    if (!is_near(y, ends, c)) return 0;
    const auto spacing = c.pair.spacing(single(y, ends, c.a, false), single(y, ends, c.b, false));
    return positive_part(c.pair.touching - spacing.distance);
  }

  /// The elastic load of an arc, or else of turns that touch.
  template <class S>
  HOOKE_NOINLINE static PairLoad<S> pair_load(const Node<S>& a, const Node<S>& b,
                                              const WireArc<>* arc, const TurnPair<>* turns) {
    if (arc != nullptr) return arc->load(a, b, true, 0);
    return turns->contact_load(a, b, turns->spacing(a, b), true, false);
  }

  /// out = base + h × (the rates with no force).
  template <class U>
  HOOKE_NOINLINE HOOKE_FLATTEN void coast(const Vector<U>& y, const Vector<U>& base, const U& h,
                                          Vector<U>& out) const {
    using S = Packed<U>;
    const auto& all = groups<S>();
    if constexpr (std::same_as<S, U>) {  // No group covers the lanes left over.
      for (Index i = first_; i < first_ + size(); ++i) out[i] = base[i];
    }
    for (std::size_t g = 0; g < all.size(); ++g) {
      const NodeViews at = views_of<S>(g);
      const Vec3<S> spin = at.spin.read<S>(y);
      const Vec3<S> momentum = scaled(all[g].body.moments().template as<S>(), spin);
      at.position.step(base, S(h), at.velocity.read<S>(y), out);
      at.attitude.step(base, S(h), body_rate(at.attitude.read<S>(y), spin), out);
      at.velocity.write(out, at.velocity.read<S>(base));
      at.spin.step(base, S(h), scaled(all[g].mobility.template as<S>(), cross(momentum, spin)),
                   out);
    }
  }

  template <class S, class U, class T>
  static void accelerate(const Pass<U>& pass, const NodeViews& at, const WireLink<T>& constants,
                         const Wrench<S>& load) {
    const Vec3<S> torque = rotate(conjugate(at.attitude.read<S>(pass.y)), load.torque);
    at.velocity.add(pass.out, S(pass.h * constants.inverse_mass) * load.force);
    at.spin.add(pass.out, S(pass.h) * scaled(constants.mobility.template as<S>(), torque));
  }

  /// Puts a load on one node or holder.
  template <class U>
  HOOKE_NOINLINE HOOKE_FLATTEN void apply(const Pass<U>& pass, int i, const Wrench<U>& load,
                                          SpringResponse<U>& response) const {
    if (i == 0 || i == segments()) {
      Wrench<U>& sum = i == 0 ? response.on_top : response.on_end;
      sum = {sum.force + load.force, sum.torque + load.torque};
    } else if (pass.is_gradient) {
      View<Vec3>{coordinate_of(i)}.add(pass.out, -load.force);
      View<Vec3>{coordinate_of(i) + 3}.add(pass.out, -load.torque);
    } else {
      accelerate(pass, views(i), link(i), load);
    }
  }

  HOOKE_NOINLINE HOOKE_FLATTEN SpringResponse<double> loads(const Pass<double>& pass) const {
    return loads<double>(pass);
  }
  template <class U>
  SpringResponse<U> loads(const Pass<U>& pass) const {
    SpringResponse<U> response{{}, 0, 0};
    const bool elastic = pass.which != Forces::damping;
    const bool damped = pass.which != Forces::conservative;
    if (elastic || retardation_ > 0) arc_loads(pass, damped ? retardation_ : 0, response);
    for (const WireContact& c : cut_.contacts) {
      if (is_near(pass.y, pass.ends, c)) add_contact(pass, c, response);
    }
    if (damped && !dashpots_.empty()) add_dashpots(pass, response);
    return response;
  }

  template <class U>
  void apply(const Pass<U>& pass, const WireContact& c, const PairLoad<U>& load,
             SpringResponse<U>& response) const {
    apply(pass, c.a, {-load.force, load.torque_a}, response);
    apply(pass, c.b, {load.force, load.torque_b}, response);
    response.power += load.power;
  }

  template <class U>
  void add_contact(const Pass<U>& pass, const WireContact& c, SpringResponse<U>& response) const {
    const bool damped = pass.which != Forces::conservative;
    const Node<U> a = single(pass.y, pass.ends, c.a, damped);
    const Node<U> b = single(pass.y, pass.ends, c.b, damped);
    const auto spacing = c.pair.spacing(a, b);
    if (!(spacing.distance < U(c.pair.touching))) return;
    response.touching = 1;
    apply(pass, c, c.pair.contact_load(a, b, spacing, pass.which != Forces::damping, damped),
          response);
  }

  template <class U>
  void add_dashpots(const Pass<U>& pass, SpringResponse<U>& response) const {
    for (const WireContact& c : cut_.contacts) {
      const Node<U> a = single(pass.y, pass.ends, c.a);
      const Node<U> b = single(pass.y, pass.ends, c.b);
      apply(pass, c, c.pair.dashpot_load(a, b, c.pair.spacing(a, b)), response);
    }
  }
  void add_dashpots(const Pass<double>& pass, SpringResponse<double>& response) const {
    for (const DashpotGroup& group : dashpots_)
      group.kick(pass.y, *pass.ends[0], *pass.ends[1], pass.h, pass.out, response);
  }

  /// One at a time.
  template <class U>
  HOOKE_NOINLINE void arc_loads(const Pass<U>& pass, double retardation,
                                SpringResponse<U>& response) const {
    const bool elastic = pass.which != Forces::damping;
    Node<U> before = *pass.ends[0];
    for (int i = 1; i <= segments(); ++i) {
      const Node<U> node = single(pass.y, pass.ends, i, retardation > 0);
      const PairLoad<U> load = link(i).arc.load(before, node, elastic, retardation);
      const Vec3<U> weight = ((elastic ? link(i).mass : 0) * gravity_).as<U>();
      apply(pass, i - 1, {-load.force, load.torque_a}, response);
      apply(pass, i, {load.force + weight, load.torque_b}, response);
      response.power += load.power;
      before = node;
    }
  }

  /// In lanes. A group's nodes have all their loads once the next group's first arc is known.
  HOOKE_NOINLINE HOOKE_FLATTEN void arc_loads(const Pass<double>& pass, double retardation,
                                              SpringResponse<double>& response) const {
    using S = Packed<double>;
    constexpr int width = segment_lanes;
    const bool elastic = pass.which != Forces::damping;
    const Vec3<S> gravity = (elastic ? gravity_ : Vec3<>{}).as<S>();
    Node<> before = *pass.ends[0];
    PairLoad<S> waiting{};
    S power = 0;
    for (std::size_t g = 0; g <= packed_.size(); ++g) {
      PairLoad<S> load{};
      if (g < packed_.size()) {
        Node<S> nodes = read<S>(pass.y, views_of<S>(g), packed_[g], retardation > 0);
        if (g + 1 == packed_.size()) {
          const auto is_last = packed_[g].is_last > 0;
          nodes = zip([&](const S& kept, double x) { return select(is_last, S(x), kept); }, nodes,
                      *pass.ends[1]);
        }
        load = packed_[g].arc.load(zip(in_front, nodes, before), nodes, elastic, retardation);
        before = {last_lane<double>(nodes.position),
                  zip([](const S& x, const S& /*same*/) { return x[width - 1]; }, nodes.attitude,
                      nodes.attitude),
                  {},
                  last_lane<double>(nodes.velocity),
                  last_lane<double>(nodes.angular_velocity)};
        power += load.power;
      }
      const Wrench<> next{in_lane(load.force, 0), in_lane(load.torque_a, 0)};
      if (g == 0) {
        response.on_top = {-next.force, next.torque};
      } else {
        const WireLink<S>& constants = packed_[g - 1];
        const Wrench<S> whole{
            waiting.force - zip(behind, waiting.force, next.force) + constants.mass * gravity,
            waiting.torque_b + zip(behind, waiting.torque_a, next.torque)};
        if (!pass.is_gradient) accelerate(pass, views_of<S>(g - 1), constants, whole);
        if (pass.is_gradient || g == packed_.size()) {
          const int first = static_cast<int>(g - 1) * width + 1;
          for (int i = pass.is_gradient ? first : segments();
               i < std::min(first + width, segments() + 1); ++i) {
            const auto lane = static_cast<std::size_t>(i - first);
            apply(pass, i, {in_lane(whole.force, lane), in_lane(whole.torque, lane)}, response);
          }
        }
      }
      waiting = load;
    }
    response.power = lane_sum<double>(power);
  }

  WireCut cut_;
  std::vector<WireLink<Packed<double>>> packed_;
  std::vector<DashpotGroup> dashpots_;
  Vec3<> gravity_;
  double retardation_;
  Index first_;
  Index first_coordinate_;
};

}  // namespace hooke::detail
