// A test suite: for C, in the exchange format of Test-Comp, with a harness that replays it.
#pragma once
#include <optional>
#include <set>

#include "core/program/automaton.hpp"
#include "core/space/project.hpp"

namespace cohort {

class Store;

struct SuiteTest {
  std::vector<std::string> inputs;    // in decimal
  std::vector<std::string> variants;  // that it serves, as `describe` names them
  bool coversError = false;
  std::set<std::string> goals;  // that it is in the suite for
};

struct Suite {
  std::string query;
  std::vector<SuiteTest> tests;
  std::map<std::string, std::string> files;                // by name: all that is written to the folder
  std::map<std::string, std::vector<std::string>> macros;  // by variant
  std::map<std::string, std::string> inputTypes;           // in C, by the function that reads them
  std::vector<std::string> parameterTypes;                 // of an entry function other than main, in C
};

/// Tells the suite's harness how the program reads its inputs.
void noteInputTypes(const cfa::Automaton& program, Suite& suite);

/// Makes the files of a C suite from its tests.
void addTestCompFiles(const Project& project, Suite& suite);

/// Tests that an earlier suite left in the folder are removed; other files stay.
void writeSuite(const Suite& suite, const std::string& folder);

/// To the store's current run.
void attachSuite(Store& store, const Suite& suite);
/// The query, the files, and the tests' inputs and variants.
std::optional<Suite> suiteOfRun(Store& store, int64_t run);
/// Returns the number of tests. Throws InputError if the run has no suite.
size_t exportSuite(Store& store, int64_t run, const std::string& folder);

}  // namespace cohort
