#pragma once
#include <map>

#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// The variant that a test bench drives.
struct BenchDesign {
  std::string top;
  std::vector<std::pair<std::string, std::string>> parameters;  // with Verilog constants
  std::map<std::string, std::string> defines;
};

/// A SystemVerilog module `cohort_bench` that plays a trace, ten time units to the step; a lasso goes round three
/// times. It defines the variant's macros, so it is compiled before the sources. The circuit must have its signals.
std::string writeTestBench(const Circuit& circuit, const Trace& trace, const BenchDesign& design,
                           std::string_view title);

}  // namespace cohort
