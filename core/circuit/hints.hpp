// What one solved circuit can tell another. Nothing here is trusted: engines recheck whatever they take.
#pragma once
#include <array>

#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

// The store keeps these by number: append, never reorder.
enum class FrameKind : uint8_t { Ic3, CarForward, CarBackward, Liveness };

struct FrameLemma {
  Clause clause;
  uint16_t level = 0;
  FrameKind kind = FrameKind::Ic3;
};

/// That a trace reached a goal in one of its steps.
struct Aim {
  uint64_t goal;  // a hash of the property's name; for the engines, the position of the target
  uint32_t trace;
  uint32_t step;
};

/// Hints in the terms of the circuit at hand. Clauses are over its latches.
struct Seeds {
  std::vector<Clause> lemmas;  // were part of an invariant
  std::vector<FrameLemma> frames;
  std::vector<Trace> traces;
  std::vector<Aim> aims;
  std::vector<std::string> predicates;  // of a C program, encoded by the predicate analysis
};

/// Hints apart from any circuit: latch i is node i + 1, and traces have one value per name.
struct Hints {
  struct Leaf {
    uint64_t name = 0;
    std::array<uint32_t, 3> shapes{};  // hashes that a rename leaves alone; 0 matches nothing
  };
  std::vector<Leaf> latches;
  std::vector<uint64_t> inputs;
  Seeds seeds;
};

std::string encodeHints(const Hints& hints);
/// Throws MalformedBytes.
Hints decodeHints(std::string_view bytes);

}  // namespace cohort
