#pragma once

/// \file
/// From a spring as a catalogue describes it to the turns that deflect.

#include <hooke/coil/design.hpp>
#include <hooke/coil/detail/handbook.hpp>
#include <hooke/io/settings.hpp>

namespace hooke {
namespace detail {

/// \throws BadInput if a key is given beside the one that it replaces.
inline void require_one_of(std::string_view key, bool given, std::string_view other, bool too) {
  if (given && too)
    throw BadInput(key, text(key, " stands in place of ", other, "; give only one of them"));
}

inline void complete_sizes(SpringDesign& design) {
  Coil& coil = design.coil;
  const auto replace = [&](std::string_view key, std::optional<double>& given,
                           std::string_view other, double& size, double less) {
    if (!given) return;
    require_one_of(key, true, other, size != 0);
    if (!design.profile.empty())
      throw BadInput(key, text("a profile has its own turns and diameters; leave out ", key));
    size = *std::exchange(given, std::nullopt) - less;
  };
  const double wire = coil.wire_diameter;
  require("wire_diameter", wire, "m", above(0, 1));
  require_one_of("outer_diameter", design.outer_diameter.has_value(), "inner_diameter",
                 design.inner_diameter.has_value());
  if (design.outer_diameter && *design.outer_diameter <= 2 * wire) {
    throw BadInput("outer_diameter", text("outer_diameter is ", *design.outer_diameter,
                                          " m, but must be above two wires, ", 2 * wire, " m"));
  }
  if (design.total_turns && *design.total_turns <= *design.inactive_turns) {
    throw BadInput("total_turns",
                   text("total_turns is ", *design.total_turns,
                        ", but must be above the inactive_turns, ", *design.inactive_turns));
  }
  replace("outer_diameter", design.outer_diameter, "coil_diameter", coil.coil_diameter, wire);
  replace("inner_diameter", design.inner_diameter, "coil_diameter", coil.coil_diameter, -wire);
  replace("total_turns", design.total_turns, "turns", coil.turns, *design.inactive_turns);
}

/// Each inactive turn is one wire long, and tips that are not ground add one more. m
inline double closed_length(const SpringDesign& design) {
  const bool unground = design.ends == EndForm::closed || design.ends == EndForm::open;
  return (*design.inactive_turns + (unground ? 1 : 0)) * design.coil.wire_diameter;
}

/// Whether the turns touch with no load. \throws BadInput if they overlap.
inline bool is_close_wound(const SpringDesign& design) {
  if (!design.profile.empty()) {
    const CoilShape shape(design.coil, design.profile);
    return shape.piece(0, shape.turns()).solid_length > (1 - 1e-8) * shape.coil().free_length;
  }
  const double free = design.coil.free_length;
  const double solid = validated(design.coil).solid_length() + closed_length(design);
  if (free >= (1 - 1e-10) * solid) return solid > (1 - 1e-8) * free;
  throw BadInput("free_length", text("the turns overlap: free_length is ", free,
                                     " m, but with its ends the spring is solid at ", solid,
                                     " m; use a longer free_length, fewer turns or thinner wire"));
}

/// Decides whether it is an extension spring.
inline void complete_ends(SpringDesign& design) {
  const Coil& coil = design.coil;
  const bool closed = is_close_wound(design);
  const bool pressed =
      std::min(design.length.value_or(HUGE_VAL), design.working_length.value_or(HUGE_VAL)) <
      (1 - 1e-9) * coil.free_length;
  if (!design.ends && (closed || (coil.initial_tension > 0 && design.profile.empty() && !pressed)))
    design.ends = EndForm::hooks;
  if (design.ends == EndForm::hooks) {
    if (closed || design.profile.empty()) return;
    throw BadInput("ends",
                   "ends is hooks, but the profile's turns do not all touch; wind them closed, or "
                   "choose other ends");
  }
  if (closed) {
    throw BadInput("ends",
                   "with these ends the spring is solid at its free_length, and cannot be pressed; "
                   "use a longer one, or set ends to hooks");
  }
  if (design.ends && coil.initial_tension > 0) {
    throw BadInput(
        "initial_tension",
        text("initial_tension is ", coil.initial_tension,
             " N, but only turns that touch can hold one; leave it out, or set ends to hooks"));
  }
}

inline void complete_hooks(SpringDesign& design) {
  const double wire = design.coil.wire_diameter;
  const double radius = end_diameter(CoilShape(design.coil, design.profile)) / 2;
  const auto complete = [&](std::string_view key, std::optional<double>& value, double usual) {
    if (value && design.ends != EndForm::hooks)
      throw BadInput(
          key, text(key, " belongs to an extension spring; leave it out, or set ends to hooks"));
    if (value) require(key, *value, "m", above(wire / 2, 10));
    if (design.ends == EndForm::hooks) value = value.value_or(usual);
  };
  complete("hook_radius", design.hook_radius, radius);
  complete("hook_bend_radius", design.hook_bend_radius, std::min(2 * wire, radius));
}

}  // namespace detail

HOOKE_INLINE WireMaterial wire_material(std::string_view name) {
  std::array<std::string_view, wire_materials.size()> known;
  std::ranges::transform(wire_materials, known.begin(), &WireMaterial::name);
  return wire_materials.at(parse_choice("material", name, known));
}

HOOKE_INLINE SpringDesign completed(const SpringDesign& given) {
  SpringDesign design = validated(given);
  detail::require_one_of("load", design.load.has_value(), "length", design.length.has_value());
  detail::require_one_of("working_load", design.working_load.has_value(), "working_length",
                         design.working_length.has_value());
  constexpr std::array usual_inactive_turns{2.0, 2.0, 1.0, 0.0, 0.0};
  if (!design.inactive_turns) {
    design.inactive_turns =
        design.ends ? usual_inactive_turns.at(static_cast<std::size_t>(*design.ends)) : 0;
  }
  if (design.material) design.coil = design.material->wound_as(design.coil);
  detail::complete_sizes(design);
  detail::complete_ends(design);
  detail::complete_hooks(design);
  return design;
}

HOOKE_INLINE CoilShape active_shape(const SpringDesign& given) {
  const SpringDesign design = completed(given);
  Coil coil = design.coil;
  if (design.profile.empty()) {
    coil.free_length = design.ends == EndForm::hooks
                           ? coil.solid_length()
                           : coil.free_length - detail::closed_length(design);
  }
  return {coil, design.profile};
}

HOOKE_INLINE double end_length(const SpringDesign& given) {
  const SpringDesign design = completed(given);
  if (design.ends != EndForm::hooks || !design.profile.empty())
    return detail::closed_length(design);
  return positive_part(design.coil.free_length - design.coil.solid_length());
}

}  // namespace hooke
