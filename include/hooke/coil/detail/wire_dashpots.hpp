#pragma once

/// \file
/// The dashpots between the turns of a wire, in lanes.

#include <hooke/coil/detail/wire_cut.hpp>

namespace hooke::detail {

/// A pair of turns in each lane. Their nodes lie anywhere in a state.
class DashpotGroup {
  using S = Packed<double>;

 public:
  /// There are at most as many `pairs` as lanes.
  HOOKE_COLD DashpotGroup(std::span<const WireContact> pairs,
                          std::span<const WireLink<double>> links) {
    std::array<Constants<double>, segment_lanes> lanes{};
    std::array<const Constants<double>*, segment_lanes> pointers{};
    for (std::size_t k = 0; k < segment_lanes; ++k) {
      const WireContact& c = pairs[std::min(k, pairs.size() - 1)];
      const auto end = [&](int node) -> End<double> {
        if (node == 0 || node == std::ssize(links)) return {.is_holder = 1};
        const WireLink<double>& link = links[static_cast<std::size_t>(node - 1)];
        return {link.to_principal, link.mobility, link.inverse_mass};
      };
      lanes[k] = {k < pairs.size() ? c.pair : TurnPair<>{}, end(c.a), end(c.b)};
      pointers[k] = &lanes[k];
      a_[k] = c.at_a;
      b_[k] = c.at_b;
    }
    c_ = gather<S>(std::span<const Constants<double>* const>(pointers));
  }

  /// Adds to `out` what they do in time `h`, and to the `response` their loads on the holders.
  HOOKE_NOINLINE HOOKE_FLATTEN void kick(const Vector<double>& y, const Node<>& top,
                                         const Node<>& end, double h, Vector<double>& out,
                                         SpringResponse<double>& response) const {
    const Side a(y, a_, c_.a, top);
    const Side b(y, b_, c_.b, end);
    const PairLoad<S> load = c_.pair.dashpot_load(a.node, b.node, c_.pair.spacing(a.node, b.node));
    a.push({-load.force, load.torque_a}, h, out, response.on_top);
    b.push({load.force, load.torque_b}, h, out, response.on_end);
    response.power += lane_sum<double>(load.power);
  }

 private:
  using Places = std::array<Index, segment_lanes>;

  template <class T>
  struct End {
    Quat<T> to_principal{};
    Vec3<T> mobility{};
    T inverse_mass{}, is_holder{};
  };
  template <class T>
  struct Constants {
    TurnPair<T> pair;
    End<T> a, b;
  };

  /// The nodes on one side of the pairs.
  struct Side {
    static constexpr NodeViews own{0};
    const Places& places;
    const End<S>& constants;
    Quat<S> principal;
    Node<S> node;

    Side(const Vector<double>& y, const Places& at, const End<S>& given, const Node<>& holder)
        : places(at), constants(given), principal(read(y, own.attitude)) {
      const auto is_holder = given.is_holder > 0;
      node = zip([&](const S& kept, double x) { return select(is_holder, S(x), kept); },
                 Node<S>{read(y, own.position),
                         principal * conjugate(given.to_principal),
                         {},
                         read(y, own.velocity),
                         rotate(principal, read(y, own.spin))},
                 holder);
    }

    template <template <class> class Shape>
    [[nodiscard]] Shape<S> read(const Vector<double>& y, const View<Shape>& view) const {
      return [&]<int... I>(std::integer_sequence<int, I...> /*unused*/) {
        return Shape<S>{S::from_places(y.data() + view.first + I * view.stride, places.data())...};
      }(std::make_integer_sequence<int, Shape<double>::size>());
    }

    void push(const Wrench<S>& load, double h, Vector<double>& out, Wrench<>& on_holder) const {
      const Vec3<S> linear = (h * constants.inverse_mass) * load.force;
      const Vec3<S> angular =
          S(h) * scaled(constants.mobility, rotate(conjugate(principal), load.torque));
      for (std::size_t k = 0; k < segment_lanes; ++k) {
        if (constants.is_holder[k] > 0) {
          on_holder = {on_holder.force + in_lane(load.force, k),
                       on_holder.torque + in_lane(load.torque, k)};
        } else {
          NodeViews(places[k]).velocity.add(out, in_lane(linear, k));
          NodeViews(places[k]).spin.add(out, in_lane(angular, k));
        }
      }
    }
  };

  Constants<S> c_{};
  Places a_{}, b_{};
};

}  // namespace hooke::detail
