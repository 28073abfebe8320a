// Between the traces of a program's circuit, its tests, and its source.
#pragma once
#include "core/circuit/evidence.hpp"
#include "core/program/machine.hpp"
#include "core/program/model.hpp"

namespace cohort::cfa {

/// A statement or a branch that a run passes.
struct PathStep {
  struct Value {
    std::string name;
    std::string value;
  };
  uint32_t step = 0;  // of the circuit
  SourcePosition position;
  std::string function;
  uint32_t depth = 0;  // of calls; 0 in the entry function
  std::string text;    // "x = y + 1", "x > 0 is false", "send(3)"
  std::vector<std::string> inputs;
  std::vector<Value> changes;
};

/// The run up to the first failure of the property with this name, or all of it. The circuit has a `program`.
std::vector<PathStep> sourcePath(const Circuit& circuit, const Trace& trace, const std::string& property = {},
                                 size_t maxEdges = SIZE_MAX);

/// A line per step, for a terminal.
std::string pathText(const std::vector<PathStep>& path);

Test testOf(const Circuit& circuit, const Trace& trace);

/// The trace of the test's first `edges` edges.
Trace traceOf(const Circuit& circuit, const Test& test, size_t edges);

}  // namespace cohort::cfa
