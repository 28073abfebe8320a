// BTOR2 (Niemetz, Preiner, Wolf and Biere, 2018).
#pragma once
#include "core/circuit/circuit.hpp"

namespace cohort {

/// Bit-blasts a model. Arrays are expanded into words, up to 2^20 bits each.
Circuit parseBtor2(std::string_view text, const std::string& fileName);

}  // namespace cohort
