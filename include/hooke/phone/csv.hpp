#pragma once

/// \file
/// A run as CSV, in the original simulator's layout with our own columns at the end.

#include <hooke/io/csv.hpp>
#include <hooke/phone/sample.hpp>
#include <hooke/phone/setup.hpp>

namespace hooke::phone {

/// Writes the head at once, and a row for each call. It can be the observer of `simulate`.
class CsvExport {
 public:
  /// The stream must outlive this.
  CsvExport(std::ostream& out, const Setup& setup) : csv_(out) {
    std::string json;
    for (const auto& [key, value] : to_settings(setup)) {
      const char* quote = value[0] >= 'a' ? "\"" : "";  // a name, not a number
      json += detail::text(json.empty() ? "{\"" : ",\"", key, "\":", quote, value, quote);
    }
    out << "# model=" << names::model.at(static_cast<std::size_t>(setup.model))
        << "\n# params=" << json << "}\n"
        << "t,X,Y,Z,x,alpha,beta,Er,Es,Ec,Erel,Emech,dPhi,partitionR,tilt,tiltY,Erot,qw,qx,qy,qz,"
           "attachX,attachY,attachZ,yaw,twistTotal,EspringKin,EspringEl,ax,ay,az,accX,accY,accZ,"
           "gyroX,gyroY,gyroZ,linX,linY,linZ,slack,Edissipated,tension\n";
  }

  void operator()(const Sample& s) {
    csv_ << s.time;
    write(s.position);
    csv_ << s.stretch << s.alpha << s.beta;
    csv_ << s.partition.bounce << s.partition.swing << s.coupling_energy << s.energy << s.energy;
    csv_ << s.phase_difference << s.partition.bounce_share() << s.tilt_x << s.tilt_y
         << s.rotation_energy;
    csv_ << s.attitude.w << s.attitude.x << s.attitude.y << s.attitude.z;
    write(s.eyebolt);
    csv_ << s.yaw << s.twist << s.spring_kinetic << s.spring_strain;
    for (const Vec3<>& v : {s.acceleration, s.accelerometer, s.gyroscope, s.linear_acceleration})
      write(v);
    csv_ << (s.slack ? 1.0 : 0.0) << s.dissipated << s.tension;
    csv_.end_row();
  }

 private:
  void write(const Vec3<>& v) { csv_ << v.x << v.y << v.z; }

  CsvWriter csv_;
};

}  // namespace hooke::phone
