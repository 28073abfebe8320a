#include "core/formats/btor2.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/base/text.hpp"
#include "core/circuit/words.hpp"
#include "core/formats/btor2_operators.hpp"

namespace cohort {
namespace {

constexpr int64_t maxBits = 1 << 20;

class Btor2Reader {
 public:
  explicit Btor2Reader(std::string file) : position_{std::move(file)} {}

  Circuit read(std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
      ++position_.line;
      fields_ = words(line.substr(0, line.find(';')));
      next_ = 0;
      if (!fields_.empty()) readLine();
    }
    // A state without a next-state function is free in every step but the first.
    for (const auto& [id, hasNext] : states_)
      if (!hasNext)
        for (const Lit bit : values_[id].bits)
          circuit_.setNext(bit, circuit_.addInput(circuit_.latchAt(bit.node()).name + "$next"));
    return std::move(circuit_);
  }

 private:
  /// An array is its elements in a row, lowest index first.
  struct Sort {
    size_t element = 0;
    size_t indexBits = 0;  // 0 for a bit vector
    [[nodiscard]] size_t bits() const { return element << indexBits; }
    bool operator==(const Sort&) const = default;
  };
  struct Value {
    Sort sort;
    Word bits;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(position_, cause); }
  void require(bool sortsFit) const {
    if (!sortsFit) fail("the sorts of the operands do not fit");
  }
  std::string_view field() {
    if (next_ == fields_.size()) fail("the line ends too early");
    return fields_[next_++];
  }
  int64_t integer(int64_t low, int64_t high) {
    const std::string_view text = field();
    const auto value = parseInteger(text);
    if (!value || *value < low || *value > high)
      fail(fmt::format("expected a number from {} to {}, not '{}'", low, high, text));
    return *value;
  }
  Sort sort() {
    const auto found = sorts_.find(integer(1, INT32_MAX));
    if (found == sorts_.end()) fail("the sort is not defined");
    return found->second;
  }
  Value operand() {
    const int64_t id = integer(-INT32_MAX, INT32_MAX);
    const auto found = values_.find(std::abs(id));
    if (found == values_.end()) fail(fmt::format("node {} is not defined", std::abs(id)));
    return {found->second.sort, id < 0 ? negated(found->second.bits) : found->second.bits};
  }
  Lit condition() {
    const Value value = operand();
    require(value.sort == Sort{1});
    return value.bits[0];
  }
  std::string name(const std::string& fallback) {
    std::string text = next_ < fields_.size() ? std::string(field()) : fallback;
    while (!names_.insert(text).second) text += "#" + fallback;
    return text;
  }

  void readLine() {
    const int64_t id = integer(1, INT32_MAX);
    if (sorts_.contains(id) || values_.contains(id)) fail(fmt::format("{} is defined twice", id));
    const std::string_view op = field();
    if (op == "sort") {
      sorts_[id] = readSort();
    } else if (op == "bad" || op == "justice") {
      Property property{.kind = op == "bad" ? PropertyKind::Assert : PropertyKind::Live, .position = position_};
      if (op == "bad") property.target = condition();
      for (int64_t left = op == "bad" ? 0 : integer(0, maxBits); left > 0; --left)
        property.recurring.push_back(condition());
      property.name = name(fmt::format("{}{}", op[0], circuit_.properties.size()));
      circuit_.properties.push_back(std::move(property));
    } else if (op == "constraint" || op == "fair") {
      const Lit lit = condition();
      (op == "fair" ? circuit_.fairness : circuit_.assumptions)
          .push_back({lit, name(fmt::format("c{}", id)), position_});
    } else if (op == "output") {
      const Word bits = operand().bits;
      circuit_.signals.push_back({name(fmt::format("o{}", id)), bits});
    } else if (op == "init" || op == "next") {
      defineState(op == "init");
    } else {
      const Sort result = sort();
      Word bits = op == "input" || op == "state" ? declare(id, result, op == "state") : compute(op, result);
      require(bits.size() == result.bits());
      values_[id] = {result, std::move(bits)};
    }
  }

  Sort readSort() {
    const std::string_view kind = field();
    if (kind == "bitvec") return {static_cast<size_t>(integer(1, maxBits))};
    if (kind != "array") fail("expected 'bitvec' or 'array'");
    const Sort index = sort();
    const Sort element = sort();
    if (index.indexBits || element.indexBits) fail("arrays of arrays are not supported");
    if (index.element > 20 || element.element << index.element > maxBits)
      fail("the array is past the limit of 2^20 bits");
    return {element.element, index.element};
  }

  Word declare(int64_t id, Sort type, bool isState) {
    const std::string base = name(fmt::format("n{}", id));
    Word bits;
    for (size_t index = 0; index < size_t{1} << type.indexBits; ++index) {
      Signal word{type.indexBits ? fmt::format("{}[{}]", base, index) : base};
      for (size_t bit = 0; bit < type.element; ++bit) {
        std::string bitName = fmt::format("{}[{}]", word.name, bit);
        word.bits.push_back(isState ? circuit_.addLatch(std::move(bitName), Init::Free)
                                    : circuit_.addInput(std::move(bitName)));
      }
      bits.insert(bits.end(), word.bits.begin(), word.bits.end());
      circuit_.signals.push_back(std::move(word));
    }
    if (isState) states_[id] = false;
    return bits;
  }

