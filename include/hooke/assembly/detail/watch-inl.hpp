#pragma once

#include <hooke/assembly/detail/overstress.hpp>
#include <hooke/assembly/watch.hpp>
#include <hooke/elements/love_helix.hpp>

namespace hooke::assembly::detail {

/// s, in which the fastest wave gets from one piece of a coil to the next.
inline double crossing_time(const CoilSpring& part) {
  const Coil like = CoilShape(part.coil, part.profile).coil();
  const double rate = LoveHelix<>(like).free_stiffness(like.free_length);
  // A wire's arcs are far shorter than its waves.
  const int places = part.model == CoilModel::wire ? std::min(part.segments, 24) : part.segments;
  return sqrt(like.mass() / rate) / places;
}

/// The top of the parabola through three points, of which the second is the highest.
inline Extreme top_of(const std::array<double, 3>& t, const std::array<double, 3>& f) {
  const double rise = (f[1] - f[0]) / (t[1] - t[0]);
  const double curve = ((f[2] - f[1]) / (t[2] - t[1]) - rise) / (t[2] - t[0]);
  const double slope = rise + curve * (t[1] - t[0]);
  const double shift = -slope / (2 * curve);
  return {f[1] + slope * shift / 2, 0, t[1] + shift};
}

HOOKE_COLD HOOKE_INLINE Watch::Watch(const Model& model, const Model::State& start,
                                     const Pace& pace, double step)
    : model_(&model) {
  const Assembly& rig = model.assembly();
  step = std::min(step, 3 / pace.at_rest);  // Only a stiff method's can be longer.
  for (const CoilSpring& part : rig.coils)
    coil_interval_ = std::min(coil_interval_, std::max(crossing_time(part), 3 * step));
  interval = std::min({coil_interval_, 16 * step, 1 / pace.turn});
  for (const Spring& spring : rig.springs) {
    for (const Attachment* at : {&spring.from, &spring.to}) {
      if (at->body && spring.stiffness > 0)
        interval = std::min(interval, 0.1 * sqrt(rig[*at->body].mass.mass / spring.stiffness));
    }
  }
  interval = std::max(interval, step / 16);
  clash_interval = std::min(interval, 5.2 / pace.clash);
  now_.coils.resize(rig.coils.size());
  now_.spring_loads.resize(rig.springs.size());
  now_.loads.resize(rig.springs.size());
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) now_.turns.push_back(model.turn(start, {i}));
}

HOOKE_INLINE void Watch::glance_at(double time, const Model::State& state) {
  const double since = time - now_.coil_time;
  bool presses = Model::clashed(state) > now_.clashed;
  for (std::size_t i = 0; i < now_.coils.size() && !presses; ++i)
    presses = model_->is_solid(state, {i});
  look(time, state, presses || since + interval > 1.001 * coil_interval_);
}

HOOKE_INLINE const Watched& Watch::at_sample(double time, const Model::State& y) {
  look(time, y, true);
  return kept_ = now_;
}

HOOKE_INLINE void Watch::look(double time, const Model::State& y, bool at_coils) {
  const auto is_new = [&](double last) { return time - last > 1e-12 * time; };
  if (at_coils && !now_.coils.empty() && is_new(now_.coil_time)) look_at_coils(time, y);
  const auto [earlier, last] = now_.times;
  if (!is_new(last)) return;
  now_.times = {last, time};
  for (std::size_t i = 0; i < now_.turns.size(); ++i)
    now_.turns[i] = model_->turn(y, {i}, now_.turns[i]);
  const bool is_even = time - last < 4 * (last - earlier) && last - earlier < 4 * (time - last);
  for (std::size_t i = 0; i < now_.loads.size(); ++i) {
    const double load = abs(model_->tension(y, {i}));
    const auto [first, second] = now_.loads[i];
    now_.loads[i] = {second, load};
    const bool is_smooth = is_even && std::min(first, load) > 0.5 * second &&
                           model_->assembly().springs[i].yield_displacement == 0;
    const Extreme peak = is_smooth && second >= first && second > load
                             ? top_of({earlier, last, time}, {first, second, load})
                             : Extreme{load, 0, time};
    if (peak.value > now_.spring_loads[i].value) now_.spring_loads[i] = peak;
  }
}

HOOKE_INLINE void Watch::look_at_coils(double time, const Model::State& y) {
  now_.coil_time = time;
  now_.clashed = Model::clashed(y);
  const std::vector<EndLoads<>> loads = model_->end_loads(y);
  for (std::size_t i = 0; i < loads.size(); ++i) {
    auto& [gap, stress, load, solid_at] = now_.coils[i];
    for (const CoilSection& section : model_->sections(y, {i})) {
      if (section.gap < gap.value) gap = {section.gap, section.turn, time};
      if (section.stress > stress.value) stress = {section.stress, section.turn, time};
    }
    const CoilSpring& part = model_->assembly().coils[i];
    const double turns = part.profile.empty()
                             ? part.coil.turns
                             : part.profile.back().turn - part.profile.front().turn;
    if (norm(loads[i].from.force) > load.value) load = {norm(loads[i].from.force), 0, time};
    if (norm(loads[i].to.force) > load.value) load = {norm(loads[i].to.force), turns, time};
    if (!solid_at && model_->is_solid(y, {i})) solid_at = time;
  }
}

HOOKE_COLD HOOKE_INLINE WatchedRun Watch::finish(const RunResult& result) const {
  using hooke::detail::text;
  WatchedRun run{result, kept_};
  for (std::size_t i = 0; const CoilSpring& part : model_->assembly().coils) {
    const auto& [gap, stress, load, solid_at] = run.coils[i++];
    warn_of_stress(part, stress.value, run.warnings);
    if (solid_at) {
      run.warnings.push_back({"solid", text("coil '", part.name, "' is pressed solid at t = ",
                                            *solid_at, " s, and its load reaches ", load.value,
                                            " N; give it more travel, or add a stop")});
    }
  }
  return run;
}

}  // namespace hooke::assembly::detail
