#pragma once

/// \file
/// A user's function that may be computed in SIMD lanes, with constants that differ between them.

#include <hooke/core/gather.hpp>
#include <tuple>
#include <type_traits>

namespace hooke {
namespace detail {

template <class Function, class... Constants>
struct InLanes {
  Function function;
  std::tuple<Constants...> constants;

  template <class... Arguments>
    requires std::invocable<const Function&, const Arguments&..., const Constants&...>
  auto operator()(const Arguments&... arguments) const {
    return std::apply([&](const auto&... values) { return function(arguments..., values...); },
                      constants);
  }
};

/// Stands for a function that was not given.
struct Absent {};

template <class Function, class S>
struct FunctionOver {};
template <class S>
struct FunctionOver<Absent, S> : std::type_identity<Absent> {};
template <class Function, class... Constants, class S>
struct FunctionOver<InLanes<Function, Constants...>, S>
    : std::type_identity<InLanes<Function, std::conditional_t<true, S, Constants>...>> {};

/// The type of a function's version over lanes, if it has one.
template <class Function, class S>
using InLanesOver = typename FunctionOver<Function, S>::type;

/// The function that `part` points to, with the constants of one model in each lane.
template <class S, class Model, class Function>
InLanesOver<Function, S> gather_function(std::span<const Model* const> models,
                                         Function Model::* part) {
  if constexpr (std::same_as<Function, Absent>) {
    return {};
  } else {
    InLanesOver<Function, S> gathered{(models[0]->*part).function, {}};
    for (std::size_t lane = 0; lane < S::width; ++lane) {
      std::apply(
          [&](auto&... to) {
            std::apply([&](const auto&... from) { (to.set(lane, from), ...); },
                       (models[lane]->*part).constants);
          },
          gathered.constants);
    }
    return gathered;
  }
}

}  // namespace detail

/// Marks an energy or a force as fit for SIMD lanes: it has `select` in place of any `if` on its
/// arguments. It captures nothing. The constants follow its other arguments, as `const auto&`, so
/// that each run of a sweep can have its own.
template <class Function, std::convertible_to<double>... Constants>
auto in_lanes(Function function, const Constants&... constants) {
  static_assert(std::is_empty_v<Function>,
                "a function in lanes captures nothing: pass its constants to in_lanes after it");
  return detail::InLanes<Function, std::conditional_t<true, double, Constants>...>{
      std::move(function), {static_cast<double>(constants)...}};
}

}  // namespace hooke
