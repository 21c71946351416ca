#pragma once

/// \file
/// The steps of a model that clashes, or whose equations switch at given times.
///
/// A clash is brief, and far faster than the rest of the motion. So a step in which the model's
/// `clashed` count rises is taken again in shorter ones, and the next is tried whole. A step that
/// holds a switch is cut there. The run above sees only its own equal steps.

#include <hooke/integrate/detail/any_model.hpp>

namespace hooke::detail {

class CloseSteps {
 public:
  CloseSteps(AnyModel& model, AnyState& y) : model_(&model), y_(&y) {}

  HOOKE_NOINLINE void advance(const Steps& steps) {
    Index most = model_->clashed(*y_) > 0 ? 1 : steps.count;  // It may be clashing still.
    for (Index done = 0; done < steps.count;) {
      Steps next{steps.time + static_cast<double>(done) * steps.step, steps.step,
                 std::min({steps.count - done, most, stride(steps.step, false)})};
      const double until = (model_->next_switch(next.time) - next.time) / steps.step;
      if (until < 1 - 1e-9) {
        advance({next.time, until * steps.step, 1});
        advance({next.time + until * steps.step, (1 - until) * steps.step, 1});
        ++done;
        continue;
      }
      if (until < static_cast<double>(next.count)) next.count = static_cast<Index>(until + 1e-9);
      if (!clashing_ && passes_freely(next)) {
        done += next.count;
        most = std::min(4 * most, steps.count);
        continue;
      }
      most = std::max<Index>(next.count / 4, 1);
      if (next.count > 1 && !clashing_) continue;
      take_finely(next.time, next.step);
      most = 1;
      ++done;
    }
  }

 private:
  /// The steps between two glances.
  [[nodiscard]] Index stride(double step, bool in_clash) const {
    const Glancer* glancer = model_->glancer;
    if (glancer == nullptr) return std::numeric_limits<Index>::max();
    const double interval = in_clash ? glancer->clash_interval : glancer->interval;
    return static_cast<Index>(std::clamp(interval / step, 1.0, 16.0));
  }

  void show(double time) {
    if (model_->glancer != nullptr) model_->glancer->glance(time, *y_);
  }

  /// Takes the steps, unless they meet a clash.
  bool passes_freely(const Steps& steps) {
    std::unique_ptr<AnyState>& before = model_->spare;
    const bool may_return = model_->substeps > 0;
    if (may_return && !before) before = y_->clone();
    if (may_return) before->assign(*y_);
    model_->take_whole(*y_, steps);
    if (may_return && model_->clashed(*y_) != model_->clashed(*before)) {
      y_->assign(*before);
      return false;
    }
    show(steps.end());
    return true;
  }

  void take_finely(double time, double step) {
    const Index parts = model_->substeps;
    const double h = step / static_cast<double>(parts);
    const double before = model_->clashed(*y_);
    for (Index done = 0; done < parts;) {
      const Steps next{time + static_cast<double>(done) * h, h,
                       std::min(parts - done, stride(h, true))};
      model_->take_whole(*y_, next);
      show(next.end());
      done += next.count;
    }
    model_->added_steps += parts - 1;
    clashing_ = model_->clashed(*y_) > before;
  }

  AnyModel* model_;
  AnyState* y_;
  bool clashing_ = false;  // in the last step
};

inline void advance_closely(AnyModel& model, AnyState& y, const Steps& steps) {
  steps.step > 0 ? CloseSteps(model, y).advance(steps) : model.take_whole(y, steps);
}

}  // namespace hooke::detail
