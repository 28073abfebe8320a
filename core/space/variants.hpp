#pragma once
#include "core/space/project.hpp"

namespace cohort {

/// One value per parameter. The values live in the project.
using Variant = std::vector<const Value*>;

/// The combinations that meet the constraints, the last parameter changing fastest. A constraint is applied as soon as
/// its parameters have values. Throws InputError past a million variants.
std::vector<Variant> enumerateVariants(const Project& project);

/// "DEPTH=2,MODE=\"fast\"": names a variant to people, and to the store.
std::string describe(const Project& project, const Variant& variant);

/// The values in "A=1,B=2".
std::vector<Parameter> parseSettings(const std::string& values);

/// The variants that have all the values in "A=1,B=2".
std::vector<Variant> matchingVariants(const Project& project, const std::vector<Variant>& variants,
                                      const std::string& values);
/// The position of the one variant that has them. Throws InputError if there is none, or more.
size_t chooseVariant(const Project& project, const std::vector<Variant>& variants, const std::string& values);

}  // namespace cohort
