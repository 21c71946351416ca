// Settings and tables of readings, for hooke::compiled.

#include <hooke/io/detail/settings-inl.hpp>
#include <hooke/recording/detail/dataset-inl.hpp>
#include <hooke/recording/detail/read-inl.hpp>
