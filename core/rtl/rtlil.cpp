#include "core/rtl/rtlil.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace cohort::rtlil {
namespace {

constexpr size_t maxBitsPerModule = 50'000'000;

[[noreturn]] void unexpected(std::string_view text) {
  throw InternalError("unexpected output from Yosys: " + std::string(text.substr(0, 80)));
}

int64_t integer(std::string_view text) {
  const auto value = parseInteger(text);
  if (!value) unexpected(text);
  return *value;
}

uint32_t widthOf(int64_t bits) {
  if (bits < 0 || bits > int64_t{maxBitsPerModule}) throw InputError("a module has more than 50 million signal bits");
  return static_cast<uint32_t>(bits);
}

std::string_view bare(std::string_view name) { return name.substr(!name.empty()); }

class Parser {
 public:
  Module parse(std::string_view text) {
    while (!text.empty()) {
      const size_t end = std::min(text.find('\n'), text.size() - 1);
      line_ = text.substr(0, end);
      text.remove_prefix(end + 1);
      statement(word());
    }
    return std::move(module_);
  }

 private:
  std::string_view rest() {
    while (line_.starts_with(' ')) line_.remove_prefix(1);
    return line_;
  }
  std::string_view word() {
    const std::string_view found = rest().substr(0, line_.find(' '));
    line_.remove_prefix(found.size());
    return found;
  }

  void statement(std::string_view keyword) {
    if (keyword == "attribute") {
      const std::string_view name = word();
      if (name == "\\src") source_ = rest();
      if (name == "\\init") attributed_.init = rest();
      attributed_.isAnyConst |= name == "\\anyconst";
      attributed_.isAnySeq |= name == "\\anyseq";
      attributed_.isGlobalClock |= name == "\\gclk";
      return;
    }
    if (keyword == "connect" && inCell_) {
      auto& [name, bits] = module_.cells.back().ports.emplace_back(bare(word()), Bits{});
      signal(word(), bits);
    } else if (keyword == "connect") {
      signal(word(), driven_ = {});
      signal(word(), driver_ = {});
      if (driven_.size() != driver_.size()) unexpected("a connection of two widths");
      for (size_t i = 0; i < driven_.size(); ++i) module_.connections.emplace_back(driven_[i], driver_[i]);
    } else if (keyword == "parameter") {
      std::string_view name = word();
      while (!name.empty() && name[0] != '\\' && name[0] != '$') name = word();
      (inCell_ ? module_.cells.back().parameters : module_.parameters).emplace_back(bare(name), rest());
    } else if (keyword == "wire" || keyword == "memory") {
      declare(keyword == "memory");
    } else if (keyword == "cell") {
      module_.cells.push_back({word(), word(), source_});
      module_.cells.back().parameters.reserve(5);
      module_.cells.back().ports.reserve(4);
      inCell_ = true;
    } else if (keyword == "end") {
      inCell_ = false;
    } else if (!keyword.empty() && keyword != "module") {
      unexpected(keyword);
    }
    source_ = {};
    attributed_ = {};
  }

  void declare(bool isMemory) {
    Wire wire = attributed_;
    wire.first = module_.bitCount;
    uint32_t size = 0;
    while ((wire.name = word()).empty() || (wire.name[0] != '\\' && wire.name[0] != '$')) {
      if (wire.name.empty()) unexpected("a wire without a name");
      if (wire.name == "signed") wire.isSigned = true;
      if (wire.name == "signed" || wire.name == "upto") continue;
      const int64_t value = integer(word());
      if (wire.name == "width") {
        wire.width = widthOf(value);
      } else if (wire.name == "offset") {
        wire.offset = static_cast<int32_t>(value);
      } else if (wire.name == "size") {
        size = static_cast<uint32_t>(value);
      } else {
        wire.direction = wire.name == "input"    ? PortDirection::Input
                         : wire.name == "output" ? PortDirection::Output
                                                 : PortDirection::Inout;
        wire.portNumber = static_cast<uint32_t>(value);
      }
    }
    if (isMemory) return module_.memories.push_back({wire.name, wire.width, size, wire.offset});
    module_.bitCount = widthOf(module_.bitCount + wire.width);
    wires_[wire.name] = {wire.first, wire.width};
    module_.wires.push_back(wire);
  }

