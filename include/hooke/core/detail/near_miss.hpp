#pragma once

/// \file
/// Compiler warnings for a model that nearly has an optional member: one that is not const, takes
/// other arguments, goes by a similar name or lacks its partner. The library would pass over it.

#include <hooke/core/model.hpp>
#include <type_traits>

// Both forms are heard even when hooke is included as a system header.
#ifdef __clang__
#define HOOKE_NEAR_MISS(name, words) \
  template <class Model>             \
  constexpr void name() __attribute__((diagnose_if(true, "hooke: " words, "warning"))) {}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#else
#define HOOKE_NEAR_MISS(name, words) \
  template <class Model>             \
  [[deprecated("hooke: " words)]] constexpr void name() {}
#ifdef __GNUC__
// A line marker ends a header's status as a system header. Only a system header may have one.
#pragma GCC system_header
// clang-format off
# 26 "hooke/core/detail/near_miss.hpp"
// clang-format on
#endif
#endif

// Whether M, const or not, has a function of this name: alone, or one that takes these arguments.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HOOKE_HAS(name, ...)                                                          \
  (                                                                                   \
      requires { requires std::is_member_function_pointer_v<decltype(&M::name)>; } || \
      requires { requires std::is_function_v<decltype(M::name)>; } ||                 \
      HOOKE_CALLS(name, __VA_ARGS__))
#define HOOKE_CALLS(name, ...) \
  requires(M & m, StateOf<M> & y, const ScalarOf<M>& h) { m.name(__VA_ARGS__); }
// NOLINTEND(bugprone-macro-parentheses)

namespace hooke::detail {

// clang-format off
HOOKE_NEAR_MISS(energy_is_unused, "runs are not audited. Write: double energy(const State& y) const")
HOOKE_NEAR_MISS(dissipated_is_unused, "lost work is not audited. Write: double dissipated(const State& y) const")
HOOKE_NEAR_MISS(supplied_is_unused, "driven work is not audited. Write: double supplied(const State& y) const")
HOOKE_NEAR_MISS(energy_noise_is_unused, "energy_noise is not used. Write: double energy_noise() const")
HOOKE_NEAR_MISS(project_is_unused, "states are not projected. Write: void project(State& y) const")
HOOKE_NEAR_MISS(damp_is_unused, "Verlet has no damping. Write: void damp(const State& y, double h, State& out) const")
HOOKE_NEAR_MISS(is_damped_is_unused, "is_damped is not used. Write: bool is_damped() const")
HOOKE_NEAR_MISS(splitting_is_unused, "Verlet needs both: void drift(State& y, double h) const, void kick(State& y, double h) const")
HOOKE_NEAR_MISS(kick_has_no_time, "Verlet has no drive. Write: void kick(State& y, double h, double t) const")
HOOKE_NEAR_MISS(outside_domain_is_unused, "the domain is not checked. Write: std::optional<std::string> outside_domain(const State& y) const")
HOOKE_NEAR_MISS(pace_is_unused, "pace is not used. Write: hooke::Pace pace(const State& start) const")
HOOKE_NEAR_MISS(bandwidth_is_unused, "bandwidth is not used. Write: hooke::Index bandwidth() const")
HOOKE_NEAR_MISS(euler_is_unused, "euler is not used. Write: void euler(const State& y, const State& base, double h, State& out) const")
HOOKE_NEAR_MISS(kick_and_drift_is_unused, "kick_and_drift is not used. Write: void kick_and_drift(State& y, double h) const")
HOOKE_NEAR_MISS(shares_lanes_with_is_unused, "shares_lanes_with is not used. Write: bool shares_lanes_with(const Model& other) const")
// clang-format on

template <class M>
concept DrivesItsKick = !(HOOKE_CALLS(kick, y, h)) || (Damped<M> && !(HOOKE_CALLS(damp, y, h, y)));

/// Only the model over plain numbers is looked at, so that each warning comes once.
template <class M>
constexpr void warn_of_near_misses() {
  constexpr bool plain = std::floating_point<ScalarOf<M>>;
  if constexpr (plain && !Banded<M> && HOOKE_HAS(bandwidth, )) bandwidth_is_unused<M>();
  if constexpr (plain && (System<M> || Splittable<M>)) {
    if constexpr (!Audited<M> && (HOOKE_HAS(energy, y) || HOOKE_CALLS(energy, y, h) ||
                                  HOOKE_CALLS(total_energy, y) || HOOKE_CALLS(Energy, y) ||
                                  HOOKE_CALLS(hamiltonian, y) || Dissipative<M> || Driven<M>))
      energy_is_unused<M>();
    if constexpr (!Dissipative<M> && (HOOKE_HAS(dissipated, y) || HOOKE_CALLS(dissipation, y) ||
                                      HOOKE_CALLS(dissipated_energy, y)))
      dissipated_is_unused<M>();
    if constexpr (!Driven<M> && (HOOKE_HAS(supplied, y) || HOOKE_CALLS(supplied_energy, y)))
      supplied_is_unused<M>();
    if constexpr (!KnowsEnergyNoise<M> && HOOKE_HAS(energy_noise, )) energy_noise_is_unused<M>();
    if constexpr (!Projected<M> && (HOOKE_HAS(project, y) || HOOKE_CALLS(projection, y)))
      project_is_unused<M>();
    if constexpr (!Damped<M> && (HOOKE_HAS(damp, y, h, y) || HOOKE_CALLS(damping, y, h, y) ||
                                 HOOKE_CALLS(dampen, y, h, y) ||
                                 (Splittable<M> && (SkipsDamping<M> || Dissipative<M>))))
      damp_is_unused<M>();
    if constexpr (!SkipsDamping<M> && HOOKE_HAS(is_damped, )) is_damped_is_unused<M>();
    if constexpr (!Splittable<M> && (HOOKE_HAS(drift, y, h) || HOOKE_HAS(kick, y, h)))
      splitting_is_unused<M>();
    if constexpr (TimeDependent<M> && Splittable<M> && !DrivesItsKick<M>) kick_has_no_time<M>();
    if constexpr (!Bounded<M> && (HOOKE_HAS(outside_domain, y) || HOOKE_CALLS(out_of_domain, y)))
      outside_domain_is_unused<M>();
    if constexpr (!Paced<M> && HOOKE_HAS(pace, y)) pace_is_unused<M>();
    if constexpr (!FusesEuler<M> && HOOKE_HAS(euler, y, y, h, y)) euler_is_unused<M>();
    if constexpr (!FusesKickAndDrift<M> && HOOKE_HAS(kick_and_drift, y, h))
      kick_and_drift_is_unused<M>();
    if constexpr (!ChoosesLaneMates<M> && HOOKE_HAS(shares_lanes_with, m))
      shares_lanes_with_is_unused<M>();
  }
}

}  // namespace hooke::detail

#undef HOOKE_NEAR_MISS
#undef HOOKE_HAS
#undef HOOKE_CALLS
#ifdef __clang__
#pragma clang diagnostic pop
#endif
