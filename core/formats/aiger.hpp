// AIGER 1.9 (Biere, Heljanko and Wieringa, 2011).
#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// Reads either encoding. The properties are the bad states, then the justice properties; a file with neither has
/// its outputs checked. Inputs and latches keep the file's order.
Circuit parseAiger(std::string_view bytes, const std::string& fileName);

enum class AigerEncoding : uint8_t { Ascii, Binary };

/// Assertions and covers become bad states, liveness properties justice. `comment` ends the file.
std::string writeAiger(const Circuit& circuit, AigerEncoding encoding, const std::string& comment = {});

/// A counterexample as the competition's `aigsim` reads it. `property` is "b0", "j2" and so on.
std::string writeAigerWitness(const Circuit& circuit, const Trace& trace, const std::string& property);

}  // namespace cohort
