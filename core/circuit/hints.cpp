#include "core/circuit/hints.hpp"

#include "core/base/bytes.hpp"

namespace cohort {
namespace {

void writeClause(ByteWriter& out, const Clause& clause) {
  out.number(clause.size());
  for (const Lit lit : clause) out.number(lit.code - 2);
}

Clause readClause(ByteReader& in, size_t latches) {
  Clause clause(in.count());
  for (Lit& lit : clause) lit.code = in.below(2 * latches) + 2;
  return clause;
}

void writeBits(ByteWriter& out, const std::vector<bool>& bits) {
  std::string packed((bits.size() + 7) / 8, 0);
  for (size_t i = 0; i < bits.size(); ++i) packed[i / 8] = static_cast<char>(packed[i / 8] | bits[i] << i % 8);
  out.text(packed);
}

std::vector<bool> readBits(ByteReader& in, size_t count) {
  const std::string_view packed = in.text();
  if (packed.size() != (count + 7) / 8) throw MalformedBytes();
  std::vector<bool> bits(count);
  for (size_t i = 0; i < count; ++i) bits[i] = packed[i / 8] >> i % 8 & 1;
  return bits;
}

}  // namespace

std::string encodeHints(const Hints& hints) {
  ByteWriter out;
  out.number(hints.latches.size());
  for (const Hints::Leaf& latch : hints.latches) {
    out.word(latch.name);
    for (const uint32_t shape : latch.shapes) out.number(shape);
  }
  out.number(hints.inputs.size());
  for (const uint64_t name : hints.inputs) out.word(name);
  out.number(hints.seeds.lemmas.size());
  for (const Clause& clause : hints.seeds.lemmas) writeClause(out, clause);
  out.number(hints.seeds.frames.size());
  for (const FrameLemma& lemma : hints.seeds.frames)
    writeClause(out.number(lemma.level).number(static_cast<uint64_t>(lemma.kind)), lemma.clause);
  out.number(hints.seeds.traces.size());
  for (const Trace& trace : hints.seeds.traces) {
    writeBits(out, trace.initial);
    out.number(trace.steps.size());
    for (const std::vector<bool>& step : trace.steps) writeBits(out, step);
  }
  out.number(hints.seeds.aims.size());
  for (const Aim& aim : hints.seeds.aims) out.word(aim.goal).number(aim.trace).number(aim.step);
  for (const std::string& predicate : hints.seeds.predicates) out.text(predicate);
  return out.bytes();
}

Hints decodeHints(std::string_view bytes) {
  ByteReader in(bytes);
  Hints hints;
  hints.latches.resize(in.count());
  for (Hints::Leaf& latch : hints.latches) {
    latch.name = in.word();
    for (uint32_t& shape : latch.shapes) shape = in.below(uint64_t{1} << 32);
  }
  hints.inputs.resize(in.count());
  for (uint64_t& name : hints.inputs) name = in.word();
  hints.seeds.lemmas.resize(in.count());
  for (Clause& clause : hints.seeds.lemmas) clause = readClause(in, hints.latches.size());
  hints.seeds.frames.resize(in.count());
  for (FrameLemma& lemma : hints.seeds.frames) {
    lemma.level = static_cast<uint16_t>(in.below(1 << 16));
    lemma.kind = static_cast<FrameKind>(in.below(4));
    lemma.clause = readClause(in, hints.latches.size());
  }
  hints.seeds.traces.resize(in.count());
  for (Trace& trace : hints.seeds.traces) {
    trace.initial = readBits(in, hints.latches.size());
    trace.steps.resize(in.count());
    for (std::vector<bool>& step : trace.steps) step = readBits(in, hints.inputs.size());
  }
  hints.seeds.aims.resize(in.count());
  for (Aim& aim : hints.seeds.aims) {
    aim = {in.word(), in.below(hints.seeds.traces.size())};
    aim.step = in.below(hints.seeds.traces[aim.trace].steps.size());
  }
  while (!in.atEnd()) hints.seeds.predicates.emplace_back(in.text());
  return hints;
}

}  // namespace cohort
