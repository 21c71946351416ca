#pragma once

// What the four systems share: reading their settings, and a run that the page can play.

#include <functional>
#include <hooke/analysis/run.hpp>
#include <memory>

#include "../player.hpp"
#include "../table.hpp"

namespace web {

/// `owner` with those of the request's settings that its table has. \throws hooke::BadInput
template <hooke::Described Owner>
Owner read(const Request& request, Owner owner = {}) {
  for (const hooke::Setting& setting : request.settings)
    static_cast<void>(hooke::set(owner, setting));
  return owner;
}

template <hooke::Described... Owners>
Json tables() {
  return Json::array(std::array{table<Owners>()...});
}

/// The reply to `start`: the settings in force, and what the tab needs to know of the system.
template <hooke::Described... Owners>
Json started(const Json::Members& facts, const Owners&... owners) {
  hooke::Settings all;
  (std::ranges::copy(hooke::settings_of(owners), std::back_inserter(all)), ...);
  return Json::object({{"settings", all}, {"facts", Json::object(facts)}});
}

/// \throws hooke::BadInput if a single sample would hold up the page.
void require_watchable(const auto& state, const hooke::Schedule& schedule) {
  if (static_cast<double>(state.size()) / schedule.step <= 1e8) return;
  throw hooke::BadInput("", hooke::detail::text("that takes a step of ", schedule.step,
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
      hooke::AnyStepper(model, options.integrator), start, schedule(pace(model, start), options),
      std::move(output));
}

}  // namespace web
