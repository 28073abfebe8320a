#pragma once
#include <mutex>

#include "app/runner/models.hpp"
#include "core/program/blocks.hpp"

namespace cohort {

/// A C program, with macros as its parameters. cohort-clang parses each batch of variants.
class ProgramModels final : public Models {
 public:
  /// Builds one variant's automaton, or throws InputError.
  using AutomatonMaker = std::function<cfa::Automaton()>;
  struct Parsed {
    AutomatonMaker make;
    std::vector<size_t> members;
  };

  ProgramModels(const Project& project, Store* store, const Techniques& techniques);

  [[nodiscard]] Key keyOf(const Variant& variant) const override;
  void recall(Store& store, const std::vector<Variant>& variants) override;
  [[nodiscard]] size_t batchSize() const override { return 128; }
  std::vector<Prepared> prepare(const std::vector<Variant>& batch, const Budget& budget) override;
  [[nodiscard]] std::vector<FileRead> files() const override;

  /// Like `prepare`, but stops at the automata.
  std::vector<Parsed> parse(const std::vector<Variant>& batch, const Budget& budget);

 private:
  [[nodiscard]] Key settingsOf(const Variant& variant) const;
  [[nodiscard]] bool isCurrent(Store& store, const std::string& lookupsKey) const;
  std::string& lookupsOf(const Key& settings, Store* store) const;
  void noteFiles(const std::vector<cfa::Lookup>& lookups) const;
  void remember(const std::vector<Variant>& batch, const std::vector<cfa::Lookup>& lookups);

  const Project& project_;
  Store* store_;
  bool mergeAlike_;
  bool unroll_;
  cfa::BlockSize blockSize_;
  std::string clang_;
  std::string home_;  // the folder of the first source
  std::vector<std::string> options_;
  Key settings_;

  // Which files a variant reads is known only once Clang has run, so the store keeps the list from the last time.
  mutable std::mutex mutex_;
  mutable std::map<Key, std::string> lookupsOf_;  // by a variant's settings: the key of its list, if that still holds
  mutable std::map<std::string, bool> current_;
  mutable std::map<std::string, Key> files_;
};

/// The variant's macros, each as NAME=VALUE.
std::vector<std::string> macrosOf(const Project& project, const Variant& variant);

/// The macros that the sources test with #ifdef, #ifndef or `defined`, and that nothing gives a value.
std::vector<std::string> featuresOf(const Project& project);

/// The automaton of one variant. Throws InputError.
cfa::Automaton automatonOf(const Project& project, const Variant& variant, const Budget& budget);

}  // namespace cohort
