// The automaton and its circuit compute what gcc's code does.
#include <gtest/gtest.h>

#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/circuit/simulator.hpp"
#include "core/circuit/words.hpp"
#include "core/program/blasting.hpp"
#include "core/program/source_path.hpp"
#include "core/program/unrolling.hpp"
#include "programs.hpp"

namespace cohort {
namespace {

constexpr size_t inputCount = 5;
constexpr const char* driver = R"(
int scanf(const char*, ...);
unsigned long long __VERIFIER_nondet_ulonglong(void) { unsigned long long v = 0; scanf("%llu", &v); return v; }
void reach_error(void) {})";

bool reachesError(const Circuit& circuit, const cfa::Test& test) {
  const Lit error = circuit.properties.at(0).target;
  const Trace trace = cfa::traceOf(circuit, test, SIZE_MAX);
  Simulator simulator(circuit);
  for (size_t step = 0; step < trace.steps.size(); ++step) {
    simulator.play(trace, step);
    if (simulator(error)) return true;
  }
  return false;
}

void compareWithGcc(DataModel model, uint64_t firstSeed) {
  const size_t count = getenv("COHORT_SEEDS") ? std::stoul(getenv("COHORT_SEEDS")) : 12;
  std::vector<std::string> programs;
  for (size_t i = 0; i < count; ++i) programs.push_back(randomWideProgram(firstSeed + i, inputCount));
  const std::vector<cfa::Automaton> automata = automataOf(programs, model);
  const TemporaryFolder folder;
  Random random(firstSeed);
  for (size_t i = 0; i < count; ++i) {
    writeFile(folder.file("p.c"), withPrelude(programs[i]) + driver);
    const ProcessResult built = runProcess(
        {"gcc", "-w", "-fwrapv", model == DataModel::Ilp32 ? "-m32" : "-m64", "p.c", "-o", "p"}, folder.path());
    ASSERT_EQ(built.status, 0) << built.output;
    const Circuit circuit = cfa::lowerToCircuit(i % 2 ? cfa::unrollCountedLoops(automata[i]) : automata[i]);
    for (int round = 0; round < 4; ++round) {
      cfa::Test test;
      std::string typed;
      while (test.size() < inputCount)
        typed += std::to_string(test.emplace_back(random.oneIn(2) ? random.next() : random.below(9) - 4)) + " ";
      writeFile(folder.file("in"), typed);
      test.push_back(std::stoull(runProcess({"sh", "-c", "./p < in"}, folder.path()).output));
      ASSERT_TRUE(reachesError(circuit, test)) << "seed " << firstSeed + i << ", inputs " << typed << programs[i];
      ++test.back();
      ASSERT_FALSE(reachesError(circuit, test));
    }
  }
}

TEST(Gcc, AgreesOnRandomProgramsInLp64) { compareWithGcc(DataModel::Lp64, 1); }
TEST(Gcc, AgreesOnRandomProgramsInIlp32) { compareWithGcc(DataModel::Ilp32, 100'001); }

TEST(Terms, GatesAgreeWithEvaluationOnAllFiveBitValues) {
  using cfa::Op;
  for (const bool isSigned : {false, true}) {
    const cfa::Scalar type{5, isSigned};
    for (auto op = Op::And; op <= (isSigned ? Op::MultiplyOverflows : Op::Less);
         op = static_cast<Op>(static_cast<int>(op) + 1)) {
      cfa::Terms terms;
      const cfa::Term term = terms.binary(op, terms.variable(0, type), terms.variable(1, type));
      for (uint64_t both = 0; both < 1024; ++both) {
        const std::array<uint64_t, 2> values{type.wrap(both), type.wrap(both >> 5)};
        Aig aig;
        cfa::Blaster blaster(terms, aig, [&](cfa::VariableId id) { return constantWord(values.at(id), type.width); });
        const uint64_t expected = terms.evaluate(term, values);
        ASSERT_EQ(blaster.word(term), constantWord(expected, terms.typeOf(term).width))
            << static_cast<int>(op) << " " << both;
        const cfa::Term folded = terms.binary(op, terms.variable(0, type), terms.constant(values[1], type));
        ASSERT_EQ(terms.evaluate(folded, values), expected) << static_cast<int>(op) << " " << both;
      }
    }
  }
}

}  // namespace
}  // namespace cohort
