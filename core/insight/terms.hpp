// Two-level minimisation over variables with many values (Rudell and Sangiovanni-Vincentelli, 1987).
#pragma once
#include "core/insight/matrix.hpp"

namespace cohort {

/// That a variable has one of some values.
struct Condition {
  size_t variable;
  std::vector<bool> needed;   // the values of the points that the term is there for
  std::vector<bool> allowed;  // those, and the values that would do no harm
};
using Term = std::vector<Condition>;

/// Points of a space. What is not listed may go either way.
struct Samples {
  std::vector<size_t> sizes;  // per variable, how many values it has
  Indices values;             // point after point, a value per variable
  std::vector<bool> wanted;   // per point
};

/// Terms that between them hold the wanted points and no other, widest first. No term and no condition can be left
/// out, and unless a bounded search is cut short there are no fewer terms over the variables that matter.
/// Gives up, returning nothing, if it takes more than `maxTerms`.
std::optional<std::vector<Term>> minimalTerms(const Samples& samples, size_t maxTerms);

}  // namespace cohort
