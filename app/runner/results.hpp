// What a store knows about a project, put together from its runs.
#pragma once
#include <unordered_map>

#include "app/runner/models.hpp"
#include "core/insight/matrix.hpp"
#include "storage/store.hpp"

namespace cohort {

/// A project with its variants, and its sources as they were when it was made.
struct Space {
  /// Reads the sources; a fault in them is kept in `error`. Throws InputError if the constraints leave no variant.
  explicit Space(Project project);
  /// With these variants only, and no sources.
  Space(Project project, const std::vector<Indices>& choices);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  Project project;
  std::vector<Variant> variants;
  std::vector<std::string> names;  // of the variants, as the store has them
  std::unique_ptr<Models> models;  // null if the sources cannot be read
  std::string error;

  [[nodiscard]] std::optional<uint32_t> variantNamed(std::string_view name) const;
  [[nodiscard]] std::optional<uint32_t> variantTagged(VariantTag tag) const;

 private:
  void nameVariants();

  std::unordered_map<std::string_view, uint32_t> positions_;
};

/// The space that the variants of a run span, for when its project is not at hand.
std::shared_ptr<const Space> spaceOfRun(Store& store, const RunRecord& run);

/// For each variant its latest results, even where runs covered only some variants or properties. Never changes.
class Results {
 public:
  /// Ignores runs after `lastRun`. Test goals come from the runs with the latest query.
  Results(std::shared_ptr<const Space> space, Store& store, RunKind kind = RunKind::Check, int64_t lastRun = INT64_MAX);
  /// Nothing is checked.
  explicit Results(std::shared_ptr<const Space> space);
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;

  std::shared_ptr<const Space> space;
  RunKind kind = RunKind::Check;
  std::vector<RunRecord> runs;  // all of the project's, oldest first
  RunRecord run{};              // the latest that counts here; its id is 0 if there is none
  std::vector<Outcome> outcomes;
  std::vector<bool> checked;
  std::vector<bool> stale;                   // from other sources, settings or tools than those of the space
  std::map<std::string, std::string> files;  // that `run` read, with their digests
  std::vector<std::string> changedFiles;     // those of them that differ in the space

  [[nodiscard]] const Matrix& matrix() const { return *matrix_; }
  [[nodiscard]] const Project& project() const { return space->project; }
  [[nodiscard]] size_t staleCount() const;
  [[nodiscard]] size_t uncheckedCount() const;
  /// The run of the same kind before `run`, or 0.
  [[nodiscard]] int64_t previousRun() const;

 private:
  void gather(Store& store, int64_t lastRun);

  std::unique_ptr<Matrix> matrix_;
};

}  // namespace cohort
