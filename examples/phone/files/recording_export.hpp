#pragma once

#include <hooke/phone/read_options.hpp>

#include "phone/files/packed_tables.hpp"

namespace app {

/// Makes one recording of an app's tables: those of the sensors, phyphox's list of pauses, and
/// Sensor Logger's note of the platform. The rest are passed over. \throws hooke::BadInput
hooke::phone::Recording read_export(const std::vector<Part>& tables,
                                    hooke::phone::ReadOptions options);

}  // namespace app
