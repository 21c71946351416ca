#pragma once

/// \file
/// A MuJoCo model, loaded and stepped.

#include <mujoco/mujoco.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "mjc/models.hpp"
#include "mover.hpp"

namespace hooke::bench::mjc {

/// Steps with the integrator that the description names.
class Engine final : public Mover {
 public:
  Engine(const Description& description, double step)
      : model_(load(description.xml), mj_deleteModel),
        data_(mj_makeData(model_.get()), mj_deleteData),
        probe_(mj_makeData(model_.get()), mj_deleteData),
        start_(description.start),
        velocities_(description.velocities),
        marks_(description.marks) {
    model_->opt.timestep = step;
  }

  [[nodiscard]] double step() const override { return model_->opt.timestep; }

  void restart() override {
    mj_resetData(model_.get(), data_.get());
    std::ranges::copy(start_, data_->qpos);
    std::ranges::copy(velocities_, data_->qvel);
  }

  void advance(int steps) override {
    for (int i = 0; i < steps; ++i) mj_step(model_.get(), data_.get());
  }

  [[nodiscard]] double energy() override {
    look();
    model_->opt.enableflags |= mjENBL_ENERGY;  // only here, so that the steps do not pay for it
    mj_energyPos(model_.get(), probe_.get());
    mj_energyVel(model_.get(), probe_.get());
    model_->opt.enableflags &= ~mjENBL_ENERGY;
    return probe_->energy[0] + probe_->energy[1];
  }

  [[nodiscard]] std::vector<double> outcome() override {
    look();
    if (marks_ == Marks::centres) return {probe_->xpos + 3, probe_->xpos + 3 * model_->nbody};
    const int phone = model_->nbody - 1;
    const mjtNum* q = probe_->xquat + 4 * phone;
    return landmarks(Pose{Eigen::Vector3d(probe_->xpos + 3 * phone), {q[0], q[1], q[2], q[3]}});
  }

 private:
  static mjModel* load(const std::string& xml) {
    const char* name = "model.xml";
    const auto files = std::make_unique<mjVFS>();
    mj_defaultVFS(files.get());
#if mjVERSION_HEADER >= 320
    mj_addBufferVFS(files.get(), name, xml.data(), static_cast<int>(xml.size()));
#else
    mj_makeEmptyFileVFS(files.get(), name, static_cast<int>(xml.size()));
    std::ranges::copy(xml, static_cast<char*>(files->filedata[0]));
#endif
    std::array<char, 1000> error{};
    mjModel* model = mj_loadXML(name, files.get(), error.data(), error.size());
    mj_deleteVFS(files.get());
    if (model == nullptr) throw std::runtime_error(std::string("MuJoCo: ") + error.data());
    return model;
  }

  /// Works out the present state's poses in the probe, and leaves the run alone.
  void look() {
    mj_copyData(probe_.get(), model_.get(), data_.get());
    mj_forward(model_.get(), probe_.get());
  }

  std::unique_ptr<mjModel, void (*)(mjModel*)> model_;
  std::unique_ptr<mjData, void (*)(mjData*)> data_;
  std::unique_ptr<mjData, void (*)(mjData*)> probe_;
  std::vector<double> start_;
  std::vector<double> velocities_;
  Marks marks_;
};

}  // namespace hooke::bench::mjc
