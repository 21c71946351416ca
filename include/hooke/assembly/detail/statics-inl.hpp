#pragma once

#include <hooke/assembly/detail/equilibria.hpp>
#include <hooke/assembly/detail/overstress.hpp>
#include <hooke/assembly/statics.hpp>

namespace hooke::assembly {

namespace detail {

/// Gives each coil the finer of the cuts that two rigs would have. Returns how hard they are worked
/// in each.
HOOKE_COLD inline std::array<double, 2> cut_alike(std::array<Assembly, 2>& ends) {
  std::array<double, 2> strains{};
  for (std::size_t k = 0; Assembly & rig : ends) {
    Checker(rig).check();
    for (CoilSpring& coil : rig.coils) {
      naming(coil, [&] {
        choose_cut(rig, coil);
        strains.at(k) += Duty(rig, coil, CoilShape(coil.coil, coil.profile).coil()).strain;
      });
    }
    ++k;
  }
  for (std::size_t i = 0; i < std::min(ends[0].coils.size(), ends[1].coils.size()); ++i) {
    const auto fineness = [&](const Assembly& rig) {
      return std::pair(rig.coils[i].model == CoilModel::wire, rig.coils[i].segments);
    };
    const auto [is_wire, segments] = std::max(fineness(ends[0]), fineness(ends[1]));
    for (Assembly& rig : ends) {
      rig.coils[i].model = is_wire ? CoilModel::wire : CoilModel::averaged;
      rig.coils[i].segments = segments;
    }
  }
  return strains;
}

class StaticBranches {
  using Point = Equilibria::Point;

 public:
  /// The arguments must outlive it.
  StaticBranches(Equilibria& problem, const StaticOptions& options)
      : problem_(&problem), options_(&options), stable_(static_cast<std::size_t>(options.count)) {}

  HOOKE_COLD StaticPath from(const Point& first) && {
    add(first);
    for (std::size_t k = 0; k < stable_.size() && !path_.cut_short; ++k) {
      if (stable_[k]) continue;
      const double share = static_cast<double>(k) / (options_->count - 1);
      const std::string known = problem_->trouble;
      const std::optional<Point> next =
          branches_ < most_branches ? problem_->fall({k > 0 ? *stable_[k - 1] : first.x, share})
                                    : std::nullopt;
      if (next) {
        add(*next);
      } else {
        path_.cut_short = ending(share, known.empty() ? problem_->trouble : known);
      }
    }
    report_progress(options_->progress, 1);
    return std::move(path_);
  }

 private:
  static constexpr int most_branches = 8;
  /// In ranges. A truss that snaps must be pulled back as hard as it was pushed.
  static constexpr double farthest_back = 2;

  [[nodiscard]] double value_at(double share) const {
    return std::lerp(options_->from, options_->to, share);
  }

  HOOKE_COLD void add(const Point& first) {
    std::vector<Point> points = PathFollower(*problem_, {.count = options_->count,
                                                         .floor = -farthest_back,
                                                         .progress = options_->progress})
                                    .follow(first);
    while (points.back().share < 0) points.pop_back();
    ++branches_;
    reached_ = std::ranges::max_element(points, {}, &Point::share)->share;
    has_folded_ = std::ranges::any_of(points, &Point::is_fold);
    for (Point& point : points) {
      if (point.on_grid && point.stable && point.share >= 0)
        stable_.at(static_cast<std::size_t>(std::lround(point.share * (options_->count - 1)))) =
            point.x;
      const Critical kind = point.is_fold ? Critical::fold : Critical::buckling;
      path_.points.push_back({{Inside::model_of(point.constants, std::move(point.y)), point.stable},
                              value_at(point.share),
                              branches_,
                              point.is_edge ? kind : Critical::none,
                              point.on_grid});
    }
  }

  [[nodiscard]] HOOKE_COLD std::string ending(double share, std::string cause) const {
    if (has_folded_ && reached_ < share) {
      cause = text("the path ends at ", value_at(reached_), ", where the rig gives way");
    } else if (reached_ >= share) {
      cause = "the rig buckles, and finds no other rest";
    } else {
      cause = text("the path ends at ", value_at(reached_), ", where ",
                   cause.empty() ? "nothing holds the rig any longer" : cause);
    }
    return text("no stable equilibrium at ", value_at(share), ": ", cause,
                "; shorten the range, or add a stop or a guide");
  }

  Equilibria* problem_;
  const StaticOptions* options_;
  std::vector<std::optional<Vector<double>>> stable_;  // a configuration at each even value
  StaticPath path_;
  int branches_ = 0;
  double reached_ = 0;  // the farthest share of the last branch
  bool has_folded_ = false;
};

}  // namespace detail

HOOKE_INLINE Statics statics(const Model& model) {
  const Model still = detail::with_same_rest(model, detail::held_still(model.assembly()));
  const detail::Chart chart(detail::Inside::of(still).stages[0], still.rest_guess());
  return {still, detail::Tangent(chart.linear()).is_stable()};
}

HOOKE_INLINE std::vector<Warning> warnings_of(const Statics& rest) {
  std::vector<Warning> all;
  for (std::size_t i = 0; const CoilSpring& part : rest.model.assembly().coils) {
    const std::vector<CoilSection> sections = rest.model.sections(rest.state(), {i});
    detail::warn_of_stress(part, std::ranges::max(sections, {}, &CoilSection::stress).stress, all);
    if (rest.model.is_solid(rest.state(), {i++}))
      all.push_back({"solid", detail::title_of(part) +
                                  " is pressed solid; give it more travel, or add a stop"});
  }
  return all;
}

HOOKE_INLINE StaticPath statics(const std::function<Assembly(double)>& rig_at,
                                const StaticOptions& options) {
  constexpr double most_numbers = 2e7;  // in all the states, which is about a gigabyte of models
  detail::require("from", options.from, "", {-1e150, 1e150});
  detail::require("to", options.to, "", {-1e150, 1e150});
  detail::require("count", options.count, "", {2, 10'000});
  if (options.from == options.to)
    throw BadInput("to", detail::text("from and to are both ", options.to, ", but must differ"));
  std::array ends{detail::held_still(rig_at(options.from)), detail::held_still(rig_at(options.to))};
  const std::array<double, 2> strains = detail::cut_alike(ends);
  const Model first(ends[0]);
  if (static_cast<double>(first.size()) * options.count > most_numbers) {
    throw BadInput("count",
                   detail::text("count is ", options.count, ", but this rig allows only ",
                                std::floor(most_numbers / static_cast<double>(first.size())),
                                "; use fewer points or fewer segments"));
  }
  if (const auto why = first.why_no_rest())
    throw NoAnswer(detail::text("at ", options.from, ", ", *why));

  // The end that works the coils harder sets how stiffly their turns meet.
  std::optional<detail::Constants> last;
  if (strains[1] > strains[0]) {
    try {
      last.emplace(ends[1]);
    } catch (const BadInput&) {
      last.reset();  // The path will end before it, and say why.
    }
  }
  const detail::Constants& known = detail::Inside::of(first);
  detail::Equilibria problem(last ? *last : known, [&](double share) {
    return rig_at(std::lerp(options.from, options.to, share));
  });
  const auto start = problem.solve({problem.configuration.of(known, first.rest_guess())}, nullptr);
  if (!start)
    throw NoAnswer(detail::text("no equilibrium at ", options.from, ": ", problem.trouble));
  return detail::StaticBranches(problem, options).from(*start);
}

}  // namespace hooke::assembly
