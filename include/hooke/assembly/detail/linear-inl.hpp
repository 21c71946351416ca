#pragma once

#include <hooke/assembly/detail/equilibria.hpp>
#include <hooke/assembly/detail/small_motion.hpp>
#include <hooke/assembly/linear.hpp>

namespace hooke::assembly {

namespace detail {

/// Of all the coordinates.
HOOKE_COLD inline std::vector<std::string> labels_of(const Mechanism& m, const Assembly& rig) {
  static constexpr std::array axes{".x", ".y", ".z", ".turn.x", ".turn.y", ".turn.z"};
  std::vector<std::string> all(static_cast<std::size_t>(m.coordinates()));
  const auto name = [&](const Carrier& c, const std::string& part) {
    for (Index k = 0; k < c.coordinates(); ++k) {
      std::string& label = all[static_cast<std::size_t>(c.coordinate + k)];
      label = part + axes.at(static_cast<std::size_t>(c.kind == Carrier::Kind::ball ? k + 3 : k));
      if (c.coordinates() == 1) label = part + ".position";
      if (c.kind == Carrier::Kind::bob) label = text(part, ".swing.", k + 1);
    }
  };
  const std::size_t held = rig.anchors.size() + rig.bodies.size();
  for (std::size_t i = rig.anchors.size(); i < held; ++i)
    name(m.carriers[i], rig.bodies[i - rig.anchors.size()].name);
  for (std::size_t i = 0; const CoilLink& coil : m.coils) {
    const std::string& part = rig.coils[i++].name;
    for (Index k = 0; k < coil.coordinates(); k += 6)
      name({.kind = Carrier::Kind::rigid, .coordinate = coil.coordinate + k},
           text(part, ".node", k / 6 + 1));
    if (coil.from.carrier >= held) name(m.carriers[coil.from.carrier], part + ".from");
    if (coil.to.carrier >= held) name(m.carriers[coil.to.carrier], part + ".to");
  }
  return all;
}

/// Finds how the inputs load a rig and what the outputs read, by central differences.
///
/// Each anchor leads the rig through its static shape, and the coordinates count from there. So no
/// difference strains the stiff end of a coil, and a loop stays closed.
class Prober {
  using State = Vector<double>;
  /// An input's size, rate and acceleration.
  using Signal = std::array<double, 3>;

 public:
  /// The options must outlive it. \throws BadInput
  HOOKE_COLD Prober(const Model& model, const LinearOptions& options)
      : options_(&options),
        signals_(std::make_shared<std::vector<Signal>>(options.from.size())),
        motion_(model, wired(model)),
        length_(length_of(motion_.mechanism(), motion_.rest())) {
    const DampedSystem& system = motion_.system();
    rate_ = 2 * pi * options.cut_off.value_or(1);
    if (system.mass.size() > 0) {
      const Linearisation linear{system.stiffness, system.mass};
      if (const double lowest = lowest_rate(linear, 0); lowest > 0) rate_ = lowest;
    }
  }

  [[nodiscard]] const DampedSystem& system() const { return motion_.system(); }

  /// It must not outlive the prober.
  [[nodiscard]] HOOKE_COLD Ports ports() const {
    const auto inputs = std::ssize(options_->from);
    Ports ports;
    ports.inputs = names_;
    ports.loads.fill(Eigen::MatrixXd(system().mass.size(), inputs));
    ports.direct.fill(Eigen::MatrixXd(std::ssize(options_->to), inputs));
    const Tangent tangent({system().stiffness, system().mass});
    for (Index j = 0; j < inputs; ++j) {
      const auto input = static_cast<std::size_t>(j);
      const std::optional<Handle<Anchor>> anchor = options_->from[input].anchor;
      State lead = State::Zero(motion_.mechanism().coordinates());
      double size = mass_ * square(rate_) * length_;
      if (anchor) {
        size = motion_.model().assembly()[*anchor].turns ? 1 : length_;
        if (const Linkage& linkage = motion_.mechanism().linkage; linkage.most_rows > 0) {
          lead = slopes(2, lead, size, input).accelerations;
          std::fill_n(lead.data(), linkage.first, 0.0);
        }
        for (int pass = 0; pass < 2; ++pass) {
          const State force = motion_.force_for(slopes(0, lead, size, input).accelerations);
          add_times(lead, 1, motion_.whole(tangent.move(force)));
        }
      } else if (!is_push_[input]) {
        size *= length_;
      }
      for (std::size_t order = 0; order < (anchor ? 3U : 1U); ++order) {
        Slopes found = slopes(order, lead, size, input);
        if (order == 2) add_times(found.accelerations, -1, lead);
        ports.loads.at(order).col(j) = motion_.force_for(found.accelerations);
        ports.direct.at(order).col(j) = found.outputs;
      }
      for (std::size_t order = 1; order < 3 && !anchor; ++order) {
        ports.loads.at(order).col(j).setZero();
        ports.direct.at(order).col(j).setZero();
      }
    }
    ports.read = [this](const State& shape, double omega_squared) {
      // A stiff shape is moved less, so that its forces stay as small as a soft one's.
      const State whole = motion_.whole(shape);
      const double size =
          1 / (reach_of(whole) * sqrt(1 + std::max(omega_squared, 0.0) / square(rate_)));
      return std::array{slopes(0, whole, size).outputs, slopes(1, whole, size).outputs};
    };
    return ports;
  }

 private:
  /// A share of a large change. Its square and the rounding over it are both about 1e-10.
  static constexpr double nudge = 1e-5;

  struct Slopes {
    State accelerations, outputs;
  };

