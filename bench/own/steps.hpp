#pragma once

/// \file
/// hooke's steppers with nothing around them.

#include <concepts>
#include <hooke/integrate/any_stepper.hpp>
#include <hooke/phone/point_model.hpp>
#include <utility>

#include "mover.hpp"
#include "scenario.hpp"

namespace hooke::bench::own {

/// The pose of a `Node` or a `Motion`.
template <class Placed>
Pose pose_of(const Placed& placed) {
  const Quat<>& q = placed.attitude;
  return {placed.position.eigen(), {q.w, q.x, q.y, q.z}};
}

template <class Model>
std::vector<double> landmarks_of(const Model& model, const StateOf<Model>& y) {
  const Pose pose = pose_of(model.motion(y));
  return std::same_as<Model, phone::PointModel> ? landmarks(pose.position) : landmarks(pose);
}

template <class Model>
class Steps final : public Mover {
 public:
  Steps(const Model& model, Integrator integrator, StateOf<Model> start, double step)
      : stepper_(model, integrator), start_(std::move(start)), y_(start_), step_(step) {}

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { y_ = start_; }
  void advance(int steps) override { stepper_.advance(y_, step_, steps); }
  [[nodiscard]] double energy() override { return stepper_.model().energy(y_); }
  [[nodiscard]] std::vector<double> outcome() override {
    return landmarks_of(stepper_.model(), y_);
  }

 private:
  AnyStepper<Model> stepper_;
  StateOf<Model> start_;
  StateOf<Model> y_;
  double step_;
};

}  // namespace hooke::bench::own
