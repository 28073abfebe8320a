#pragma once
#include "core/circuit/outcome.hpp"
#include "core/space/variants.hpp"

namespace cohort {

/// What a cell shows. The first seven are the verdicts.
enum class Mark : uint8_t {
  Holds,
  Fails,
  Vacuous,
  Covered,
  Unreachable,
  Unknown,
  Error,
  Expected,  // fails, as the project says it may
  NoRuns,    // vacuous because the assumptions admit no run at all
  Pending,   // the variant has not been checked
  Absent     // the variant has no such property
};
inline constexpr std::array<std::string_view, 11> markNames{
    "holds",       "fails",       "vacuous", "covered", "unreachable", "unknown", "error", "fails as expected",
    "has no runs", "not checked", "absent"};
using MarkCounts = std::array<size_t, markNames.size()>;

constexpr std::string_view nameOf(Mark mark) { return markNames[static_cast<size_t>(mark)]; }
constexpr bool isFailure(Mark mark) { return mark == Mark::Fails || mark == Mark::Expected; }
constexpr bool isOpen(Mark mark) { return mark == Mark::Unknown || mark == Mark::Error || mark == Mark::Pending; }
constexpr bool hasTrace(Mark mark) { return isFailure(mark) || mark == Mark::Covered; }

/// Positions of variants, or of rows.
using Indices = std::vector<uint32_t>;
Indices firstIndices(size_t count);

/// A row per property and a column per variant. It refers to what it was made from.
class Matrix {
 public:
  struct Row {
    std::string name;
    bool isCover = false;
    SourcePosition position;
    MarkCounts counts{};
  };

  /// `checked` tells a variant without properties from one without results; empty if all are checked.
  Matrix(const Project& project, const std::vector<Variant>& variants, const std::vector<Outcome>& outcomes,
         const std::vector<bool>& checked = {});

  const Project& project;
  const std::vector<Variant>& variants;
  const std::vector<Outcome>& outcomes;
  std::vector<Row> rows;                             // in order of first appearance
  std::array<size_t, originNames.size()> origins{};  // of settled pairs

  [[nodiscard]] std::span<const Mark> marksOf(size_t row) const { return marks_[row]; }
  /// The marks of a property that no variant has.
  [[nodiscard]] std::span<const Mark> blankRow() const { return blank_; }
  [[nodiscard]] Mark at(size_t row, size_t variant) const { return marks_[row][variant]; }
  /// Null if the pair has no result of its own.
  [[nodiscard]] const PairResult* resultAt(size_t row, size_t variant) const;
  [[nodiscard]] std::optional<uint32_t> rowNamed(std::string_view name) const;
  /// The position of the variant's value among the parameter's.
  [[nodiscard]] uint32_t choice(size_t variant, size_t parameter) const {
    return static_cast<uint32_t>(variants[variant][parameter] - project.parameters[parameter].values.data());
  }
  /// Whether the cell is known to be as its property wants: an assertion is not broken, a cover is met.
  [[nodiscard]] bool meets(size_t row, size_t variant) const {
    const Mark mark = at(row, variant);
    return mark == Mark::Holds || mark == Mark::Covered || mark == Mark::Vacuous ||
           (mark == Mark::Absent && !rows[row].isCover);
  }
  /// "DEPTH=2, MODE=\"fast\"", or the project's name if it has no parameters.
  [[nodiscard]] std::string label(size_t variant) const;

 private:
  void markExpected(size_t row);

  std::vector<Mark> blank_;
  std::vector<std::vector<Mark>> marks_;
};

}  // namespace cohort
