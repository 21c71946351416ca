#pragma once

/// \file
/// The air's force on one body. The drag laws and the gusts are costly and change slowly, so they
/// are frozen now and then into a load that is linear in the body's velocity, and cheap.

#include <hooke/mobile/detail/draught.hpp>
#include <hooke/mobile/detail/stations.hpp>

namespace hooke::mobile::detail {

/// The wrench b − D (v, ω), in body axes and about the centre of mass. By default, none.
struct AirLoad {
  using Six = Eigen::Matrix<double, 6, 1>;
  using Damping = Eigen::Matrix<double, 6, 6>;

  Damping damping = Damping::Zero();  ///< D: symmetric, with no negative eigenvalue
  Six bias = Six::Zero();             ///< b: zero in still air

  static Six joined(const Vec3<>& a, const Vec3<>& b) { return {a.x, a.y, a.z, b.x, b.y, b.z}; }

  [[nodiscard]] Wrench<> wrench(const Vec3<>& velocity, const Vec3<>& angular_velocity) const {
    const Six w = bias - damping.lazyProduct(joined(velocity, angular_velocity));
    return {{w[0], w[1], w[2]}, {w[3], w[4], w[5]}};
  }

  /// No motion is damped faster than this, 1/s. It is the root of the sum of the six rates'
  /// squares.
  [[nodiscard]] double fastest_rate(const Vec3<>& inverse_mass,
                                    const Vec3<>& inverse_inertia) const {
    const Six inverse = joined(inverse_mass, inverse_inertia);
    return sqrt(inverse.dot(damping.cwiseAbs2().lazyProduct(inverse)));
  }
};

/// A part's stations, in body axes and from its centre of mass.
class Hull {
 public:
  /// `centre` is the centre of mass in the part's own axes, and `axes` takes body axes to those.
  Hull(const Plan& plan, std::size_t part, const Vec3<>& centre, const Quat<>& axes)
      : air_{plan.room.air_density, plan.room.viscosity}, stations_(stations_of(plan, part)) {
    const auto place = [&](auto& station) {
      station.point = rotate(conjugate(axes), station.point - centre);
      station.axis = rotate(conjugate(axes), station.axis);
    };
    std::ranges::for_each(stations_.slices, place);
    std::ranges::for_each(stations_.panels, place);
    for (Vec3<>* diagonal : {&stations_.spin, &stations_.added_mass, &stations_.added_inertia}) {
      const auto about = [&](const Vec3<>& axis) { return dot(*diagonal, scaled(axis, axis)); };
      *diagonal = {about(axes.x_axis()), about(axes.y_axis()), about(axes.z_axis())};
    }

    Sum carried;
    for (const Slice& slice : stations_.slices)
      carried.add(slice.point, slice.axis, 0,
                  air_.density * section_area(slice.diameter, 0) * slice.length, {});
    const AirLoad::Six added = carried.total().damping.diagonal().cwiseMax(0);
    stations_.added_mass += {added[0], added[1], added[2]};
    stations_.added_inertia += {added[3], added[4], added[5]};
  }

  /// kg, the diagonal in body axes.
  [[nodiscard]] Vec3<> added_mass() const { return stations_.added_mass; }
  /// kg m², the diagonal in body axes.
  [[nodiscard]] Vec3<> added_inertia() const { return stations_.added_inertia; }

