// `Ranks` in a build without MPI.

#include <hooke/core/error.hpp>

#include "common/ranks.hpp"

namespace common {

Ranks::Ranks() {
  if (size() == 1) return;
  throw hooke::BadInput("ranks", "this build has no MPI, so it cannot share work among " +
                                     std::to_string(size()) +
                                     " ranks; build with -DHOOKE_WITH_MPI=ON, or use --threads");
}

Ranks::~Ranks() = default;

void Ranks::send(int /*to*/, const std::string& /*message*/, bool /*confirmed*/) {}
bool Ranks::has_message(int /*from*/) { return false; }
std::string Ranks::receive(int /*from*/) { return {}; }

}  // namespace common
