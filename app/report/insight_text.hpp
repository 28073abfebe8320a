// What `cohort explain` and `cohort select` print and write.
#pragma once
#include "core/insight/rules.hpp"

namespace cohort {

/// With a variant, also its verdict and the nearest ones that pass.
std::string explanationText(const Matrix& matrix, size_t row, const Explanation& explanation,
                            std::optional<uint32_t> variant);
std::string explanationJson(const Matrix& matrix, size_t row, const Explanation& explanation,
                            std::optional<uint32_t> variant);

std::string selectionText(const Matrix& matrix, const Indices& requirements, size_t measure);
std::string selectionJson(const Matrix& matrix, const Indices& requirements, size_t measure);

}  // namespace cohort
