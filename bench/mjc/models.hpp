#pragma once

/// \file
/// The phone in MuJoCo's model language. Contacts and the constraint solver are switched off.

#include <string>
#include <vector>

#include "scenario.hpp"

namespace hooke::bench::mjc {

/// A model whose last body is the phone, with its frame at the phone's own centre of mass.
struct Description {
  std::string xml;
  std::vector<double> start;  ///< The joints' positions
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

}  // namespace hooke::bench::mjc