  /// Appends a signal, least significant bit first; concatenations are written the other way round.
  void signal(std::string_view first, Bits& bits) {
    const auto start = static_cast<ptrdiff_t>(bits.size());
    if (first == "{") {
      for (std::string_view part = word(); part != "}"; part = word()) {
        const auto partStart = static_cast<ptrdiff_t>(bits.size());
        signal(part, bits);
        std::reverse(bits.begin() + partStart, bits.end());
      }
      return std::reverse(bits.begin() + start, bits.end());
    }
    if (!first.starts_with('\\') && !first.starts_with('$')) {
      if (first.starts_with('"')) first = quotedFrom(first);
      const Bits constant = parseConstant(first);
      bits.insert(bits.end(), constant.begin(), constant.end());
      return;
    }
    const auto wire = wires_.find(first);
    if (wire == wires_.end()) unexpected(first);
    auto [bit, width] = wire->second;
    if (rest().starts_with('[')) {
      std::string_view range = word();
      range = range.substr(1, range.size() - 2);
      const int64_t low = integer(range.substr(range.find(':') + 1));
      const int64_t high = integer(range.substr(0, range.find(':')));
      if (low < 0 || high < low - 1 || high >= width) unexpected(range);
      width = static_cast<uint32_t>(high - low + 1);
      bit += low;
    }
    bits.resize(widthOf(std::ssize(bits) + width));
    for (auto at = bits.begin() + start; at != bits.end(); ++at) *at = bit++;
  }
  /// A string may have spaces in it, so it can run on past its first word.
  std::string_view quotedFrom(std::string_view first) {
    const std::string_view all(first.data(), first.size() + line_.size());
    size_t end = 1;
    while (end < all.size() && all[end] != '"') end += all[end] == '\\' ? 2 : 1;
    line_ = all.substr(std::min(end + 1, all.size()));
    return all.substr(0, end + 1);
  }

  Module module_;
  std::unordered_map<std::string_view, std::pair<Bit, uint32_t>> wires_;
  std::string_view line_;
  std::string_view source_;
  Wire attributed_;  // has the attributes that were just read
  Bits driven_;
  Bits driver_;
  bool inCell_ = false;
};

Bits parseString(std::string_view text) {
  Bits bits;
  for (size_t at = 1; at + 1 < text.size(); ++at) {
    int letter = static_cast<unsigned char>(text[at]);
    if (letter == '\\' && text[++at] >= '0' && text[at] <= '7') {
      letter = std::stoi(std::string(text.substr(at, 3)), nullptr, 8);
      at += 2;
    } else if (letter == '\\') {
      letter = text[at] == 'n' ? '\n' : text[at] == 't' ? '\t' : static_cast<unsigned char>(text[at]);
    }
    for (int bit = 7; bit >= 0; --bit) bits.push_back(letter >> bit & 1);
  }
  return {bits.rbegin(), bits.rend()};
}

}  // namespace

Bits parseConstant(std::string_view text) {
  if (text.starts_with('"')) return parseString(text);
  const size_t tick = text.find('\'');
  const int64_t number = integer(text.substr(0, tick));
  Bits bits(tick == std::string_view::npos ? 32 : widthOf(number));
  // A constant that is all x is written with one digit.
  for (size_t i = 0; i < bits.size(); ++i) {
    const char digit = tick == std::string_view::npos ? "01"[number >> i & 1]
                       : i + tick + 1 < text.size()   ? text[text.size() - 1 - i]
                                                      : 'x';
    bits[i] = digit == '0' ? 0 : digit == '1' ? 1 : unknown;
  }
  return bits;
}

std::string_view Cell::parameter(std::string_view key) const {
  for (const auto& [candidate, value] : parameters)
    if (candidate == key) return value;
  return {};
}

uint32_t Cell::number(std::string_view key) const {
  const std::string_view text = parameter(key);
  if (text.find('\'') == std::string_view::npos) return static_cast<uint32_t>(parseInteger(text).value_or(0));
  const Bits bits = parseConstant(text);
  uint32_t value = 0;
  for (size_t i = 0; i < bits.size() && i < 32; ++i) value |= uint32_t{bits[i] == 1} << i;
  return value;
}

const Bits& Cell::port(std::string_view key) const {
  static const Bits none;
  for (const auto& [candidate, bits] : ports)
    if (candidate == key) return bits;
  return none;
}

size_t Cell::line() const { return leadingNumber(source.substr(source.find(':') + 1)); }

const Wire& Module::wireOf(Bit bit) const {
  return *std::prev(
      std::upper_bound(wires.begin(), wires.end(), bit, [](Bit b, const Wire& wire) { return b < wire.first; }));
}

std::unordered_map<std::string_view, std::string_view> splitModules(std::string_view text) {
  std::unordered_map<std::string_view, std::string_view> modules;
  constexpr std::string_view opening = "\nmodule ";
  for (size_t start = text.find(opening); start != std::string_view::npos;) {
    const size_t name = start + opening.size();
    const size_t end = text.find("\nend\n", start);
    if (end == std::string_view::npos) unexpected("a module that does not end");
    modules[text.substr(name, text.find('\n', name) - name)] = text.substr(start + 1, end - start);
    start = text.find(opening, end);
  }
  return modules;
}

Module parseModule(std::string_view text) { return Parser().parse(text); }

std::string declaredName(std::string_view moduleName) {
  const std::string_view name = moduleName.substr(moduleName.find('\\') + 1);
  return std::string(name.substr(0, std::min(name.find('\\'), name.find("$interfaces$"))));
}

}  // namespace cohort::rtlil
