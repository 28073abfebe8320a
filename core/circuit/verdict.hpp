#pragma once
#include <array>
#include <cstdint>
#include <string_view>

namespace cohort {

// The store keeps these by number: append, never reorder.
enum class Verdict : uint8_t { Holds, Fails, Vacuous, Covered, Unreachable, Unknown, Error };

/// The rung of the reuse ladder that settled a pair, cheapest first.
enum class Origin : uint8_t { Cached, Duplicate, Implied, Replayed, Reused, Repaired, Solved };

inline constexpr std::array<std::string_view, 7> verdictNames{"holds",       "fails",   "vacuous", "covered",
                                                              "unreachable", "unknown", "error"};
inline constexpr std::array<std::string_view, 7> originNames{"cached", "duplicate", "implied", "replayed",
                                                             "reused", "repaired",  "solved"};

constexpr std::string_view nameOf(Verdict verdict) { return verdictNames[static_cast<size_t>(verdict)]; }
constexpr std::string_view nameOf(Origin origin) { return originNames[static_cast<size_t>(origin)]; }
constexpr bool isSettled(Verdict verdict) { return verdict != Verdict::Unknown && verdict != Verdict::Error; }

}  // namespace cohort
