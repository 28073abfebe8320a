#pragma once
#include <cstdint>
#include <string>

namespace cohort {

/// One value of a parameter.
struct Value {
  enum class Kind : uint8_t { Undefined, Integer, String, Verilog };
  Kind kind = Kind::Undefined;
  int64_t number = 0;  // also of a Verilog constant such as 8'hff
  std::string text;

  static Value integer(int64_t number) { return {Kind::Integer, number, std::to_string(number)}; }
  static Value string(std::string text) { return {Kind::String, 0, std::move(text)}; }
  /// Throws InputError unless the text is a single expression.
  static Value verilog(std::string text);
  /// As a person would type it: 4, -1, "fast", fast, 8'hff, pkg::FAST or null.
  static Value parse(std::string_view text);

  [[nodiscard]] bool isNumeric() const;
  /// As in an expression, with quotes around a string.
  [[nodiscard]] std::string shown() const;
  bool operator==(const Value&) const = default;
};

/// Whether text is a based Verilog number such as 4'b1010.
bool isBasedNumber(std::string_view text);

}  // namespace cohort
