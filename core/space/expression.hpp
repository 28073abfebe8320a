// The language of constraints: C's integer operators over parameters, integers, strings and null.
#pragma once
#include <span>
#include <vector>

#include "core/base/error.hpp"
#include "core/space/value.hpp"

namespace cohort {

class Expression {
 public:
  /// Throws InputError, at `position`, for bad syntax or a name that is not among `parameters`.
  Expression(std::string text, const std::vector<std::string>& parameters, SourcePosition position = {});

  /// `values` are those of the parameters, in order; the ones the expression does not read may be null.
  [[nodiscard]] bool holds(std::span<const Value* const> values) const;
  /// Throws InputError unless the result is a number.
  [[nodiscard]] int64_t amount(std::span<const Value* const> values) const;
  [[nodiscard]] const std::string& text() const { return text_; }
  /// How many of the first parameters must have values.
  [[nodiscard]] size_t parametersNeeded() const { return needed_; }

 private:
  struct Node {
    std::string op;  // empty for a constant, "name" for a parameter
    Value constant;
    std::vector<size_t> operands;
  };
  class Parser;
  [[noreturn]] void fail(const std::string& cause) const;
  [[nodiscard]] Value evaluate(size_t node, std::span<const Value* const> values) const;
  [[nodiscard]] int64_t arithmetic(const std::string& op, int64_t a, int64_t b) const;

  std::string text_;
  SourcePosition position_;
  std::vector<Node> nodes_;  // the root is last
  size_t needed_ = 0;
};

}  // namespace cohort
