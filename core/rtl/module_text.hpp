// What can be read from, and done to, the tokens of one module without elaborating it.
#pragma once
#include "core/rtl/preprocessor.hpp"

namespace cohort {

struct DeclaredParameter {
  std::string name;
  std::string defaultValue;
  bool isType = false;
};

/// Those that an instance can set.
std::vector<DeclaredParameter> declaredParameters(const Tokens& module);

std::vector<std::string> declaredInputs(const Tokens& module);

/// All that a parent's elaboration can depend on.
std::string interfaceOf(const Tokens& module);

/// Leaves the parameters and ports, so that nothing drives the outputs.
void hollowOut(Tokens& module);

/// Spells out the system functions that `read_slang` lacks.
void expandSystemFunctions(Tokens& module, const Preprocessed& source);

}  // namespace cohort
