#pragma once
#include "app/cli/arguments.hpp"

namespace cohort {

struct TestsArguments {
  std::string goals;
  std::string out = "test-suite";
  std::string exchange = "graph";
  double secondsPerVariant = 1e9;
  std::string ltl;
  bool endless = false;
  std::optional<unsigned> depth;
};

int testsCommand(const Arguments& arguments, const TestsArguments& tests, const StopFlag& stop);
/// For --ltl and --endless.
int pathsCommand(const Arguments& arguments, const TestsArguments& tests, const StopFlag& stop);

}  // namespace cohort
