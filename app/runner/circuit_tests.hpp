#pragma once
#include "app/runner/test_generation.hpp"

namespace cohort {

/// `generateTests` for hardware: the goals are covers, toggles and their sequences, and the tests are test benches and
/// VCDs.
TestsResult generateCircuitTests(const Project& project, const std::vector<Variant>& variants, Store& store,
                                 const TestOptions& options, const StopFlag& stop,
                                 const std::function<void(const Progress&)>& onProgress);

}  // namespace cohort
