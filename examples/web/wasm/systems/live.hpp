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

template <class Method>
class LiveRun : public Live {
 public:
  using State = hooke::StateOf<Method>;
  using Model = std::remove_cvref_t<decltype(std::declval<Method>().model())>;
  using Put = std::function<void(const Model&, const State&)>;

  struct Output {
    Put row;
    Put more = [](const Model& /*model*/, const State& /*y*/) {};
    double interval = 0;  ///< s, the least between rows
  };

  /// \throws hooke::BadInput
  LiveRun(const Method& stepper, const State& start, const hooke::Schedule& schedule, Output output)
      : run_(stepper, start, schedule), output_(std::move(output)) {
    require_watchable(start, schedule);
  }

  Json tick(const Request& request) override {
    return player_.tick(run_, request, [&](double time, const State& y) {
      if (earlier_ + time < next_row_) return;
      next_row_ = earlier_ + time + output_.interval;
      put(earlier_ + time);
      output_.row(run_.model(), y);
    });
  }

  void show() const override {
    put(time());
    output_.row(run_.model(), run_.state());
    output_.more(run_.model(), run_.state());
  }

  [[nodiscard]] const hooke::Simulation<Method>& run() const { return run_; }
  [[nodiscard]] double time() const { return earlier_ + run_.time(); }

  /// Goes on from another state, as after a blow.
  void continue_from(const State& y) {
    const double now = time();
    run_ = hooke::Simulation(Method(run_.model()), y, run_.schedule());
    earlier_ = now;
    player_ = {};
  }

 private:
  hooke::Simulation<Method> run_;
  Output output_;
  Player player_;
  double earlier_ = 0;  // s, before the present simulation began
  double next_row_ = 0;
};

/// Starts to play a model. \throws hooke::BadInput
template <class Model>
void play(const Model& model, const hooke::StateOf<Model>& start, const hooke::RunOptions& options,
          typename LiveRun<hooke::AnyStepper<Model>>::Output output) {
  playing = std::make_unique<LiveRun<hooke::AnyStepper<Model>>>(
      hooke::AnyStepper(model, options.integrator), start,
      schedule(hooke::pace(model, start), options), std::move(output));
}

}  // namespace web
