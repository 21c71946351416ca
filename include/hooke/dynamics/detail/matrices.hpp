#pragma once

/// \file
/// Linear algebra for matrices with no symmetry, by Eigen's solvers. They are slow to compile, so
/// each is a template that only its callers pay for.

#include <complex>
#include <hooke/core/state.hpp>
#include <vector>

namespace hooke::detail {

using Complex = std::complex<double>;

/// With the largest modulus first. \throws NoAnswer
template <class = void>
std::vector<Complex> eigenvalues_of(Eigen::MatrixXd a);

/// It is not finite if the matrix is singular.
template <class = void>
Eigen::MatrixXcd complex_inverse(const Eigen::MatrixXcd& a);

/// A = Q R, without pivoting. It leaves Q in the columns, and returns the diagonal of R.
template <class = void>
Vector<double> orthonormalise(Eigen::MatrixXd& columns);

/// The matrix that takes b to the shortest x that meets the independent rows of A x = b. A row
/// depends on the others if what is left of it across them is shorter than `least`.
template <class = void>
Eigen::MatrixXd shortest_solver(const Eigen::MatrixXd& a, double least);

/// Orthonormal columns that span the rows, which are of about unit length.
template <class = void>
Eigen::MatrixXd independent_rows(const Eigen::MatrixXd& a);

}  // namespace hooke::detail

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/matrices-inl.hpp>
#endif
