#pragma once

#include <hooke/assembly.hpp>

#include "common/chart.hpp"

namespace rigs {

/// A rig as lines in space. A point that is not finite lifts the pen.
using Outline = std::vector<hooke::Vec3<>>;

/// Each coil is its wire, and each body the box that has its inertia. Two states of one model give
/// outlines whose points correspond.
Outline outline_of(const hooke::assembly::Model& model, const hooke::assembly::Model::State& y);

/// The diagonal of the box around an outline, m.
double size_of(const Outline& outline);

/// The farthest that any point is from its counterpart, m.
double distance_between(const Outline& a, const Outline& b);

/// Both outlines to scale, from the side that shows most of their shape and of their difference.
common::Panel panel_of(std::string title, const Outline& first, const std::string& first_name,
                       const Outline& second = {}, const std::string& second_name = "");

}  // namespace rigs
