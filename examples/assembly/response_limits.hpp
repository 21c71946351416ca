#pragma once

// Where a rig stops being linear outright: a coil goes solid, a cord goes slack, a stop is met.

#include <hooke/assembly.hpp>

namespace rigs {

/// What a motion about a rig's rest may not pass, if it is to be that of the small oscillations.
class Limits {
 public:
  using Model = hooke::assembly::Model;

  explicit Limits(const Model& model);

  /// How far a state is from each limit, as a share of how far the rest is.
  [[nodiscard]] hooke::Vector<double> margins(const Model& model, const Model::State& y) const;

  /// A warning for each part that passes a limit. Each frequency (Hz) comes with the share by which
  /// each margin falls there.
  [[nodiscard]] std::vector<hooke::Warning> warnings(
      const std::vector<std::pair<double, hooke::Vector<double>>>& falls) const;

 private:
  struct Limit {
    std::string part;
    std::string event;  ///< What happens at the limit
    std::string unit;
    std::function<double(const Model&, const Model::State&)> margin;
    double at_rest = 0;
  };

  void add(const Model& model, Limit limit);
  void add_coil(const Model& model, hooke::assembly::Handle<hooke::assembly::CoilSpring> coil);
  void add_spring(const Model& model, hooke::assembly::Handle<hooke::assembly::Spring> spring);
  void add_joint(const Model& model, hooke::assembly::Handle<hooke::assembly::Joint> joint);
  void add_swing(const Model& model, const std::string& part,
                 const hooke::assembly::Attachment& from, const hooke::assembly::Attachment& to);

  std::vector<Limit> limits_;  ///< Those of one part together, with the gravest first
};

}  // namespace rigs
