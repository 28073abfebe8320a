// Naming a design to another process, or to a later one.
#pragma once
#include "app/cli/arguments.hpp"
#include "app/runner/results.hpp"

namespace cohort {

/// The arguments that name the design, as words like "--top=fifo", with absolute paths. They never meet a shell,
/// and leave out --allow-python, which no store may grant.
std::vector<std::string> designWords(const Arguments& arguments);
/// Takes a word of that form, or one for the store or --where. Returns false for any other option.
bool takeDesignWord(Arguments& arguments, const std::string& word);

/// What a run keeps so that later commands need not name the design again.
void noteDesign(const Arguments& arguments, RunOptions& options);
/// The arguments with the design of the store's last run, if that is recorded.
std::optional<Arguments> recallDesign(const Arguments& arguments, Store& store);

/// Its path. Throws InputError if there is none.
std::string existingStore(const Arguments& arguments);

/// The results for the design that the arguments name, or else for the one that was checked last.
struct StoredResults {
  /// Throws InputError if there are none.
  explicit StoredResults(const Arguments& arguments);

  Store store;
  std::unique_ptr<const Results> results;
};

}  // namespace cohort
