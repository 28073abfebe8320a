// Everything that makes Cohort faster can be switched off by itself, to measure it or to narrow down a fault.
// None of it can change a verdict.
#pragma once
#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace cohort {

enum class Technique : uint8_t {
  Cache,
  ModuleCache,
  Duplicates,
  Implications,
  Replay,
  Completion,
  Lemmas,
  Frames,
  Repair,
  Shapes,
  Siblings,
  Ordering,
  Grouping,
  JointInduction,
  Sweeping,
  Intersection,
  Rotation,
  Ic3Ordering,
  InternalSignals,
  Localization,
  LargeBlocks,
  Unrolling,
  BooleanAbstraction,
  Predicates,
  GraphReuse,
  RandomTests
};

struct TechniqueInfo {
  std::string_view name;
  bool onByDefault;
};

inline constexpr std::array<TechniqueInfo, 26> techniqueTable{{{"cache", true},
                                                               {"module-cache", true},
                                                               {"duplicates", true},
                                                               {"implications", true},
                                                               {"replay", true},
                                                               {"completion", true},
                                                               {"lemmas", true},
                                                               {"frames", true},
                                                               {"repair", true},
                                                               {"shapes", true},
                                                               {"siblings", true},
                                                               {"ordering", true},
                                                               {"grouping", true},
                                                               {"joint-induction", true},
                                                               {"sweeping", true},
                                                               {"intersection", true},
                                                               {"rotation", true},
                                                               {"ic3-ordering", false},
                                                               {"internal-signals", false},
                                                               {"localization", false},
                                                               {"large-blocks", true},
                                                               {"unrolling", true},
                                                               {"boolean-abstraction", true},
                                                               {"predicates", true},
                                                               {"graph-reuse", true},
                                                               {"random-tests", true}}};

class Techniques {
 public:
  Techniques() {
    for (size_t i = 0; i < techniqueTable.size(); ++i) on_[i] = techniqueTable[i].onByDefault;
  }
  bool operator[](Technique technique) const { return on_[static_cast<size_t>(technique)]; }
  void set(Technique technique, bool on) { on_[static_cast<size_t>(technique)] = on; }

 private:
  std::bitset<techniqueTable.size()> on_;
};

}  // namespace cohort
