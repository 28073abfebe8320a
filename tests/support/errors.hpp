#pragma once
#include <gtest/gtest.h>

#include "core/base/error.hpp"

namespace cohort {

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

/// The message of the InputError that `action` throws; empty if it throws none.
template <typename Action>
std::string refusalOf(Action&& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

}  // namespace cohort