  void defineState(bool initial) {
    const Sort type = sort();
    const auto state = states_.find(integer(1, INT32_MAX));
    if (state == states_.end()) fail("expected a state");
    const Value& latches = values_[state->first];
    const Value value = operand();
    require(latches.sort == type && (value.sort == type || (initial && value.sort == Sort{type.element})));
    if (initial ? !initialised_.insert(state->first).second : std::exchange(state->second, true))
      fail("the state already has this function");
    for (size_t i = 0; i < latches.bits.size(); ++i) {
      const Lit latch = latches.bits[i];
      const Lit bit = value.bits[i % value.bits.size()];
      if (!initial) {
        circuit_.setNext(latch, bit);
      } else if (bit.isConstant()) {
        circuit_.latches[circuit_.leafIndex(latch.node())].init = bit == trueLit ? Init::One : Init::Zero;
      } else {
        const Lit equal = circuit_.makeEqual(latch, bit);
        circuit_.assumptions.push_back({circuit_.makeOr(~firstStep(), equal), "init", position_});
      }
    }
  }
  Lit firstStep() {
    if (firstStep_ == noLit) circuit_.setNext(firstStep_ = circuit_.addLatch("$first", Init::One), falseLit);
    return firstStep_;
  }

  Word constant(int base, size_t width) {
    std::string_view digits = field();
    const bool negative = base == 10 && digits.starts_with('-');
    digits.remove_prefix(negative);
    Word value;
    for (size_t i = 0; i < digits.size(); ++i) {
      const char& letter = digits[base == 10 ? i : digits.size() - 1 - i];
      unsigned digit = 0;
      if (std::from_chars(&letter, &letter + 1, digit, base).ec != std::errc())
        fail("the constant has an invalid digit");
      if (base == 10) {
        const Word tenfold = multiply(circuit_, resized(value, width, false), constantWord(10, width));
        value = add(circuit_, tenfold, constantWord(digit, width));
      } else {
        for (const Lit bit : constantWord(digit, base == 2 ? 1 : 4)) value.push_back(bit);
      }
    }
    value = resized(value, width, false);
    return negative ? negate(circuit_, value) : value;
  }

  Word accessArray(const Value& array, bool write) {
    const Value index = operand();
    const size_t width = array.sort.element;
    require(index.sort == Sort{array.sort.indexBits});
    std::vector<Word> elements;
    for (size_t at = 0; at < array.bits.size(); at += width) elements.push_back(slice(array.bits, at, width));
    if (!write) return select(circuit_, std::move(elements), index.bits);
    const Value data = operand();
    require(data.sort == Sort{width});
    Word bits;
    for (size_t i = 0; i < elements.size(); ++i) {
      const Lit chosen = equalWords(circuit_, index.bits, constantWord(i, index.bits.size()));
      for (const Lit bit : muxWords(circuit_, chosen, data.bits, elements[i])) bits.push_back(bit);
    }
    return bits;
  }

  Word compute(std::string_view op, Sort result) {
    const size_t width = result.bits();
    if (op == "zero" || op == "one") return constantWord(op == "one", width);
    if (op == "ones") return negated(constantWord(0, width));
    if (op == "const" || op == "constd" || op == "consth")
      return constant(op == "const" ? 2 : op == "constd" ? 10 : 16, width);
    if (op == "ite") {
      const Lit choice = condition();
      const Value whenTrue = operand();
      const Value whenFalse = operand();
      require(whenTrue.sort == whenFalse.sort);
      return muxWords(circuit_, choice, whenTrue.bits, whenFalse.bits);
    }
    const Value a = operand();
    if (op == "read" || op == "write") return accessArray(a, op == "write");
    if (op == "uext" || op == "sext") return resized(a.bits, a.bits.size() + integer(0, maxBits), op == "sext");
    if (op == "slice") {
      const int64_t high = integer(0, static_cast<int64_t>(a.bits.size()) - 1);
      const int64_t low = integer(0, high);
      return slice(a.bits, low, high - low + 1);
    }
    if (auto bits = applyBtor2Unary(circuit_, op, a.bits)) return *bits;
    Value b = operand();
    if (op == "concat") {
      b.bits.insert(b.bits.end(), a.bits.begin(), a.bits.end());
      return b.bits;
    }
    require(a.sort == b.sort);
    if (auto bits = applyBtor2Binary(circuit_, op, a.bits, b.bits)) return *bits;
    fail(fmt::format("unknown operator '{}'", op));
  }

  SourcePosition position_;
  std::vector<std::string_view> fields_;
  size_t next_ = 0;
  Circuit circuit_;
  std::unordered_map<int64_t, Sort> sorts_;
  std::unordered_map<int64_t, Value> values_;
  std::map<int64_t, bool> states_;  // whether each has a next-state function
  std::unordered_set<int64_t> initialised_;
  std::unordered_set<std::string> names_;
  Lit firstStep_ = noLit;
};

}  // namespace

Circuit parseBtor2(std::string_view text, const std::string& fileName) { return Btor2Reader(fileName).read(text); }

}  // namespace cohort
