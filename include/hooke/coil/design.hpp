#pragma once

/// \file
/// The checks of a spring's design: rate, stress, surge, buckling, hooks and fatigue. Each figure
/// of the model stands beside that of the handbook's formula.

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

/// How the ends of the wire are finished. With `hooks` it is a close-wound extension spring.
enum class EndForm : unsigned char { closed_ground, closed, open_ground, open, hooks };

/// A spring, and how it is used.
struct SpringDesign {
  /// Its `turns` are the active ones. Its `free_length` is overall, or inside the hooks.
  Coil coil{};
  Profile profile{};  ///< Of the active turns; the ends add to its length.
  /// It replaces the coil's moduli and density. Without it, the strength is that of `steel`.
  std::optional<WireMaterial> material{};
  /// Of both ends together. By default, as many as the `ends` usually have, or with no `ends` none.
  std::optional<double> inactive_turns{};
  Seating seating = Seating::clamped;
  std::optional<double> length{};            ///< m, overall, as installed
  std::optional<double> working_length{};    ///< m, at the other end of its stroke
  std::optional<double> tensile_strength{};  ///< Pa; by default, typical of the material
  WireSurface surface = WireSurface::plain;
  /// Without it, a spring has hooks if it is close-wound, or has initial tension and is not
  /// pressed. The inactive turns of any other are closed and ground.
  std::optional<EndForm> ends{};
  std::optional<double> outer_diameter{};  ///< m, in place of the coil's mean diameter
  std::optional<double> inner_diameter{};  ///< m, likewise
  std::optional<double> total_turns{};     ///< With the inactive ones, in place of the coil's
  /// N, in place of `length`. It is positive in compression, but with hooks either sign pulls.
  std::optional<double> load{};
  std::optional<double> working_load{};      ///< N, in place of `working_length`
  double fatigue_cycles = 1e7;               ///< The life for which the fatigue safety stands
  std::optional<double> hook_radius{};       ///< m, the mean radius of a hook's loop
  std::optional<double> hook_bend_radius{};  ///< m, that of the bend from the body to the loop
};

