#pragma once
#include "core/circuit/outcome.hpp"
#include "core/rtl/design_source.hpp"
#include "core/space/variants.hpp"

namespace cohort {

std::string jsonString(const std::string& text);
std::string jsonValue(const Value& value);
std::string jsonList(std::vector<std::string> texts);
std::string jsonVariant(const Project& project, const Variant& variant);

/// One row per pair. A variant that did not elaborate has one row, with an empty property name.
std::string resultsAsJson(const Project& project, const std::vector<Variant>& variants,
                          const std::vector<Outcome>& outcomes, const std::vector<bool>& stale = {});

/// Whether a declared default is a number or a string, and not an expression.
bool isPlainValue(const std::string& initial);

/// A project file to start from, with each parameter at its default.
std::string starterProject(const Project& project, const std::vector<DeclaredParameter>& parameters);

}  // namespace cohort
