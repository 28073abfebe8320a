// The part of Yosys's RTLIL text format that is left after `proc`. Names are views into the text.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cohort::rtlil {

/// 0 and 1, `unknown` for x and z, or a bit of a wire.
using Bit = uint32_t;
using Bits = std::vector<Bit>;
inline constexpr Bit unknown = 2;
inline constexpr Bit firstWireBit = 3;

enum class PortDirection : uint8_t { None, Input, Output, Inout };

struct Wire {
  std::string_view name;  // a declared name starts with a backslash, a generated one with $
  Bit first = 0;
  uint32_t width = 1;
  int32_t offset = 0;
  uint32_t portNumber = 0;
  PortDirection direction = PortDirection::None;
  bool isSigned = false;
  std::string_view init;
  bool isAnyConst = false;     // by its attribute
  bool isAnySeq = false;       // likewise
  bool isGlobalClock = false;  // likewise
};

struct Memory {
  std::string_view name;
  uint32_t width = 1;
  uint32_t size = 0;
  int32_t offset = 0;
};

struct Cell {
  std::string_view type;
  std::string_view name;
  std::string_view source;
  std::vector<std::pair<std::string_view, std::string_view>> parameters;
  std::vector<std::pair<std::string_view, Bits>> ports;

  /// Names come without their backslash. What is absent is empty, or 0.
  [[nodiscard]] std::string_view parameter(std::string_view key) const;
  [[nodiscard]] uint32_t number(std::string_view key) const;
  [[nodiscard]] const Bits& port(std::string_view key) const;
  /// In the text that Yosys read.
  [[nodiscard]] size_t line() const;
};

struct Module {
  std::vector<std::pair<std::string_view, std::string_view>> parameters;
  std::vector<Wire> wires;
  std::vector<Memory> memories;
  std::vector<Cell> cells;
  std::vector<std::pair<Bit, Bit>> connections;  // driven, driver
  Bit bitCount = firstWireBit;

  [[nodiscard]] const Wire& wireOf(Bit bit) const;
};

/// The text of each module, by name.
std::unordered_map<std::string_view, std::string_view> splitModules(std::string_view text);
Module parseModule(std::string_view text);
/// An integer, a string or a sized constant; least significant bit first.
Bits parseConstant(std::string_view text);

/// The declared name behind a name such as `$paramod$1bba\fifo`.
std::string declaredName(std::string_view moduleName);

}  // namespace cohort::rtlil