namespace names {
inline constexpr std::array<std::string_view, 4> seating{"clamped", "clamped_hinged", "hinged",
                                                         "cantilever"};
inline constexpr std::array<std::string_view, 2> wire_surface{"plain", "peened"};
inline constexpr std::array<std::string_view, 5> end_form{"closed_ground", "closed", "open_ground",
                                                          "open", "hooks"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<SpringDesign> = std::to_array<Parameter<SpringDesign>>({
    {"ends", member<&SpringDesign::ends>, names::end_form, "how the ends are finished; hooks make an extension spring"},
    {"inactive_turns", member<&SpringDesign::inactive_turns>, "", {0, 100}, {0, 3}, "of both ends together; by default, as the ends usually have, or with no ends 0"},
    {"total_turns", member<&SpringDesign::total_turns>, "", above(0, 1e9), {5, 150}, "active and inactive, in place of turns"},
    {"outer_diameter", member<&SpringDesign::outer_diameter>, "m", above(0, 10), {0.01, 0.04}, "in place of coil_diameter"},
    {"inner_diameter", member<&SpringDesign::inner_diameter>, "m", above(0, 10), {0.01, 0.04}, "in place of coil_diameter"},
    {"hook_radius", member<&SpringDesign::hook_radius>, "m", above(0, 10), {0.002, 0.02}, "mean radius of a hook's loop; by default, the coil's"},
    {"hook_bend_radius", member<&SpringDesign::hook_bend_radius>, "m", above(0, 10), {0.001, 0.02}, "mean radius of the bend into a hook; by default 2 wires, or the coil's if less"},
    {"seating", member<&SpringDesign::seating>, names::seating, "how the ends are held"},
    {"length", member<&SpringDesign::length>, "m", {0, 1e3}, {0.01, 0.4}, "overall length as installed"},
    {"working_length", member<&SpringDesign::working_length>, "m", {0, 1e3}, {0.01, 0.4}, "overall length at the other end of the stroke"},
    {"load", member<&SpringDesign::load>, "N", {-1e9, 1e9}, {0, 1e4}, "in place of length; it presses, or with hooks it pulls"},
    {"working_load", member<&SpringDesign::working_load>, "N", {-1e9, 1e9}, {0, 1e4}, "in place of working_length"},
    {"fatigue_cycles", member<&SpringDesign::fatigue_cycles>, "", {1, 1e7}, {1e5, 1e7}, "the life for which the fatigue safety stands"},
    {"tensile_strength", member<&SpringDesign::tensile_strength>, "Pa", {1e6, 1e10}, {1e9, 3e9}, "of the wire; by default, typical of the material"},
    {"surface", member<&SpringDesign::surface>, names::wire_surface, "whether the wire is shot-peened"},
});
// clang-format on

/// One of `wire_materials`. \throws BadInput, which lists their names.
WireMaterial wire_material(std::string_view name);

/// The design with what it leaves to be worked out: the coil's mean diameter and active turns, the
/// `inactive_turns`, and an extension spring's `ends` and radii.
/// \throws BadInput if its keys contradict each other.
SpringDesign completed(const SpringDesign& given);

/// The turns that deflect. \throws BadInput if no such spring can be wound.
CoilShape active_shape(const SpringDesign& given);

/// What the inactive turns, unground tips and hooks add to the active turns' length, m.
/// \throws BadInput
double end_length(const SpringDesign& given);

/// What a design comes to, by one method. Loads are positive in compression. Stresses are the
/// largest shear stress in the wire, with Wahl's factor. An extension spring is never pressed, so
/// its three figures at solid are 0.
struct DesignFigures {
  double rate = 0;          ///< N/m, unloaded, with the ends kept from turning
  double mass = 0;          ///< kg, with the ends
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
  /// Between the two, and the least along the wire. Above 1 it lasts the `fatigue_cycles`.
  std::optional<double> fatigue_safety{};
  std::optional<double> length{};               ///< m, as given, or under the design's `load`
  std::optional<double> working_length{};       ///< m, likewise
  std::optional<double> hook_bending{};         ///< Pa, in the loop, under the larger load
  std::optional<double> hook_torsion{};         ///< Pa, in the bend from the body to the loop
  std::optional<double> body_fatigue_safety{};  ///< With hooks, `fatigue_safety` is the lesser
  std::optional<double> hook_fatigue_safety{};  ///< of these two.
  /// N, across the axis at the design's `length`. Only the wire between clamped seats has one.
  std::optional<double> side_force{};
  std::optional<double> lateral_rate{};  ///< N/m, likewise; the lesser of the two principal ones

  [[nodiscard]] std::optional<double> buckling_deflection(Seating seating) const {
    return buckling_deflections.at(static_cast<std::size_t>(seating));
  }
};

/// What only an extension spring has.
struct ExtensionFigures {
  double initial_stress = 0;        ///< Pa, of the initial tension, with Wahl's factor
  double allowed_hook_bending = 0;  ///< Pa, that leaves no permanent set
  double allowed_hook_torsion = 0;  ///< Pa
  double allowed_load = 0;          ///< N, the pull at which the body or a hook takes a set
};

/// The result of `design_report`.
struct DesignReport {
  DesignFigures model{};
  DesignFigures handbook{};        ///< Close-coiled formulas, which know of no turn that closes
  double free_length = 0;          ///< m, overall
  double tensile_strength = 0;     ///< Pa
  double allowed_stress = 0;       ///< Pa, that leaves no permanent set
  std::vector<LoadPoint> curve{};  ///< From the free length to solid, or to the allowed pull
  std::vector<Warning> warnings{};
  /// m, the earlier of the two methods' buckling deflections for the design's seating
  std::optional<double> buckling_limit{};
  std::optional<ExtensionFigures> extension{};
  /// Into how many arcs the wire was cut for the loads and the stresses; 0 if the turns were
  /// averaged
  int arcs = 0;
};

/// Checks a design. It does not cover friction on the seats, residual stress, relaxation,
/// heat, corrosion or the stress of surge. \throws BadInput, or NoAnswer
DesignReport design_report(const SpringDesign& design);

/// The lowest `count` frequencies of the wire itself (Hz, rising), with both ends clamped and no
/// load. It is a curved Timoshenko rod, with a shear area of A/1.1 and rotary inertia, whose turns
/// do not touch. The segment model averages over each turn, which costs it several percent on a
/// spring of few turns; the rod does not. The cost is linear in the turns at most.
/// \throws BadInput for more than 40 modes or 2000 turns, or NoAnswer.
std::vector<double> wire_frequencies(const CoilShape& shape, int count = 6);

/// The same at a `length` (m) of the shape, to 0.5%. Here the turns touch where they meet.
/// \throws BadInput, or NoAnswer
std::vector<double> wire_frequencies(const CoilShape& shape, int count, double length);

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/coil/detail/design-inl.hpp>
#include <hooke/coil/detail/winding-inl.hpp>
#include <hooke/coil/detail/wire_modes-inl.hpp>
#endif
