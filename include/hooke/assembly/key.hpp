#pragma once

/// \file
/// The numbers of an assembly that a sweep varies, or a fit finds.

#include <hooke/assembly/parts.hpp>

namespace hooke::assembly {

/// The assembly that has some values. It is called on any thread, and may throw `Error`.
using Variants = std::function<Assembly(std::span<const double>)>;

/// One number of a part: `{absorber, "stiffness"}`.
class Key {
 public:
  /// By its key in the part's table, or in that of a coil's wire; or a body's `mass`, with which
  /// its inertia changes. \throws BadInput
  template <class Part>
  Key(Handle<Part> part, std::string key) : Key(std::move(key), part) {
    if (bind<Part>([part](Assembly& rig) -> Part& { return rig[part]; })) return;
    if constexpr (std::same_as<Part, CoilSpring>) {
      if (bind<Coil>([part](Assembly& rig) -> Coil& { return rig[part].coil; })) return;
    }
    if constexpr (std::same_as<Part, Body>) {
      valid_.low = 0;
      get_ = [part](Assembly& rig) { return rig[part].mass.mass; };
      set_ = [part](Assembly& rig, double value) {
        Mass& mass = rig[part].mass;
        if (mass.mass > 0) mass.inertia *= value / mass.mass;
        mass.mass = value;
      };
      if (key_ == "mass") return;
    }
    throw BadInput(key_, hooke::detail::text("the part's table has no number '", key_,
                                             "'; give a function that picks the number"));
  }

  /// Any other, such as `{bob, "drop", [](Body& b) -> double& { return b.start.offset.z; }}`.
  template <class Part, std::invocable<Part&> Pick>
  Key(Handle<Part> part, std::string key, Pick pick) : Key(std::move(key), part) {
    get_ = [=](Assembly& rig) { return std::invoke(pick, rig[part]); };
    set_ = [=](Assembly& rig, double value) { std::invoke(pick, rig[part]) = value; };
  }

  /// The part's name and the key.
  [[nodiscard]] std::string name(const Assembly& rig) const {
    const std::string& part = part_name_(rig);
    return hooke::detail::text(part, part.empty() ? "" : ".", key_);
  }
  [[nodiscard]] const Range& valid() const { return valid_; }
  /// Empty if the assembly leaves it to its default.
  [[nodiscard]] std::optional<double> value(Assembly rig) const { return get_(rig); }
  /// \throws BadInput
  void set(Assembly& rig, double value) const { set_(rig, value); }

 private:
  template <class Part>
  Key(std::string key, Handle<Part> part)
      : key_(std::move(key)),
        part_name_([part](const Assembly& rig) -> const std::string& { return rig[part].name; }) {}

  template <class Owner, class Find>
  bool bind(Find find) {
    const Parameter<Owner>* row = find_parameter<Owner>(key_);
    if (row == nullptr || !row->choices.empty()) return false;
    valid_ = row->valid;
    get_ = [=](Assembly& rig) { return row->value.get(find(rig)); };
    set_ = [=](Assembly& rig, double value) { hooke::set(find(rig), *row, value); };
    return true;
  }

  std::string key_;
  std::function<const std::string&(const Assembly&)> part_name_;
  Range valid_{-1e300, 1e300};
  std::function<std::optional<double>(Assembly&)> get_;
  std::function<void(Assembly&, double)> set_;
};

/// The assembly with a value for each of the keys.
inline Variants variants_of(Assembly rig, std::vector<Key> keys) {
  return [rig = std::move(rig), keys = std::move(keys)](std::span<const double> values) {
    Assembly changed = rig;
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i].set(changed, values[i]);
    return changed;
  };
}

}  // namespace hooke::assembly