  /// All that the air does to the body in this state, but for buoyancy and Kirchhoff's equations
  /// for still air. The velocities are in body axes. It does not allocate.
  HOOKE_FLATTEN [[nodiscard]] AirLoad load(const Draught& draught, double time,
                                           const Vec3<>& position, const Quat<>& attitude,
                                           const Vec3<>& velocity,
                                           const Vec3<>& angular_velocity) const {
    if (stations_.displaced == 0) return {};
    const Vec3<> x = attitude.x_axis();
    const Vec3<> y = attitude.y_axis();
    const Vec3<> z = attitude.z_axis();
    const auto in_body = [&](const Vec3<>& a) { return Vec3<>{dot(x, a), dot(y, a), dot(z, a)}; };
    const auto wind_at = [&](const Vec3<>& p) {
      return in_body(draught.velocity(position + p.x * x + p.y * y + p.z * z, time));
    };
    const auto flow_at = [&](const auto& station) {
      const Vec3<> wind = wind_at(station.point);
      const Vec3<> relative = wind - velocity - cross(angular_velocity, station.point);
      return Flow{wind, abs(dot(station.axis, relative)), norm(cross(station.axis, relative))};
    };

    const Vec3<> wind = in_body(draught.velocity(position, time));
    AirLoad load;
    if (stations_.ball > 0) {
      const double drag = air_.sphere_drag(stations_.ball, norm(wind - velocity));
      load.damping.diagonal().head<3>().setConstant(drag);
      load.bias = AirLoad::joined(drag * wind, {});
    } else {
      Sum sum;
      for (const Slice& s : stations_.slices) {
        const Flow flow = flow_at(s);
        sum.add(s.point, s.axis, air_.skin_friction(pi * s.diameter * s.length, s.run, flow.along),
                s.length * air_.cylinder_drag(s.diameter, flow.across), flow.wind);
      }
      for (const Panel& p : stations_.panels) {
        const Flow flow = flow_at(p);
        sum.add(p.point, p.axis, p.face_on + air_.plate_drag(p.area, flow.along),
                p.edge_on + air_.skin_friction(2 * p.area, p.run, flow.across), flow.wind);
      }
      load = sum.total();
    }
    load.damping.diagonal().tail<3>() += stations_.spin.eigen();
    load.bias +=
        inertial(wind, in_body(draught.acceleration(position, time)), velocity, angular_velocity);
    return load;
  }

 private:
  /// The air at a station, m/s.
  struct Flow {
    Vec3<> wind;    ///< Its own velocity
    double along;   ///< Its speed past the station, along the station's axis
    double across;  ///< And across it
  };

  /// Gathers stations that resist with one coefficient along an axis, and another across it.
  class Sum {
   public:
    void add(const Vec3<>& point, const Vec3<>& axis, double along, double across,
             const Vec3<>& wind) {
      // That is `across` in every direction, and the excess along the axis.
      total_ += across;
      first_ += across * point;
      squares_ += across * scaled(point, point);
      products_ += across * scaled(point, Vec3<>{point.y, point.z, point.x});
      const AirLoad::Six screw = AirLoad::joined(axis, cross(point, axis));
      load_.damping.noalias() += ((along - across) * screw) * screw.transpose();
      const Vec3<> push = across * wind + (along - across) * dot(axis, wind) * axis;
      load_.bias += AirLoad::joined(push, cross(point, push));
    }

    [[nodiscard]] AirLoad total() const {
      const double c = total_;
      const auto [x, y, z] = first_;
      const auto [xx, yy, zz] = squares_;
      const auto [xy, yz, zx] = products_;
      AirLoad::Damping even;
      // clang-format off
      even <<  c,  0,  0,       0,       z,      -y,
               0,  c,  0,      -z,       0,       x,
               0,  0,  c,       y,      -x,       0,
               0, -z,  y, yy + zz,     -xy,     -zx,
               z,  0, -x,     -xy, zz + xx,     -yz,
              -y,  x,  0,     -zx,     -yz, xx + yy;
      // clang-format on
      return {load_.damping + even, load_.bias};
    }

   private:
    AirLoad load_;
    // The moments of `across`.
    double total_ = 0;
    Vec3<> first_;
    Vec3<> squares_;
    Vec3<> products_;
  };

  /// The push of accelerating air, and Kirchhoff's terms at the velocity through the air less those
  /// at the velocity through the room.
  [[nodiscard]] AirLoad::Six inertial(const Vec3<>& wind, const Vec3<>& acceleration,
                                      const Vec3<>& velocity,
                                      const Vec3<>& angular_velocity) const {
    const auto carried = [&](const Vec3<>& a) { return scaled(stations_.added_mass, a); };
    const Vec3<> force = stations_.displaced * acceleration +
                         carried(acceleration - cross(angular_velocity, wind)) +
                         cross(angular_velocity, carried(wind));
    // The Munk moment, (A v) × v, at v − u and at v.
    const Vec3<> torque = cross(carried(wind), wind - velocity) - cross(carried(velocity), wind);
    return AirLoad::joined(force, torque);
  }

  Fluid air_;
  Stations stations_;
};

}  // namespace hooke::mobile::detail
