#pragma once

/// \file
/// hooke's side of a stepping row.

#include <concepts>
#include <hooke/integrate/stepper.hpp>
#include <hooke/phone/point_model.hpp>
#include <utility>

#include "job.hpp"
#include "scenario.hpp"

namespace hooke::bench {

/// The pose of a `Node` or a `Motion`.
template <class Placed>
Pose pose_of(const Placed& placed) {
  const Quat<>& q = placed.attitude;
  return {placed.position.eigen(), {q.w, q.x, q.y, q.z}};
}

template <template <class> class Method, class Model>
class HookeSteps final : public Job {
 public:
  HookeSteps(const Model& model, StateOf<Model> start, double step)
      : stepper_(model), start_(std::move(start)), y_(start_), step_(step) {}

  void run(int count) override {
    y_ = start_;
    stepper_.advance(y_, step_, count);
  }

  [[nodiscard]] std::vector<double> outcome() const override {
    const Pose pose = pose_of(stepper_.model().motion(y_));
    return std::same_as<Model, phone::PointModel> ? landmarks(pose.position) : landmarks(pose);
  }

 private:
  Method<Model> stepper_;
  StateOf<Model> start_;
  StateOf<Model> y_;
  double step_;
};

}  // namespace hooke::bench