  /// The rig in which each input follows its signal.
  HOOKE_COLD Assembly wired(const Model& model) {
    Assembly rig = held_still(smoothed(model));
    for (const Input& input : options_->from) {
      const auto signal = [all = signals_, j = names_.size()] { return (*all)[j]; };
      const Handle<Force> handle = input.force.value_or(Handle<Force>());
      const std::string& name = input.anchor ? rig[*input.anchor].name : rig[handle].name;
      if (std::ranges::count(names_, name) > 0)
        throw BadInput("from", text("'", name, "' is an input twice"));
      names_.push_back(name);
      if (input.anchor) {
        Anchor& anchor = rig[*input.anchor];
        anchor.travel = [signal, first = Drive::first_travel(anchor)](const auto& t) {
          return first + signal()[0] + signal()[1] * t + signal()[2] / 2 * t * t;
        };
        is_push_.push_back(false);
        continue;
      }
      const Force& given = model.assembly()[handle];
      const double push = norm(given.force.vector);
      const double size = push > 0 ? push : norm(given.torque.vector);
      if (size == 0) {
        throw BadInput("from", text(title_of(given),
                                    " has no direction, so it cannot be an input; "
                                    "give it a force or a torque that is a vector"));
      }
      is_push_.push_back(push > 0);
      const auto wire = [&](Load& load, const Vec3<>& way) {
        load.function = [signal, steady = load.vector, unit = way / size](double /*time*/) {
          return steady + signal()[0] * unit;
        };
      };
      wire(rig[handle].force, given.force.vector);
      if (given.torque) wire(rig[handle].torque, given.torque.vector);
    }
    for (const Body& body : rig.bodies) mass_ += body.mass.mass;
    for (const DrawnCoil& coil : Inside::of(model).coils) mass_ += coil.mass;
    return rig;
  }

  /// The largest change of the configuration, for each unit of a move.
  [[nodiscard]] HOOKE_COLD double reach_of(const State& whole) const {
    const Constants& c = Inside::of(motion_.model());
    const Configuration configuration(c);
    const double part = nudge * std::min(length_, 1.0) / distance(whole, times(0, whole));
    return distance(configuration.of(c, c.stages[0].displaced(motion_.rest(), times(part, whole))),
                    configuration.of(c, motion_.rest())) /
           part;
  }

  /// With one derivative of an input, if there is one, and with the same of a move. `size` is a
  /// large amount of both.
  [[nodiscard]] HOOKE_COLD Slopes slopes(std::size_t order, const State& move, double size,
                                         std::optional<std::size_t> input = {}) const {
    const Mechanism& m = motion_.mechanism();
    const double step = nudge * size * std::pow(rate_, static_cast<double>(order));
    Slopes sum{State::Zero(m.coordinates()), State::Zero(std::ssize(options_->to))};
    for (const double side : {-1.0, 1.0}) {
      if (input) (*signals_)[*input].at(order) = side * step;
      State y = m.displaced(motion_.rest(), times(order == 0 ? side * step : 0, move));
      m.launch(y, times(order == 1 ? side * step : 0, move));
      State rates = State::Zero(y.size());
      m.euler(y, rates, 1.0, rates, 0);
      add_times(sum.accelerations, side / (2 * step), accelerations(m, y, rates));
      for (Index i = 0; const Output& output : options_->to)
        sum.outputs[i++] += side / (2 * step) * output.read(motion_.model(), y);
    }
    if (input) (*signals_)[*input] = {};
    return sum;
  }

  const LinearOptions* options_;
  std::shared_ptr<std::vector<Signal>> signals_;
  std::vector<std::string> names_;
  std::vector<bool> is_push_;
  double mass_ = 0;  // kg, of the whole rig
  SmallMotion motion_;
  double length_;    // m
  double rate_ = 0;  // 1/s, of the lowest mode
};

}  // namespace detail

HOOKE_INLINE Matrices matrices(const Model& model) {
  const detail::SmallMotion motion(model, detail::held_still(detail::smoothed(model)));
  const std::vector<std::string> labels = detail::labels_of(motion.mechanism(), model.assembly());
  Matrices found{motion.system(), {}};
  for (const Index i : motion.kept())
    found.coordinates.push_back(labels[static_cast<std::size_t>(i)]);
  return found;
}

HOOKE_INLINE std::vector<DampedMode> damped_modes(const Model& model, Index count) {
  static_cast<void>(modes(model, {.count = 1}));  // It names what is unstable.
  const detail::SmallMotion motion(model, detail::held_still(detail::smoothed(model)));
  if (motion.kept().empty()) return {};
  std::vector<DampedMode> found = hooke::damped_modes(motion.system(), count);
  for (DampedMode& mode : found) {
    const Vector<double> real = motion.whole(mode.shape.real());
    const Vector<double> imaginary = motion.whole(mode.shape.imag());
    mode.shape.resize(model.coordinates());
    for (Index k = 0; const Index i : detail::Inside::of(model).independent)
      mode.shape[k++] = {real[i], imaginary[i]};
  }
  return found;
}

HOOKE_INLINE StateSpace state_space(const Model& model, const LinearOptions& options) {
  constexpr double most_ports = 100;
  detail::require("from", static_cast<double>(options.from.size()), "inputs", {1, most_ports});
  detail::require("to", static_cast<double>(options.to.size()), "outputs", {1, most_ports});
  if (options.cut_off) detail::require("cut_off", *options.cut_off, "Hz", above(0, 1e15));
  if (model.coordinates() > 0) static_cast<void>(modes(model, {.count = 1}));
  const detail::Prober prober(model, options);
  StateSpace found = detail::reduce(prober.system(), prober.ports(), options.cut_off);
  for (const Output& output : options.to) found.outputs.push_back(output.name);
  return found;
}

}  // namespace hooke::assembly
