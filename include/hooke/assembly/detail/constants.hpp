#pragma once

/// \file
/// All that a `Model` knows: its mechanisms, and its rest.

#include <hooke/assembly/detail/choice.hpp>
#include <hooke/assembly/detail/rough_rest.hpp>
#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

namespace detail {

/// A coil's Kelvin–Voigt time, 2 ζ/ω, with ω its lowest between clamps and with no load. s
HOOKE_COLD inline double retardation_of(const CoilSpring& part, const CoilShape& shape) {
  if (part.damping_ratio == 0) return 0;
  Assembly rig{
      .gravity = {}, .anchors = std::vector<Anchor>(2), .coils = std::vector<CoilSpring>(1)};
  rig.anchors[1].position.z = shape.coil().free_length;
  CoilSpring& alone = rig.coils[0];
  alone.from = Handle<Anchor>{0};
  alone.to = Handle<Anchor>{1};
  alone.coil = part.coil;
  alone.coil.initial_tension = 0;
  alone.profile = part.profile;
  alone.segments = part.segments;
  alone.model = part.model;
  alone.contact_stiffness = 0;
  std::vector<DrawnCoil> drawn;
  drawn.emplace_back(std::as_const(rig), std::as_const(alone));
  const Mechanism m = Builder(rig, drawn, -1).build();
  return 2 * part.damping_ratio / lowest_rate(Chart(m, m.drawn).linear(), 0);
}

/// Whether two coils would be cut into the same pieces, with the same forces.
HOOKE_COLD inline bool is_same(const CoilSpring& a, const CoilSpring& b) {
  const auto agree = []<class Part>(const Part& x, const Part& y) {
    return std::ranges::all_of(parameters<Part>, [&](const Parameter<Part>& row) {
      return row.value.get(x) == row.value.get(y);
    });
  };
  const auto values = [](const ProfileRow& row) {
    return std::array{row.turn, row.pitch, row.coil_diameter};
  };
  return agree(a, b) && agree(a.coil, b.coil) &&
         std::ranges::equal(a.profile, b.profile, {}, values, values);
}

}  // namespace detail

struct Model::Constants {
  Assembly rig;
  std::vector<double> releases;
  std::vector<double> switches = releases;
  std::vector<detail::DrawnCoil> coils;
  std::vector<detail::Mechanism> stages;  // before the first release, and after each
  State least_sizes;

  // `settle` sets these.
  detail::Rest rest{State()};
  double rest_potential = 0;
  double noise = 0;
  State base;                      // from which each start and turn counts
  std::vector<Index> independent;  // of the mechanism's coordinates, at rest

  /// With a model that it is `like`, it cuts each coil as that does, and shares each that has not
  /// changed, with its contact's stiffness. Its drawing is then no guess at its rest.
  HOOKE_COLD explicit Constants(Assembly description, const Constants* like = nullptr)
      : rig(std::move(description)), releases(detail::Checker(rig).check()) {
    if (like != nullptr && like->coils.size() != rig.coils.size())
      throw BadInput("parts", "the assemblies must all have the same parts");
    std::vector<const detail::CoilLink*> known;
    coils.reserve(rig.coils.size());
    for (CoilSpring& coil : rig.coils) {
      detail::naming(coil, [&] {
        if (like != nullptr && known.emplace_back(add_coil_like(*like, coil)) != nullptr) return;
        detail::choose_cut(rig, coil);
        detail::DrawnCoil& drawn = coils.emplace_back(std::as_const(rig), std::as_const(coil));
        drawn.retardation = detail::retardation_of(coil, drawn.shape);
      });
    }
    stages.push_back(detail::Builder(rig, coils, -1, known).build());
    for (const double time : releases) stages.push_back(detail::Builder(rig, coils, time).build());

    for (const Anchor& anchor : rig.anchors) detail::add_onsets(anchor.record, switches);
    for (const Force& force : rig.forces) detail::add_onsets(force.record, switches);
    std::ranges::sort(switches);
    least_sizes.setZero(stages[0].size());
    for (const detail::Carrier& c : stages[0].linkage.members) {
      if (c.coordinates() == 1)
        least_sizes[c.first] = c.kind == detail::Carrier::Kind::hinge ? 1 : stages[0].linkage.size;
      if (c.tumbles()) std::fill_n(least_sizes.data() + c.views().attitude.first, 4, 1);
    }
  }

