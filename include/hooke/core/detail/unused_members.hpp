#pragma once

/// \file
/// Compiler warnings for a model with a member that the library would pass over, because it is not
/// const or takes other arguments. The run would then have other physics, or fewer checks.

#include <hooke/core/model.hpp>
#include <type_traits>

// Both forms are heard even when hooke is included as a system header.
#ifdef __clang__
#define HOOKE_WARNING(words) __attribute__((diagnose_if(true, "hooke: " words, "warning")))
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#else
#define HOOKE_WARNING(words) [[deprecated("hooke: " words)]]
#ifdef __GNUC__
// A line marker ends a header's status as a system header. Only a system header may have one.
#pragma GCC system_header
// clang-format off
# 22 "hooke/core/detail/unused_members.hpp"
// clang-format on
#endif
#endif

// Defines `check_name<M>()`, which warns if M has a function of this name and yet is not `usable`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HOOKE_MEMBER(name, usable, form)                                                    \
  template <class M>                                                                        \
  HOOKE_WARNING(#name " is not used. Write: " form)                                         \
  constexpr void unused_##name() {}                                                         \
  template <class M>                                                                        \
  constexpr void check_##name() {                                                           \
    if constexpr ((                                                                         \
                      requires {                                                            \
                        requires std::is_member_function_pointer_v<decltype(&M::name)>;     \
                      } || requires { requires std::is_function_v<decltype(M::name)>; }) && \
                  !requires(const M& m, const StateOf<M>& y) { usable; })                   \
      unused_##name<M>();                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace hooke::detail {

template <class M>
concept KicksWithoutTheDrive =
    needs_time<M> && requires(const M& m, StateOf<M>& y, const ScalarOf<M>& h) {
      m.kick(y, h);
      requires !Damped<M> || requires { m.damp(y, h, y); };
    };

// clang-format off
HOOKE_MEMBER(energy, requires Audited<M>, "double energy(const State& y) const")
HOOKE_MEMBER(dissipated, m.dissipated(y), "double dissipated(const State& y) const")
HOOKE_MEMBER(supplied, m.supplied(y), "double supplied(const State& y) const")
HOOKE_MEMBER(project, requires Projected<M>, "void project(State& y) const")
HOOKE_MEMBER(damp, requires Damped<M>, "void damp(const State& y, double h, State& out) const")
HOOKE_MEMBER(kick, requires Splittable<M> && !KicksWithoutTheDrive<M>, "void kick(State& y, double h, double t) const, with t if there is a drive, and void drift(State& y, double h) const")
HOOKE_MEMBER(outside_domain, *m.outside_domain(y), "std::optional<std::string> outside_domain(const State& y) const")
HOOKE_MEMBER(pace, Pace(m.pace(y)), "hooke::Pace pace(const State& start) const")
// clang-format on

/// Only the model over plain numbers is looked at, so that each warning comes once.
template <class M>
constexpr void warn_of_unused_members() {
  if constexpr (std::floating_point<ScalarOf<M>>) {
    check_energy<M>(), check_dissipated<M>(), check_supplied<M>(), check_project<M>();
    check_damp<M>(), check_kick<M>(), check_outside_domain<M>(), check_pace<M>();
  }
}

}  // namespace hooke::detail

#undef HOOKE_WARNING
#undef HOOKE_MEMBER
#ifdef __clang__
#pragma clang diagnostic pop
#endif
