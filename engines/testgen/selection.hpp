// The last step of test generation: choosing a small suite, and having the certifier confirm it.
#pragma once
#include "core/base/budget.hpp"
#include "core/program/model.hpp"
#include "engines/testgen/goal_table.hpp"
#include "engines/testgen/runs.hpp"

namespace cohort::cfa {

/// No run of a test is followed further.
inline constexpr size_t maxEdgesOfTest = 2'000'000;

void replay(const ProgramModel& program, const Test& test, size_t maxEdges, Run& run);

struct Candidate {
  Test test;
  size_t edges = 0;       // by which it has done all that it is wanted for
  uint32_t known = none;  // its position among the tests that were given
};

struct ChosenTest {
  Test test;
  uint32_t known = none;
  std::vector<std::string> shown;  // the inputs that it reads, in decimal
  bool reachesError = false;
};

struct Selection {
  std::vector<ChosenTest> tests;
  std::vector<uint32_t> testOf;  // per goal, or `none`
};

/// Tests that cover all covered goals, none of them in vain, with known ones preferred. Each is replayed, and each
/// claim is certified on the circuit of the program and the goal's monitor.
Selection selectTests(const Circuit& program, const GoalTable& table, const std::vector<Candidate>& candidates);

}  // namespace cohort::cfa
