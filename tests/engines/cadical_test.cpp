#include "engines/sat/cadical.hpp"

#include <gtest/gtest.h>

namespace cohort {
namespace {

TEST(Cadical, AConstraintEndsWithItsCallEvenIfThatIsUndecided) {
  Cadical solver;
  const Lit a = solver.newVariable();
  const Lit b = solver.newVariable();
  solver.add({a, b, solver.newVariable()});
  solver.constrain(Clause{a, b});
  ASSERT_EQ(solver.solve({}, Budget(), 0), SatAnswer::Undecided);
  EXPECT_EQ(solver.solve(Cube{~a, ~b}, Budget()), SatAnswer::Satisfiable);
  solver.constrain(Clause{a, b});
  EXPECT_EQ(solver.solve(Cube{~a, ~b}, Budget()), SatAnswer::Unsatisfiable);
}

}  // namespace
}  // namespace cohort