  HOOKE_COLD void settle(detail::Rest found) {
    rest = std::move(found);
    rest_potential = stages[0].potential(rest.state);
    noise = detail::energy_noise(stages[0], coils, rest.state);
    base = rig.start == StartFrom::drawn && rest.trouble.empty()
               ? detail::Rest(stages[0], rig, {}, "it starts as drawn").state
               : rest.state;
    independent = detail::Chart(stages[0], rest.state).independent();
  }

  /// Adds the next coil, and returns the other model's link, if the two are the same.
  HOOKE_COLD const detail::CoilLink* add_coil_like(const Constants& like, CoilSpring& coil) {
    const std::size_t i = coils.size();
    const CoilSpring& other = like.rig.coils[i];
    if (coil.segments == 0)
      std::tie(coil.model, coil.segments) = std::pair(other.model, other.segments);
    coil.model = coil.model.value_or(CoilModel::averaged);
    if (!detail::is_same(coil, other) || norm(rig.gravity - like.rig.gravity) > 0) return nullptr;
    const auto stays = [&](Attachment CoilSpring::* end) {
      if (!(coil.*end) || !(other.*end)) return false;
      const Pose<> a = detail::drawn_pose(rig, coil.*end);
      const Pose<> b = detail::drawn_pose(like.rig, other.*end);
      const Quat<> turn = a.attitude + -1.0 * b.attitude;
      return norm(a.position - b.position) + dot(turn, turn) == 0;
    };
    if (stays(&CoilSpring::from) && stays(&CoilSpring::to)) {
      coils.push_back(like.coils[i]);
    } else {
      coils.emplace_back(std::as_const(rig), std::as_const(coil)).retardation =
          like.coils[i].retardation;
    }
    return &like.stages[0].coils[i];
  }

  template <class S>
  [[nodiscard]] std::size_t stage_index(const Vector<S>& y) const {
    const double count = detail::value_of(detail::Tally::stage(y));
    return count > 0.5 && count < static_cast<double>(stages.size()) - 0.5
               ? static_cast<std::size_t>(std::lround(count))
               : 0;
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& stage(const Vector<S>& y) const {
    return stages[stage_index(y)];
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& checked(const Vector<S>& y) const {
    detail::require_size(y.size(), stages[0].size());
    return stage(y);
  }
  template <class S>
  [[nodiscard]] const detail::Mechanism& first_stage(const Vector<S>& y) const {
    if (&checked(y) == stages.data()) return stage(y);
    throw BadInput(
        "state",
        "an end has been let go in this state, so the model's coordinates no longer describe it");
  }

  /// The model's coordinates are the independent ones of this. \throws BadInput
  [[nodiscard]] HOOKE_COLD std::pair<detail::Chart, std::vector<Index>> chart(
      const State& y) const {
    for (const auto rows : {detail::Chart::Rows::all, detail::Chart::Rows::loops}) {
      detail::Chart found(first_stage(y), y, rows);
      std::vector<Index> kept = found.independent();
      if (kept.size() == independent.size()) return {std::move(found), std::move(kept)};
    }
    throw BadInput("state",
                   "the joints leave other freedoms in this state than at rest, so the model's "
                   "coordinates do not describe it");
  }
  template <class S>
  [[nodiscard]] Vector<S> whole_move(const State& y, const Vector<S>& move) const {
    detail::require_size(move.size(), std::ssize(independent));
    const auto [at, kept] = chart(y);
    Vector<S> whole = Vector<S>::Zero(stages[0].coordinates());
    for (Index k = 0; const Index i : kept) whole[i] = move[k++];
    return at.whole(std::move(whole));
  }

  [[nodiscard]] std::array<double, 2> reading(const State& y, Handle<Joint> handle) const {
    const Joint& joint = rig[handle];
    if (joint.kind != Joint::hinge && joint.kind != Joint::slider)
      throw BadInput("joint",
                     detail::title_of(joint) + " is no hinge or slider, so it has no position");
    return checked(y).linkage.reading(y, stage(y).linkage.joints[handle.index]);
  }
  [[nodiscard]] const detail::CoilLink& link(const State& y, Handle<CoilSpring> coil) const {
    return checked(y).coils[rig.checked(coil)];
  }
};

/// How the studies of a model reach its constants, and make others like it.
struct detail::Inside {
  using Constants = Model::Constants;

  static const Constants& of(const Model& model) { return *model.c_; }

  /// With this state as its rest.
  static Model model_of(std::shared_ptr<Constants> constants, Model::State rest) {
    constants->settle(Rest(std::move(rest)));
    return Model(std::move(constants));
  }
};

}  // namespace hooke::assembly
