#include "core/space/value.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

/// The base and the digits of a based number; base 0 if it is none.
std::pair<int, std::string> splitBased(std::string_view text) {
  const size_t tick = text.find_first_not_of("-0123456789");
  if (tick == std::string_view::npos || text[tick] != '\'') return {};
  text.remove_prefix(tick + 1);
  text.remove_prefix(text.starts_with('s') || text.starts_with('S'));
  const size_t letter = text.size() < 2 ? std::string_view::npos
                                        : std::string_view("bodh").find(static_cast<char>(std::tolower(text[0])));
  if (letter == std::string_view::npos ||
      text.find_first_not_of("0123456789abcdefABCDEF_", 1) != std::string_view::npos)
    return {};
  return {letter == 0 ? 2 : letter == 1 ? 8 : letter == 2 ? 10 : 16, replaceAll(std::string(text.substr(1)), "_", "")};
}

std::optional<int64_t> basedValue(std::string_view text) {
  const auto [base, digits] = splitBased(text);
  int64_t value = 0;
  if (!base || std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ec != std::errc())
    return std::nullopt;
  return text.starts_with('-') ? -value : value;
}

}  // namespace

bool isBasedNumber(std::string_view text) { return splitBased(text).first != 0; }

Value Value::verilog(std::string text) {
  int depth = 0;
  const bool staysInside = std::all_of(text.begin(), text.end(), [&](char c) {
    depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    return depth >= 0 && (c != ',' || depth > 0) && std::string_view(";`\"\\\n").find(c) == std::string_view::npos;
  });
  if (!staysInside || depth != 0 || text.empty() || text.find("//") != std::string::npos ||
      text.find("/*") != std::string::npos)
    throw InputError("'" + text + "' is not a Verilog constant");
  return {Kind::Verilog, basedValue(text).value_or(0), std::move(text)};
}

Value Value::parse(std::string_view text) {
  text = trim(text);
  if (const auto number = parseInteger(text)) return integer(*number);
  if (text == "null") return {};
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"'))
    return string(std::string(text.substr(1, text.size() - 2)));
  if (!text.empty() && text.find_first_not_of("-0123456789") == std::string_view::npos)
    throw InputError("'" + std::string(text) + "' does not fit 64 bits; write it as a sized constant");
  return isIdentifier(text) ? string(std::string(text)) : verilog(std::string(text));
}

bool Value::isNumeric() const { return kind == Kind::Integer || (kind == Kind::Verilog && basedValue(text)); }

std::string Value::shown() const {
  return kind == Kind::Undefined ? "null" : kind == Kind::String ? '"' + text + '"' : text;
}

}  // namespace cohort
