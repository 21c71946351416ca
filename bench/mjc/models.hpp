#pragma once

/// \file
/// The phone and the mobile in MuJoCo's model language. Contacts are switched off, and for the
/// phone so is the constraint solver.

#include <string>
#include <vector>

#include "linkages.hpp"
#include "mobile_scenario.hpp"
#include "scenario.hpp"

namespace hooke::bench::mjc {

/// Where a model's outcome is read.
enum class Marks : unsigned char {
  phone,    ///< The landmarks of the last body, whose frame is at the phone's own centre of mass
  centres,  ///< The origin of every body
};

struct Description {
  std::string xml;
  std::vector<double> start;         ///< The joints' positions; empty for those of the text
  std::vector<double> velocities{};  ///< The joints' own; empty for a start from rest
  Marks marks = Marks::phone;
};

/// A free body on a tendon.
///
/// A body's weight follows from its mass in MuJoCo, but the spring adds a third of its mass and
/// half of its weight. Gravity is scaled to give the whole weight, which leaves out the moment of
/// that sixth about the centre of mass. The tendon never goes slack.
Description tendon_model(const Scenario& scenario);

/// A chain of the nodes, with three slides and three hinges for each segment. A ball joint would
/// not do: it has one stiffness for both bending and twist.
///
/// The springs are linear, with the segments' stiffnesses as they hang at rest, and a fixed tendon
/// couples each segment's stretch to its twist. That leaves out the change of the helix's stiffness
/// with its length, and coil contact. An inner segment shears in its upper node's frame, not in the
/// mean of its two.
Description chain_model(const Scenario& scenario);

/// Free bodies on limited tendons, in MuJoCo's own fluid with a steady wind, under its Euler.
///
/// That leaves out the gusts, buoyancy, added mass and the cords' torsion. Its drag is that of each
/// body's box of equal inertia.
///
/// Sparse PGS at a tolerance of 1e-5 is its fastest solver here. A much looser tolerance is slower.
Description mobile_model(const MobileScenario& scenario);

/// Hinges for the tree, and a `connect` for each loop. Those are soft, and as stiff as the step
/// allows.
Description linkage_model(const LinkageScenario& scenario, double step);

}  // namespace hooke::bench::mjc
