// The module of the four systems other than the phone. Each of their tabs has an instance of it.

#include "systems/chain.hpp"
#include "systems/joint.hpp"
#include "systems/mobile.hpp"
#include "systems/pendulum.hpp"

web::Json web::answer(const Request& request) {
  using namespace hooke;
  const std::string_view command = request.command;
  if (command == "chain.tables") return tables<ChainRig, ChainStart, RunOptions>();
  if (command == "pendulum.tables") return tables<SphericalRig, SphericalStart>();
  if (command == "prismatic.tables") return joint_tables<JointKind::prismatic>();
  if (command == "revolute.tables") return joint_tables<JointKind::revolute>();
  if (command == "mobile.tables") return tables<mobile::Room, mobile::Start>();

  if (command == "chain.start") return start_chain(request);
  if (command == "pendulum.start") return start_pendulum(request);
  if (command == "prismatic.start") return start_joint<JointKind::prismatic>(request);
  if (command == "revolute.start") return start_joint<JointKind::revolute>(request);
  if (command == "mobile.start") return start_mobile(request);

  if (auto* hanging = dynamic_cast<LiveMobile*>(playing.get())) {
    if (command == "push") return hanging->push(request);
    if (command == "sheet") return hanging->sheet();
    if (command == "catalogue") return hanging->catalogue();
    if (command == "air") return hanging->air(request);
  }
  return answer_any(request);
}
