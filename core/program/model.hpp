// A C program as a circuit that takes one block in each step. There is a latch for each block, and a word of latches
// for each variable that is live where a block starts. Assumptions guard edges; the circuit has none.
#pragma once
#include "core/circuit/circuit.hpp"
#include "core/program/bits.hpp"
#include "core/program/blocks.hpp"

namespace cohort {
namespace cfa {

/// Literals here and below are functions of the variables' latches and the inputs, given that the block is the one
/// being run.
struct Exit {
  uint32_t block;
  Lit when;
  std::vector<std::pair<VariableId, Word>> changes;  // of variables that are live there
};

struct BlockLogic : Block {
  Lit latch;
  Lit running;  // the first of the blocks whose latches are set runs, so that every state means one location
  Bits live;
  std::vector<Exit> exits;
  std::vector<std::pair<uint32_t, Lit>> failures;  // by check
};

struct EdgeLogic {
  Lit taken = falseLit;
  std::vector<Lit> observed;  // if it has a site: the observed terms just before it
  std::vector<Word> inputs;   // Input and Havoc: per variable; empty if it is dead
};

}  // namespace cfa

struct ProgramModel {
  cfa::Automaton automaton;
  std::vector<cfa::Term> observed;
  std::vector<cfa::BlockLogic> blocks;
  std::vector<uint32_t> blockStartingAt;  // per location, or `none`
  std::vector<cfa::EdgeLogic> edges;
  std::vector<Word> latches;  // per variable; empty if it has none
  std::vector<Lit> failures;  // per check: its property's target
};

namespace cfa {

/// The circuit has a property for each check, and the model as its `program`. `observed` are Boolean terms.
Circuit lowerToCircuit(Automaton automaton, BlockSize size = BlockSize::Large, std::vector<Term> observed = {});

}  // namespace cfa
}  // namespace cohort
