// The programs' readers of recordings. As one file, their headers are compiled once.

#include "reader.hpp"

#include <hooke/recording/measure.hpp>

#include "readers/json.cpp"
#include "readers/packed_tables.cpp"
#include "readers/unpacked.cpp"
#include "readers/xls.cpp"

hooke::recording::Measurement web::measured(const hooke::recording::Recording& recording,
                                            const hooke::recording::MeasureOptions& options) {
  return measure(recording, options);
}
