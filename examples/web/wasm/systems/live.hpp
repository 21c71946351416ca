#pragma once

// What the systems other than the phone share: a run that the page can play.

#include <functional>
#include <hooke/analysis/run.hpp>
#include <hooke/io/utf8.hpp>
#include <memory>

#include "../player.hpp"
#include "../table.hpp"
#include "common/text.hpp"

namespace web {

/// \throws hooke::BadInput if a single sample would hold up the page.
void require_watchable(const auto& state, const hooke::Schedule& schedule) {
  if (static_cast<double>(state.size()) / schedule.step <= 1e8) return;
  throw hooke::BadInput("", common::text("that takes a step of ", schedule.step,
                                         " s, which is too short to watch live"));
}

class Live {
 public:
  virtual ~Live() = default;
  /// Puts the rows that are due, each with its time first.
  virtual Json tick(const Request& request) = 0;
  /// Puts the present row, and after it whatever else the view draws.
  virtual void show() const = 0;
};

/// The run that the page is playing. A refused start leaves it alone.
inline std::unique_ptr<Live> playing;

/// Answers the commands that every such module has. \throws hooke::BadInput for any other.
inline Json answer_any(const Request& request) {
  if (request.command == "text") return hooke::to_utf8(request.body);
  if (playing && request.command == "tick") return playing->tick(request);
  if (!playing || request.command != "show") throw request.unknown();
  playing->show();
  return {};
}

template <class Model>
class LiveRun : public Live {
 public:
  using State = hooke::StateOf<Model>;
  using Put = std::function<void(const Model&, const State&)>;

  struct Output {
    Put row;
    Put more = [](const Model& /*model*/, const State& /*y*/) {};
    double interval = 0;  ///< s, the least between rows
  };

  /// \throws hooke::BadInput
  LiveRun(Model model, const State& start, const hooke::RunOptions& options, Output output)
      : model_(std::move(model)), run_(model_, start, options), output_(std::move(output)) {
    require_watchable(start, {run_.result().step});
  }

  Json tick(const Request& request) override {
    return player_.tick(run_, request, [&](double time, const State& y) {
      if (earlier_ + time < next_row_) return;
      next_row_ = earlier_ + time + output_.interval;
      put(earlier_ + time);
      output_.row(model_, y);
    });
  }

  void show() const override {
    put(time());
    output_.row(model_, run_.state());
    output_.more(model_, run_.state());
  }

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const hooke::Simulation<State>& run() const { return run_; }
  [[nodiscard]] double time() const { return earlier_ + run_.time(); }

  /// Goes on from another state, as after a blow.
  void continue_from(const State& y) {
    const double now = time();
    run_ = {model_, y, run_.options()};
    earlier_ = now;
    player_ = {};
  }

 protected:
  [[nodiscard]] hooke::Simulation<State>& moving_run() { return run_; }

 private:
  Model model_;
  hooke::Simulation<State> run_;
  Output output_;
  Player player_;
  double earlier_ = 0;  // s, before the present simulation began
  double next_row_ = 0;
};

/// Starts to play a model. \throws hooke::BadInput
template <class Model>
void play(const Model& model, const hooke::StateOf<Model>& start, const hooke::RunOptions& options,
          typename LiveRun<Model>::Output output) {
  playing = std::make_unique<LiveRun<Model>>(model, start, options, std::move(output));
}

}  // namespace web
