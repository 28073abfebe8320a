// Moving runs between stores. Records travel with their checksums, so damage on the way makes them absent, not wrong.
#pragma once
#include "storage/store.hpp"

namespace cohort {

struct StoredRun {
  std::string store;  // the path of one that has been opened as a Store
  RunRecord run;
};

/// Adds one run to `target` that has the variants of all the parts, with their verdicts, cones, hints, lowered modules,
/// files and attachments. It is added whole or not at all. Returns its number.
int64_t joinRuns(const std::string& target, const std::vector<StoredRun>& parts, const Facts& facts);

/// A consistent copy in one file, even while others write. `to` must not exist.
void copyStore(const std::string& from, const std::string& to);

}  // namespace cohort
