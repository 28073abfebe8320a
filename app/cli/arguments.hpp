#pragma once
#include "app/runner/run.hpp"
#include "core/base/text.hpp"
#include "storage/store.hpp"

namespace cohort {

struct ClusterArguments {
  std::string shard;
  size_t slurm = 0;
  std::vector<std::string> sbatch;
  std::string job;  // the exchange folder, in a process that is one of the jobs
  bool jobsGiven = false;
  bool partial = false;
};

/// The command line, as typed.
struct Arguments {
  std::vector<std::string> commandLine;
  std::vector<std::string> inputs;
  std::string top;
  std::vector<std::string> parameters;
  std::vector<std::string> defines;
  std::vector<std::string> includeFolders;
  std::string reset;
  std::string entry;
  std::string dataModel;
  bool wrapsAddresses = false;
  bool allowsPython = false;
  std::string where;
  std::string store;

  std::string json;
  std::string witness;
  std::string engine = "auto";
  std::vector<std::string> switchedOn;
  std::vector<std::string> switchedOff;
  RunOptions run;
  ClusterArguments cluster;
  bool watch = false;
  bool statistics = false;

  std::string property;
  std::string variant;
  std::string output;
  std::string testBench;
  bool allSignals = false;
  std::vector<int64_t> runs;
  size_t runsKept = 0;
  std::string format;
  std::vector<std::string> required;
  std::string cost;
  bool goalRows = false;

  /// The project file that the inputs name; empty if they are source files.
  [[nodiscard]] std::string projectFile() const;
  [[nodiscard]] std::string storePath() const;
  [[nodiscard]] bool namesSby() const;
  [[nodiscard]] Project project() const;
  /// Applies the options that change a design.
  void adjust(Project& project) const;
  [[nodiscard]] RunOptions runOptions() const;
  /// The part of a command line that names the same design and store.
  [[nodiscard]] std::string sameDesign() const;
};

/// A project with its variants and its store.
struct Workspace {
  Project project;
  std::vector<Variant> variants;
  Store store;

  explicit Workspace(const Arguments& arguments);
};

/// Throws InputError if the constraints leave none.
std::vector<Variant> variantsOf(const Project& project);

}  // namespace cohort
