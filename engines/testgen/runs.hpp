// Concrete runs of tests, and the making of random ones.
#pragma once
#include "core/program/machine.hpp"
#include "core/program/patterns.hpp"

namespace cohort::cfa {

/// What a test does.
struct Run {
  struct Progress {
    uint32_t edges;
    uint32_t inputs;
  };
  std::vector<Event> events;
  std::vector<Progress> progress;  // per event: how many have been taken and read after it
  Test inputs;                     // as they were read, converted to their types
  std::vector<Scalar> types;
  bool ended = false;
  bool reachedError = false;
};

/// Runs until the program ends or blocks, `maxEdges` are taken, or it wants an input and `supply` has none.
void execute(const Automaton& program, std::span<const Term> observed,
             const std::function<std::optional<uint64_t>(size_t)>& supply, size_t maxEdges, Run& run);

/// Draws inputs as a fuzzer does: small numbers, the constants that the program compares with, and changes to tests
/// that were of use.
class RandomTests {
 public:
  explicit RandomTests(const Automaton& program);

  /// Starts another test.
  void restart(std::span<const Test> useful);
  std::optional<uint64_t> input(size_t index);

 private:
  uint64_t draw(size_t style);

  Random random_;
  std::vector<uint64_t> constants_{0, 1};
  Test start_;
  size_t style_ = 0;
  size_t length_ = 0;
};

}  // namespace cohort::cfa
