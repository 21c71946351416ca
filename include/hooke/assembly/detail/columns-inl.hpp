#pragma once

#include <hooke/assembly/columns.hpp>
#include <hooke/io/settings.hpp>

namespace hooke::assembly {

/// The components of an end, or of a load, count on from `from` to `to` and from force to torque.
enum class Columns::Kind : unsigned char {
  tally,
  centre,
  attitude,
  turn,
  coil_ends,
  coil_loads,
  coil_length,
  coil_section,
  spring_length,
  tension,
  anchor,
  joint_position,
  joint_load,
  anchor_load,
};

/// It finds what several columns share only once, and only if one of them is wanted.
class Columns::Reader {
 public:
  Reader(const Model& model, const Model::State& y, std::span<const Vec3<>> turns)
      : model_(&model), y_(&y), turns_(turns) {}

  double operator()(const Source& source) {
    const auto [kind, part, k] = source;
    const Model& model = *model_;
    const Model::State& y = *y_;
    if (!last_ || last_->kind != kind || last_->part != part) find(kind, part);
    last_ = source;
    if (kind != Kind::tally) return values_.at(static_cast<std::size_t>(k));
    if (k == 0) return model.energy(y);
    return k == 1 ? Model::dissipated(y) : model.supplied(y);
  }

 private:
  void put(std::initializer_list<Vec3<>> vectors) {
    for (std::size_t i = 0; const Vec3<>& v : vectors) {
      for (int k = 0; k < 3; ++k) values_.at(i++) = v[k];
    }
  }

  void find(Kind kind, std::size_t i) {
    const Model& model = *model_;
    const Model::State& y = *y_;
    switch (kind) {
      case Kind::tally:
        break;
      case Kind::centre:
        put({model.pose(y, Handle<Body>{i}).position});
        break;
      case Kind::attitude: {
        const Quat<> q = model.pose(y, Handle<Body>{i}).attitude;
        values_ = {q.w, q.x, q.y, q.z};
        break;
      }
      case Kind::turn:
        put({i < turns_.size() ? model.turn(y, {i}, turns_[i]) : model.turn(y, {i})});
        break;
      case Kind::coil_ends: {
        const std::vector<Node<>> nodes = model.nodes(y, {i});
        put({nodes.front().position, nodes.back().position});
        break;
      }
      case Kind::coil_loads: {
        if (coil_loads_.empty()) coil_loads_ = model.end_loads(y);
        const auto& [from, to] = coil_loads_.at(i);
        put({from.force, to.force, from.torque, to.torque});
        break;
      }
      case Kind::coil_length:
        values_[0] = model.length(y, Handle<CoilSpring>{i});
        break;
      case Kind::coil_section: {
        const std::vector<CoilSection> sections = model.sections(y, {i});
        values_ = {std::ranges::min(sections, {}, &CoilSection::gap).gap,
                   std::ranges::max(sections, {}, &CoilSection::stress).stress};
        break;
      }
      case Kind::spring_length:
        values_[0] = model.length(y, Handle<Spring>{i});
        break;
      case Kind::tension:
        values_[0] = model.tension(y, {i});
        break;
      case Kind::anchor:
        put({model.pose(y, Handle<Anchor>{i}).position});
        break;
      case Kind::joint_position:
        values_[0] = model.position(y, {i});
        break;
      case Kind::joint_load:
        if (joint_loads_.empty()) joint_loads_ = model.joint_loads(y);
        put({joint_loads_.at(i).force, joint_loads_.at(i).torque});
        break;
      case Kind::anchor_load:
        if (anchor_loads_.empty()) anchor_loads_ = model.anchor_loads(y);
        put({anchor_loads_.at(i).force, anchor_loads_.at(i).torque});
        break;
    }
  }

