#pragma once

#include <hooke/assembly.hpp>

#include "common/chart.hpp"

namespace rigs {

/// A rig as lines in space. A point that is not finite lifts the pen.
using Outline = std::vector<hooke::Vec3<>>;

/// Each coil is its wire, and each body the box that has its inertia. Two states of one model give
/// outlines whose points correspond.
Outline outline_of(const hooke::assembly::Model& model, const hooke::assembly::Model::State& y);

/// A coil's wire: the points of each of its segments.
std::vector<Outline> wire_of(const hooke::assembly::Model& model,
                             const hooke::assembly::Model::State& y,
                             hooke::assembly::Handle<hooke::assembly::CoilSpring> handle);

/// The massless springs, the joints, and a stalk to each attachment.
Outline links_of(const hooke::assembly::Model& model, const hooke::assembly::Model::State& y);

/// Of the marks for anchors and particles, m. It depends on the drawing alone.
double mark_size(const hooke::assembly::Assembly& rig);

/// Of the box that has a body's inertia, or of a particle's mark, m.
hooke::Vec3<> half_edges(const hooke::assembly::Mass& mass, double mark);

/// The multiple of a mode's shape that moves some point by a share of the rig's size, or turns some
/// part as far as a straight-line shape can show.
double amplitude_of(const hooke::assembly::Model& model, const hooke::Mode& mode, double share);

/// The diagonal of the box around an outline, m.
double size_of(const Outline& outline);

/// The farthest that any point is from its counterpart, m.
double distance_between(const Outline& a, const Outline& b);

/// Both outlines to scale, from the side that shows most of their shape and of their difference.
common::Panel panel_of(std::string title, const Outline& first, const std::string& first_name,
                       const Outline& second = {}, const std::string& second_name = "");

/// The rig to scale, with its wires coloured by their shear stress.
common::Panel stress_panel(std::string title, const hooke::assembly::Model& model,
                           const hooke::assembly::Model::State& y);

}  // namespace rigs
