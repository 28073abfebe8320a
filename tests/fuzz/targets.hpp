#pragma once
#include <map>
#include <string>
#include <string_view>

namespace cohort {

/// Feeds any bytes to one parser, and what it accepts to the next stage. It may throw InputError and nothing else.
/// Files that it needs go in the working directory.
using FuzzTarget = void (*)(const std::string& input);

/// By the name of their folder of seeds.
const std::map<std::string, FuzzTarget>& fuzzTargets();

}  // namespace cohort
