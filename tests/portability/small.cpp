// A program that is quick to compile, and needs hooke's headers, Eigen's, and C++20.

#include <hooke/core/state.hpp>

int main() { return hooke::Vector<double, 2>(3, 4).squaredNorm() == 25 ? 0 : 1; }
