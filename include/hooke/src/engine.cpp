// The run loop and the solvers, for hooke::compiled.

#include <hooke/core/error.hpp>
