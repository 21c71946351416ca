#pragma once

/// \file
/// Several models over doubles, as one model over lanes.

#include <array>
#include <bit>
#include <functional>
#include <hooke/core/dual.hpp>
#include <hooke/core/lanes.hpp>
#include <span>
#include <type_traits>

namespace hooke {
namespace detail {

template <class Value, class S>
struct Rebind {};
template <template <class> class Template, class S>
struct Rebind<Template<double>, S> {
  using type = Template<S>;
};

template <class Value, class S>
  requires requires { typename Value::template Over<S>; }
struct Rebind<Value, S> {
  using type = typename Value::template Over<S>;
};

/// The same template over another scalar. One with more parameters names it as `Over<S>`.
template <class Value, class S>
using Rebound = typename Rebind<Value, S>::type;

/// All of its data is of its scalar type. Only then does a scalar thrice the size triple its size.
template <class Value>
concept AllScalars = std::is_trivially_copyable_v<Value> &&
                     sizeof(Rebound<Value, Dual<double, 2>>) == 3 * sizeof(Value);

}  // namespace detail

/// A model whose runs can share SIMD lanes. It is a template over its scalar, and either all of its
/// data is of that scalar, or its version over lanes can be made from a span of pointers to
/// models over doubles. If not every two can share, `shares_lanes_with(other)` says which can.
template <class Model, class S = Lanes<2>>
concept Gatherable =
    detail::AllScalars<Model> ||
    std::constructible_from<detail::Rebound<Model, S>, std::span<const Model* const>>;

/// Puts `part(*models[i])`, which is all doubles, into lane i. There is a model for every lane.
template <class S, class Model, class Part = std::identity>
auto gather(std::span<const Model* const> models, const Part& part = {}) {
  using Value = std::remove_cvref_t<std::invoke_result_t<Part, const Model&>>;
  if constexpr (detail::AllScalars<Value>) {
    constexpr std::size_t count = sizeof(Value) / sizeof(double);
    std::array<S, count> lanes{};
    for (std::size_t lane = 0; lane < S::width; ++lane) {
      const auto values =
          std::bit_cast<std::array<double, count>>(std::invoke(part, *models[lane]));
      for (std::size_t i = 0; i < count; ++i) lanes[i].set(lane, values[i]);
    }
    return std::bit_cast<detail::Rebound<Value, S>>(lanes);
  } else {
    std::array<const Value*, S::width> parts{};
    for (std::size_t lane = 0; lane < S::width; ++lane)
      parts[lane] = &std::invoke(part, *models[lane]);
    return detail::Rebound<Value, S>(std::span<const Value* const>(parts));
  }
}

}  // namespace hooke
