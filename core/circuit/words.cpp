#include "core/circuit/words.hpp"

#include <algorithm>

#include "core/base/error.hpp"

namespace cohort {
namespace {

Lit majority(Aig& aig, Lit a, Lit b, Lit c) {
  const Lit both = aig.makeAnd(a, b);
  return aig.makeOr(both, aig.makeAnd(c, aig.makeOr(a, b)));
}

size_t significantBits(const Word& word) {
  size_t bits = word.size();
  while (bits > 0 && word[bits - 1] == falseLit) --bits;
  return bits;
}

/// Finding out by building it would take seconds and a gigabyte.
void refuseIfTooWide(const Word& a, const Word& b) {
  const auto unknownBits = [](const Word& word) {
    return std::count_if(word.begin(), word.end(), [](Lit bit) { return !bit.isConstant(); });
  };
  if (unknownBits(a) * unknownBits(b) > int64_t{Aig::maxNodes / 3})
    throw InputError("a product or quotient this wide needs more than 50 million gates");
}

Division divideUnsigned(Aig& aig, const Word& a, const Word& b) {
  refuseIfTooWide(a, b);
  // Verilog widens most operands to 32 bits; the remainder never needs more bits than the wider real operand.
  const size_t used = std::max(significantBits(a), significantBits(b));
  const Word divisor = resized(slice(b, 0, used), used + 1, false);
  Word quotient(a.size(), ~aig.makeAny(b));
  Word remainder(used, falseLit);
  for (size_t bit = used; bit-- > 0;) {
    remainder.insert(remainder.begin(), a[bit]);
    quotient[bit] = ~lessThan(aig, remainder, divisor, false);
    remainder = muxWords(aig, quotient[bit], subtract(aig, remainder, divisor), remainder);
    remainder.pop_back();
  }
  return {quotient, resized(remainder, a.size(), false)};
}

}  // namespace

Word constantWord(uint64_t value, size_t width) {
  Word word(width);
  for (size_t bit = 0; bit < width && bit < 64; ++bit) word[bit] = Lit::constant(value >> bit & 1);
  return word;
}

std::optional<uint64_t> constantValue(const Word& word) {
  uint64_t value = 0;
  for (size_t bit = 0; bit < word.size(); ++bit) {
    if (word[bit] == falseLit) continue;
    if (word[bit] != trueLit || bit >= 64) return std::nullopt;
    value |= uint64_t{1} << bit;
  }
  return value;
}

Word resized(Word word, size_t width, bool isSigned) {
  const Lit fill = isSigned && !word.empty() ? word.back() : falseLit;
  word.resize(width, fill);
  return word;
}

Word slice(const Word& word, size_t start, size_t width) {
  const auto first = word.begin() + static_cast<ptrdiff_t>(start);
  return {first, first + static_cast<ptrdiff_t>(width)};
}

Word bitwise(Aig& aig, Lit (Aig::*op)(Lit, Lit), const Word& a, const Word& b) {
  Word result(a.size());
  for (size_t bit = 0; bit < a.size(); ++bit) result[bit] = (aig.*op)(a[bit], b[bit]);
  return result;
}

Word muxWords(Aig& aig, Lit condition, const Word& whenTrue, const Word& whenFalse) {
  Word result(whenTrue.size());
  for (size_t bit = 0; bit < result.size(); ++bit) result[bit] = aig.makeMux(condition, whenTrue[bit], whenFalse[bit]);
  return result;
}

Lit parity(Aig& aig, const Word& word) {
  Lit odd = falseLit;
  for (const Lit bit : word) odd = aig.makeXor(odd, bit);
  return odd;
}

Lit equalWords(Aig& aig, const Word& a, const Word& b) { return aig.makeAll(bitwise(aig, &Aig::makeEqual, a, b)); }

Lit lessThan(Aig& aig, const Word& a, const Word& b, bool isSigned) {
  Lit less = falseLit;
  for (size_t bit = 0; bit < a.size(); ++bit) {
    const bool isSign = isSigned && bit + 1 == a.size();
    less = majority(aig, ~a[bit] ^ isSign, b[bit] ^ isSign, less);
  }
  return less;
}

Word add(Aig& aig, const Word& a, const Word& b, Lit carry) {
  Word sum(a.size());
  for (size_t bit = 0; bit < a.size(); ++bit) {
    sum[bit] = aig.makeXor(aig.makeXor(a[bit], b[bit]), carry);
    carry = majority(aig, a[bit], b[bit], carry);
  }
  return sum;
}

Word subtract(Aig& aig, const Word& a, const Word& b) { return add(aig, a, negated(b), trueLit); }

Word negate(Aig& aig, const Word& a) { return subtract(aig, Word(a.size(), falseLit), a); }

Word multiply(Aig& aig, const Word& a, const Word& b) {
  if (constantValue(a) && !constantValue(b)) return multiply(aig, b, a);
  refuseIfTooWide(a, b);
  Word product(a.size(), falseLit);
  for (size_t shift = 0; shift < b.size(); ++shift) {
    if (b[shift] == falseLit) continue;
    Word row(a.size(), falseLit);
    for (size_t bit = shift; bit < a.size(); ++bit) row[bit] = aig.makeAnd(a[bit - shift], b[shift]);
    product = add(aig, product, row);
  }
  return product;
}

Division divide(Aig& aig, const Word& a, const Word& b, bool isSigned) {
  if (!isSigned || a.empty()) return divideUnsigned(aig, a, b);
  const auto negatedIf = [&](Lit condition, const Word& word) {
    return condition == falseLit ? word : muxWords(aig, condition, negate(aig, word), word);
  };
  const Word dividend = negatedIf(a.back(), a);
  const Division magnitude = divideUnsigned(aig, dividend, negatedIf(b.back(), b));
  return {negatedIf(aig.makeXor(a.back(), b.back()), magnitude.quotient), negatedIf(a.back(), magnitude.remainder)};
}

Word shiftRight(Aig& aig, Word word, const Word& amount, Lit fill) {
  size_t bit = 0;
  for (size_t distance = 1; bit < amount.size() && distance < word.size(); ++bit, distance *= 2)
    for (size_t i = 0; i < word.size(); ++i)
      word[i] = aig.makeMux(amount[bit], i + distance < word.size() ? word[i + distance] : fill, word[i]);
  const Lit tooFar = aig.makeAny(std::span(amount).subspan(bit));
  return muxWords(aig, tooFar, Word(word.size(), fill), word);
}

Word shiftLeft(Aig& aig, Word word, const Word& amount, Lit fill) {
  std::reverse(word.begin(), word.end());
  word = shiftRight(aig, std::move(word), amount, fill);
  std::reverse(word.begin(), word.end());
  return word;
}

Word select(Aig& aig, std::vector<Word> choices, const Word& index) {
  for (size_t bit = 0; choices.size() > 1 && bit < index.size(); ++bit) {
    for (size_t i = 0; i < choices.size(); i += 2)
      choices[i / 2] = i + 1 < choices.size() ? muxWords(aig, index[bit], choices[i + 1], choices[i]) : choices[i];
    choices.resize((choices.size() + 1) / 2);
  }
  return choices.front();
}

}  // namespace cohort