  const Model* model_;
  const Model::State* y_;
  std::span<const Vec3<>> turns_;
  std::vector<EndLoads<>> coil_loads_;
  std::vector<JointLoad> joint_loads_;
  std::vector<Wrench<>> anchor_loads_;
  std::optional<Source> last_;
  std::array<double, 12> values_{};  // of the last source's kind and part
};

HOOKE_COLD HOOKE_INLINE void Columns::add_all(const Assembly& rig, bool with_still_anchors) {
  using hooke::detail::text;
  const std::string* name = nullptr;
  std::size_t part = 0;
  const auto add = [&](std::string_view suffix, Kind kind, int k, std::string_view unit,
                       std::string_view meaning = "") {
    list_.push_back({name != nullptr ? text(*name, ".", suffix) : text(suffix), unit, meaning});
    sources_.push_back({kind, part, k});
  };
  const auto add_vector = [&](std::string_view prefix, Kind kind, int first, std::string_view unit,
                              std::string_view meaning = "") {
    for (const char* axis : {"x", "y", "z"}) add(text(prefix, axis), kind, first++, unit, meaning);
  };
  const auto for_each = [&](const auto& parts, const auto& add_part) {
    for (part = 0; part < parts.size(); ++part) {
      name = &parts[part].name;
      add_part(parts[part]);
    }
  };
  for (int k = 0; const char* tally : {"energy", "dissipated", "supplied"})
    add(tally, Kind::tally, k++, "J");
  for_each(rig.bodies, [&](const Body& body) {
    add_vector("", Kind::centre, 0, "m", "position");
    add("qw", Kind::attitude, 0, "");
    add_vector("q", Kind::attitude, 1, "");
    add_vector("turn.", Kind::turn, 0, "rad", body.mass.inertia.isZero(0) ? "" : "turn");
  });
  for_each(rig.coils, [&](const CoilSpring& coil) {
    add_vector("from.", Kind::coil_ends, 0, "m", !coil.from || coil.release ? "position" : "");
    add_vector("to.", Kind::coil_ends, 3, "m", !coil.to || coil.to_release ? "position" : "");
    add_vector("from.f", Kind::coil_loads, 0, "N");
    add_vector("to.f", Kind::coil_loads, 3, "N");
    add("length", Kind::coil_length, 0, "m");
    add("gap", Kind::coil_section, 0, "m", "least gap");
    add("stress", Kind::coil_section, 1, "Pa", "peak stress");
  });
  for_each(rig.springs, [&](const Spring& /*spring*/) {
    add("length", Kind::spring_length, 0, "m");
    add("tension", Kind::tension, 0, "N", "tension");
  });
  for_each(rig.anchors, [&](const Anchor& anchor) {
    if (with_still_anchors || anchor.frequency > 0 || !anchor.record.times.empty())
      add_vector("", Kind::anchor, 0, "m", "position");
  });
  for_each(rig.coils, [&](const CoilSpring& /*coil*/) {
    add_vector("from.m", Kind::coil_loads, 6, "N m");
    add_vector("to.m", Kind::coil_loads, 9, "N m");
  });
  for_each(rig.joints, [&](const Joint& joint) {
    if (joint.kind == Joint::hinge) add("position", Kind::joint_position, 0, "rad", "turn");
    if (joint.kind == Joint::slider) add("position", Kind::joint_position, 0, "m", "position");
    add_vector("f", Kind::joint_load, 0, "N");
    add_vector("m", Kind::joint_load, 3, "N m");
  });
  for_each(rig.anchors, [&](const Anchor& /*anchor*/) {
    add_vector("f", Kind::anchor_load, 0, "N");
    add_vector("m", Kind::anchor_load, 3, "N m");
  });
}

HOOKE_COLD HOOKE_INLINE Columns::Columns(const Assembly& rig, std::span<const std::string> names) {
  add_all(rig, !names.empty());
  if (names.empty()) return;
  const std::vector<Column> all = std::exchange(list_, {});
  const std::vector<Source> sources = std::exchange(sources_, {});
  for (std::size_t next = 0; const std::string& name : names) {
    // Names that come in the columns' order are found in one pass.
    auto found = std::ranges::find(all.begin() + static_cast<std::ptrdiff_t>(next), all.end(), name,
                                   &Column::name);
    if (found == all.end()) found = std::ranges::find(all, name, &Column::name);
    if (found != all.end()) {
      next = static_cast<std::size_t>(found - all.begin());
      list_.push_back(*found);
      sources_.push_back(sources[next]);
      continue;
    }
    const std::string part = name.substr(0, name.find('.')).append(".");
    std::vector<std::string_view> known, of_part;
    for (const Column& column : all) {
      known.emplace_back(column.name);
      if (column.name.starts_with(part)) of_part.emplace_back(column.name);
    }
    using hooke::detail::text;
    std::string cure = text("; use ", hooke::detail::one_of(of_part));
    if (of_part.empty()) {
      const std::string_view near = nearest_name(name, known);
      cure = near.empty()
                 ? text("; a column begins with its part's name, as ", known.back(), " does")
                 : text("; did you mean ", near, "?");
    }
    throw BadInput("column", text("a run has no column '", name.substr(0, 100), "'", cure));
  }
}

HOOKE_INLINE std::vector<double> Columns::read(const Model& model, const Model::State& y,
                                               std::span<const Vec3<>> turns) const {
  std::vector<double> values(sources_.size());
  std::ranges::transform(sources_, values.begin(), Reader(model, y, turns));
  return values;
}

HOOKE_INLINE const std::vector<Vec3<>>& TurnCounter::operator()(const Model& model,
                                                                const Model::State& y) {
  const double since = Model::time_of(y) - time_;
  time_ = Model::time_of(y);
  const bool is_first = turns_.empty();
  turns_.resize(model.assembly().bodies.size());
  spins_.resize(turns_.size());
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    const Vec3<> spin = model.pose(y, Handle<Body>{i}).angular_velocity;
    const Vec3<> expected = turns_[i] + since / 2 * (std::exchange(spins_[i], spin) + spin);
    turns_[i] = is_first ? model.turn(y, {i}) : model.turn(y, {i}, expected);
  }
  return turns_;
}

}  // namespace hooke::assembly
