#pragma once
#include "core/circuit/outcome.hpp"
#include "core/formats/test_bench.hpp"
#include "core/space/variants.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort {

class Store;

/// One pair with its evidence, on a circuit that has all named signals.
struct Inspection {
  Circuit circuit;
  size_t property = 0;
  TargetResult result;
  Trace trace;          // if it is reached
  Invariant invariant;  // if it is unreachable
};

/// Builds the variant from today's sources and derives the evidence again from the store's hints, so that what is
/// shown is always certified on the circuit it is shown for. `property` is a name, or a glob that matches only one.
Inspection inspect(const Project& project, const std::vector<Variant>& variants, size_t variant,
                   const std::string& property, Store& store, const SolveOptions& options, const StopFlag& stop);

/// For `writeTestBench`. Throws InputError unless the design is Verilog.
BenchDesign benchDesignOf(const Project& project, const Variant& variant);

/// For each variant, the names of its properties, without checking them.
std::vector<Outcome> listProperties(const Project& project, const std::vector<Variant>& variants, const StopFlag& stop);

}  // namespace cohort
