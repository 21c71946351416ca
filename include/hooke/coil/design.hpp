#pragma once

/// \file
/// The checks of a spring's design: rate, stress, surge, buckling and fatigue. Each figure of the
/// model stands beside that of the handbook's formula.

#include <hooke/coil/load_curve.hpp>

namespace hooke {

/// How a pressed spring's two ends are held. If they differ, the first end is the clamped one.
enum class Seating : unsigned char { clamped, clamped_hinged, hinged, cantilever };

/// The first end of a seating, and the second.
constexpr std::pair<End, End> ends_of(Seating seating) {
  constexpr std::array<std::pair<End, End>, 4> all{{{End::clamped, End::clamped},
                                                    {End::clamped, End::hinged},
                                                    {End::hinged, End::hinged},
                                                    {End::clamped, End::free}}};
  return all.at(static_cast<std::size_t>(seating));
}

/// How a wire's surface is finished. Shot peening raises its fatigue limit.
enum class WireSurface : unsigned char { plain, peened };

/// A spring, and how it is used.
struct SpringDesign {
  Coil coil{};        ///< Its `turns` are the active ones, and its `free_length` is overall.
  Profile profile{};  ///< Of the active turns; the inactive ones add to its length.
  /// It replaces the coil's moduli and density. Without it, the strength is that of `steel`.
  std::optional<WireMaterial> material{};
  double inactive_turns = 0;  ///< Of both ends together, closed and ground
  Seating seating = Seating::clamped;
  std::optional<double> length{};            ///< m, overall, as installed
  std::optional<double> working_length{};    ///< m, at the other end of its stroke
  std::optional<double> tensile_strength{};  ///< Pa; by default, typical of the material
  WireSurface surface = WireSurface::plain;
};

namespace names {
inline constexpr std::array<std::string_view, 4> seating{"clamped", "clamped_hinged", "hinged",
                                                         "cantilever"};
inline constexpr std::array<std::string_view, 2> wire_surface{"plain", "peened"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<SpringDesign> = std::to_array<Parameter<SpringDesign>>({
    {"inactive_turns", member<&SpringDesign::inactive_turns>, "", {0, 100}, {0, 3}, "closed and ground turns, of both ends together"},
    {"seating", member<&SpringDesign::seating>, names::seating, "how the ends are held"},
    {"length", member<&SpringDesign::length>, "m", {0, 1e3}, {0.01, 0.4}, "overall length as installed"},
    {"working_length", member<&SpringDesign::working_length>, "m", {0, 1e3}, {0.01, 0.4}, "overall length at the other end of the stroke"},
    {"tensile_strength", member<&SpringDesign::tensile_strength>, "Pa", {1e6, 1e10}, {1e9, 3e9}, "of the wire; by default, typical of the material"},
    {"surface", member<&SpringDesign::surface>, names::wire_surface, "whether the wire is shot-peened"},
});
// clang-format on

/// One of `wire_materials`. \throws BadInput, which lists their names.
WireMaterial wire_material(std::string_view name);

/// The turns that deflect. \throws BadInput if no such spring can be wound.
CoilShape active_shape(const SpringDesign& design);

/// What a design comes to, by one method. Loads are positive in compression. Stresses are the
/// largest shear stress in the wire, with Wahl's factor.
struct DesignFigures {
  double rate = 0;          ///< N/m, unloaded, with the ends kept from turning
  double mass = 0;          ///< kg, with the inactive turns
  double solid_length = 0;  ///< m, likewise
  double solid_load = 0;    ///< N, at which the last turn closes
  double solid_stress = 0;  ///< Pa
  double surge = 0;         ///< Hz, the lowest wave along it, unloaded and with both ends held
  /// m, for each `Seating`; empty if it is solid before it buckles
  std::array<std::optional<double>, 4> buckling_deflections{};
  std::optional<double> load{};            ///< N, at the design's `length`
  std::optional<double> stress{};          ///< Pa
  std::optional<double> working_load{};    ///< N, at its `working_length`
  std::optional<double> working_stress{};  ///< Pa
  std::optional<double> fatigue_safety{};  ///< Between the two; above 1 for unlimited life

  [[nodiscard]] std::optional<double> buckling_deflection(Seating seating) const {
    return buckling_deflections.at(static_cast<std::size_t>(seating));
  }
};

/// The result of `design_report`.
struct DesignReport {
  DesignFigures model{};
  DesignFigures handbook{};        ///< Close-coiled formulas, which know of no turn that closes
  double free_length = 0;          ///< m, overall
  double tensile_strength = 0;     ///< Pa
  double allowed_stress = 0;       ///< Pa, that leaves no permanent set
  std::vector<LoadPoint> curve{};  ///< From the free length to solid
  std::vector<Warning> warnings{};
};

/// Checks a design. It does not cover hooks, friction on the seats, residual stress, relaxation,
/// heat, corrosion or the stress of surge. \throws BadInput, or NoAnswer
DesignReport design_report(const SpringDesign& design);

/// The lowest `count` frequencies of the wire itself (Hz, rising), with both ends clamped and no
/// load. It is a curved Timoshenko rod, with a shear area of A/1.1 and rotary inertia, whose turns
/// do not touch. The segment model averages over each turn, which costs it several percent on a
/// spring of few turns; the rod does not. The cost is linear in the turns at most.
/// \throws BadInput for more than 40 modes or 2000 turns, or NoAnswer.
std::vector<double> wire_frequencies(const CoilShape& shape, int count = 6);

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/coil/detail/design-inl.hpp>
#include <hooke/coil/detail/wire_modes-inl.hpp>
#endif
