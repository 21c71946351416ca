// A program that is quick to compile. It needs hooke's headers, Eigen's and C++20, and with
// HOOKE_COMPILED it needs hooke/src/engine.cpp.

#include <hooke/integrate/pace.hpp>

int main() { return hooke::schedule(hooke::Pace{}, {.step = 1e-3}).step == 1e-3 ? 0 : 1; }
