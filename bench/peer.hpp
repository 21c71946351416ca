#pragma once

/// \file
/// The other libraries that hooke is measured against.

#include <memory>
#include <string>
#include <vector>

#include "mover.hpp"

namespace hooke::bench {

struct Attempt;
struct LinkageScenario;
struct MobileScenario;
struct Scenario;
struct StiffScenario;
struct SystemScenario;
struct TunableMethod;

struct Peer {
  /// Sets up one kind of work. It is null, or returns null, for work that the peer cannot do.
  using Maker = std::unique_ptr<Mover> (*)(const Scenario&);

  std::string name;
  /// m, how far its motion may be from that of hooke's RK4
  double (*tolerance)(const Scenario&) = nullptr;
  Maker rk4_steps = nullptr;  ///< RK4 with the scenario's step
  Maker rk4_runs = nullptr;   ///< The same, for the rows of whole runs
  Maker accurate = nullptr;   ///< Its fastest way to an energy error of 1e-5
  /// The steps of a system other than the phone; null likewise
  std::unique_ptr<Mover> (*system_steps)(const SystemScenario&) = nullptr;
  /// Its fastest steps of a mobile; null likewise
  std::unique_ptr<Mover> (*mobile_steps)(const MobileScenario&) = nullptr;
  /// Its methods and settings for a curve of error against time; null likewise
  std::vector<Attempt> (*attempts)(const Scenario&) = nullptr;
  /// Its methods for a linkage; null likewise
  std::vector<TunableMethod> (*linkage_methods)(const LinkageScenario&) = nullptr;
  /// Its methods for a stiff rig; null likewise
  std::vector<TunableMethod> (*stiff_methods)(const StiffScenario&) = nullptr;
};

/// Those that CMake found.
std::vector<Peer> peers();

}  // namespace hooke::bench
