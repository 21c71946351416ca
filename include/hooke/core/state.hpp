#pragma once

/// \file
/// A state is one flat Eigen vector, so that integrators can add and scale it. Views give its
/// parts their names:
///
///     static constexpr View<Vec3> position{0};
///     static constexpr View<Vec3> velocity{position.end()};
///     position.write(dy, velocity(y));

#include <cstddef>
#include <functional>
#include <hooke/core/scalar.hpp>
#include <utility>

namespace hooke {

template <class T, int Size = Eigen::Dynamic>
using Vector = Eigen::Matrix<T, Size, 1>;

namespace detail {

/// GCC copies a struct of several AVX registers in halves of one. The next load of a whole register
/// then stalls, so what enters or leaves a state is copied through this.
template <class S>
S copy_of(const S& x) {
  if constexpr (requires { x.copy(); }) {
    return x.copy();
  } else {
    return x;
  }
}

/// The entry at `i` or, if `S` is lanes over a state of doubles, the entries from `i` on.
template <class S, class State>
S load(const State& y, Index i) {
  if constexpr (std::same_as<S, typename State::Scalar>) {
    return copy_of(y.data()[i]);
  } else {
    return S::load(y.data() + i);
  }
}

template <class S, class State>
void store(State& y, Index i, const S& value) {
  if constexpr (std::same_as<S, typename State::Scalar>) {
    y.data()[i] = copy_of(value);
  } else if constexpr (std::floating_point<S>) {
    y.data()[i] = static_cast<typename State::Scalar>(value);
  } else {
    value.store(y.data() + i);
  }
}

/// A small state is stepped number by number, so that it can live in registers. Vector loads of
/// numbers that a model has just written one by one would stall the processor.
template <class State>
inline constexpr bool is_small = State::SizeAtCompileTime > 0 && State::SizeAtCompileTime <= 32;

/// to = formula(from...), for a formula that suits both numbers and vectors. A small state gives it
/// numbers, since Eigen's expressions are slow to compile, and compiled anew for each size.
template <class State, class Formula, class... From>
void combine(State& to, const Formula& formula, const From&... from) {
  if constexpr (is_small<State>) {
    const auto set = [&](Index i) { to.coeffRef(i) = copy_of(formula(from.coeff(i)...)); };
    [&]<int... I>(std::integer_sequence<int, I...>) {
      (set(I), ...);
    }(std::make_integer_sequence<int, State::SizeAtCompileTime>());
  } else {
    to = formula(from...);
  }
}

/// Eigen's `allFinite`, without its expressions.
template <class State>
bool all_finite(const State& y) {
  const typename State::Scalar zero(0);
  for (Index i = 0; i < y.size(); ++i) {
    if (!(zero * y.coeff(i) == zero)) return false;
  }
  return true;
}

template <class State, class Expression>
void assign(State& to, const Expression& value) {
  combine(to, std::identity(), value);
}

}  // namespace detail

/// Names one entry of a state.
struct Entry {
  Index index = 0;

  /// The index after this entry.
  [[nodiscard]] constexpr Index end() const { return index + 1; }

  template <class State>
  typename State::Scalar operator()(const State& y) const {
    return detail::copy_of(y.data()[index]);
  }
  template <class State>
  void write(State& y, const typename State::Scalar& value) const {
    detail::store(y, index, value);
  }
  template <class State>
  void add(State& y, const typename State::Scalar& value) const {
    y.data()[index] += value;
  }
};

/// Names a part of a state that has the shape of, say, a `Vec3` or a `Quat`.
template <template <class> class Shape>
struct View {
  Index first = 0;   ///< The index of the first component.
  Index stride = 1;  ///< From one component to the next.

  /// The index after this part.
  [[nodiscard]] constexpr Index end() const { return first + Index{size} * stride; }

  template <class State>
  Shape<typename State::Scalar> operator()(const State& y) const {
    return read<typename State::Scalar>(y);
  }

  /// With lanes for `S`, reads as many neighbouring parts at once.
  template <class S, class State>
  [[nodiscard]] Shape<S> read(const State& y) const {
    return [&]<int... I>(std::integer_sequence<int, I...>) {
      return Shape<S>{detail::load<S>(y, first + I * stride)...};
    }(std::make_integer_sequence<int, size>());
  }

  template <class S, class State>
  void write(State& y, const Shape<S>& value) const {
    [&]<int... I>(std::integer_sequence<int, I...>) {
      (detail::store(y, first + I * stride, value[I]), ...);
    }(std::make_integer_sequence<int, size>());
  }

  template <class S, class State>
  void add(State& y, const Shape<S>& value) const {
    write(y, read<S>(y) + value);
  }

  /// out = base + h × rate, in this part.
  template <class S, class State>
  void step(const State& base, const S& h, const Shape<S>& rate, State& out) const {
    write(out, read<S>(base) + h * rate);
  }

 private:
  static constexpr int size = Shape<double>::size;
};

}  // namespace hooke
